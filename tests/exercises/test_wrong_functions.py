"""Each known misconception, coded as a student would, gets its own message.

An entry of students.toml is a working answer and the small edits that spoil it. Its method differs
from the book's, so it also shows that another valid way passes. No exercise needs an entry.
"""

import inspect
import math
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import sklearn.tree

from lecturekit import DecisionTreeClassifier
from lecturekit.exercises import Function, Mistake, _run, check
from tests.exercises.shown import EXERCISES, shown_exercises

WRITTEN = tomllib.loads(Path(__file__).with_name("students.toml").read_text("utf-8"))


def student(shown):
    """Where students.toml has no code for an exercise, the book's solution serves."""
    solve = EXERCISES[shown.name].solve
    code = "\n".join([*shown.given, shown.solution, f"f = {solve.__name__}"])
    return {"code": code, "spoilt": []} | WRITTEN.get(shown.name, {})


STUDENTS = {
    shown.name: student(shown)
    for shown in shown_exercises("en")
    if isinstance(EXERCISES[shown.name], Function)
}
SPOILT = [(name, *edit) for name, student in STUDENTS.items() for edit in student["spoilt"]]


def answer(name, old="", new="", tree=DecisionTreeClassifier):
    source = STUDENTS[name]["code"]
    assert old in source
    namespace = {"np": np, "math": math, "Tree": tree}
    exec(source.replace(old, new), namespace)
    return namespace["f"]


@cache
def spoilt_result(name, old, new):
    return check(name, answer(name, old, new))


@pytest.mark.parametrize("name", STUDENTS)
def test_another_valid_method_passes_within_a_tenth_of_the_budget(name, monkeypatch):
    monkeypatch.setattr(_run, "MAX_LINES", _run.MAX_LINES // 10)
    result = check(name, answer(name))
    assert result.passed, result.message


@pytest.mark.parametrize("name", ["cross-validation", "bagging"])
def test_the_tree_of_scikit_learn_passes_too(name):
    assert check(name, answer(name, tree=sklearn.tree.DecisionTreeClassifier)).passed


@pytest.mark.parametrize(("name", "old", "new", "words"), SPOILT)
def test_a_misconception_is_named(name, old, new, words):
    result = spoilt_result(name, old, new)
    assert not result.passed
    assert words in result.message
    assert "The smallest input that fails" in result.message


@pytest.mark.parametrize("name", STUDENTS)
def test_every_declared_misconception_is_named_for_some_answer(name):
    said = [spoilt_result(name, old, new).message for old, new, _ in STUDENTS[name]["spoilt"]]
    exercise = EXERCISES[name]
    for known in [*exercise.mistakes, *exercise.symptoms]:
        if not any(known.message in text for text in said):
            wrong = wrong_function(known)
            assert wrong, f"In students.toml, spoil {name} so that it is told: {known.message}"
            assert known.message in check(name, wrong).message


def wrong_function(known):
    """What ``like`` was given. Any other misconception has no code that could be tried."""
    if isinstance(known, Mistake) and inspect.isfunction(known.fits):
        return inspect.getclosurevars(known.fits).nonlocals.get("implementation")
    return None


def test_a_mistake_made_with_like_needs_no_spoilt_answer():
    [flipped] = EXERCISES["sigmoid"].mistakes
    assert flipped.message in check("sigmoid", wrong_function(flipped)).message


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("confusion", "c[0, 0]]", "c[0, 0] + (len(y) == 4)]"),
        # Each of these two gives, on the first case that it fails, what a known mistake gives.
        ("sigmoid", "np.tanh(z / 2)", "np.tanh(-abs(z) / 2)"),
        ("auc", "a == b) / 2", "a == b) * (len(y) > 2) / 2"),
        # These are right on scores or values of a convenient kind only.
        ("cross-validation", "max(fold) + 1", "min(max(fold) + 1, 3)"),
        ("grow", "sorted(set(x))[1:]", "[t for t in (x[1:] + x[:-1]) / 2 if t > min(x)]"),
        ("auc", "a > b", "a > b + 0.001"),
        ("threshold", "max(s) + 1", "1.01"),
        ("threshold", "[v - 1e-9 for v in sorted(s)]", "list(np.linspace(min(s), max(s), 1000))"),
        ("best-split", "sorted(set(x))[1:]", "[v + 0.5 for v in sorted(set(x))[:-1]]"),
        (
            "grow",
            "np.mean([a != b for a in y for b in y])",
            "-np.log(np.bincount(y)[y] / len(y)).mean()",
        ),
    ],
)
def test_an_unknown_fault_fails_without_a_false_diagnosis(name, old, new):
    result = check(name, answer(name, old, new))
    assert not result.passed
    assert not any(mistake.message in result.message for mistake in EXERCISES[name].mistakes)

"""Each known misconception, coded as a student would, gets its own message.

An entry is a working answer and the small edits that spoil it. The answers differ in method from
the book's, so each one also shows that another valid way passes.
"""

import math
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import sklearn.tree

from lecturekit import DecisionTreeClassifier
from lecturekit.exercises import _run, check
from tests.exercises.shown import EXERCISES

STUDENTS = tomllib.loads(Path(__file__).with_name("students.toml").read_text("utf-8"))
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


@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if hasattr(e, "cases")])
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


def test_every_declared_misconception_is_tried_above():
    said = [(name, spoilt_result(name, old, new).message) for name, old, new, _ in SPOILT]
    for name, exercise in EXERCISES.items():
        for known in [*getattr(exercise, "mistakes", []), *getattr(exercise, "symptoms", [])]:
            assert any(n == name and known.message in text for n, text in said), known.message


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

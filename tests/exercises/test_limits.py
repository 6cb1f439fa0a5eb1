"""Answers that would hang the checker, lean on a library, or slip through on rounding."""

import itertools
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from time import sleep

import numpy as np
import pandas as pd
import pytest
import scipy.special
import sklearn.metrics

from lecturekit import linear, metrics
from lecturekit.exercises import Calculation, Function, _course, _run, check, declare, progress
from lecturekit.exercises._judge import judge_calculation


def swallows(z):
    while True:
        try:
            z = z + 1
        except:  # noqa: E722
            continue


def swallows_twice(z):
    while True:
        try:
            try:
                swallows(z)
            finally:
                z = z + 1
        except BaseException as error:
            z = [error]


def swallows_at_every_level(z):
    while True:
        try:
            while True:
                try:
                    while True:
                        try:
                            z += 1
                        except:  # noqa: E722
                            z += 2
                except:  # noqa: E722
                    z += 3
        except:  # noqa: E722
            z += 4


def sleeps(z):
    while True:
        time.sleep(1)
        sleep(100)


def uses_pandas(z):
    while True:
        pd.DataFrame({"z": z}).describe()


def decimal_commas(z):
    return 0,8/0,2  # fmt: skip


def waits(z):
    return threading.Event().wait()


@pytest.mark.parametrize(
    "answer", [swallows, swallows_twice, swallows_at_every_level, sleeps, uses_pandas, waits]
)
def test_what_never_ends_is_stopped_with_its_line(answer, monkeypatch):
    monkeypatch.setattr(_run, "MAX_SECONDS", 0.2)
    before = sys.gettrace(), time.sleep, np.exp
    message = check("sigmoid", answer).message
    line = message.split("loop for ever:\n\n")[1].splitlines()[0]
    assert line in Path(__file__).read_text("utf-8")
    assert (sys.gettrace(), time.sleep, np.exp) == before


def test_a_huge_result_is_not_read():
    class Untouchable(np.ndarray):
        def tolist(self):
            pytest.fail("It was read.")

    huge = np.broadcast_to(0.0, 10**12).view(Untouchable)
    assert "shape (1000000000000,), but should" in check("sigmoid", lambda z: huge).message
    assert "too many numbers" in check("auc-by-hand", huge).message
    assert not check("majority", huge)
    assert not check("sigmoid", lambda z: [[[0] * 1000] * 1000] * 1000)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("sigmoid", linear.sigmoid),
        ("sigmoid", lambda z: linear.sigmoid(z)),
        ("sigmoid", scipy.special.expit),
        ("sigmoid", lambda z: scipy.special.expit(z)),
        ("gradient", linear.logistic_gradient),
        ("auc", metrics.roc_auc_score),
        ("auc", lambda y, s: sklearn.metrics.roc_auc_score(y, s)),
    ],
    ids=range(7),
)
def test_the_library_may_not_do_the_work(name, answer):
    assert "Write your own" in check(name, answer).message


def test_an_overflow_with_right_values_says_so_first_and_shows_no_false_difference():
    message = check("sigmoid", lambda z: 1 / (1 + np.exp(-z))).message
    assert message.startswith("Not yet. The values are right")
    assert "overflow encountered in exp" in message
    assert "expected" not in message


@pytest.mark.parametrize(
    ("got", "expected", "is_right"),
    [
        (0.035, 0.03482, True),
        (0.03482, 0.03482, True),
        (0.034, 0.03482, False),
        (0.036, 0.03549, False),
        (4.0435, 4.043514, True),
        (4.04349, 4.043514, True),
        (0.03, 0.03482, False),
        (0.062, 0.0625, True),
        (0.063, 0.0625, True),
        (-0.0, 0.0004, True),
    ],
)
def test_a_number_is_right_to_the_digits_asked_for(got, expected, is_right):
    assert judge_calculation(Calculation("x", lambda: {"x": expected}), got, {}).passed is is_right


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda z: z if z >= 0 else -z, "np.where"),
        (lambda z: __import__("math").exp(np.r_[z, z]), "np.exp"),
        (lambda z: np.e ^ z, "written **"),
        (lambda z: exp(z), "start with np"),  # noqa: F821
        (lambda z: ... + 1, "still here"),
        (lambda z: z[len(z)], "count from 0"),
        (decimal_commas, "0.05, not 0,05"),
        (lambda z: input(), "Nobody answers"),
    ],
)
def test_a_beginners_exception_gets_advice(answer, words):
    assert words in check("sigmoid", lambda z: answer(np.r_[z, z])).message


def test_progress_survives_a_restart_and_a_run_of_blank_cells():
    def in_a_new_python(code):
        program = f"from lecturekit.exercises import *\n{code}"
        return subprocess.check_output([sys.executable, "-c", program], encoding="utf-8")

    check("majority", [0.784, 0.7])
    table = in_a_new_python("check('majority', ...); check('odds', [1, 1, 1]); print(progress())")
    assert table.startswith("Solved: 1 of")
    assert "not yet" in str(progress("3.1"))
    stored = json.loads(Path(os.environ["LECTUREKIT_PROGRESS"]).read_text())
    assert (stored["format"], stored["version"]) == ("lecturekit-progress", 1)


@pytest.mark.parametrize("text", ["{", "[]", '{"format": "lecturekit-progress", "version": 2}'])
def test_a_progress_file_that_cannot_be_read_is_kept_and_named(text, monkeypatch):
    monkeypatch.setattr(_course, "_unsaved", {})
    path = Path(os.environ["LECTUREKIT_PROGRESS"])
    path.write_text(text)
    assert check("majority", [0.784, 0.7])
    assert str(progress()).startswith("Solved: 1 of")
    assert "cannot be read or written" in str(progress())
    assert path.read_text() == text


def test_ones_own_exercise_is_checked_and_counted(monkeypatch):
    for name in ("mine", "double"):
        monkeypatch.setitem(_course.declared(), name, ("9", None))
    double = Function("double", ["x"], lambda x: 2 * x, [(1,)], draw=lambda rng, size: (size,))
    declare("9", Calculation("mine", lambda: {"x": 1 / 3}, decimals=2), double)
    assert check("mine", 0.33)
    assert "x = 2" in check("double", lambda x: x + 1).message
    assert str(progress("9")).startswith("Solved: 1 of 2")
    with pytest.raises(TypeError, match="declare takes a chapter"):
        declare(double)


def test_a_slow_machine_gives_the_same_verdicts(monkeypatch):
    def verdicts():
        answers = [lambda z: (1 + np.tanh(z / 2)) / 2, lambda z: (1 - np.tanh(z / 2)) / 2]
        return [check("sigmoid", answer).message for answer in answers]

    right, wrong = verdicts()
    ticks = itertools.count(step=0.5)
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks))
    assert verdicts() == [right, wrong]
    assert right.startswith("Right")
    assert "wrong sign" in wrong


@pytest.mark.parametrize(
    "arrange",
    [
        lambda points: zip(*points, strict=True),
        lambda points: ((x for x, y in points), map(max, [[y] for x, y in points])),
    ],
    ids=["zip", "generator and map"],
)
def test_what_zip_map_and_generators_give_is_read(arrange):
    def roc(y, scores):
        flags = [scores >= t for t in [np.inf, *np.unique(scores)[::-1]]]
        return arrange([(flag[y == 0].mean(), flag[y == 1].mean()) for flag in flags])

    assert check("roc", roc).passed


def test_an_endless_generator_is_stopped():
    assert "shape" in check("sigmoid", lambda z: itertools.count()).message
    assert "for ever" in check("sigmoid", lambda z: (x for x in itertools.count() if x < 0)).message

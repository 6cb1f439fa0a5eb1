"""A clumsy student's answers get calm messages."""

import json
import sys
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

from lecturekit.exercises import check, names, progress
from tests.exercises.shown import EXERCISES


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


class Hostile:
    def __float__(self):
        raise RuntimeError

    __repr__ = __float__


LOOP = []
LOOP.append(LOOP)
NONSENSE = [
    "0,5", b"1", "", [], [[]], {}, {1, 2}, 1j, 10**400, np.nan, -np.inf, Hostile(), LOOP,
    [1, [2, "x"]], [None, 1], np.full((2, 2, 2), 7), np.array("a"), np.array(None), iter([1]),
    [[-7], [1, 2]], [-7, 9], [-7, 9, 9], [0, 9, 9, 9, 9], [0, 0, [1], [], []], print,
]  # fmt: skip


@pytest.mark.parametrize("name", names())
def test_nonsense_fails_with_a_message_whether_given_or_returned(name):
    is_function = hasattr(EXERCISES[name], "cases")
    for value in NONSENSE:
        for answer in [value, lambda *_, value=value: value][: 1 + is_function]:
            result = check(name, answer)
            assert result.passed is False
            assert 10 < len(result.message) < 1500


@pytest.mark.parametrize(
    "answer",
    [0.792, 0.7916, 19 / 24, Fraction(19, 24), Decimal("0.7917"), sympy.Rational(19, 24), [0.792]],
)
def test_a_number_passes_in_any_form(answer):
    assert check("auc-by-hand", answer)


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series])
def test_parts_pass_in_any_container(kind):
    assert check("majority", kind([0.784, 0.7])).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("auc-by-hand", None, "Not answered"),
        ("auc-by-hand", "0,792", "'0,792' is text"),
        ("auc-by-hand", (0, 792), "reads 0,5 as two numbers"),
        ("auc-by-hand", 79.2, "percentage"),
        ("auc-by-hand", 0.79, "close"),
        ("auc-by-hand", np.nan, "finite"),
        ("auc-by-hand", len, "of type builtin_function"),
        ("majority", 0.784, "independent, identical"),
        ("majority", [0.784, ...], "Right so far: independent.\n\nStill blank: identical."),
        ("residuals", [0.5, 0.119], "length 3"),
        ("residuals", [0.5, 0.3, -0.881], "entry is number 2"),
        ("sigmoid", sigmoid(0), "Pass the function itself"),
        ("sigmoid", lambda z: None, "returned None"),
        ("sigmoid", lambda z: print(z), "prints, but returns nothing"),
        ("sigmoid", lambda: 0, "must take these arguments, in this order:\n\n    z"),
        ("sigmoid", lambda z: 0.5, "one number, but should have the shape (1,)"),
        ("sigmoid", lambda z: sigmoid(z)[:, None], "shape (1, 1), but should have the shape (1,)"),
        ("sigmoid", lambda z: z / z, "nan or inf"),
        ("sigmoid", lambda z: sys.exit(), "calls exit()"),
        ("confusion", lambda y, p: (1, 0, ..., ...), "still has a blank"),
        ("roc", lambda y, s: ([0, 1], [1]), "equal length"),
    ],
)
def test_the_message_says_what_is_wrong(name, answer, words):
    result = check(name, answer)
    assert not result
    assert words in result.message


def test_a_calculation_does_not_give_its_answer_away():
    assert "79" not in check("auc-by-hand", 0.1).message


def test_the_smallest_failing_input_is_shown_with_what_was_printed():
    def answer(z):
        print("given", z[0])
        return sigmoid(abs(z))

    assert check("sigmoid", answer).message.split("\n\n")[1:] == [
        "The smallest input that fails:",
        "    z = np.array([-2.0])",
        "    expected: [0.119203]\n    got:      [0.880797]",
        "Your function printed:",
        "    given -2.0",
    ]


def test_an_error_shows_the_students_line_and_not_the_librarys():
    def answer(z):
        return np.linalg.inv(z)

    message = check("sigmoid", answer).message
    assert "    return np.linalg.inv(z)\n    numpy.linalg.LinAlgError: 1-dimensional" in message
    assert "Traceback" not in message


def test_endless_functions_are_stopped():
    def loops(z):
        while True:
            try:
                print("again")
            except Exception:
                continue

    def recurses(z):
        return recurses(z)

    assert "loop for ever" in check("sigmoid", loops).message
    assert len(check("sigmoid", loops).message) < 1500
    assert "without end" in check("sigmoid", recurses).message


def test_an_endless_loop_of_library_calls_is_stopped_sooner():
    rounds = []

    def loops(z):
        while True:
            rounds.append(np.sum(z))

    assert "loop for ever" in check("sigmoid", loops).message
    assert len(rounds) < 20_000


def test_a_check_leaves_nothing_behind(capsys):
    def messy(z):
        result = sigmoid(z)
        z[:] = 7
        print("noise")
        np.seterr(all="raise")
        warnings.warn("careful", stacklevel=1)
        warnings.simplefilter("ignore")
        return result

    def state():
        return (
            check("sigmoid", np.sin),
            np.geterr(),
            [*warnings.filters],
            sys.gettrace(),
            [name for name in globals() if name != "__warningregistry__"],
        )

    before = state()
    result = check("sigmoid", messy)
    assert result.passed
    assert all(words in result.message for words in ["passed as z", "careful", "prints"])
    assert state() == before
    assert capsys.readouterr() == ("", "")


def test_a_students_text_stays_text():
    html = check("auc-by-hand", "<b>$x$</b>")._repr_html_()
    assert "&lt;b&gt;<span>$</span>x" in html
    assert "<b>" not in html


def test_a_bad_name_is_an_error_that_helps():
    with pytest.raises(ValueError, match="Did you mean 'log-loss'"):
        check("Log_loss", ...)
    with pytest.raises(TypeError, match="name must be"):
        check(sigmoid, "sigmoid")
    with pytest.raises(ValueError, match="chapter must be one of"):
        progress(3.1)


def test_progress_shows_the_last_verdict():
    check("majority", [0.784, 0.7])
    check("residuals", [0.5, 0.119, -0.881])
    check("residuals", [0, 0, 0])
    lines = [" ".join(line.split()) for line in repr(progress("3.4")).splitlines()]
    assert lines[0] == f"Solved: 1 of {len(lines) - 2}"
    assert lines[2:5] == [
        "1. majority ✓ solved",
        "2. residuals not yet",
        "3. cross-validation not tried",
    ]
    assert f"Solved: 1 of {len(names())}" in progress()._repr_html_()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_verdict_is_kept_apart_from_the_sites_code(tmp_path, monkeypatch, version):
    file, tried = tmp_path / "progress.json", {"code": "0", "verdict": "failed", "time": 1}
    before = {"format": "lecturekit-progress", "version": version, "course": "/a/"}
    before["items"] = {"exercise:majority": tried}
    file.write_text(json.dumps(before))
    monkeypatch.setenv("LECTUREKIT_PROGRESS", str(file))
    monkeypatch.setattr("lecturekit.exercises._course._unsaved", {})
    check("majority", [0, 0])
    check("majority", [0.784, 0.7])
    assert "Solved: 1 of" in repr(progress())
    after = json.loads(file.read_text())
    if version < 3:
        [kept] = after["items"]["exercise:majority"].pop("kept")
        assert (kept["verdict"], "code" in kept) == ("passed", False)
    assert after == before | {"version": max(version, 2)}

"""Judge a function: try it on each case, and explain the first failure."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from lecturekit.exercises._declare import Fits, Function, like
from lecturekit.exercises._feedback import describe_call, remarks, why_it_stopped
from lecturekit.exercises._plain import (
    Blank,
    Unreadable,
    as_plain,
    flat,
    is_finite,
    shape,
    unwrapped,
)
from lecturekit.exercises._result import Result, verdict
from lecturekit.exercises._run import Run, call
from lecturekit.language import _


def judge_function(exercise: Function, answer: Any) -> Result:
    blank = verdict("blank", _("Not answered yet. Replace each ... and run the cell again."))
    if answer is None or answer is ...:
        return blank
    if not callable(answer):
        message = _("Not yet. Pass the function itself: its name, with no brackets after it.")
        return verdict("failed", message)

    runs = []
    for arguments in exercise.cases:
        run = call(answer, arguments)
        if run.value is ...:
            return blank
        expected = as_plain(exercise.solve(*arguments))
        got, problem = _output(exercise, run, expected)
        if problem or not _is_right(exercise, run, got):
            reason = _symptom(exercise, run)
            if not problem:
                reason = reason or _mistake(exercise, answer, run, got, expected)
                reason = reason or _advice(exercise, run, got, expected)
            shown = describe_call(exercise.parameters, run, expected, got)
            return verdict("failed", _("Not yet."), reason, problem, *shown)
        runs.append(run)
    passed = _("Right. Inputs tried: {n}.").format(n=len(runs))
    return verdict("passed", passed, *remarks(exercise.parameters, runs))


def _output(exercise: Function, run: Run, expected: Any) -> tuple[Any, str]:
    """The output as plain numbers, or None and the reason why there are none."""
    if run.error is not None:
        return None, why_it_stopped(exercise.parameters, run)
    try:
        got = as_plain(run.value)
        # NumPy may wrap a number by accident. A list, such as a whole leaf, was meant as a list.
        return got if isinstance(run.value, list) else unwrapped(got, expected), ""
    except Unreadable as problem:
        return None, str(problem)
    except Blank:
        if run.value is not None:
            return None, _("The result still has a blank in it: ... or None.")
        if run.printed:
            return None, _("Your function prints, but returns nothing. End it with return.")
        return None, _("Your function returned None. Does every path through it end in return?")


def _is_right(exercise: Function, run: Run, got: Any) -> bool:
    if exercise.forbids_overflow and run.overflowed:
        return False
    return _holds(exercise.accepts or like(exercise.solve), got, run)


def _holds(fits: Fits, output: Any, run: Run) -> bool:
    try:
        with np.errstate(all="ignore"):
            return bool(fits(output, *run.arguments))
    except (TypeError, ValueError, IndexError, ArithmeticError):
        # The output has the wrong form, or the mistaken method itself fails on this case.
        return False


def _symptom(exercise: Function, run: Run) -> str:
    for symptom in exercise.symptoms:
        # A symptom may look into the output, which can have any form or be missing.
        with suppress(Blank, Unreadable, TypeError, ValueError, IndexError):
            if symptom.shows(run):
                return _(symptom.message)
    return ""


def _mistake(
    exercise: Function, answer: Callable[..., Any], failed: Run, got: Any, expected: Any
) -> str:
    """One case can fit a mistake by chance, so every case with a usable output must fit it."""
    suspects = [
        mistake
        for mistake in exercise.mistakes
        if _holds(mistake.fits, got, failed) and not _holds(mistake.fits, expected, failed)
    ]
    for arguments in exercise.cases:
        if not suspects:
            break
        run = call(answer, arguments)
        if isinstance(run.error, KeyboardInterrupt):
            break
        output, problem = _output(exercise, run, as_plain(exercise.solve(*arguments)))
        if not problem and is_finite(output):
            suspects = [mistake for mistake in suspects if _holds(mistake.fits, output, run)]
    return _(suspects[0].message) if suspects else ""


def _is_tree(node: Any) -> bool:
    if not isinstance(node, list) or len(node) not in (1, 5):
        return False
    return shape(node[:3]) in [(1,), (3,)] and all(map(_is_tree, node[3:]))


def _advice(exercise: Function, run: Run, got: Any, expected: Any) -> str:
    # An inf that came with no warning was put there on purpose, say as a threshold.
    by_accident = run.warned or any(map(math.isnan, flat(got)))
    if by_accident and not is_finite(got) and is_finite(expected):
        return _("The result holds nan or inf. Look for 0/0, log 0 or the mean of an empty array.")
    if exercise.returns_tree and not _is_tree(got):
        return _("Every node must be a list: [label] or [label, j, t, left, right].")
    if exercise.returns_tree or shape(got) == shape(expected):
        return ""
    if shape(got) is None:
        return _("The parts of the result should be of equal length.")
    if shape(expected) == ():
        return _("The result should be one number, but has the shape {got}.").format(got=shape(got))
    if shape(got) == ():
        message = _("The result is one number, but should have the shape {expected}.")
    else:
        message = _("The result has the shape {got}, but should have the shape {expected}.")
    return message.format(got=shape(got), expected=shape(expected))

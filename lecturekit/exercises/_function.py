"""Judge a function: try it on each case, and explain the first failure."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from lecturekit.exercises._budget import MAX_SECONDS, Endless, is_students
from lecturekit.exercises._declare import Fits, Function, Mistake, like
from lecturekit.exercises._feedback import describe_call, remarks, why_it_stopped
from lecturekit.exercises._plain import (
    Blank,
    TooLarge,
    Unreadable,
    as_plain,
    flat,
    is_finite,
    same,
    shape,
    unwrapped,
)
from lecturekit.exercises._result import Result, verdict
from lecturekit.exercises._run import Run, call
from lecturekit.language import N_, _

# A tracer cannot see a call of these, which are not written in Python.
COMPILED = {"expit", "log_expit"}
DO_NOT_ROUND = N_("The values are right, but rounded. Do not round: return them as they are.")


def judge_function(exercise: Function, answer: Any) -> Result:
    blank = verdict("blank", _("Not answered yet. Replace each ... and run the cell again."))
    if answer is None or answer is ...:
        return blank
    if not callable(answer):
        message = _("Not yet. Pass the function itself: its name, with no brackets after it.")
        return verdict("failed", message)

    runs, give_up = [], time.monotonic() + MAX_SECONDS
    for arguments, expected in exercise._trials:
        run = call(answer, arguments, exercise.forbids_overflow)
        if run.value is ...:
            return blank
        got, problem = _output(exercise, run, expected)
        is_right = not problem and _is_right(exercise, run, got, expected)
        if not is_right or (exercise.forbids_overflow and run.overflowed):
            reason = _symptom(exercise, run)
            if not problem:
                reason = reason or _mistake(exercise, answer, give_up - MAX_SECONDS / 2)
                reason = reason or _advice(exercise, run, got, expected)
            opening = _("Not yet. The values are right, but a step on the way overflows.")
            shown = describe_call(exercise.parameters, run, expected, got)
            return verdict(
                "failed", opening if is_right else _("Not yet."), reason, problem, *shown
            )
        runs.append(run)
        if time.monotonic() > give_up and len(runs) < len(exercise._trials):
            message = _("Not yet. Your function is too slow: these small inputs took seconds.")
            return verdict("failed", message)
    if borrowed := _borrowed(exercise, answer, runs):
        message = _("Not yet. Here the library's {name} does the work. Write your own.")
        return verdict("failed", message.format(name=borrowed))
    passed = _("Right. Inputs tried: {n}.").format(n=len(runs))
    return verdict("passed", passed, *remarks(exercise.parameters, runs))


def _borrowed(exercise: Function, answer: Callable[..., Any], runs: list[Run]) -> str:
    code = getattr(answer, "__code__", None)
    used = {name for run in runs for name in run.borrowed}
    if isinstance(answer, np.ufunc) or (code and not is_students(code.co_filename)):
        used.add(answer.__name__)
    elif code:
        used |= COMPILED & set(code.co_names)
    return min(used & set(exercise.ready_made), default="")


def _output(exercise: Function, run: Run, expected: Any) -> tuple[Any, str]:
    """The output as plain numbers, or None and the reason why there are none."""
    if run.error is not None:
        return None, why_it_stopped(exercise.parameters, run)
    try:
        got = as_plain(run.value)
        # NumPy may wrap a number by accident. A list, such as a whole leaf, was meant as a list.
        return got if isinstance(run.value, list) else unwrapped(got, expected), ""
    except TooLarge as huge:
        return None, _wrong_shape(huge.shape, shape(expected)) or str(huge)
    except Unreadable as problem:
        return None, str(problem)
    except Blank:
        if run.value is not None:
            return None, _("The result still has a blank in it: ... or None.")
        if run.printed:
            return None, _("Your function prints, but returns nothing. End it with return.")
        return None, _("Your function returned None. Does every path through it end in return?")


def _is_right(exercise: Function, run: Run, got: Any, expected: Any) -> bool:
    return _holds(exercise.accepts, got, run) if exercise.accepts else same(got, expected)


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


def _mistake(exercise: Function, answer: Callable[..., Any], give_up: float) -> str:
    """One case can fit a mistake by chance, so every case with a usable output must fit it."""
    suspects = [*exercise.mistakes, *(_rounded(exercise, k) for k in range(1, 6))]
    has_failed = False
    for arguments, expected in exercise._trials:
        if not suspects or time.monotonic() > give_up:
            break
        run = call(answer, arguments)
        if isinstance(run.error, KeyboardInterrupt | Endless):
            break
        output, problem = _output(exercise, run, expected)
        if not problem and is_finite(output):
            has_failed = has_failed or not _is_right(exercise, run, output, expected)
            suspects = [mistake for mistake in suspects if _holds(mistake.fits, output, run)]
    return _(suspects[0].message) if suspects and has_failed else ""


def _rounded(exercise: Function, decimals: int) -> Mistake:
    return Mistake(DO_NOT_ROUND, like(lambda *case: np.round(exercise.solve(*case), decimals)))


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
    return _wrong_shape(shape(got), shape(expected))


def _wrong_shape(got: tuple[int, ...] | None, expected: tuple[int, ...] | None) -> str:
    if expected is None:
        return ""
    if expected == ():
        message = _("The result should be one number, but has the shape {got}.")
    elif got == ():
        message = _("The result is one number, but should have the shape {expected}.")
    else:
        message = _("The result has the shape {got}, but should have the shape {expected}.")
    return message.format(got=got, expected=expected)

"""Judge the answer to a calculation. The right value is not shown: it is the whole exercise."""

from typing import Any

import numpy as np

from lecturekit.exercises._declare import Calculation
from lecturekit.exercises._plain import (
    Blank,
    Unreadable,
    as_plain,
    flat,
    is_finite,
    right_to,
    same,
    shape,
    show,
    unwrapped,
)
from lecturekit.exercises._result import Result, verdict
from lecturekit.language import _


def judge_calculation(exercise: Calculation, answer: Any, data: dict[str, Any]) -> Result:
    expected = {part: as_plain(value) for part, value in exercise.solve(**data).items()}
    given = _split(answer, len(expected))
    if given is None:
        message = _("Not yet. The answer is a list with these parts, in this order: {parts}.")
        return verdict("failed", message.format(parts=", ".join(expected)))

    got, blank = {}, []
    for part, value in zip(expected, given, strict=True):
        try:
            got[part] = unwrapped(as_plain(value), expected[part])
        except Blank:
            blank.append(part)
        except Unreadable as problem:
            return verdict("failed", _("Not yet. Look at {part}.").format(part=part), str(problem))
    if not got:
        return verdict("blank", _("Not answered yet. Replace each ... and run the cell again."))

    right = [part for part in got if right_to(exercise.decimals, got[part], expected[part])]
    wrong = [part for part in got if part not in right]
    if not wrong and not blank:
        return verdict("passed", _("Right."))
    so_far = _("Right so far: {parts}.").format(parts=", ".join(right)) if right else ""
    if not wrong:
        return verdict("failed", so_far, _("Still blank: {parts}.").format(parts=", ".join(blank)))
    part = wrong[0]
    return verdict(
        "failed",
        _("Not yet: {part} is not {value}.").format(part=part, value=show(got[part])),
        _named_slip(exercise, data, got, part)
        or _advice(got[part], expected[part], exercise.decimals),
        so_far,
    )


def _split(answer: Any, n_parts: int) -> list[Any] | None:
    if n_parts == 1 or answer is None or answer is ...:
        return [answer] * n_parts
    if hasattr(answer, "__array__") and np.shape(answer)[:1] == (n_parts,):
        answer = list(np.asarray(answer))
    return list(answer) if isinstance(answer, list | tuple) and len(answer) == n_parts else None


def _named_slip(exercise: Calculation, data: dict[str, Any], got: dict[str, Any], part: str) -> str:
    for slip in exercise.slips:
        values = slip.values(**data)
        if part in values and same(got[part], as_plain(values[part]), 10**-exercise.decimals):
            return _(slip.message)
    return ""


def _advice(got: Any, expected: Any, decimals: int) -> str:
    if shape(got) != shape(expected):
        wanted = (
            _("It should be a flat list of length {n}.").format(n=len(expected))
            if isinstance(expected, list)
            else _("It should be one number.")
        )
        comma = _("Python reads 0,5 as two numbers: write 0.5.")
        return f"{wanted} {comma}" if len(flat(got)) > len(flat(expected)) else wanted
    if not is_finite(got):
        return _("nan and inf come from steps such as 0/0 or log 0. The answer is finite.")
    pairs = list(zip(flat(got), flat(expected), strict=True))
    if all(same(a / 100, b, 10**-decimals) and 0 < b <= 1 for a, b in pairs):
        return _("That is a percentage. Give a share, between 0 and 1.")
    if all(same(a, b, 5 * 10**-decimals) for a, b in pairs):
        return _("It is close. Round only at the end; decimal places to keep: {n}.").format(
            n=decimals
        )
    if isinstance(expected, list):
        place = next(k for k, (a, b) in enumerate(pairs, 1) if not right_to(decimals, a, b))
        return _("The first wrong entry is number {k}, counting from 1.").format(k=place)
    return _("The hint below the cell shows where to start.")

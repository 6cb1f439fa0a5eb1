"""What a metric returns when its formula gives 0/0."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Literal

from lecturekit import _checks

ZeroDivision = Literal["warn"] | float


class UndefinedMetricWarning(UserWarning):
    """A metric's formula gave 0/0, so the result is NaN, or 0 for one class of several."""


def evaluate(formula: Callable[[], float], zero_division: ZeroDivision, undefined: str) -> float:
    """The formula's value. ``undefined`` tells the user why it can divide by zero."""
    warn = isinstance(zero_division, str)
    substitute = math.nan
    if warn and zero_division != "warn":
        raise ValueError(
            f"zero_division must be 'warn', NaN or a number in [0, 1], got {zero_division!r}."
        )
    if not warn and not (isinstance(zero_division, Real) and math.isnan(zero_division)):
        substitute = _checks.check_number(zero_division, "zero_division", "[0, 1]")
    try:
        return float(formula())
    except ZeroDivisionError:
        if warn:
            message = f"{undefined} The result is NaN; choose another value with zero_division=."
            _checks.warn(message, UndefinedMetricWarning)
    return substitute

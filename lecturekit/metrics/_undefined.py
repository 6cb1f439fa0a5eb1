"""What a metric returns when its formula gives 0/0."""

import math
import warnings
from fractions import Fraction
from numbers import Real
from typing import Literal

from lecturekit import _checks

ZeroDivision = Literal["warn"] | float


class UndefinedMetricWarning(UserWarning):
    """A metric's formula gave 0/0, so the result is NaN."""


def ratio(
    part: float | Fraction, whole: float | Fraction, zero_division: ZeroDivision, undefined: str
) -> float:
    """``part / whole``. ``undefined`` tells the user why the whole can be zero."""
    warn = isinstance(zero_division, str)
    substitute = math.nan
    if warn and zero_division != "warn":
        raise ValueError(
            f"zero_division must be 'warn', NaN or a number in [0, 1], got {zero_division!r}."
        )
    if not warn and not (isinstance(zero_division, Real) and math.isnan(zero_division)):
        substitute = _checks.check_number(zero_division, "zero_division", "[0, 1]")
    if whole != 0:
        return float(part / whole)
    if warn:
        message = f"{undefined} The result is NaN; choose another value with zero_division=."
        warnings.warn(message, UndefinedMetricWarning, stacklevel=3)
    return substitute

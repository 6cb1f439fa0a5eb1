"""Anything numeric → float64 arrays."""

import re
from datetime import date, time, timedelta
from numbers import Complex, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit._checks.arrays import (
    LARGEST_EXACT_INTEGER,
    Floats,
    as_array,
    flatten,
    has_huge,
    is_missing,
)

TIMES = (date, time, timedelta, np.datetime64, np.timedelta64)
PLAIN_NUMBER = r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*"
DECIMAL_COMMA = r"\s*[-+]?[\d\s.]*,\d+([eE][-+]?\d+)?\s*"


def as_numbers(
    values: ArrayLike, name: str, *, allow_nan: bool = False, allow_inf: bool = False
) -> Floats:
    """A float64 array of any shape. It may be the caller's own array: never write to it."""
    numbers = to_float(as_array(values, name), name)
    check_finite(numbers, name, allow_nan=allow_nan, allow_inf=allow_inf)
    return numbers


def as_vector(
    values: ArrayLike, name: str, *, allow_nan: bool = False, allow_inf: bool = False
) -> Floats:
    """One number for each object, shape (N,)."""
    column = flatten(as_array(values, name), name)
    return as_numbers(column, name, allow_nan=allow_nan, allow_inf=allow_inf)


def as_probabilities(values: ArrayLike, name: str) -> Floats:
    """Numbers in [0, 1], of any shape."""
    numbers = as_numbers(values, name)
    outside = numbers[(numbers < 0) | (numbers > 1)]
    if outside.size:
        raise ValueError(
            f"{name} must hold probabilities in [0, 1], but has {float(outside[0])}. "
            "Pass probabilities, not scores, counts or percentages."
        )
    return numbers


def check_finite(numbers: Floats, name: str, *, allow_nan: bool, allow_inf: bool = False) -> None:
    if all_finite(numbers):
        return
    if not allow_inf and (infinite := np.isinf(numbers)).any():
        raise ValueError(
            f"{name} has an infinity (inf) at position {_first_row(infinite)}; "
            "replace it with a finite number or drop the row."
        )
    if not allow_nan and (missing := np.isnan(numbers)).any():
        raise ValueError(
            f"{name} has a missing value (NaN) at position {_first_row(missing)}, "
            f"{missing.sum()} in all; fill them in or drop those rows."
        )


def all_finite(numbers: Floats) -> bool:
    """A sum is finite only if its terms are, and it needs no temporary array."""
    with np.errstate(all="ignore"):
        return bool(np.isfinite(numbers.sum()) or np.isfinite(numbers).all())


def to_float(array: NDArray[Any], name: str) -> Floats:
    """Every kind of missing value becomes NaN."""
    if array.dtype.kind not in "biuf":
        return _unbox(array, name)
    with np.errstate(over="ignore"):
        numbers = array.astype(np.float64, copy=False)
    if array.dtype.kind in "iu" and has_huge(numbers):
        _check_still_distinct(array, numbers, name)
    return numbers


def _first_row(flags: NDArray[np.bool_]) -> int:
    return int(np.nonzero(np.atleast_1d(flags))[0][0])


def _unbox(array: NDArray[Any], name: str) -> Floats:
    values = list(array.flat)
    _check_kinds(values, name)
    numbers = np.empty(len(values))
    for position, value in enumerate(values):
        try:
            numbers[position] = np.nan if is_missing(value) else float(value)
        except (TypeError, ArithmeticError) as error:
            raise TypeError(
                f"{name} must hold numbers, but has {value!r:.60} ({error}). "
                "Convert such values to floats."
            ) from None
    huge = np.isfinite(numbers) & (np.abs(numbers) >= LARGEST_EXACT_INTEGER)
    integers = np.array([int(value) for value in array.ravel()[huge]], dtype=object)
    _check_still_distinct(integers, numbers[huge], name)
    return numbers.reshape(array.shape)


def _check_kinds(values: list[Any], name: str) -> None:
    """Refuse what ``float`` would take, or refuse with no hint of a cure."""
    for kind in dict.fromkeys(map(type, values)):
        if issubclass(kind, str | bytes):
            texts = [str(value) for value in values if isinstance(value, str | bytes)]
            raise ValueError(_text_message(texts, name))
        if issubclass(kind, TIMES):
            raise ValueError(
                f"{name} holds dates or durations; convert them to numbers, such as days."
            )
        if issubclass(kind, Complex) and not issubclass(kind, Real):
            raise ValueError(f"Complex data not supported: {name} must hold real numbers.")


def _check_still_distinct(integers: NDArray[Any], numbers: Floats, name: str) -> None:
    if len(set(numbers.ravel().tolist())) < len(set(integers.ravel().tolist())):
        raise ValueError(
            f"{name} has integers so large that float64 cannot tell them apart; "
            "subtract the smallest value first."
        )


def _text_message(texts: list[str], name: str) -> str:
    """Show the value that kept the column from being read as numbers, and the likeliest cure."""
    odd = [text for text in texts if not re.fullmatch(PLAIN_NUMBER, text)]
    with_comma = [text for text in odd if re.fullmatch(DECIMAL_COMMA, text)]
    example = (with_comma or odd or texts)[0]
    if not odd:
        cure = "These are numbers stored as text: convert them, for example with .astype(float)."
    elif with_comma:
        cure = (
            "If that is a decimal comma, read the file with pandas.read_csv(..., decimal=','); "
            "if it parts the thousands, with thousands=','."
        )
    elif ";" in example:
        cure = "If these are several columns, read the file with pandas.read_csv(..., sep=';')."
    else:
        cure = (
            "Encode a category as 0/1 columns (pandas.get_dummies), "
            "or replace the text with NaN if it marks a missing value."
        )
    return f"{name} must hold numbers, but has text such as {example!r:.60}. {cure}"

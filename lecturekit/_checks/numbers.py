"""Anything numeric → float64 arrays."""

import re
from collections.abc import Sized
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

LARGEST_EXACT_INTEGER = 2**53
PLAIN_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")
DECIMAL_COMMA = re.compile(r"\s*[-+]?[\d\s.]*,\d+([eE][-+]?\d+)?\s*")


def as_array(values: Any, name: str) -> NDArray[Any]:
    """``np.asarray``, except that masks survive and one word does not turn numbers into text."""
    if values is None:
        raise ValueError(f"{name} is None; pass a list, an array or a table.")
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is sparse, which is not supported; pass {name}.toarray().")
    if isinstance(values, np.ndarray) and np.any(mask := getattr(values, "mask", False)):
        return np.where(mask, np.array(None), np.asarray(values))
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length; make them all equal.") from None
    if array.dtype.kind in "US" and isinstance(values, list | tuple):
        return np.asarray(values, dtype=object)
    return array


def is_missing(value: Any) -> bool:
    """True for None, NaN, and the NA and NaT of pandas."""
    if isinstance(value, Number):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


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
    return flatten(as_numbers(values, name, allow_nan=allow_nan, allow_inf=allow_inf), name)


def as_probabilities(values: ArrayLike, name: str) -> Floats:
    """Numbers in [0, 1], of any shape."""
    numbers = as_numbers(values, name)
    outside = numbers[(numbers < 0) | (numbers > 1)]
    if outside.size:
        raise ValueError(f"{name} must hold probabilities in [0, 1], but has {float(outside[0])}.")
    return numbers


def flatten(array: NDArray[Any], name: str) -> NDArray[Any]:
    """Shape (N,) or (N, 1) → (N,), so that nothing broadcasts by accident."""
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"{name} must have one value for each object, shape (N,), but has shape "
            f"{array.shape}; pass a single column."
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty; pass at least one object.")
    return array


def check_same_length(**arrays: Sized) -> None:
    lengths = {name: len(array) for name, array in arrays.items()}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"Lengths differ: {found}. Pass one row of each for every object.")


def check_finite(numbers: Floats, name: str, *, allow_nan: bool, allow_inf: bool = False) -> None:
    if all_finite(numbers):
        return
    if not allow_inf and (infinite := np.isinf(numbers)).any():
        raise ValueError(
            f"{name} has an infinity (inf) at position {np.argmax(infinite)}; "
            "replace it with a finite number or drop the row."
        )
    if not allow_nan and (missing := np.isnan(numbers)).any():
        raise ValueError(
            f"{name} has a missing value (NaN) at position {np.argmax(missing)}, "
            f"{missing.sum()} in all; fill them in or drop those rows."
        )


def all_finite(numbers: Floats) -> bool:
    """A sum is finite only if its terms are, and it needs no temporary array."""
    with np.errstate(all="ignore"):
        return bool(np.isfinite(numbers.sum()) or np.isfinite(numbers).all())


def to_float(array: NDArray[Any], name: str) -> Floats:
    kind = array.dtype.kind
    if kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    if kind in "mM":
        raise ValueError(f"{name} holds dates or durations; convert them to numbers, such as days.")
    if kind not in "biuf":
        return to_float(_unbox(array, name), name)
    with np.errstate(over="ignore"):
        numbers = array.astype(np.float64, copy=False)
    if kind in "iu" and array.size and np.abs(numbers).max() >= LARGEST_EXACT_INTEGER:
        _check_still_distinct(array, numbers, name)
    return numbers


def _unbox(array: NDArray[Any], name: str) -> Floats:
    """Python objects → floats, with NaN for every kind of missing value."""
    values = array.ravel().tolist()
    if texts := [value for value in values if isinstance(value, str | bytes)]:
        raise ValueError(_text_message([str(text) for text in texts], name))
    numbers = np.empty(len(values))
    for position, value in enumerate(values):
        try:
            numbers[position] = np.nan if is_missing(value) else float(value)
        except (TypeError, OverflowError) as error:
            raise TypeError(f"{name} must hold numbers, but has {value!r:.60}: {error}.") from None
    if integers := [value for value in values if isinstance(value, int | np.integer)]:
        _check_still_distinct(np.array(integers, dtype=object), np.array(integers, float), name)
    return numbers.reshape(array.shape)


def _check_still_distinct(integers: NDArray[Any], numbers: Floats, name: str) -> None:
    if np.unique(numbers).size < np.unique(integers).size:
        raise ValueError(
            f"{name} has integers so large that float64 cannot tell them apart; "
            "subtract the smallest value first."
        )


def _text_message(texts: list[str], name: str) -> str:
    # Show the value that kept the column from being read as numbers.
    odd = [text for text in texts if not PLAIN_NUMBER.fullmatch(text)]
    words = [text for text in odd if not DECIMAL_COMMA.fullmatch(text)]
    example = (odd or texts)[0]
    if not odd:
        cure = "These are numbers stored as text: convert them, for example with .astype(float)."
    elif len(words) < len(odd):
        example = next(text for text in odd if DECIMAL_COMMA.fullmatch(text))
        cure = "If that is a decimal comma, read the file with pandas.read_csv(..., decimal=',')."
    else:
        cure = (
            "Encode a category as 0/1 columns (pandas.get_dummies), "
            "or replace the text with NaN if it marks a missing value."
        )
    return f"{name} must hold numbers, but has text such as {example!r:.60}. {cure}"

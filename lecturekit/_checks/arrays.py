"""Lists, series and masked arrays → plain arrays, with no value changed on the way."""

from collections.abc import Mapping, Sized
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

# From here on, float64 has gaps between neighbouring integers.
LARGEST_EXACT_INTEGER = 2**53


def as_array(values: Any, name: str) -> NDArray[Any]:
    """``np.asarray``, but it loses no mask, rounds no integer and turns no number into text."""
    if values is None:
        raise ValueError(f"{name} is None; pass a list, an array or a table.")
    if hasattr(type(values), "toarray"):
        raise TypeError(
            f"{name} is sparse, which is not supported; pass {name}.toarray(). In a pipeline, use "
            "OneHotEncoder(sparse_output=False) or ColumnTransformer(sparse_threshold=0), or add "
            "the step FunctionTransformer(lambda X: X.toarray())."
        )
    if isinstance(values, np.ndarray):
        return _unmask(values)
    is_list = isinstance(values, list | tuple)
    if is_list and any(hasattr(kind, "filled") for kind in set(map(type, values))):
        values = [_unmask(row).tolist() if hasattr(row, "filled") else row for row in values]
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length; make them all equal.") from None
    if is_list and array.dtype.kind in "US":
        return np.asarray(values, dtype=object)
    if array.dtype == np.float64 and has_huge(array):
        # One float or one gap among integers makes floats of them all.
        exact = np.asarray(values.to_list() if hasattr(values, "to_list") else values, dtype=object)
        integers = (int(value) for value in exact.flat if isinstance(value, int | np.integer))
        if any(abs(integer) > LARGEST_EXACT_INTEGER for integer in integers):
            return exact
    return array


def has_huge(numbers: NDArray[Any]) -> bool:
    """Whether some value is too large for float64 to count in ones."""
    limit = np.float64(LARGEST_EXACT_INTEGER)
    return bool((numbers >= limit).any() or (numbers <= -limit).any())


def is_missing(value: Any) -> bool:
    """True for None, NaN, and the NA and NaT of pandas."""
    if isinstance(value, Number):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def flatten(array: NDArray[Any], name: str) -> NDArray[Any]:
    """Shape (N,) or (N, 1) → (N,), so that nothing broadcasts by accident."""
    check_container(array, name)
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


def check_container(array: NDArray[Any], name: str) -> None:
    """NumPy takes a file name, a dict or a generator for one value, and a record too."""
    if array.ndim == 0 and array.dtype.kind in "OU":
        value = array.item()
        found = repr(value) if isinstance(value, str) else f"a {type(value).__name__}"
        raise ValueError(
            f"{name} must be a list, an array or a table, but is {found:.60}. "
            "Pass the values themselves, in the order of the objects."
        )
    if array.dtype.names or (array.ndim == 1 and array.size and isinstance(array[0], Mapping)):
        raise ValueError(f"{name} holds records; make a table of them with pandas.DataFrame.")


def check_same_length(**arrays: Sized) -> None:
    lengths = {name: len(array) for name, array in arrays.items()}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"Lengths differ: {found}. Pass one row of each for every object.")


def _unmask(values: NDArray[Any]) -> NDArray[Any]:
    """A masked value is a missing one."""
    array, mask = np.asarray(values), np.asarray(getattr(values, "mask", False))
    if array.dtype.kind not in "biufUO" or not mask.any():
        return array
    return np.where(mask, np.nan if array.dtype.kind == "f" else np.array(None), array)

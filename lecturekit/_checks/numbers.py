"""Lists, arrays, series and tables → float64 arrays, with no value changed on the way."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Sized
from datetime import date, time, timedelta
from numbers import Complex, Number, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

# From here on, float64 has gaps between neighbouring integers.
LARGEST_EXACT_INTEGER = 2**53
TIMES = (date, time, timedelta, np.datetime64, np.timedelta64)
PLAIN_NUMBER = r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*"
DECIMAL_COMMA = r"\s*[-+]?[\d\s.]*,\d+([eE][-+]?\d+)?\s*"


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
    _check_container(array, name)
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


def _check_container(array: NDArray[Any], name: str) -> None:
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
    missing = np.nan if array.dtype.kind == "f" else np.array(None)
    return np.where(mask, missing, array)


# Numbers


def as_numbers(
    values: ArrayLike, name: str, *, allow_nan: bool = False, allow_inf: bool = False
) -> Floats:
    """A float64 array of any shape. It may be the caller's own array: never write to it."""
    numbers = to_float(as_array(values, name), name)
    _check_finite(numbers, name, allow_nan=allow_nan, allow_inf=allow_inf)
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


def _check_finite(numbers: Floats, name: str, *, allow_nan: bool, allow_inf: bool = False) -> None:
    if np.isfinite(numbers).all():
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


# Tables: lists of rows, arrays, pandas or polars → an N × d matrix


def headings(X: Any) -> list[Any] | None:
    """What a table's columns are headed with, or None for a list or an array."""
    is_table = len(getattr(X, "shape", ())) == 2 and hasattr(X, "columns")
    return list(X.columns) if is_table else None


def heading_names(columns: list[Any] | None) -> list[str] | None:
    if columns is None:
        return None
    return [str(name) if isinstance(name, str) else f"column {name}" for name in columns]


def column_names(X: Any) -> list[str] | None:
    """The names of a table's columns, or None for a list or an array."""
    return heading_names(headings(X))


def column_name(x: Any) -> str:
    """The name of a series or of a table's only column, or "x"."""
    names = column_names(x)
    return names[0] if names else str(getattr(x, "name", None) or "x")


def default_names(n_features: int) -> list[str]:
    """x1 … xd, as in the lecture, where x0 is the constant feature."""
    return [f"x{j}" for j in range(1, n_features + 1)]


def as_names(names: Any, name: str, count: int) -> list[str]:
    """Exactly ``count`` names to display."""
    if np.asarray(names, dtype=object).shape != (count,):
        raise ValueError(f"{name} must be a list of {count} names, got {names!r:.80}.")
    return [str(item) for item in names]


def as_class_names(class_names: Any, classes: NDArray[Any]) -> list[str]:
    """A name to display for each class; by default, its label."""
    return as_names(classes if class_names is None else class_names, "class_names", len(classes))


def as_table(
    X: Any, name: str = "X", *, allow_nan: bool = False, expected: Sequence[str] | None = None
) -> Floats:
    """A float64 matrix. It may be the caller's own array: never write to it.

    A table's columns are put into the order of the ``expected`` names.
    """
    names = column_names(X)
    if names is None:
        array = as_array(X, name)
        _check_container(array, name)
        _check_shape(array.shape, name)
        titles = [f"Column {j} of {name}" for j in range(array.shape[1])]
        if array.dtype.kind in "bf" or (array.dtype.kind in "iu" and not has_huge(array)):
            matrix = to_float(array, name)
        else:
            matrix = _from_columns(list(array.T), titles)
    else:
        _check_shape(X.shape, name)
        order = _column_order(names, expected, name)
        titles = [f"Column {names[j]!r} of {name}" for j in order]
        by_position = getattr(X, "iloc", X)
        matrix = _from_columns([by_position[:, j] for j in order], titles)
    if not np.isfinite(matrix).all():
        suspects = np.isinf(matrix) if allow_nan else ~np.isfinite(matrix)
        j = np.argmax(suspects.any(axis=0))
        _check_finite(matrix[:, j], titles[j], allow_nan=allow_nan)
    return matrix


def _from_columns(columns: list[Any], titles: list[str]) -> Floats:
    matrix = np.empty((len(columns[0]), len(columns)))
    for j, (column, title) in enumerate(zip(columns, titles, strict=True)):
        matrix[:, j] = to_float(flatten(as_array(column, title), title), title)
    return matrix


def _check_shape(shape: tuple[int, ...], name: str) -> None:
    if shape and shape[0] == 0:
        raise ValueError(f"{name} is empty: it has no rows. Pass at least one object.")
    if len(shape) != 2:
        raise ValueError(
            f"{name} must be a table with a row for each object, but has shape {shape}. "
            f"Reshape your data: np.reshape({name}, (-1, 1)) for one feature, "
            f"np.reshape({name}, (1, -1)) for one object."
        )
    if shape[1] == 0:
        raise ValueError(
            f"{name} is empty: it has 0 feature(s) (shape={shape}) while a minimum of 1 is "
            "required. Pass at least one column."
        )


def _column_order(names: list[str], expected: Sequence[str] | None, name: str) -> list[int]:
    if repeated := [column for column, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{name} has several columns named {repeated[0]!r}; rename them.")
    position = {column: j for j, column in enumerate(names)}
    if expected is None:
        return list(position.values())
    if set(expected) != set(names):
        raise ValueError(
            f"The columns of {name} are not those seen in fit. "
            f"Missing: {sorted(set(expected) - set(names))}; "
            f"unexpected: {sorted(set(names) - set(expected))}. Pass the same columns."
        )
    return [position[column] for column in expected]

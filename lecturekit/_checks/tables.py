"""Lists of rows, arrays, and pandas or polars tables → an N × d matrix."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks.arrays import Floats, as_array, check_container, flatten, has_huge
from lecturekit._checks.numbers import all_finite, check_finite, to_float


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
    return str((column_names(x) or [getattr(x, "name", None) or "x"])[0])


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
        check_container(array, name)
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
    if not all_finite(matrix):
        suspects = np.isinf(matrix) if allow_nan else ~np.isfinite(matrix)
        j = np.argmax(suspects.any(axis=0))
        check_finite(matrix[:, j], titles[j], allow_nan=allow_nan)
    return matrix


def _from_columns(columns: list[Any], titles: list[str]) -> Floats:
    matrix = np.empty((len(columns[0]), len(columns)))
    for j, (column, title) in enumerate(zip(columns, titles, strict=True)):
        matrix[:, j] = to_float(flatten(as_array(column, title), title), title)
    return matrix


def _check_shape(shape: tuple[int, ...], name: str) -> None:
    if shape[:1] == (0,):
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

"""Splits of the data that keep each class's share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Ints

__all__ = ["stratified_folds", "train_test_split"]


def train_test_split(
    X: Any, y: Any, *, test_size: float = 0.25, random_state: int | None = 0
) -> tuple[Any, Any, Any, Any]:
    """Set aside the share ``test_size`` of every class, at random.

    Returns ``X_train, X_test, y_train, y_test``, with the rows shuffled. Each class has at
    least one object on each side. Tables stay tables; lists become arrays.

    Examples
    --------
    >>> X_train, X_test, y_train, y_test = train_test_split(np.eye(12), [0] * 8 + [1] * 4)
    >>> X_train.shape, sorted(y_test.tolist())
    ((9, 12), [0, 0, 1])
    """
    test_size = _checks.check_number(test_size, "test_size", "(0, 1)")
    rng = _checks.as_generator(random_state)
    by_class = _shuffled_classes(y, 2, rng)
    X, y = _indexable(X, "X"), _indexable(y, "y")
    _checks.check_same_length(X=X, y=y)
    in_test = np.zeros(len(y), dtype=bool)
    for rows in by_class:
        in_test[rows[: np.clip(round(test_size * len(rows)), 1, len(rows) - 1)]] = True
    train, test = (
        rng.permutation(np.flatnonzero(~in_test)),
        rng.permutation(np.flatnonzero(in_test)),
    )
    return _take(X, train), _take(X, test), _take(y, train), _take(y, test)


def stratified_folds(
    y: ArrayLike, n_splits: int = 5, *, random_state: int | None = 0
) -> list[tuple[Ints, Ints]]:
    """Row numbers for cross-validation: a ``(train, test)`` pair for each fold.

    Every row is in exactly one test part, and each class is dealt out evenly. The list also
    serves as ``cv=`` in scikit-learn.

    Examples
    --------
    >>> y = np.array([0] * 6 + [1] * 3)
    >>> [y[test].tolist() for train, test in stratified_folds(y, 3)]
    [[0, 0, 1], [0, 0, 1], [0, 0, 1]]
    """
    n_splits = _checks.check_integer(n_splits, "n_splits", 2)
    deck = np.concatenate(_shuffled_classes(y, n_splits, _checks.as_generator(random_state)))
    fold = np.empty_like(deck)
    fold[deck] = np.arange(len(deck)) % n_splits
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(n_splits)]


def _shuffled_classes(y: ArrayLike, n_parts: int, rng: "np.random.Generator") -> list[Ints]:
    """The rows of each class, in an order that does not depend on what the classes are called."""
    classes, codes = _checks.encode_labels(_checks.as_labels(y))
    counts = np.bincount(codes)
    if counts.min() < n_parts:
        raise ValueError(
            f"y has only {counts.min()} object(s) of class {classes[counts.argmin()].item()!r}, "
            f"too few to put one in each of {n_parts} parts. Drop or merge that class, "
            "or collect more of it."
        )
    shuffled = rng.permutation(len(codes))
    return sorted((shuffled[codes[shuffled] == k] for k in range(len(classes))), key=min)


def _indexable(values: Any, name: str) -> Any:
    if getattr(values, "shape", ()) and not hasattr(type(values), "toarray"):
        return values
    array = _checks.as_array(values, name)
    if array.ndim == 0:
        raise TypeError(f"{name} must be a list, an array or a table, got {values!r:.60}.")
    return array


def _take(values: Any, rows: Ints) -> Any:
    return getattr(values, "iloc", values)[rows]

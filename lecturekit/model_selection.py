"""Splits of the data that keep each class's share."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Ints

__all__ = ["stratified_folds", "train_test_split"]

# How far keeping the classes may take a split from what was asked: rows, or a share of a part.
SPARE_ROWS, SPARE_SHARE = 2, 0.05


@_checks.with_advice()
def train_test_split(
    X: Any,
    y: Any = None,
    *more: Any,
    test_size: float | str | None = "auto",
    train_size: float | None = None,
    stratify: Any = "auto",
    shuffle: bool = True,
    random_state: "int | np.random.RandomState | np.random.Generator | None" = 0,
) -> tuple[Any, ...]:
    """Set aside the share ``test_size`` of every class, at random.

    Returns the training part and the test part of each array in turn:
    ``X_train, X_test, y_train, y_test``. Tables stay tables; lists become arrays.

    Parameters
    ----------
    X, y, *more
        One or more arrays or tables with the same number of rows.
    test_size, train_size : float or int
        A share or a number of rows. Given one, the other part gets the rest. Given neither, a
        quarter is for the test.
    stratify : "auto", None or array-like of shape (N,)
        The classes whose shares to keep, each with at least one object on each side. "auto" takes
        ``y`` unless it is a quantity, or a part is too small for its classes. It rounds a share
        ``test_size`` within each class, if that comes within two rows of the share of all.
    shuffle : bool
        If False, the first rows are for training and the next for the test, with no regard to
        classes.
    random_state : int, None, numpy.random.RandomState or numpy.random.Generator
        The seed. None gives another split at each call.

    Examples
    --------
    >>> X_train, X_test, y_train, y_test = train_test_split(np.eye(12), [0] * 8 + [1] * 4)
    >>> X_train.shape, sorted(y_test.tolist())
    ((9, 12), [0, 0, 1])
    >>> train_test_split([1, 2, 3, 4, 5], test_size=2, shuffle=False)
    (array([1, 2, 3]), array([4, 5]))
    """
    given = {"X": X} if y is None and not more else {"X": X, "y": y}
    given |= {f"array {number}": array for number, array in enumerate(more, 3)}
    arrays = {name: _indexable(values, name) for name, values in given.items()}
    _checks.check_same_length(**arrays)
    n_rows, rng = len(arrays["X"]), _checks.as_generator(random_state)
    shuffle = _checks.check_flag(shuffle, "shuffle")
    if isinstance(test_size, str) and test_size == "auto":
        test_size = 0.25 if train_size is None else None
    is_auto = isinstance(stratify, str) and stratify == "auto"
    if is_auto:
        stratify = y if shuffle and y is not None and _holds_classes(y) else None

    counts = None
    if stratify is not None:
        if not shuffle:
            raise ValueError("stratify needs shuffle=True; leave one of the two out.")
        name = "y" if is_auto else "stratify"
        by_class = _shuffled_classes(stratify, 2, rng, name)
        _checks.check_same_length(**{"X": arrays["X"], name: np.concatenate(by_class)})
        counts = _class_counts(np.array(list(map(len, by_class))), train_size, test_size, is_auto)

    if counts is None:
        n_train, n_test = _sizes(n_rows, train_size, test_size)
        order = rng.permutation(n_rows) if shuffle else np.arange(n_rows)
        train, test = order[:n_train], order[n_train : n_train + n_test]
    else:
        train_parts, test_parts = [], []
        for rows, n_train, n_test in zip(by_class, *counts, strict=True):
            test_parts.append(rows[:n_test])
            train_parts.append(rows[n_test : n_test + n_train])
        train = rng.permutation(np.sort(np.concatenate(train_parts)))
        test = rng.permutation(np.sort(np.concatenate(test_parts)))
    return tuple(_take(array, rows) for array in arrays.values() for rows in (train, test))


@_checks.with_advice(shuffle="It always shuffles; to keep the order, use StratifiedKFold.")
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


def _holds_classes(y: Any) -> bool:
    """False for several columns, for fractions, and for counts, where some number comes once."""
    values = _checks.as_array(y, "y")
    if values.size != len(values) or not values.size:
        return False
    if values.dtype.kind == "O":
        values = np.array([value for value in values.flat if isinstance(value, Real)], dtype=float)
    if values.dtype.kind not in "iuf":
        return True
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    has_fractions = (np.floor(distinct) < distinct).any()
    is_varied = len(distinct) > 2 or (counts == 1).all()
    return not (has_fractions or (is_varied and (counts == 1).any()))


def _class_counts(
    sizes: Ints, train_size: Any, test_size: Any, is_auto: bool
) -> tuple[Ints, Ints] | None:
    """Each class's training and test rows; None if "auto" finds too little room for the classes."""
    n_rows = int(sizes.sum())
    if is_auto and train_size is None and not isinstance(test_size, Integral | None):
        share = _checks.check_number(test_size, "test_size", "(0, 1)")
        to_test = np.clip(np.round(share * sizes).astype(int), 1, sizes - 1)
        if abs(to_test.sum() - share * n_rows) <= SPARE_ROWS:
            return sizes - to_test, to_test
    n_train, n_test = _sizes(n_rows, train_size, test_size, 1 if is_auto else len(sizes))
    if is_auto and not (_has_room(n_train, sizes) and _has_room(n_test, sizes)):
        return None
    to_test = _deal(n_test, sizes, sizes - 1)
    return _deal(n_train, sizes, sizes - to_test), to_test


def _has_room(total: int, sizes: Ints) -> bool:
    """Whether a part can hold a row of every class, and still be a fair sample."""
    beyond_fair = np.maximum(1 - total * (sizes / sizes.sum()), 0).sum()
    return bool(total >= len(sizes) and beyond_fair <= max(SPARE_ROWS, SPARE_SHARE * total))


def _sizes(n_rows: int, train_size: Any, test_size: Any, least: int = 1) -> tuple[int, int]:
    """The numbers of training and test rows. A share for the test is rounded up."""

    def as_rows(size: Any, name: str) -> float:
        if isinstance(size, Integral):
            return _checks.check_integer(size, name, 1, n_rows - 1)
        return _checks.check_number(size, name, "(0, 1)") * n_rows

    if train_size is None:
        n_test = math.ceil(as_rows(0.25 if test_size is None else test_size, "test_size"))
        n_train = n_rows - n_test
    else:
        n_train = math.floor(as_rows(train_size, "train_size"))
        n_test = n_rows - n_train
        if test_size is not None:
            n_test = math.ceil(as_rows(test_size, "test_size"))
    if n_train + n_test > n_rows or min(n_train, n_test) < least:
        raise ValueError(
            f"Cannot take {n_train} training and {n_test} test rows from {n_rows}, with at least "
            f"{least} in each part. Change test_size or train_size."
        )
    return n_train, n_test


def _deal(total: int, sizes: Ints, most: Ints) -> Ints:
    """Share out ``total`` rows in proportion to ``sizes``: from 1 to ``most`` for each class."""
    fair = total * (sizes / sizes.sum())
    counts = np.clip(fair.astype(int), 1, most)
    while counts.sum() < total:
        counts[np.argmax(np.where(counts < most, fair - counts, -np.inf))] += 1
    while counts.sum() > total:
        counts[np.argmax(np.where(counts > 1, counts - fair, -np.inf))] -= 1
    return counts


def _shuffled_classes(
    y: ArrayLike, n_parts: int, rng: "np.random.Generator", name: str = "y"
) -> list[Ints]:
    """The rows of each class, in an order that does not depend on what the classes are called."""
    classes, codes = _checks.encode_labels(_checks.as_labels(y, name), name)
    counts = np.bincount(codes)
    if counts.min() < n_parts:
        rarest = classes[counts.argmin()].item()
        raise ValueError(
            f"{name} has only {counts.min()} object(s) of class {rarest!r}, "
            f"too few to put one in each of {n_parts} parts. Drop or merge that class, "
            "collect more of it, or split without stratifying."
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

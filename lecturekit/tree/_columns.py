"""Every feature is sorted once, and stays sorted as the rows move down the tree."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._nodes import Flags

Whole = NDArray[np.integer[Any]]

MISSING = -1
BLOCK_CELLS = 2**15


class Lines(NamedTuple):
    """Line j lists the objects node by node, and within a node in the order of feature j.

    A node has the same stretch in every line, and its missing values come last::

        rows[0] = [4 0 2 | 1 5 3 6]
        rows[1] = [2 4 0 | 6 1 3 5]
    """

    rows: Whole  # each object's row in X
    ranks: Whole  # stand-ins for the values: equal where those are equal, or MISSING
    codes: Whole  # each object's class

    def select(self, index: Any) -> "Lines":
        return Lines(*(array[index] for array in self))


def blocks(shape: tuple[int, ...]) -> Iterator[slice]:
    """The lines, a few at a time: as many as fit the processor's cache."""
    n_lines, length = shape
    step = max(1, BLOCK_CELLS // length)
    return (slice(j, j + step) for j in range(0, n_lines, step))


def sort_features(X: Floats, codes: Ints) -> Lines:
    """The lines of the root."""
    rows = np.empty(X.T.shape, dtype=np.int32)
    ranks = np.zeros_like(rows)
    for block in blocks(rows.shape):
        values = np.array(X.T[block], order="C")
        rows[block] = values.argsort(axis=1)
        values.sort(axis=1)
        ranks[block, 1:] = (values[:, 1:] != values[:, :-1]).cumsum(axis=1)
        ranks[block][np.isnan(values)] = MISSING
    return Lines(rows, ranks, codes.astype(np.min_scalar_type(codes.max()))[rows])


def regroup(lines: Lines, rows: Ints, went_right: Flags, n_objects: int) -> Lines:
    """Keep only these rows: first all the left children, then all the right. Overwrites lines."""
    side = np.zeros(n_objects, dtype=np.int8)
    side[rows] = 1 + went_right
    middle, end = len(rows) - np.count_nonzero(went_right), len(rows)
    for block in blocks(lines.rows.shape):
        sides = side.take(lines.rows[block])
        left, right = (np.flatnonzero(sides == s).reshape(len(sides), -1) for s in (1, 2))
        for array in lines.select(block):
            cells = array.ravel()
            array[:, :middle], array[:, middle:end] = cells.take(left), cells.take(right)
    return lines.select(np.s_[:, :end])

"""Every feature is sorted once, and stays sorted as the rows move down the tree."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._nodes import Flags

MISSING = -1
BLOCK_CELLS = 2**15


class SortedColumns:
    """Line j of ``order`` lists the rows node by node, and within a node by feature j.

    Missing values come last in their node. A node has the same stretch in every line::

        order[0] = [4 0 2 | 1 5 3 6]
        order[1] = [2 4 0 | 6 1 3 5]
    """

    def __init__(self, X: Floats) -> None:
        n_rows, n_features = X.shape
        self.order = np.empty((n_features, n_rows), dtype=np.int32)
        # Only the order of the values matters, and ranks take half the memory.
        self._ranks = np.zeros_like(self.order)
        self.has_missing = np.zeros(n_features, dtype=bool)
        for features in self.blocks():
            values = np.ascontiguousarray(X.T[features])
            self.order[features] = order = values.argsort(axis=1)
            values = np.take_along_axis(values, order, axis=1)
            ranks = np.zeros_like(order)
            ranks[:, 1:] = (values[:, 1:] != values[:, :-1]).cumsum(axis=1)
            ranks[np.isnan(values)] = MISSING
            self._ranks[features[:, None], order] = ranks
            self.has_missing[features] = ranks[:, -1] == MISSING

    def blocks(self) -> Iterator[Ints]:
        """The features, a few at a time: as many as fit the processor's cache."""
        n_features, n_rows = self.order.shape
        step = max(1, BLOCK_CELLS // n_rows)
        return (np.arange(j, min(j + step, n_features)) for j in range(0, n_features, step))

    def ranks(self, features: Ints, rows: NDArray[np.integer]) -> NDArray[np.int32]:
        """The ranks of the values in ``rows``, which has a line for each of the features."""
        return self._ranks.take(rows + features[:, None] * self._ranks.shape[1])

    def regroup(self, rows: Ints, went_right: Flags) -> None:
        """Keep only these rows: all the left children first, then all the right ones."""
        side = np.zeros(self._ranks.shape[1], dtype=np.int8)
        side[rows] = 1 + went_right
        for features in self.blocks():
            order = self.order[features].ravel()
            sides = side.take(order)
            parts = [order.compress(sides == s).reshape(len(features), -1) for s in (1, 2)]
            self.order[features, : len(rows)] = np.concatenate(parts, axis=1)
        self.order = self.order[:, : len(rows)]

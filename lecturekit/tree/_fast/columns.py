"""The objects of each node in the order of each feature that the node may use.

An *object* is a row of X in one of the trees that grow together: row i of tree b is b·N + i.
"""

import copy
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._nodes import Flags
from lecturekit.tree._settings import Settings

Whole = NDArray[np.integer[Any]]

MISSING = -1
BLOCK_CELLS = 2**15
KEY_BITS = 63


class Lines(NamedTuple):
    """A line lists the objects node by node, and within a node in the order of one feature.

    A node has the same stretch in every line, and its missing values come last::

        objects[0] = [4 0 2 | 1 5 3 6]
        objects[1] = [2 4 0 | 6 1 3 5]
    """

    objects: Whole
    ranks: Whole  # stand-ins for the values: equal where those are equal, or MISSING

    def select(self, index: Any) -> "Lines":
        return Lines(self.objects[index], self.ranks[index])


class Level(NamedTuple):
    """The nodes to search. Left children come first, in the order of their parents."""

    sizes: Ints  # for each node: its rows
    totals: Floats  # … and their weight
    objects: Ints
    rows: Ints  # for each object: its row in X,
    nodes: Ints  # its node,
    went_right: Flags  # and whether that is a right child


class AllFeatures:
    """For one tree. Each feature is sorted once, and stays sorted as the rows move down."""

    def __init__(self, X: Floats) -> None:
        self.X = X
        self.lines = Lines(*np.empty((2, *X.T.shape), dtype=np.int32))
        for block in blocks(X.T.shape):
            self.lines.objects[block], self.lines.ranks[block] = _sort(X.T[block])

    def copy(self) -> Self:
        """Growth overwrites the lines, so a further tree needs its own."""
        twin = copy.copy(self)
        twin.lines = Lines(*map(np.copy, self.lines))
        return twin

    def arrange(self, level: Level, settings: Settings) -> tuple[Lines, Ints]:
        """The level's lines, and the feature of each line in each node."""
        n, d = self.X.shape
        end = len(level.rows)
        middle = end - np.count_nonzero(level.went_right)
        if middle < n:
            side = np.zeros(n, dtype=np.int8)
            side[level.rows] = 1 + level.went_right
            for block in blocks(self.lines.objects.shape):
                sides = side.take(self.lines.objects[block])
                left, right = (np.flatnonzero(sides == s).reshape(len(sides), -1) for s in (1, 2))
                for array in self.lines.select(block):
                    cells = array.ravel()
                    array[:, :middle], array[:, middle:end] = cells.take(left), cells.take(right)
            self.lines = self.lines.select(np.s_[:, :end])
        return self.lines, np.broadcast_to(np.arange(d)[:, None], (d, len(level.sizes)))


class DrawnFeatures:
    """For any number of trees. Each node draws ``max_features``, and only those are sorted."""

    def __init__(self, X: Floats) -> None:
        self.X = X
        self.ranks = np.empty(X.T.shape, dtype=np.int32)
        for block in blocks(X.T.shape):
            np.put_along_axis(self.ranks[block], *_sort(X.T[block]), axis=1)

    def copy(self) -> Self:
        return self

    def arrange(self, level: Level, settings: Settings) -> tuple[Lines, Ints]:
        """The level's lines, and the feature of each line in each node."""
        every = np.tile(np.arange(self.X.shape[1]), (len(level.sizes), 1))
        drawn = settings.random.permuted(every, axis=1, out=every).T
        features = drawn[: settings.max_features].copy()
        shape = len(features), len(level.rows)
        lines = Lines(np.empty(shape, dtype=np.intp), np.empty(shape, dtype=np.int32))
        for block in blocks(lines.objects.shape):
            lines.objects[block], lines.ranks[block] = self._sorted(
                features[block], level.objects, level.rows, level.nodes
            )

        # A node whose features are all constant in it draws on, until one varies.
        ends = level.sizes.cumsum() - 1
        stuck = (lines.ranks[:, ends + 1 - level.sizes] == lines.ranks[:, ends]).all(axis=0)
        if stuck.any():
            cells, sizes = np.flatnonzero(stuck.repeat(level.sizes)), level.sizes[stuck]
            objects, starts = lines.objects[0, cells], sizes.cumsum() - sizes
            rows, nodes = objects % len(self.X), np.arange(len(sizes))
            ranks = self.ranks.take(rows, axis=1)
            low, high = (end.reduceat(ranks, starts, axis=1) for end in (np.minimum, np.maximum))
            first = (low < high)[drawn[:, stuck], nodes].argmax(axis=0)
            features[0, stuck] = drawn[first, np.flatnonzero(stuck)]
            lines.objects[:1, cells], lines.ranks[:1, cells] = self._sorted(
                features[:1, stuck], objects, rows, nodes.repeat(sizes)
            )
        return lines, features

    def _sorted(self, features: Ints, objects: Whole, rows: Whole, nodes: Ints) -> Lines:
        """Node, rank and object share one integer, since sort is far faster than argsort."""
        rank_bits, object_bits = len(self.X).bit_length() + 1, int(objects.max()).bit_length()
        cells = (features * len(self.X)).take(nodes, axis=1)
        cells += rows
        ranks = self.ranks.take(cells)
        keys = ranks.astype(np.int64)
        keys &= (1 << rank_bits) - 1  # MISSING becomes the highest rank
        keys |= nodes.astype(np.int64, copy=False) << rank_bits
        if features.shape[1].bit_length() + rank_bits + object_bits > KEY_BITS:
            order = keys.argsort(axis=1)
            return Lines(objects[order], np.take_along_axis(ranks, order, axis=1))
        keys <<= object_bits
        keys |= objects
        keys.sort(axis=1)
        objects = keys & ((1 << object_bits) - 1)
        keys <<= 64 - rank_bits - object_bits  # back down, the sign bit restores MISSING
        keys >>= 64 - rank_bits
        return Lines(objects, keys)


Columns = AllFeatures | DrawnFeatures


def columns_for(X: Floats, settings: Settings) -> Columns:
    return DrawnFeatures(X) if settings.max_features < X.shape[1] else AllFeatures(X)


def blocks(shape: tuple[int, ...]) -> Iterator[slice]:
    """The lines, a few at a time: as many as fit the processor's cache."""
    n_lines, length = shape
    step = max(1, BLOCK_CELLS // length)
    return (slice(j, j + step) for j in range(0, n_lines, step))


def _sort(features: Floats) -> Lines:
    values = np.array(features, order="C")
    rows = values.argsort(axis=1)
    values.sort(axis=1)
    ranks = np.zeros(values.shape, dtype=np.int32)
    ranks[:, 1:] = (values[:, 1:] != values[:, :-1]).cumsum(axis=1)
    ranks[np.isnan(values)] = MISSING
    return Lines(rows, ranks)

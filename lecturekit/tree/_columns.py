"""The columns of X, laid out for the split search: counted if they have two values, else sorted.

An *object* is a row of X in one of the trees that grow together: row i of tree b is b·N + i.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import pairwise, starmap
from typing import NamedTuple, Self

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._nodes import Flags, Whole
from lecturekit.tree._settings import Settings

MISSING = -1
BLOCK_CELLS, FIRST_ROWS = 2**15, 32
KEY_BITS = 63
# Counting must pay. In additions: sorting one value, and the NumPy calls that count a level.
SORTING_COST, CALLS_COST = 8, 2**14


class Level(NamedTuple):
    """The nodes to search, and their objects node by node. Left children come first."""

    sizes: Ints  # for each node: its rows,
    starts: Ints  # where they start,
    totals: Floats  # and their weight
    objects: Ints
    rows: Ints  # for each object: its row in X,
    nodes: Ints  # its node,
    went_right: Flags  # and whether that is a right child


class Lines(NamedTuple):
    """Lines, laid end to end. Each has a node's objects in the order of a feature, gaps last."""

    turns: Ints  # for each line: its feature's place among those that the node tries,
    nodes: Ints  # its node,
    sizes: Ints  # and its length
    objects: Ints
    ranks: Whole  # stand-ins for the values: equal where those are equal, or MISSING


Arranged = tuple[Ints, Iterable[Lines]]


class Columns(ABC):
    """A two-valued column has one cut, which its rarer value tells. Subclasses sort the others."""

    def __init__(self, X: Floats, settings: Settings, n_classes: int = 0) -> None:
        self.X = X if X.flags.f_contiguous else np.ascontiguousarray(X)
        n, d = X.shape
        counted = np.flatnonzero(_has_two_values(X[:FIRST_ROWS].T))  # which rules most others out
        values, self.extremes = X.T[counted], np.zeros((2, d))
        self.extremes[:, counted] = values.min(axis=1), values.max(axis=1)
        has_two = _has_two_values(values)
        counted, differs = counted[has_two], (values != values[:, :1])[has_two].T
        is_rare = differs != (differs.sum(axis=0) > n / 2)
        per_row = is_rare.sum(axis=1)
        counting = n * int(per_row.max()) * max(n_classes, 2) + CALLS_COST
        if counting > n * len(counted) * SORTING_COST * settings.max_features / d:
            counted, is_rare, per_row = counted[:0], is_rare[:, :0], 0 * per_row
        # For each row, the features in which it has the rarer value; d fills the spare places.
        self.rare = np.full((per_row.max(), n), d, dtype=np.int32)
        rows, columns = np.nonzero(is_rare)
        self.rare[ranges(0 * per_row, per_row), rows] = counted[columns]
        self.sorted_features = np.delete(np.arange(d), counted)

    def copy(self) -> Self:
        """What a further tree may grow on."""
        return self

    def values(self, rows: Ints, features: Ints) -> Floats:
        """``X[rows, features]``, in half the time."""
        row_step, feature_step = (stride // self.X.itemsize for stride in self.X.strides)
        return self.X.ravel("K").take(rows * row_step + features * feature_step)

    def tally(self, level: Level) -> tuple[Ints, Ints]:
        """The rare values' cells in a table of nodes × (d + 1), and how many fall in each."""
        shape = len(level.sizes), self.X.shape[1] + 1
        cells = (self.rare.take(level.rows, axis=1) + level.nodes * shape[1]).ravel()
        return cells, np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    @abstractmethod
    def arrange(self, level: Level, n_rare: Ints, settings: Settings) -> Arranged:
        """The features that each node tries, as turns × nodes, and the lines of the sorted ones."""


class AllFeatures(Columns):
    """For one tree. Each feature is sorted once, and stays sorted as the rows move down."""

    def __init__(self, X: Floats, settings: Settings, n_classes: int = 0) -> None:
        super().__init__(X, settings, n_classes)
        self.objects, self.ranks = np.empty((2, len(self.sorted_features), len(X)), dtype=np.int32)
        for block in _blocks(self.ranks.shape):
            self.objects[block], self.ranks[block] = _sort(X.T[self.sorted_features[block]])

    def copy(self) -> Self:
        twin = copy.copy(self)  # growth overwrites the order
        twin.objects, twin.ranks = self.objects.copy(), self.ranks.copy()
        return twin

    def arrange(self, level: Level, n_rare: Ints, settings: Settings) -> Arranged:
        n, d = self.X.shape
        end = len(level.rows)
        middle = end - np.count_nonzero(level.went_right)
        if middle < n:
            side = np.zeros(n, dtype=np.int8)  # 0 for a row in a leaf, 1 for left and 2 for right
            side[level.rows] = 1 + level.went_right
            for block in _blocks(self.objects.shape):
                sides = side.take(self.objects[block])
                left, right = (np.flatnonzero(sides == s).reshape(len(sides), -1) for s in (1, 2))
                for array in self.objects[block], self.ranks[block]:
                    cells = array.ravel()
                    array[:, :middle], array[:, middle:end] = cells.take(left), cells.take(right)
            self.objects, self.ranks = self.objects[:, :end], self.ranks[:, :end]
        features = np.broadcast_to(np.arange(d)[:, None], (d, len(level.sizes)))
        return features, (self._lines(block, level) for block in _blocks(self.objects.shape))

    def _lines(self, block: slice, level: Level) -> Lines:
        turns = self.sorted_features[block].repeat(len(level.sizes))
        nodes = np.arange(len(turns)) % len(level.sizes)
        objects, ranks = self.objects[block].astype(np.intp).ravel(), self.ranks[block].ravel()
        return Lines(turns, nodes, level.sizes.take(nodes), objects, ranks)


class DrawnFeatures(Columns):
    """For any number of trees. Each node draws ``max_features``, and only those are sorted."""

    def __init__(self, X: Floats, settings: Settings, n_classes: int = 0) -> None:
        super().__init__(X, settings, n_classes)
        self.ranks = np.empty((len(self.sorted_features), len(X)), dtype=np.int32)
        for block in _blocks(self.ranks.shape):
            np.put_along_axis(self.ranks[block], *_sort(X.T[self.sorted_features[block]]), axis=1)
        self.offsets = np.full(X.shape[1], -1)  # where each sorted feature's ranks start
        self.offsets[self.sorted_features] = np.arange(len(self.ranks)) * len(X)

    def arrange(self, level: Level, n_rare: Ints, settings: Settings) -> Arranged:
        every = np.tile(np.arange(self.X.shape[1]), (len(level.sizes), 1))
        drawn = settings.random.permuted(every, axis=1, out=every)
        features, nodes = drawn[:, : settings.max_features].T.copy(), np.arange(len(drawn))
        blocks = list(self._lines(features, nodes, level))

        # A node whose features are all constant in it draws on, until one varies.
        varies = (n_rare > 0) & (n_rare < level.sizes[:, None])
        is_stuck = ~varies[nodes, features].any(axis=0)
        for lines in blocks:
            ends = lines.sizes.cumsum() - 1
            is_stuck[lines.nodes[lines.ranks[ends + 1 - lines.sizes] != lines.ranks[ends]]] = False
        if len(stuck := np.flatnonzero(is_stuck)):
            sizes = level.sizes[stuck]
            ranks = self.ranks.take(level.rows.take(ranges(level.starts[stuck], sizes)), axis=1)
            low = np.minimum.reduceat(ranks, sizes.cumsum() - sizes, axis=1)
            high = np.maximum.reduceat(ranks, sizes.cumsum() - sizes, axis=1)
            varies[stuck, self.sorted_features[:, None]] = low < high
            first = varies[stuck[:, None], drawn[stuck]].argmax(axis=1)
            features[0, stuck] = drawn[stuck, first]
            blocks += self._lines(features[:1, stuck], stuck, level)
        return features, blocks

    def _lines(self, features: Ints, nodes: Ints, level: Level) -> Iterator[Lines]:
        """A line for each sorted feature of these nodes, in blocks that fit the cache."""
        offsets = self.offsets.take(features)
        turns, columns = np.nonzero(offsets >= 0)
        nodes = nodes.take(columns)
        sizes, starts = level.sizes.take(nodes), level.starts.take(nodes)
        # So that an object, and not only its row, finds its rank.
        offsets = offsets[turns, columns] + level.rows[starts] - level.objects[starts]
        block_ends = np.bincount(sizes.cumsum() // BLOCK_CELLS).cumsum()
        for block in starmap(slice, pairwise(sorted({0, *block_ends}))):
            objects = level.objects.take(ranges(starts[block], sizes[block]))
            ranks = self.ranks.take(offsets[block].repeat(sizes[block]) + objects)
            in_order = self._sorted(sizes[block], objects, ranks)
            yield Lines(turns[block], nodes[block], sizes[block], *in_order)

    def _sorted(self, sizes: Ints, objects: Ints, ranks: Whole) -> tuple[Ints, Whole]:
        """Line, rank and object share one integer, since sort is far faster than argsort."""
        rank_bits, object_bits = len(self.X).bit_length() + 1, int(objects.max()).bit_length()
        keys = (np.arange(len(sizes), dtype=np.int64) << rank_bits).repeat(sizes)
        keys |= ranks & ((1 << rank_bits) - 1)  # MISSING becomes the highest rank
        if len(sizes).bit_length() + rank_bits + object_bits > KEY_BITS:
            order = keys.argsort()
            return objects[order], ranks[order]
        keys <<= object_bits
        keys |= objects
        keys.sort()
        objects = (keys & ((1 << object_bits) - 1)).astype(np.intp, copy=False)
        keys <<= 64 - rank_bits - object_bits  # drop the line
        keys >>= 64 - rank_bits  # drop the object; the shift keeps the sign, so MISSING is −1 again
        return objects, keys


def columns_for(X: Floats, settings: Settings, n_classes: int = 0) -> Columns:
    kind = DrawnFeatures if settings.max_features < X.shape[1] else AllFeatures
    return kind(X, settings, n_classes)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The runs start, start + 1, … of these sizes, laid end to end."""
    runs = (starts + sizes - sizes.cumsum()).repeat(sizes)
    runs += np.arange(len(runs))
    return runs


def _has_two_values(features: Floats) -> Flags:
    """At most two, and no gaps."""
    low, high = features.min(axis=1, keepdims=True), features.max(axis=1, keepdims=True)
    return np.all((features == low) | (features == high), axis=1)


def _blocks(shape: tuple[int, ...]) -> Iterator[slice]:
    """The features, a few at a time: as many as fit the processor's cache."""
    n_features, length = shape
    step = max(1, BLOCK_CELLS // length)
    return (slice(j, j + step) for j in range(0, n_features, step))


def _sort(features: Floats) -> tuple[Ints, Whole]:
    values = np.ascontiguousarray(features)
    rows = values.argsort(axis=1)
    values.sort(axis=1)
    ranks = np.zeros(values.shape, dtype=np.int32)
    ranks[:, 1:] = (values[:, 1:] != values[:, :-1]).cumsum(axis=1)
    ranks[np.isnan(values)] = MISSING
    return rows, ranks

"""The columns of X, laid out for the split search: counted if they have two values, else sorted.

An *object* is a row of X in one of the trees that grow together: row i of tree b is b·N + i.
"""

import copy
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._nodes import Flags, Whole
from lecturekit.tree._settings import Settings

MISSING = -1
BLOCK_CELLS = 2**15
KEY_BITS = 63
FIRST_ROWS = 32
# What sorting one cell costs, and a level's calls for counting, in additions to a count.
SORTING_COST, CALLS_COST = 8, 2**14


class Level(NamedTuple):
    """The nodes to search. Left children come first, in the order of their parents."""

    sizes: Ints  # for each node: its rows
    totals: Floats  # … and their weight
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


class TwoValued:
    """Columns such as one-hot ones. Each has one cut, and its rarer value tells all about it."""

    def __init__(self, X: Floats, settings: Settings, n_classes: int) -> None:
        n, d = X.shape
        features = np.flatnonzero(_has_two_values(X[:FIRST_ROWS].T))  # rules most others out
        values = X.T[features]
        is_two_valued = _has_two_values(values)
        features, is_low = features[is_two_valued], values == values.min(axis=1, keepdims=True)
        is_low = is_low[is_two_valued]
        is_rare = is_low ^ (is_low.sum(axis=1, keepdims=True) > n / 2)
        per_row = is_rare.sum(axis=0)
        counting = n * int(per_row.max()) * max(n_classes, 2) + CALLS_COST
        self.examples = np.zeros((2, d), dtype=np.intp)  # a row with each value, the lower first
        self.examples[:, features] = is_low.argmax(axis=1), is_low.argmin(axis=1)
        if counting > n * len(features) * SORTING_COST * settings.max_features / d:
            features, is_rare, per_row = features[:0], is_rare[:0], 0 * per_row
        self.others = np.delete(np.arange(d), features)
        # For each row, the features in which it has the rarer value; d fills the spare places.
        self.rare = np.full((per_row.max(), n), d, dtype=np.int32)
        rows, columns = np.nonzero(is_rare.T)
        self.rare[ranges(0 * per_row, per_row), rows] = features[columns]

    def tally(self, level: Level) -> tuple[Ints, Ints]:
        """The rare values' cells in a table of nodes × (d + 1), and how many fall in each."""
        shape = len(level.sizes), self.examples.shape[1] + 1
        cells = (self.rare.take(level.rows, axis=1) + level.nodes * shape[1]).ravel()
        return cells, np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def _has_two_values(values: Floats) -> Flags:
    """At most two, and no gaps."""
    low, high = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
    return np.all((values == low) | (values == high), axis=1)


class AllFeatures:
    """For one tree. Each feature is sorted once, and stays sorted as the rows move down."""

    def __init__(self, X: Floats, settings: Settings, n_classes: int = 0) -> None:
        self.X, self.two_valued = X, TwoValued(X, settings, n_classes)
        self.features = self.two_valued.others
        self.objects, self.ranks = np.empty((2, len(self.features), len(X)), dtype=np.int32)
        for block in _blocks(self.ranks.shape):
            self.objects[block], self.ranks[block] = _sort(X.T[self.features[block]])

    def copy(self) -> Self:
        """Growth overwrites the order, so a further tree needs its own."""
        twin = copy.copy(self)
        twin.objects, twin.ranks = self.objects.copy(), self.ranks.copy()
        return twin

    def arrange(
        self, level: Level, n_rare: Ints, settings: Settings
    ) -> tuple[Ints, Iterable[Lines]]:
        """The features that each node tries, as turns × nodes, and the lines of the sorted ones."""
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
        turns = self.features[block].repeat(len(level.sizes))
        nodes = np.arange(len(turns)) % len(level.sizes)
        objects, ranks = self.objects[block].astype(np.intp).ravel(), self.ranks[block].ravel()
        return Lines(turns, nodes, level.sizes.take(nodes), objects, ranks)


class DrawnFeatures:
    """For any number of trees. Each node draws ``max_features``, and only those are sorted."""

    def __init__(self, X: Floats, settings: Settings, n_classes: int = 0) -> None:
        self.X, self.two_valued = X, TwoValued(X, settings, n_classes)
        self.features = self.two_valued.others
        self.place = np.full(X.shape[1], -1)  # of each sorted feature in the ranks
        self.place[self.features] = np.arange(len(self.features))
        self.ranks = np.empty((len(self.features), len(X)), dtype=np.int32)
        for block in _blocks(self.ranks.shape):
            np.put_along_axis(self.ranks[block], *_sort(X.T[self.features[block]]), axis=1)

    def copy(self) -> Self:
        return self

    def arrange(
        self, level: Level, n_rare: Ints, settings: Settings
    ) -> tuple[Ints, Iterable[Lines]]:
        """The features that each node tries, as turns × nodes, and the lines of the sorted ones."""
        every = np.tile(np.arange(self.X.shape[1]), (len(level.sizes), 1))
        drawn = settings.random.permuted(every, axis=1, out=every).T
        features, nodes = drawn[: settings.max_features].copy(), np.arange(len(level.sizes))
        by_node = level.nodes.astype(np.min_scalar_type(len(nodes))).argsort(kind="stable")
        level = level._replace(objects=level.objects.take(by_node), rows=level.rows.take(by_node))
        blocks = list(self._lines(features, nodes, level))

        # A node whose features are all constant in it draws on, until one varies.
        is_stuck = (n_rare[nodes, features] % level.sizes == 0).all(axis=0)
        for lines in blocks:
            ends = lines.sizes.cumsum() - 1
            is_stuck[lines.nodes[lines.ranks[ends + 1 - lines.sizes] != lines.ranks[ends]]] = False
        if len(stuck := np.flatnonzero(is_stuck)):
            sizes = level.sizes[stuck]
            varies = (n_rare[stuck] > 0) & (n_rare[stuck] < sizes[:, None])
            ranks = self.ranks.take(level.rows.take(_cells_of(stuck, level)), axis=1)
            low = np.minimum.reduceat(ranks, sizes.cumsum() - sizes, axis=1)
            high = np.maximum.reduceat(ranks, sizes.cumsum() - sizes, axis=1)
            varies[:, self.features] = (low < high).T
            first = np.take_along_axis(varies, drawn.T[stuck], axis=1).argmax(axis=1)
            features[0, stuck] = drawn[first, stuck]
            blocks += self._lines(features[:1, stuck], stuck, level)
            if len(blocks) == 2:
                blocks = [Lines(*map(np.concatenate, zip(*blocks, strict=True)))]
        return features, blocks

    def _lines(self, features: Ints, nodes: Ints, level: Level) -> Iterator[Lines]:
        """A line for each sorted feature of these nodes, in blocks that fit the cache."""
        places = self.place.take(features)
        turns, columns = np.nonzero(places >= 0)
        places, nodes = places[turns, columns], nodes.take(columns)
        firsts = np.flatnonzero(np.diff(level.sizes[nodes].cumsum() // BLOCK_CELLS, prepend=-1))
        for start, end in pairwise([*firsts, len(nodes)]):
            sizes, cells = level.sizes[nodes[start:end]], _cells_of(nodes[start:end], level)
            ranks = self.ranks.take(
                (places[start:end] * len(self.X)).repeat(sizes) + level.rows.take(cells)
            )
            in_order = self._sorted(sizes, level.objects.take(cells), ranks)
            yield Lines(turns[start:end], nodes[start:end], sizes, *in_order)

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
        return objects, keys.astype(np.int32)


Columns = AllFeatures | DrawnFeatures


def columns_for(X: Floats, settings: Settings, n_classes: int = 0) -> Columns:
    kind = DrawnFeatures if settings.max_features < X.shape[1] else AllFeatures
    return kind(X, settings, n_classes)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The runs start, start + 1, … of these sizes, laid end to end."""
    runs = (starts + sizes - sizes.cumsum()).repeat(sizes)
    runs += np.arange(len(runs))
    return runs


def _cells_of(nodes: Ints, level: Level) -> Ints:
    """Where these nodes' objects are, once the level has them node by node."""
    return ranges((level.sizes.cumsum() - level.sizes)[nodes], level.sizes[nodes])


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

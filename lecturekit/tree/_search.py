"""The splits of ``plain.trees.best_split``, found fast: for a whole level of nodes at once.

A large tree has tens of thousands of small nodes, and a NumPy call for each would dominate.
`best_splits` has the level's objects put in order, prices every cut by running sums, and picks.
An *object* is a row of X in one of the trees that grow together: row i of tree b is b·N + i.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._nodes import TIE, Flags, Whole
from lecturekit.tree._settings import Settings, total_errors, total_gini

MISSING = -1
BLOCK_CELLS = 2**15
KEY_BITS = 63
CUTS_AT_A_TIME = 2**14
MANY_CLASSES = 12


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


class Splits(NamedTuple):
    """One entry for each node that can be split."""

    nodes: Ints
    feature: Ints
    below: Floats  # the values on either side of the threshold
    above: Floats
    missing_left: Flags


def best_splits(
    columns: "Columns", y: NDArray[Any], level: Level, units: "Units", settings: Settings
) -> Splits:
    """The cheapest cut of each node; among equals, that of the lowest or first drawn feature."""
    lines, features = columns.arrange(level, settings)
    scanner: Scanner
    if y.dtype.kind == "f":
        scanner = ValueScanner(y, lines, level, units, settings)
    else:
        scanner = ClassScanner(y, level, units, settings)
    found = [_best_by_feature(lines.select(block), scanner) for block in _blocks(lines.ranks.shape)]
    cost, position, missing_left = map(np.concatenate, zip(*found, strict=True))
    least = cost.min(axis=0)
    nodes = np.flatnonzero(least < np.inf)
    line = np.argmax(cost <= least * (1 + TIE), axis=0)[nodes]
    feature, at, X = features[line, nodes], position[line, nodes], columns.X
    below = X[lines.objects[line, at] % len(X), feature]
    above = X[lines.objects[line, at + 1] % len(X), feature]
    return Splits(nodes, feature, below, above, missing_left[line, nodes])


def _best_by_feature(lines: Lines, scanner: "Scanner") -> tuple[Floats, Ints, Flags]:
    """For each feature and node: the least cost, its cut, and whether missing values go left."""
    cost, position = scanner.best_cuts(lines)
    missing_left = np.zeros(cost.shape, dtype=bool)
    gappy = (lines.ranks[:, scanner.ends] == MISSING).any(axis=1)
    if gappy.any():
        new_cost, new_position = _with_missing_first(lines.select(gappy), scanner)
        cheaper = new_cost < cost[gappy] * (1 - TIE)
        as_cheap = new_cost <= cost[gappy] * (1 + TIE)
        better = cheaper | (as_cheap & (new_position < position[gappy]))
        missing_left[gappy] = better
        cost[missing_left], position[missing_left] = new_cost[better], new_position[better]
    return cost, position, missing_left


def _with_missing_first(lines: Lines, scanner: "Scanner") -> tuple[Floats, Ints]:
    """Scan again with each node's missing values moved from its end to its start."""
    n_missing = np.add.reduceat(lines.ranks == MISSING, scanner.starts, axis=1)
    starts, sizes = scanner.starts.repeat(scanner.sizes), scanner.sizes.repeat(scanner.sizes)
    source = np.arange(len(starts)) - n_missing.repeat(scanner.sizes, axis=1)
    source = np.where(source < starts, source + sizes, source)
    cost, position = scanner.best_cuts(lines.select((np.arange(len(source))[:, None], source)))
    return cost, position - n_missing


# Putting the objects in order


class AllFeatures:
    """For one tree. Each feature is sorted once, and stays sorted as the rows move down."""

    def __init__(self, X: Floats) -> None:
        self.X = X
        self.lines = Lines(*np.empty((2, *X.T.shape), dtype=np.int32))
        for block in _blocks(X.T.shape):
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
            side = np.zeros(n, dtype=np.int8)  # 0 for a row in a leaf, 1 for left and 2 for right
            side[level.rows] = 1 + level.went_right
            for block in _blocks(self.lines.objects.shape):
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
        for block in _blocks(X.T.shape):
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
        for block in _blocks(lines.objects.shape):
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
            low = np.minimum.reduceat(ranks, starts, axis=1)
            high = np.maximum.reduceat(ranks, starts, axis=1)
            first = (low < high)[drawn[:, stuck], nodes].argmax(axis=0)
            features[0, stuck] = drawn[first, np.flatnonzero(stuck)]
            lines.objects[:1, cells], lines.ranks[:1, cells] = self._sorted(
                features[:1, stuck], objects, rows, nodes.repeat(sizes)
            )
        return lines, features

    def _sorted(self, features: Ints, objects: Whole, rows: Whole, nodes: Ints) -> Lines:
        """Node, rank and object share one integer, since sort is far faster than argsort."""
        rank_bits, object_bits = len(self.X).bit_length() + 1, int(objects.max()).bit_length()
        ranks = self.ranks.take((features * len(self.X)).take(nodes, axis=1) + rows)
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
        keys <<= 64 - rank_bits - object_bits  # drop the node
        keys >>= 64 - rank_bits  # drop the object; the shift keeps the sign, so MISSING is −1 again
        return Lines(objects, keys)


Columns = AllFeatures | DrawnFeatures


def columns_for(X: Floats, settings: Settings) -> Columns:
    return DrawnFeatures(X) if settings.max_features < X.shape[1] else AllFeatures(X)


def _blocks(shape: tuple[int, ...]) -> Iterator[slice]:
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


# Pricing the cuts. A *cut* at a position sends the node's objects up to that position left, and
# the others right. Its *cost* is |L|·H(L) + |R|·H(R), which is G times the weight of the node.


class Units:
    """The objects' weights as whole numbers: as they are, or about 2⁶² to a node.

    So the difference of two running sums is exact, even if the sums overflow and wrap round.
    """

    def __init__(self, weights: Floats) -> None:
        positive = weights[weights > 0]
        self.weights, self.are_equal = weights, positive.min() == positive.max()
        are_small = positive.max() < 2**31 and positive.sum() < 2**31  # their squares must fit
        self.are_counts = are_small and bool((positive == np.rint(positive)).all())
        self._units = np.zeros(len(weights), np.int64)
        if self.are_counts:
            self._units[:] = weights

    def in_order_of_adding(self) -> Ints:
        """The objects that count. With the lightest first, sums round alike in any row order."""
        objects = np.flatnonzero(self.weights)
        return objects if self.are_counts else objects[self.weights[objects].argsort()]

    def on(self, level: Level) -> Whole | None:
        """None stands for 1 each."""
        if self.are_equal:
            return None
        if not self.are_counts:
            _, exponents = np.frexp(level.totals)
            scaled = np.ldexp(self.weights[level.objects], 62 - exponents[level.nodes])
            self._units[level.objects] = np.maximum(np.rint(scaled), 1)
        return self._units


class Scanner(ABC):
    """The stretches of a level's nodes in its lines, and the cuts that are allowed in them."""

    def __init__(self, level: Level, units: Units, settings: Settings) -> None:
        self.units, self.sizes = units.on(level), level.sizes
        self.ends = self.sizes.cumsum() - 1
        self.starts = self.ends + 1 - self.sizes
        self.n_left = np.arange(1, len(level.rows) + 1) - self.starts.repeat(self.sizes)
        self.n_right = self.sizes.repeat(self.sizes) - self.n_left
        self.is_end = self.n_right == 0
        self.leaves_fit = np.minimum(self.n_left, self.n_right) >= settings.min_samples_leaf

    @abstractmethod
    def best_cuts(self, lines: Lines) -> tuple[Floats, Ints]:
        """For each line and node, the least cost (inf if no cut is allowed) and its first cut."""

    def _allowed(self, ranks: Whole) -> Flags:
        """Cuts between different values that leave enough rows on both sides."""
        allowed = self.leaves_fit & (ranks != MISSING)
        allowed[:, :-1] &= ranks[:, :-1] != ranks[:, 1:]
        return allowed


class ClassScanner(Scanner):
    """For a classification tree: it keeps a running sum for each class."""

    def __init__(self, codes: Whole, level: Level, units: Units, settings: Settings) -> None:
        super().__init__(level, units, settings)
        self.codes, self.criterion = codes, settings.criterion
        present = codes.take(level.objects)
        self.classes = np.flatnonzero(np.bincount(present)).tolist()
        is_exact = self.criterion is not total_errors and (units.are_equal or units.are_counts)
        self.by_place = is_exact and len(self.classes) > MANY_CLASSES
        if not self.by_place:
            self.totals = np.zeros((self.classes[-1] + 1, len(self.sizes)), dtype=np.int64)
            cells = present.astype(np.intp) * len(self.sizes) + level.nodes
            weights = np.int64(1) if self.units is None else self.units.take(level.objects)
            np.add.at(self.totals.ravel(), cells, weights)
            self.totals = self.totals[self.classes]

    def best_cuts(self, lines: Lines) -> tuple[Floats, Ints]:
        n_lines, length = lines.objects.shape
        objects = lines.objects.astype(np.intp, copy=False)
        codes, worth_trying = self.codes.take(objects), self._allowed(lines.ranks)
        # Along a run of one class the cost is concave, so it is least at an end of the run.
        inside_run = worth_trying[:, :-2] & worth_trying[:, 2:] & (codes[:, 1:-1] == codes[:, 2:])
        worth_trying[:, 1:-1] &= ~inside_run
        # With the lines laid end to end, each node's stretch of each line closes with a dummy cut.
        worth_trying |= self.is_end
        cuts = np.flatnonzero(worth_trying)
        last = cuts.searchsorted((np.arange(n_lines)[:, None] * length + self.ends).ravel())
        first = np.append(0, last[:-1] + 1)
        counts = last - first + 1

        costs = self._costs_by_place if self.by_place else self._costs
        cost = costs(objects, codes.ravel(), cuts, counts)
        cost[last] = np.inf
        least, best = _first_least(cost, first, counts)
        return least.reshape(n_lines, -1), cuts[best].reshape(n_lines, -1) % length

    def _costs(self, objects: Ints, codes: Whole, cuts: Ints, counts: Ints) -> Floats:
        """The cost of each cut, in pieces that fit the processor's cache."""
        stretches = np.arange(len(counts)).repeat(counts)
        totals = np.tile(self.totals, len(objects))
        before = totals.cumsum(axis=1) - totals  # the weight of each class in earlier stretches
        passed = np.zeros_like(totals[:, :1])  # … and in earlier pieces

        def left_and_right(span: slice, at: Ints, stretch: Ints) -> Iterator[Floats]:
            sums = self._running_sums(objects.ravel()[span], codes[span], at - span.start)
            for k, running in enumerate(sums):
                left = running - before[k].take(stretch)
                left += passed[k]
                passed[k] += running[-1]
                yield np.array([left, totals[k].take(stretch) - left], dtype=float)

        cost, start = np.empty(len(cuts)), 0
        for i in range(0, len(cuts), CUTS_AT_A_TIME):
            piece = slice(i, i + CUTS_AT_A_TIME)
            span = slice(start, cuts[piece][-1] + 1)
            left, right = self.criterion(left_and_right(span, cuts[piece], stretches[piece]))
            cost[piece], start = left + right, span.stop
        return cost

    def _running_sums(self, objects: Ints, codes: Whole, at: Ints) -> Iterator[Whole]:
        """For each class, its weight in the objects up to each of the positions."""
        if self.units is None:
            return ((codes == k).cumsum(dtype=np.int32).take(at) for k in self.classes)
        weights = self.units.take(objects)
        return (((codes == k) * weights).cumsum().take(at) for k in self.classes)

    def _costs_by_place(self, objects: Ints, codes: Whole, cuts: Ints, counts: Ints) -> Floats:
        """The costs in a time that does not grow with the number of classes.

        Both impurities come from f(n) − Σ f(nₖ), with f = n² for Gini and n·log n for entropy. An
        object changes the sum by an amount that depends only on its place within its own class.
        """
        sizes = np.tile(self.sizes, len(objects))
        flat = objects.ravel()
        w = np.ones(len(flat), np.int64) if self.units is None else self.units.take(flat)
        n_left, n_right = _sums_around(w, sizes)
        scale, is_gini = 2.0**57 / (n_left + n_right), self.criterion is total_gini

        def f(n: Whole, at: Ints) -> Whole:
            """Logarithms are scaled to whole numbers too, so that their sums are exact."""
            if is_gini:
                return n * n
            return (n * np.log2(np.maximum(n, 1)) * scale[at]).astype(np.int64)

        order = codes.argsort(kind="stable")
        own, code, stretch = w[order], codes[order], np.arange(len(sizes)).repeat(sizes)[order]
        closes = np.append((code[1:] != code[:-1]) | (stretch[1:] != stretch[:-1]), True)
        so_far, to_come = _sums_around(own, np.diff(np.flatnonzero(closes), prepend=-1))
        joins, leaves = np.empty_like(w), np.empty_like(w)
        joins[order] = f(so_far, order) - f(so_far - own, order)
        leaves[order] = f(to_come + own, order) - f(to_come, order)

        n_left, n_right = n_left[cuts], n_right[cuts]
        left = f(n_left, cuts) - _sums_around(joins, sizes)[0][cuts]
        right = f(n_right, cuts) - _sums_around(leaves, sizes)[1][cuts]
        if is_gini:
            return left / n_left + right / np.maximum(n_right, 1)
        return (left + right) / scale[cuts]


class ValueScanner(Scanner):
    """For a regression tree: |L|·H(L) is Σ w·y² − (Σ w·y)²/Σ w, and only the last part varies."""

    def __init__(
        self, y: Floats, lines: Lines, level: Level, units: Units, settings: Settings
    ) -> None:
        super().__init__(level, units, settings)
        objects = lines.objects[0].astype(np.intp)
        w = np.ones(len(objects)) if self.units is None else self.units.take(objects).astype(float)
        totals, z = np.add.reduceat(w, self.starts), y.take(objects)
        # Each node's y is centred and brought within ±1, so that its size costs no digits.
        z -= z[self.starts].repeat(self.sizes)
        z /= np.maximum.reduceat(np.abs(z), self.starts).repeat(self.sizes) * 2
        z -= (np.add.reduceat(w * z, self.starts) / totals).repeat(self.sizes)
        z *= (2.0**62 / totals).repeat(self.sizes)
        self.amounts = np.empty(len(y), dtype=np.int64)
        self.amounts[objects] = w * z
        # Twice Σ w·y² keeps the cost of a perfect cut well above the rounding errors.
        self.ceiling = 2 * np.add.reduceat(w * z * z, self.starts).repeat(self.sizes)
        self.counts = self.n_left.astype(float), np.maximum(self.n_right, 1.0)

    def best_cuts(self, lines: Lines) -> tuple[Floats, Ints]:
        n_lines, length = lines.objects.shape
        objects, sizes = lines.objects.astype(np.intp, copy=False), np.tile(self.sizes, n_lines)
        left, right = _sums_around(self.amounts.take(objects), sizes)
        w_left, w_right = self.counts
        if self.units is not None:
            whole_left, whole_right = _sums_around(self.units.take(objects), sizes)
            w_left, w_right = whole_left.astype(float), np.maximum(whole_right, 1.0)
        explained = left.astype(float) ** 2 / w_left + right.astype(float) ** 2 / w_right
        cost = self.ceiling - explained
        cost[~self._allowed(lines.ranks)] = np.inf
        least, best = _first_least(cost.ravel(), sizes.cumsum() - sizes, sizes)
        return least.reshape(n_lines, -1), best.reshape(n_lines, -1) % length


def _sums_around(values: Whole, sizes: Ints) -> tuple[Whole, Whole]:
    """Within stretches of these sizes: the sum up to each position, and the sum after it."""
    starts = sizes.cumsum() - sizes
    running = values.flatten()
    totals = np.add.reduceat(running, starts)
    running[starts[1:]] -= totals[:-1]
    running.cumsum(out=running)
    after = totals.repeat(sizes)
    after -= running
    return running.reshape(values.shape), after.reshape(values.shape)


def _first_least(cost: Floats, starts: Ints, sizes: Ints) -> tuple[Floats, Ints]:
    """The least cost in each stretch, and the first position that ties with it."""
    least = np.minimum.reduceat(cost, starts)
    ties = np.flatnonzero(cost <= (least * (1 + TIE)).repeat(sizes))
    return least, ties[ties.searchsorted(starts)]

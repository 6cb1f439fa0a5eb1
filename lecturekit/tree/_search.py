"""The splits of ``plain.trees.best_split``, found fast: for a whole level of nodes at once.

A large tree has tens of thousands of small nodes, and a NumPy call for each would dominate.
`best_splits` has the level's objects put in order, prices every cut by running sums, and picks.
A *cut* at a position of a line sends the objects up to that position left, and the others right.
Its *cost* is |L|·H(L) + |R|·H(R), which is G times the weight of the node.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._columns import MISSING, Columns, Level, Lines, ranges
from lecturekit.tree._nodes import TIE, Flags, Whole
from lecturekit.tree._settings import TINY, Settings, total_errors, total_gini

CUTS_AT_A_TIME = 2**14
MANY_CLASSES = 12


class Splits(NamedTuple):
    """One entry for each node that can be split."""

    nodes: Ints
    feature: Ints
    below: Floats  # the values on either side of the threshold
    above: Floats
    missing_left: Flags


def best_splits(
    columns: Columns, y: NDArray[Any], level: Level, units: "Units", settings: Settings
) -> Splits:
    """The cheapest cut of each node; among equals, that of the lowest or first drawn feature."""
    kind = ValueScanner if y.dtype.kind == "f" else ClassScanner
    scanner, X = kind(y, level, units, settings), columns.X
    cells, n_rare = columns.tally(level)
    features, blocks = columns.arrange(level, n_rare, settings)
    # The best cut of each feature that a node tries, and the objects next to it.
    cost, missing_left = np.full(features.shape, np.inf), np.zeros(features.shape, dtype=bool)
    neighbours = np.zeros((2, *features.shape), dtype=np.intp)
    for lines in blocks:
        tried = lines.turns, lines.nodes
        cost[tried], at, missing_left[tried] = _best_in_each(lines, scanner)
        neighbours[:, *tried] = lines.objects.take([at, at + 1], mode="clip")
    # A two-valued feature's cut parts the objects that have its rarer value from the others.
    if len(cells):
        n_parted = n_rare[np.arange(len(level.sizes)), features]
        fits = np.minimum(n_parted, level.sizes - n_parted) >= settings.min_samples_leaf
        nodes, cut_at = np.nonzero(fits)[1], np.full(n_rare.shape, -1, dtype=np.int32)
        cut_at[nodes, features[fits]] = np.arange(len(nodes))
        cuts = cut_at.take(cells)
        wanted = np.flatnonzero(cuts >= 0)
        objects = np.tile(level.objects, len(columns.rare)).take(wanted)
        cost[fits] = scanner.costs_of_parting(objects, cuts.take(wanted), nodes)

    least = cost.min(axis=0)
    nodes = np.flatnonzero(least < np.inf)
    best = np.argmax(cost <= least * (1 + TIE), axis=0)[nodes], nodes
    feature = features[best]
    values = X[neighbours[:, *best] % len(X), feature]
    below, above = np.where(n_rare[nodes, feature] > 0, columns.extremes[:, feature], values)
    return Splits(nodes, feature, below, above, missing_left[best])


def _best_in_each(lines: Lines, scanner: "Scanner") -> tuple[Floats, Ints, Flags]:
    """For each line: the least cost, its cut, and whether missing values go left."""
    cost, position = scanner.best_cuts(lines)
    missing_left, ends = np.zeros(len(cost), dtype=bool), lines.sizes.cumsum()
    if len(gappy := np.flatnonzero(lines.ranks[ends - 1] == MISSING)):
        new_cost, new_position = _with_missing_first(lines, gappy, scanner)
        cheaper = new_cost < cost[gappy] * (1 - TIE)
        as_cheap = new_cost <= cost[gappy] * (1 + TIE)
        better = cheaper | (as_cheap & (new_position < position[gappy]))
        missing_left[gappy] = better
        cost[missing_left], position[missing_left] = new_cost[better], new_position[better]
    return cost, position, missing_left


def _with_missing_first(lines: Lines, gappy: Ints, scanner: "Scanner") -> tuple[Floats, Ints]:
    """Scan these lines again, with their missing values moved from the end to the start."""
    sizes, ends = lines.sizes[gappy], lines.sizes.cumsum()[gappy]
    gaps = np.flatnonzero(lines.ranks == MISSING)
    n_missing = gaps.searchsorted(ends) - gaps.searchsorted(ends - sizes)
    starts = np.ravel([ends - n_missing, ends - sizes], "F")  # a line's gaps, then its values
    source = ranges(starts, np.ravel([n_missing, sizes - n_missing], "F"))
    objects, ranks = lines.objects.take(source), lines.ranks.take(source)
    moved = Lines(lines.turns[gappy], lines.nodes[gappy], sizes, objects, ranks)
    cost, position = scanner.best_cuts(moved)
    return cost, source[position]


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

    def in_order_of_adding(self, n_rows: int) -> Ints:
        """Each tree's objects. With the lightest first, sums round alike in any row order."""
        objects = np.flatnonzero(self.weights)
        if self.are_counts:
            return objects
        objects = objects[self.weights[objects].argsort()]
        return objects[(objects // n_rows).argsort(kind="stable")]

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
    """Prices the cuts of a level."""

    has_classes = False
    y: Whole  # for each object: its class, or its w·y as a whole number

    def __init__(self, level: Level, units: Units, settings: Settings) -> None:
        self.units, self.min_samples_leaf = units.on(level), settings.min_samples_leaf

    @abstractmethod
    def costs_of_parting(self, objects: Ints, cuts: Whole, nodes: Ints) -> Floats:
        """The cost of a cut in each of ``nodes``, from the objects on one side and their cuts."""

    @abstractmethod
    def _costs(self, lines: Lines, y: Whole, cuts: Ints, counts: Ints) -> Floats:
        """The costs of the cuts at these positions, of which each line has ``counts``."""

    def _weights(self, objects: Ints) -> Any:
        return np.int64(1) if self.units is None else self.units.take(objects)

    def best_cuts(self, lines: Lines) -> tuple[Floats, Ints]:
        """For each line, the least cost (inf if no cut is allowed) and its first cut."""
        y, ends = self.y.take(lines.objects), lines.sizes.cumsum() - 1
        # A cut lies between different values, and leaves enough rows on both sides.
        allowed, margin = lines.ranks != MISSING, self.min_samples_leaf
        allowed[:-1] &= lines.ranks[:-1] != lines.ranks[1:]
        allowed[ends[:, None] - np.arange(margin)] = False
        allowed[(ends - lines.sizes)[:, None] + np.arange(1, margin)] = False
        if self.has_classes:  # along a run of one class the cost is concave, so least at an end
            allowed[1:-1] &= ~(allowed[:-2] & allowed[2:] & (y[1:-1] == y[2:]))
        allowed[ends] = True  # each line closes with a dummy cut
        cuts = np.flatnonzero(allowed)
        last = cuts.searchsorted(ends)
        first = np.append(0, last[:-1] + 1)
        counts = last - first + 1

        cost = self._costs(lines, y, cuts, counts)
        cost[last] = np.inf
        least = np.minimum.reduceat(cost, first)
        ties = np.flatnonzero(cost <= (least * (1 + TIE)).repeat(counts))
        return least, cuts[ties[ties.searchsorted(first)]]


class ClassScanner(Scanner):
    """For a classification tree: it keeps a running sum for each class."""

    has_classes = True

    def __init__(self, codes: Whole, level: Level, units: Units, settings: Settings) -> None:
        super().__init__(level, units, settings)
        self.y, self.criterion, self.n_classes = codes, settings.criterion, int(codes.max()) + 1
        totals = self._class_weights(level.objects, level.nodes, len(level.sizes))
        self.classes = np.flatnonzero(totals.any(axis=1)).tolist()
        self.totals = totals[self.classes]
        is_exact = self.criterion is not total_errors and (units.are_equal or units.are_counts)
        self.by_place = is_exact and len(self.classes) > MANY_CLASSES

    def costs_of_parting(self, objects: Ints, cuts: Whole, nodes: Ints) -> Floats:
        side = self._class_weights(objects, cuts, len(nodes))[self.classes]
        other_side = self.totals.take(nodes, axis=1) - side
        return self.criterion(side.astype(float)) + self.criterion(other_side.astype(float))

    def _class_weights(self, objects: Ints, groups: Whole, n_groups: int) -> Whole:
        cells = self.y.take(objects).astype(np.intp) * n_groups + groups
        sums = _sums_by(cells, self._weights(objects), self.n_classes * n_groups)
        return sums.reshape(self.n_classes, n_groups)

    def _costs(self, lines: Lines, y: Whole, cuts: Ints, counts: Ints) -> Floats:
        """In pieces that fit the processor's cache."""
        if self.by_place:
            return self._costs_by_place(lines, y, cuts)
        line_of_cut = np.arange(len(counts)).repeat(counts)
        totals = self.totals.take(lines.nodes, axis=1)
        before = totals.cumsum(axis=1) - totals  # each class's weight in earlier lines

        def left_and_right(span: slice, at: Ints, line: Ints) -> Iterator[Floats]:
            sums = self._running_sums(lines.objects[span], y[span], at - span.start)
            for k, running in enumerate(sums):
                left = running - before[k].take(line)
                before[k] -= running[-1]  # the next piece counts from here
                yield np.array([left, totals[k].take(line) - left], dtype=float)

        cost, start = np.empty(len(cuts)), 0
        for i in range(0, len(cuts), CUTS_AT_A_TIME):
            piece = slice(i, i + CUTS_AT_A_TIME)
            span = slice(start, cuts[piece][-1] + 1)
            left, right = self.criterion(left_and_right(span, cuts[piece], line_of_cut[piece]))
            cost[piece], start = left + right, span.stop
        return cost

    def _running_sums(self, objects: Ints, codes: Whole, at: Ints) -> Iterator[Whole]:
        """For each class, its weight in the objects up to each of the positions."""
        if self.units is None:
            return ((codes == k).cumsum(dtype=np.int32).take(at) for k in self.classes)
        weights = self.units.take(objects)
        return (((codes == k) * weights).cumsum().take(at) for k in self.classes)

    def _costs_by_place(self, lines: Lines, codes: Whole, cuts: Ints) -> Floats:
        """The costs in a time that does not grow with the number of classes.

        Both impurities come from f(n) − Σ f(nₖ), with f = n² for Gini and n·log n for entropy. An
        object changes the sum by an amount that depends only on its place within its own class.
        """
        sizes = lines.sizes
        w = np.ones(len(codes), np.int64) if self.units is None else self.units.take(lines.objects)
        n_left, n_right = _sums_around(w, sizes)
        scale, is_gini = 2.0**57 / (n_left + n_right), self.criterion is total_gini

        def f(n: Whole, at: Ints) -> Whole:
            """Logarithms are scaled to whole numbers too, so that their sums are exact."""
            if is_gini:
                return n * n
            return (n * np.log2(np.maximum(n, 1)) * scale[at]).astype(np.int64)

        order = codes.argsort(kind="stable")
        own, code, line = w[order], codes[order], np.arange(len(sizes)).repeat(sizes)[order]
        closes = np.append((code[1:] != code[:-1]) | (line[1:] != line[:-1]), True)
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

    def __init__(self, y: Floats, level: Level, units: Units, settings: Settings) -> None:
        super().__init__(level, units, settings)
        sizes, starts, z = level.sizes, level.starts, y.take(level.objects)
        w, lasts = self._weights(level.objects), starts + sizes - 1
        self.totals = sizes.astype(float) if self.units is None else np.add.reduceat(w, starts)
        # Each node's y is centred and scaled, so that its size costs no digits.
        z -= z[lasts].repeat(sizes)
        z /= np.maximum.reduceat(np.abs(z), starts).repeat(sizes)
        z -= (np.add.reduceat(w * z, starts) / self.totals).repeat(sizes)
        self.squares = 2.0**124 / self.totals.max()  # Σ w·y² in every node, so |Σ w·y| ≤ 2⁶²
        z *= np.sqrt(self.squares / np.add.reduceat(w * z * z, starts)).repeat(sizes)
        # Σ w·y is exactly 0 in a node: its last object, never a light one, takes the rounding.
        amounts = np.rint(w * z).astype(np.int64)
        amounts[lasts] -= np.add.reduceat(amounts, starts)
        self.y = np.empty(len(y), dtype=np.int64)
        self.y[level.objects] = amounts

    def costs_of_parting(self, objects: Ints, cuts: Whole, nodes: Ints) -> Floats:
        amounts = _sums_by(cuts, self.y.take(objects), len(nodes))
        weights = _sums_by(cuts, self._weights(objects), len(nodes))
        return self._price(amounts, weights, self.totals.take(nodes))

    def _costs(self, lines: Lines, y: Whole, cuts: Ints, counts: Ints) -> Floats:
        totals = self.totals.take(lines.nodes)
        so_far = cuts + 1.0 if self.units is None else self.units.take(lines.objects).cumsum()[cuts]
        so_far -= (totals.cumsum() - totals).repeat(counts)
        return self._price(y.cumsum().take(cuts), so_far, totals.repeat(counts))

    def _price(self, amounts: Whole, weights: NDArray[Any], totals: NDArray[Any]) -> Floats:
        """From one side's sums. Twice Σ w·y² keeps a perfect cut above the rounding errors."""
        explained = amounts.astype(float) ** 2 * totals
        explained /= (totals - weights).astype(float, copy=False) * weights + TINY
        return 2 * self.squares - explained


def _sums_by(groups: Whole, values: Any, n_groups: int) -> Whole:
    """`np.bincount` with whole weights, and exact."""
    sums = np.zeros(n_groups, dtype=np.int64)
    np.add.at(sums, groups, values)
    return sums


def _sums_around(values: Whole, sizes: Ints) -> tuple[Whole, Whole]:
    """Within stretches of these sizes: the sum up to each position, and the sum after it."""
    running = values.cumsum()
    at_ends = running[sizes.cumsum() - 1]
    return running - np.append(0, at_ends[:-1]).repeat(sizes), at_ends.repeat(sizes) - running

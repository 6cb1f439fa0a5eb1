"""One pass along sorted objects prices every cut in every node of a level.

A *cut* at a position sends the node's objects up to that position left, and the others right.
Its *cost* is |L|·H(L) + |R|·H(R), which is G times the weight of the node.

Weights are summed as whole *units*, so the difference of two running sums is exact. It stays so
even if the sums overflow and wrap round.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._criteria import total_errors, total_gini
from lecturekit.tree._fast.columns import MISSING, Level, Lines, Whole
from lecturekit.tree._nodes import TIE, Flags
from lecturekit.tree._settings import Settings

CUTS_AT_A_TIME = 2**14
MANY_CLASSES = 12


class Units:
    """The objects' weights as whole numbers: as they are, or about 2⁶² to a node."""

    def __init__(self, weights: Floats) -> None:
        positive = weights[weights > 0]
        self.weights, self.are_equal = weights, positive.min() == positive.max()
        are_small = positive.max() < 2**31 and positive.sum() < 2**31  # their squares must fit
        self.are_counts = are_small and bool((positive == np.rint(positive)).all())
        self._units = weights.astype(np.int64) if self.are_counts else np.zeros(len(weights), "i8")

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
        if self.units is not None:
            weights = self.units.take(objects)
            yield from (((codes == k) * weights).cumsum().take(at) for k in self.classes)
            return
        others = at + 1  # without weights, the last class is what remains of the row count
        for k in self.classes[:-1]:
            yield (count := (codes == k).cumsum(dtype=np.int32).take(at))
            others -= count
        yield others

    def _costs_by_place(self, objects: Ints, codes: Whole, cuts: Ints, counts: Ints) -> Floats:
        """The costs in a time that does not grow with the number of classes.

        Both impurities come from f(n) − Σ f(nₖ), with f = n² for Gini and n·log n for entropy. An
        object changes the sum by an amount that depends only on its place within its own class.
        """
        sizes = np.tile(self.sizes, len(objects))
        w = np.ones(objects.size, "i8") if self.units is None else self.units.take(objects.ravel())
        n_left, n_right = _sums_around(w, sizes)
        scale, is_gini = 2.0**57 / (n_left + n_right), self.criterion is total_gini

        def f(n: Whole, at: Ints) -> Whole:
            """Logarithms are scaled to whole numbers too, so that their sums are exact."""
            return n * n if is_gini else (n * np.log2(np.maximum(n, 1)) * scale[at]).astype("i8")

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
        sums = _sums_around(self.amounts.take(objects), sizes)
        weights = self.counts
        if self.units is not None:
            w_left, w_right = _sums_around(self.units.take(objects), sizes)
            weights = w_left.astype(float), np.maximum(w_right, 1.0)
        left, right = (np.square(side.astype(float)) for side in sums)
        left /= weights[0]
        right /= weights[1]
        left += right
        cost = np.subtract(self.ceiling, left, out=left)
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

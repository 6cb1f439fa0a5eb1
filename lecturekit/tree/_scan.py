"""One pass along sorted rows prices every cut in every node of a level.

A *cut* at a position sends the node's rows up to that position left, and the others right.
Its *cost* is |L|·H(L) + |R|·H(R), which is G times the weight of the node.
"""

from collections.abc import Iterator

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._columns import MISSING, Lines, Whole
from lecturekit.tree._nodes import TIE, Flags
from lecturekit.tree._settings import Settings

CUTS_AT_A_TIME = 2**14


class Scanner:
    """For nodes of these ``sizes``, in the order in which the lines list them.

    Weights are whole ``units``, or None for 1 each, so the difference of two running sums is
    exact. It stays so even if the sums overflow and wrap round.
    """

    def __init__(self, lines: Lines, sizes: Ints, units: Whole | None, settings: Settings) -> None:
        rows, _, codes = lines.select(0)
        self.units, self.criterion = units, settings.criterion
        self.sizes, self.starts, self.ends = sizes, sizes.cumsum() - sizes, sizes.cumsum() - 1
        n_left = np.arange(1, len(rows) + 1) - self.starts.repeat(sizes)
        n_right = sizes.repeat(sizes) - n_left
        self.leaves_fit = np.minimum(n_left, n_right) >= settings.min_samples_leaf
        self.is_end = n_right == 0

        weights = 1 if units is None else units.take(rows)
        self.classes = np.flatnonzero(np.bincount(codes)).tolist()
        self.totals = np.array(  # classes × nodes
            [np.add.reduceat((codes == k) * weights, self.starts) for k in self.classes]
        )

    def best_cuts(self, lines: Lines) -> tuple[Floats, Ints]:
        """For each line and node, the least cost (inf if no cut is allowed) and its first cut."""
        n_lines, length = lines.rows.shape
        # With the lines laid end to end, each node's stretch of each line closes with a dummy cut.
        cuts = np.flatnonzero(self._worth_trying(lines.ranks, lines.codes) | self.is_end)
        ends = np.arange(n_lines)[:, None] * length + self.ends
        last = cuts.searchsorted(ends.ravel())
        first = np.append(0, last[:-1] + 1)
        counts = last - first + 1

        cost = self._costs(lines, cuts, np.arange(len(last)).repeat(counts))
        cost[last] = np.inf
        least = np.minimum.reduceat(cost, first)
        ties = np.flatnonzero(cost <= (least * (1 + TIE)).repeat(counts))
        best = cuts[ties[ties.searchsorted(first)]]
        return least.reshape(n_lines, -1), best.reshape(n_lines, -1) % length

    def _worth_trying(self, ranks: Whole, codes: Whole) -> Flags:
        """Cuts between different values that leave enough rows on both sides."""
        allowed = self.leaves_fit & (ranks != MISSING)
        allowed[:, :-1] &= ranks[:, :-1] != ranks[:, 1:]
        # Along a run of one class the cost is concave, so it is least at an end of the run.
        inside_run = allowed[:, :-2] & allowed[:, 2:] & (codes[:, 1:-1] == codes[:, 2:])
        allowed[:, 1:-1] &= ~inside_run
        return allowed

    def _costs(self, lines: Lines, cuts: Ints, stretches: Ints) -> Floats:
        """The cost of each cut, in pieces that fit the processor's cache."""
        totals = np.tile(self.totals, len(lines.rows))
        before = totals.cumsum(axis=1) - totals  # the weight of each class in earlier stretches
        passed = np.zeros_like(totals[:, :1])  # … and in earlier pieces
        rows, codes = lines.rows.ravel(), lines.codes.ravel()

        def left_and_right(span: slice, at: Ints, stretch: Ints) -> Iterator[Floats]:
            sums = self._running_sums(rows[span], codes[span], at - span.start)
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

    def _running_sums(self, rows: Whole, codes: Whole, at: Ints) -> Iterator[Whole]:
        """For each class, its weight in the rows up to each of the positions."""
        if self.units is not None:
            weights = self.units.take(rows)
            yield from (((codes == k) * weights).cumsum().take(at) for k in self.classes)
            return
        others = at + 1  # without weights, the last class is what remains of the row count
        for k in self.classes[:-1]:
            yield (count := (codes == k).cumsum(dtype=np.int32).take(at))
            others -= count
        yield others

"""The search for the best split, in all the nodes of one depth at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._columns import MISSING, SortedColumns
from lecturekit.tree._nodes import TIE, Flags
from lecturekit.tree._settings import Settings


class Splits(NamedTuple):
    """The nodes that can be split, and the best split of each."""

    nodes: Ints
    feature: Ints
    last_left: Ints  # the row just below the threshold
    first_right: Ints
    missing_left: Flags


class SplitSearch:
    """A *cut* at position i of a sorted line sends its node's rows up to i to the left.

    Its *cost* is |L|·H(L) + |R|·H(R), which is G times the node's weight.
    """

    def __init__(
        self,
        columns: SortedColumns,
        sizes: Ints,
        codes: NDArray[np.integer],
        weights: NDArray[np.int64] | None,
        settings: Settings,
    ) -> None:
        self.columns, self.sizes, self.settings = columns, sizes, settings
        self.codes, self.weights = codes, weights
        self.classes = np.flatnonzero(np.bincount(codes.take(columns.order[0]))).tolist()
        self.starts = sizes.cumsum() - sizes
        self.n_left = np.arange(1, sizes.sum() + 1) - self.starts.repeat(sizes)
        n_right = sizes.repeat(sizes) - self.n_left
        self.leaves_fit = np.minimum(self.n_left, n_right) >= settings.min_samples_leaf

    def best_splits(self) -> Splits:
        """The cheapest cut of each node; among equals, that of the lowest feature."""
        found = [self._best_cuts(features) for features in self.columns.blocks()]
        cost, position, missing_left = map(np.concatenate, zip(*found, strict=True))
        if self.settings.max_features < len(cost):
            cost[~self._draw_features()] = np.inf
        least = cost.min(axis=0)
        nodes = np.flatnonzero(least < np.inf)
        feature = np.argmax(cost <= least * (1 + TIE), axis=0)[nodes]
        at, order = position[feature, nodes], self.columns.order
        neighbours = order[feature, at], order[feature, at + 1]
        return Splits(nodes, feature, *neighbours, missing_left[feature, nodes])

    def _best_cuts(self, features: Ints) -> tuple[Floats, Ints, Flags]:
        """For each feature and node: the least cost, its position, and the side for NaN."""
        rows = self.columns.order[features].astype(np.intp)
        ranks = self.columns.ranks(features, rows)
        cost, position = self._scan(rows, ranks)
        missing_left = np.zeros(cost.shape, dtype=bool)
        if (gappy := self.columns.has_missing[features]).any():
            # Scan again, with each node's missing values moved from its end to its start.
            n_missing = np.add.reduceat(ranks[gappy] == MISSING, self.starts, axis=1)
            shifted = self.n_left - 1 - n_missing.repeat(self.sizes, axis=1)
            turned = self.starts.repeat(self.sizes) + shifted % self.sizes.repeat(self.sizes)
            lines = np.flatnonzero(gappy)[:, None]
            new_cost, new_position = self._scan(rows[lines, turned], ranks[lines, turned])
            new_position -= n_missing
            margin = np.where(new_position < position[gappy], 1 + TIE, 1 - TIE)
            missing_left[gappy] = better = (new_cost < cost[gappy] * margin) | (
                (new_cost == cost[gappy]) & (margin > 1)
            )
            cost[missing_left], position[missing_left] = new_cost[better], new_position[better]
        return cost, position, missing_left

    def _scan(self, rows: Ints, ranks: NDArray[np.int32]) -> tuple[Floats, Ints]:
        """The least cost in each node's stretch of each line, and the first cut that has it."""
        n_lines, length = rows.shape
        codes = self.codes.take(rows)
        cuts = self._cuts_to_try(ranks, codes)
        ends = (np.arange(n_lines)[:, None] * length + self.starts + self.sizes - 1).ravel()
        stretch = np.arange(len(ends)).repeat(np.diff(cuts.searchsorted(ends), prepend=0))
        weights = True if self.weights is None else self.weights.take(rows)

        def weights_by_class() -> Iterator[Floats]:
            for k in self.classes:
                running = ((codes == k) * weights).cumsum()
                at_cut, at_end = running.take(cuts), running.take(ends)
                at_start = np.append(0, at_end[:-1])
                sides = at_cut - at_start.take(stretch), at_end.take(stretch) - at_cut
                yield np.array(sides, dtype=float)

        left, right = self.settings.criterion(weights_by_class())
        cost = left + right
        least, first = np.full(len(ends), np.inf), ends.copy()
        np.minimum.at(least, stretch, cost)
        ties = np.flatnonzero(cost <= (least * (1 + TIE)).take(stretch))
        np.minimum.at(first, stretch[ties], cuts[ties])
        return least.reshape(n_lines, -1), first.reshape(n_lines, -1) % length

    def _cuts_to_try(self, ranks: NDArray[np.int32], codes: NDArray[np.integer]) -> Ints:
        """Cuts between different values that leave enough rows on both sides."""
        allowed = self.leaves_fit & (ranks != MISSING)
        allowed[:, :-1] &= ranks[:, :-1] != ranks[:, 1:]
        # Along a run of one class the cost is concave, so it is least at an end of the run.
        inside_run = allowed[:, :-2] & allowed[:, 2:] & (codes[:, 1:-1] == codes[:, 2:])
        allowed[:, 1:-1] &= ~inside_run
        return np.flatnonzero(allowed)

    def _draw_features(self) -> Flags:
        """For each node, ``max_features`` of the features that are not constant in it."""
        features = np.arange(len(self.columns.order))
        lowest, highest = (
            self.columns.ranks(features, self.columns.order[:, at])
            for at in (self.starts, self.starts + self.sizes - 1)
        )
        lots = self.settings.random.random(lowest.shape) + (lowest == highest)
        return lots <= np.sort(lots, axis=0)[self.settings.max_features - 1]

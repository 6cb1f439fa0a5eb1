"""The best split of each node of a level: its feature, its cut, and the side for missing values."""

from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._columns import MISSING, Lines, Whole, blocks
from lecturekit.tree._nodes import TIE, Flags
from lecturekit.tree._scan import Scanner
from lecturekit.tree._settings import Settings


class Splits(NamedTuple):
    """One entry for each node that can be split."""

    nodes: Ints
    feature: Ints
    row_below: Whole  # the rows on either side of the threshold
    row_above: Whole
    missing_left: Flags


def best_splits(lines: Lines, scanner: Scanner, settings: Settings) -> Splits:
    """The cheapest cut of each node; among equals, that of the lowest feature."""
    found = [_best_by_feature(lines.select(block), scanner) for block in blocks(lines.rows.shape)]
    cost, position, missing_left = map(np.concatenate, zip(*found, strict=True))
    if settings.max_features < len(cost):
        cost[~_draw_features(lines, scanner, settings)] = np.inf
    least = cost.min(axis=0)
    nodes = np.flatnonzero(least < np.inf)
    feature = np.argmax(cost <= least * (1 + TIE), axis=0)[nodes]
    at = position[feature, nodes]
    below, above = lines.rows[feature, at], lines.rows[feature, at + 1]
    return Splits(nodes, feature, below, above, missing_left[feature, nodes])


def _best_by_feature(lines: Lines, scanner: Scanner) -> tuple[Floats, Ints, Flags]:
    """For each feature and node: the least cost, its cut, and whether missing values go left."""
    cost, position = scanner.best_cuts(lines)
    missing_left = np.zeros(cost.shape, dtype=bool)
    if (gappy := (lines.ranks[:, scanner.ends] == MISSING).any(axis=1)).any():
        new_cost, new_position = _with_missing_first(lines.select(gappy), scanner)
        cheaper = new_cost < cost[gappy] * (1 - TIE)
        as_cheap = new_cost <= cost[gappy] * (1 + TIE)
        missing_left[gappy] = better = cheaper | (as_cheap & (new_position < position[gappy]))
        cost[missing_left], position[missing_left] = new_cost[better], new_position[better]
    return cost, position, missing_left


def _with_missing_first(lines: Lines, scanner: Scanner) -> tuple[Floats, Ints]:
    """Scan again with each node's missing values moved from its end to its start."""
    n_missing = np.add.reduceat(lines.ranks == MISSING, scanner.starts, axis=1)
    starts, sizes = scanner.starts.repeat(scanner.sizes), scanner.sizes.repeat(scanner.sizes)
    source = np.arange(len(starts)) - n_missing.repeat(scanner.sizes, axis=1)
    source += sizes * (source < starts)
    cost, position = scanner.best_cuts(lines.select((np.arange(len(source))[:, None], source)))
    return cost, position - n_missing


def _draw_features(lines: Lines, scanner: Scanner, settings: Settings) -> Flags:
    """For each node, ``max_features`` of the features that are not constant in it."""
    is_constant = lines.ranks[:, scanner.starts] == lines.ranks[:, scanner.ends]
    lots = settings.random.random(is_constant.shape) + is_constant
    return lots <= np.sort(lots, axis=0)[settings.max_features - 1]

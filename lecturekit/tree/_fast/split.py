"""The best split of each node of a level: its feature, its cut, and the side for missing values."""

from typing import NamedTuple, cast

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._fast.columns import MISSING, Columns, Level, Lines, Whole, blocks
from lecturekit.tree._fast.scan import ClassScanner, Scanner, Units, ValueScanner
from lecturekit.tree._nodes import TIE, Flags
from lecturekit.tree._settings import Settings


class Splits(NamedTuple):
    """One entry for each node that can be split."""

    nodes: Ints
    feature: Ints
    below: Floats  # the values on either side of the threshold
    above: Floats
    missing_left: Flags


def best_splits(
    columns: Columns, y: Floats | Whole, level: Level, units: Units, settings: Settings
) -> Splits:
    """The cheapest cut of each node; among equals, that of the lowest or first drawn feature."""
    lines, features = columns.arrange(level, settings)
    scanner: Scanner
    if y.dtype.kind == "f":
        scanner = ValueScanner(cast(Floats, y), lines, level, units, settings)
    else:
        scanner = ClassScanner(cast(Whole, y), level, units, settings)
    found = [_best_by_feature(lines.select(block), scanner) for block in blocks(lines.ranks.shape)]
    cost, position, missing_left = map(np.concatenate, zip(*found, strict=True))
    least = cost.min(axis=0)
    nodes = np.flatnonzero(least < np.inf)
    line = np.argmax(cost <= least * (1 + TIE), axis=0)[nodes]
    feature, at, X = features[line, nodes], position[line, nodes], columns.X
    below, above = (X[lines.objects[line, at + step] % len(X), feature] for step in (0, 1))
    return Splits(nodes, feature, below, above, missing_left[line, nodes])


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

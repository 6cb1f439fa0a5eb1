"""Growing a tree from the root down, a whole level of nodes at a time."""

from itertools import count

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._columns import regroup, sort_features
from lecturekit.tree._criteria import Criterion
from lecturekit.tree._nodes import AT_A_LEAF, TIE, Flags, Tree, between
from lecturekit.tree._scan import Scanner
from lecturekit.tree._settings import Settings
from lecturekit.tree._split import Splits, best_splits


def grow(X: Floats, codes: Ints, weights: Floats, n_classes: int, settings: Settings) -> Tree:
    """Split every node that the limits allow, until none is left."""
    lines = sort_features(X, codes)
    # Lightest first: sums then round in the same way whatever the order of the rows.
    rows = np.argsort(weights, kind="stable")
    rows = rows[weights[rows] > 0]
    units = None if weights[rows[0]] == weights[rows[-1]] else np.zeros(len(X), dtype=np.int64)
    nodes = np.zeros_like(rows)  # the node of each of these rows, counted within the level
    went_right = np.zeros(len(rows), dtype=bool)
    levels, n_nodes = [], 0

    for depth in count():
        level = _new_level(nodes, codes[rows], weights[rows], n_classes, depth, settings.criterion)
        levels.append(level)
        n_nodes += len(level.depth)

        # Leave behind the nodes that are pure or have met a limit, and search the others.
        searched = np.flatnonzero(_may_split(level, settings))
        if len(searched) == 0:
            break
        stay, nodes = _within(searched, nodes)
        rows = rows[stay]
        lines = regroup(lines, rows, went_right[stay], len(X))
        if units is not None:
            totals = level.class_weights.sum(axis=1)[searched]
            units[rows] = _whole_units(weights[rows], totals[nodes])
        scanner = Scanner(lines, level.n_rows[searched], units, settings)
        splits = best_splits(lines, scanner, settings)
        if len(splits.nodes) == 0:
            break

        # Send the rows of the split nodes down: the next level has all the left children first.
        stay, nodes = _within(splits.nodes, nodes)
        rows, parents = rows[stay], searched[splits.nodes]
        _record(level, parents, splits, X, first_child=n_nodes)
        values = X[rows, splits.feature[nodes]]
        level.n_missing[parents] = np.bincount(nodes, np.isnan(values))
        went_right = level.goes_right(parents[nodes], values)
        nodes = nodes + len(parents) * went_right
    return _join(levels)


def _new_level(
    nodes: Ints, codes: Ints, weights: Floats, n_classes: int, depth: int, criterion: Criterion
) -> Tree:
    """The nodes of a new level, none of them split yet."""
    n_rows = np.bincount(nodes)
    sums = np.bincount(nodes * n_classes + codes, weights, len(n_rows) * n_classes)
    totals: Floats = sums.reshape(-1, n_classes).astype(float, copy=False)
    # Classes that tie but for rounding tie exactly, so that the first of them is predicted.
    heaviest = totals.max(axis=1, keepdims=True)
    totals = np.where(totals >= heaviest * (1 - TIE), heaviest, totals)
    return Tree(
        n_rows=n_rows,
        class_weights=totals,
        impurity=criterion(totals.T / totals.sum(axis=1)),
        depth=np.full(len(n_rows), depth),
        **{name: np.full(len(n_rows), blank) for name, blank in AT_A_LEAF.items()},
    )


def _may_split(level: Tree, settings: Settings) -> Flags:
    is_mixed = (level.class_weights > 0).sum(axis=1) > 1
    fewest_rows = max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    return is_mixed & (level.n_rows >= fewest_rows) & (level.depth < settings.max_depth)


def _within(chosen: Ints, nodes: Ints) -> tuple[Ints, Ints]:
    """Which rows are in the chosen nodes, and their nodes' places among the chosen."""
    place = np.full(nodes.max() + 1, -1)
    place[chosen] = np.arange(len(chosen))
    places = place[nodes]
    stay = np.flatnonzero(places >= 0)
    return stay, places[stay]


def _whole_units(weights: Floats, node_totals: Floats) -> Floats:
    """Weights as whole numbers, about 2⁶² to a node, so that the search sums them exactly."""
    _, exponents = np.frexp(node_totals)
    return np.maximum(np.rint(np.ldexp(weights, 62 - exponents)), 1)


def _record(level: Tree, parents: Ints, splits: Splits, X: Floats, first_child: int) -> None:
    level.feature[parents] = splits.feature
    level.below[parents] = below = X[splits.row_below, splits.feature]
    level.above[parents] = above = X[splits.row_above, splits.feature]
    level.threshold[parents] = between(below, above)
    level.missing_left[parents] = splits.missing_left
    level.left[parents] = first_child + np.arange(len(parents))
    level.right[parents] = level.left[parents] + len(parents)


def _join(levels: list[Tree]) -> Tree:
    """One tree, in which a split that saw no missing value sends them to its heavier child."""
    parts = [vars(level) for level in levels]
    tree = Tree(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
    nodes = tree.splits[tree.n_missing[tree.splits] == 0]
    weight = tree.class_weights.sum(axis=1)
    tree.missing_left[nodes] = weight[tree.left[nodes]] * (1 - TIE) > weight[tree.right[nodes]]
    return tree.cut(tree.feature < 0)  # nothing is cut, but the nodes are numbered depth first

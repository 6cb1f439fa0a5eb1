"""Growing a tree from the root down, a whole level of nodes at a time."""

from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._columns import SortedColumns
from lecturekit.tree._nodes import AT_A_LEAF, TIE, Flags, Tree, between
from lecturekit.tree._settings import Settings
from lecturekit.tree._split import Splits, SplitSearch


def grow(X: Floats, codes: Ints, weights: Floats, n_classes: int, settings: Settings) -> Tree:
    """Split every node that the limits allow, until none is left."""
    columns = SortedColumns(X)
    codes = codes.astype(np.min_scalar_type(n_classes))
    # Lightest first: sums then round in the same way whatever the order of the rows.
    rows = np.argsort(weights, kind="stable")
    rows = rows[weights[rows] > 0]
    units = None if weights[rows[0]] == weights[rows[-1]] else np.zeros(len(X), dtype=np.int64)
    nodes = np.zeros_like(rows)  # the node of each row, counted within the level
    went_right = np.zeros(len(rows), dtype=bool)
    levels: list[Tree] = []
    n_nodes = 0

    for depth in count():
        level = _leaves(nodes, codes[rows], weights[rows], n_classes, depth, settings)
        levels.append(level)
        n_nodes += len(level.depth)
        candidates = np.flatnonzero(_may_split(level, settings))
        if not len(candidates):
            break
        stay, nodes = _within(candidates, nodes, len(level.depth))
        rows = rows[stay]
        columns.regroup(rows, went_right[stay])
        if units is not None:
            totals = level.class_weights[candidates].sum(axis=1)
            units[rows] = _whole_units(weights[rows], totals[nodes])
        splits = SplitSearch(
            columns, level.n_rows[candidates], codes, units, settings
        ).best_splits()
        if not len(splits.nodes):
            break
        stay, nodes = _within(splits.nodes, nodes, len(candidates))
        rows, parents = rows[stay], candidates[splits.nodes]
        _record(level, parents, splits, X, first_child=n_nodes)
        values = X[rows, splits.feature[nodes]]
        went_right = level.goes_right(parents[nodes], values)
        level.n_missing[parents] = np.bincount(nodes, np.isnan(values))
        nodes = nodes + len(parents) * went_right

    tree = Tree(
        **{name: np.concatenate([vars(level)[name] for level in levels]) for name in vars(level)}
    )
    _route_unseen_missing(tree)
    return tree.cut(tree.feature < 0)


def _leaves(
    nodes: Ints,
    codes: NDArray[Any],
    weights: Floats,
    n_classes: int,
    depth: int,
    settings: Settings,
) -> Tree:
    """The nodes of a new level, none of them split yet."""
    n_rows = np.bincount(nodes)
    totals = np.bincount(nodes * n_classes + codes, weights, len(n_rows) * n_classes)
    totals = totals.reshape(-1, n_classes)
    heaviest = totals.max(axis=1, keepdims=True)
    totals = np.where(totals >= heaviest * (1 - TIE), heaviest, totals)
    return Tree(
        n_rows=n_rows,
        class_weights=totals,
        impurity=settings.criterion(totals.T / totals.sum(axis=1)),
        depth=np.full(len(n_rows), depth),
        **{name: np.full(len(n_rows), blank) for name, blank in AT_A_LEAF.items()},
    )


def _may_split(level: Tree, settings: Settings) -> Flags:
    is_mixed = (level.class_weights > 0).sum(axis=1) > 1
    fewest_rows = max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    return is_mixed & (level.n_rows >= fewest_rows) & (level.depth < settings.max_depth)


def _within(chosen: Ints, nodes: Ints, n_nodes: int) -> tuple[Ints, Ints]:
    """Which rows are in the chosen nodes, and their nodes' places among the chosen."""
    place = np.full(n_nodes, -1)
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
    level.below[parents] = below = X[splits.last_left, splits.feature]
    level.above[parents] = above = X[splits.first_right, splits.feature]
    level.threshold[parents] = between(below, above)
    level.missing_left[parents] = splits.missing_left
    level.left[parents] = first_child + np.arange(len(parents))
    level.right[parents] = level.left[parents] + len(parents)


def _route_unseen_missing(tree: Tree) -> None:
    """A split that saw no missing value will send them to its heavier child."""
    nodes = tree.splits[tree.n_missing[tree.splits] == 0]
    weight = tree.class_weights.sum(axis=1)
    tree.missing_left[nodes] = weight[tree.left[nodes]] * (1 - TIE) > weight[tree.right[nodes]]

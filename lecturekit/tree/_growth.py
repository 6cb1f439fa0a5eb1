"""Growing trees from the root down: ``plain.trees.grow``, for a whole level of nodes at a time."""

from itertools import count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.tree._columns import Columns, Level
from lecturekit.tree._nodes import AT_A_LEAF, TIE, Flags, RegressionTree, Tree, between
from lecturekit.tree._pruning import keep_best_splits
from lecturekit.tree._search import Splits, Units, best_splits
from lecturekit.tree._settings import Settings

MAX_CLASSES = 1_000


def grow(
    columns: Columns, y: NDArray[Any], weights: Floats, settings: Settings, n_classes: int = 0
) -> list[Tree]:
    """A tree for each row of ``weights``, grown until the limits stop it.

    ``y`` holds the classes 0, 1, …, or, without ``n_classes``, the numbers to predict.
    """
    if n_classes > MAX_CLASSES:
        raise ValueError(
            f"y has {n_classes:,} classes, and a tree takes at most {MAX_CLASSES:,}. "
            "If y is a quantity or an identifier, group its values into classes."
        )
    X, units = columns.X, Units(weights.ravel())
    y = np.tile(y.astype(np.min_scalar_type(n_classes) if n_classes else float), len(weights))
    objects = units.in_order_of_adding(len(X))
    nodes = objects // len(X)  # the node of each object, counted within the level
    rows, went_right = objects - nodes * len(X), np.zeros(len(objects), dtype=bool)
    levels: list[Tree] = []

    for depth in count():
        # Every node starts as a leaf.
        level = _leaves(
            nodes, y.take(objects), units.weights.take(objects), n_classes, depth, settings
        )
        levels.append(level)

        # It stays one if it is pure or has met a limit.
        searched = np.flatnonzero(_may_split(level, settings))
        if len(searched) == 0:
            break
        nodes, went_right, objects, rows = _within(searched, nodes, went_right, objects, rows)

        # Each of the others takes its split with the lowest G.
        sizes, totals = level.n_rows[searched], level.weighted_n_node_samples[searched]
        to_search = Level(sizes, sizes.cumsum() - sizes, totals, objects, rows, nodes, went_right)
        splits = best_splits(columns, y, to_search, units, settings)
        if len(splits.nodes) == 0:
            break
        parents = searched[splits.nodes]
        _record(level, parents, splits)

        # Their objects go down to the next level, which has all the left children first.
        if len(parents) < len(searched):
            nodes, _, objects, rows = _within(splits.nodes, nodes, went_right, objects, rows)
        values = columns.values(rows, splits.feature.take(nodes))
        level.n_missing[parents] = np.bincount(nodes[np.isnan(values)], minlength=len(parents))
        went_right = level.goes_right(parents.take(nodes), values)
        nodes = nodes + len(parents) * went_right
    return [keep_best_splits(tree, settings) for tree in _join(levels)]


def _leaves(
    nodes: Ints, y: NDArray[Any], weights: Floats, n_classes: int, depth: int, settings: Settings
) -> Tree:
    """What each node predicts, and its impurity H."""
    n_rows = np.bincount(nodes)
    shape: dict[str, Any] = {name: np.full(len(n_rows), blank) for name, blank in AT_A_LEAF.items()}
    shape |= {"n_rows": n_rows, "depth": np.full(len(n_rows), depth)}
    if n_classes:
        sums = np.bincount(nodes * n_classes + y, weights, len(n_rows) * n_classes)
        totals: Floats = sums.reshape(-1, n_classes).astype(float, copy=False)
        # Classes that tie but for rounding tie exactly, so that the first of them is predicted.
        heaviest = totals.max(axis=1, keepdims=True)
        totals = np.where(totals >= heaviest * (1 - TIE), heaviest, totals)
        impurity = settings.criterion(totals.T / totals.sum(axis=1))
        return Tree(class_weights=totals, impurity=impurity, **shape)
    totals = np.bincount(nodes, weights).astype(float, copy=False)
    low, high = np.full(len(n_rows), np.inf), np.full(len(n_rows), -np.inf)
    np.minimum.at(low, nodes, y)
    np.maximum.at(high, nodes, y)
    shares = weights / totals[nodes]
    mean = low + np.bincount(nodes, shares * (y - low[nodes]))  # exact where all y are equal
    variance: Any = np.bincount(nodes, shares * (y - mean[nodes]) ** 2)
    return RegressionTree(
        class_weights=totals[:, None], impurity=variance, mean=mean, spread=high - low, **shape
    )


def _may_split(level: Tree, settings: Settings) -> Flags:
    fewest_rows = max(settings.min_samples_split, 2 * settings.min_samples_leaf)
    return level.is_mixed & (level.n_rows >= fewest_rows) & (level.depth < settings.max_depth)


def _within(chosen: Ints, nodes: Ints, went_right: Flags, *arrays: Ints) -> list[NDArray[Any]]:
    """Only the objects of the chosen nodes, node by node; a node is now its place among those."""
    place = np.full(nodes.max() + 1, -1)
    place[chosen] = np.arange(len(chosen))
    places = place.take(nodes)
    stay = np.concatenate([np.flatnonzero((places >= 0) & s) for s in (~went_right, went_right)])
    return [array.take(stay) for array in (places, went_right, *arrays)]


def _record(level: Tree, parents: Ints, splits: Splits) -> None:
    """Write the questions down. Children are counted within the next level, until `_join`."""
    level.feature[parents] = splits.feature
    level.below[parents], level.above[parents] = splits.below, splits.above
    level.threshold[parents] = between(splits.below, splits.above)
    level.missing_left[parents] = splits.missing_left
    level.left[parents] = np.arange(len(parents))
    level.right[parents] = level.left[parents] + len(parents)


def _join(levels: list[Tree]) -> list[Tree]:
    """A tree for each root, with its nodes numbered depth first."""
    sizes = [np.ones(level.node_count, dtype=np.intp) for level in levels]  # of the branches
    for depth in reversed(range(len(levels) - 1)):
        sizes[depth][levels[depth].splits] += sizes[depth + 1].reshape(2, -1).sum(axis=0)
    bounds = np.append(0, sizes[0].cumsum())
    numbers = [bounds[:-1]]
    for depth, (level, children) in enumerate(pairwise(levels)):
        parents = level.splits
        left = numbers[depth][parents] + 1
        right = left + sizes[depth + 1][: len(parents)]
        level.left[parents], level.right[parents] = left, right
        numbers.append(np.append(left, right))
        # A split that saw no missing value sends them to its heavier child.
        in_left, in_right = children.weighted_n_node_samples.reshape(2, -1)
        unseen = level.n_missing[parents] == 0
        level.missing_left[parents[unseen]] = (in_left * (1 - TIE) > in_right)[unseen]

    order = np.concatenate(numbers).argsort()
    arrays = {
        name: np.concatenate([vars(level)[name] for level in levels]).take(order, axis=0)
        for name in vars(levels[0])
    }
    roots = bounds[:-1].repeat(sizes[0])  # each tree counts its nodes from its own root
    for children_of in arrays["left"], arrays["right"]:
        children_of -= np.where(children_of >= 0, roots, 0)
    return [
        type(levels[0])(**{name: array[start:end] for name, array in arrays.items()})
        for start, end in pairwise(bounds)
    ]

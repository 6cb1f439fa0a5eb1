"""A fitted tree as flat arrays, and the leaf that each row reaches in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints

Flags = NDArray[np.bool_]
Whole = NDArray[np.integer[Any]]

# Sums of weights that agree to ten digits are equal: the rest is rounding, and follows row order.
TIE = 1e-10

AT_A_LEAF = {
    "feature": -1,
    "threshold": np.nan,
    "below": np.nan,
    "above": np.nan,
    "left": -1,
    "right": -1,
    "missing_left": False,
    "n_missing": 0,
}


def between(below: Floats, above: Floats) -> Floats:
    """Midpoints with below < t ≤ above; +inf where the value above is missing."""
    middle = below / 2 + above / 2  # their sum could overflow
    return np.where(np.isnan(above), np.inf, np.where(middle > below, middle, above))


@dataclass(frozen=True, eq=False)
class Tree:
    """One entry for each node. The root is 0, and a node comes before its children."""

    feature: Ints  # −1 at a leaf
    threshold: Floats  # x < threshold goes left; +inf asks only "missing or not"
    below: Floats  # the node's nearest training values: below < threshold ≤ above
    above: Floats
    left: Ints
    right: Ints
    missing_left: Flags
    n_rows: Ints
    n_missing: Ints  # rows that lack the node's feature
    class_weights: Floats  # nodes × classes; a regression tree has one column
    impurity: Floats
    depth: Ints

    # scikit-learn's names for the same things.
    children_left = property(lambda self: self.left)
    children_right = property(lambda self: self.right)
    n_node_samples = property(lambda self: self.n_rows)
    weighted_n_node_samples = property(lambda self: self.class_weights.sum(axis=1))
    node_count = property(lambda self: len(self.feature))
    n_leaves = property(lambda self: len(self.splits) + 1)
    max_depth = property(lambda self: int(self.depth.max()))

    @property
    def value(self) -> Floats:
        """What each node would predict as a leaf, shape (nodes, 1, K)."""
        return self.shares[:, None]

    @property
    def is_mixed(self) -> Flags:
        """Whether the objects of each node differ in y."""
        return np.count_nonzero(self.class_weights, axis=1) > 1

    @property
    def splits(self) -> Ints:
        """The nodes that are not leaves."""
        return np.flatnonzero(self.feature >= 0)

    @property
    def shares(self) -> Floats:
        """The share of each class in each node."""
        return self.class_weights / self.class_weights.sum(axis=1, keepdims=True)

    @property
    def risk(self) -> Floats:
        """What each node would add to R(T) as a leaf: its share of the weight times H."""
        weight = self.class_weights.sum(axis=1)
        return weight / weight[0] * self.impurity

    @property
    def gain(self) -> Floats:
        """How much each node's own split lowers R(T)."""
        risk, splits = self.risk, self.splits
        gain = np.zeros(len(risk))
        gain[splits] = risk[splits] - risk[self.left[splits]] - risk[self.right[splits]]
        return np.where(gain > TIE * risk, gain, 0)

    def goes_right(self, nodes: Ints, values: Floats) -> Flags:
        """Whether each node sends an object with this value of its feature to the right."""
        right = values >= self.threshold.take(nodes)
        if (missing := np.isnan(values)).any():
            right |= missing & ~self.missing_left.take(nodes)
        return right

    def sum_below(self, at_leaves: Floats) -> Floats:
        """For each node, the sum of the values at the leaves under it."""
        sums = at_leaves.copy()
        for node in self.splits[::-1]:
            sums[node] = sums[self.left[node]] + sums[self.right[node]]
        return sums

    def cut(self, at: Flags) -> Self:
        """A tree with leaves at the marked nodes, numbered depth first, left before right."""
        is_leaf = at | (self.feature < 0)
        stops, left, right = is_leaf.tolist(), self.left.tolist(), self.right.tolist()
        visited, stack = [], [0]
        while stack:
            node = stack.pop()
            visited.append(node)
            if not stops[node]:
                stack += [right[node], left[node]]
        kept, number = np.array(visited), np.zeros_like(self.left)
        number[kept] = np.arange(len(kept))
        renumbered = replace(self, left=number[self.left], right=number[self.right])
        arrays = {name: array[kept] for name, array in vars(renumbered).items()}
        for name, blank in AT_A_LEAF.items():
            arrays[name][is_leaf[kept]] = blank
        return type(self)(**arrays)

    def importances(self, n_features: int) -> Floats:
        """How much the splits on each feature lower R(T)."""
        gains = np.bincount(self.feature[self.splits], self.gain[self.splits], n_features)
        return gains.astype(float)


@dataclass(frozen=True, eq=False)
class RegressionTree(Tree):
    """A node predicts the mean of its y, and its impurity is their variance."""

    mean: Floats
    spread: Floats  # the largest y minus the smallest

    @property
    def value(self) -> Floats:
        return self.mean[:, None, None]

    @property
    def is_mixed(self) -> Flags:
        return self.spread > 0


# For speed: the leaves of many rows, in many trees, at once

PAIRS_AT_A_TIME = 2**14  # of a tree and a row
LEVELS_AT_A_TIME = 4
FEW_NODES, MANY_ROWS = 64, 2000


def leaves_of(tree: Tree, X: Floats) -> Ints:
    if X.flags.f_contiguous and tree.node_count < FEW_NODES:
        return np.broadcast_to(_ask_every_question(tree, X, 0), len(X)).astype(np.intp)
    return _follow([tree], X)[0]


def leaves_in_each(trees: list[Tree], X: Floats) -> Iterator[Ints]:
    """`leaves_of` for each tree, with X laid out once in the order that suits them."""
    if len(X) > MANY_ROWS and all(tree.node_count < FEW_NODES for tree in trees):
        X = np.asfortranarray(X)
        yield from (leaves_of(tree, X) for tree in trees)
        return
    X, step = np.ascontiguousarray(X), max(1, PAIRS_AT_A_TIME // len(X))
    has_gaps = bool(np.isnan(X.min()))  # once, and not for each tree
    for start in range(0, len(trees), step):
        yield from _follow(trees[start : start + step], X, has_gaps)


def _follow(trees: list[Tree], X: Floats, has_gaps: bool | None = None) -> Ints:
    """Move the rows down all the trees a level at a time, in chunks that fit the cache."""
    sizes = np.array([len(tree.feature) for tree in trees])
    roots, d = sizes.cumsum() - sizes, X.shape[1]
    feature, threshold, missing_left, left, right, depth = (
        np.concatenate([getattr(tree, name) for tree in trees])
        for name in ["feature", "threshold", "missing_left", "left", "right", "depth"]
    )
    # A leaf leads to itself, so the rows that have arrived need only be set aside now and then.
    is_split, itself = feature >= 0, np.arange(len(feature))
    children = np.where(is_split, np.array([left, right]) + roots.repeat(sizes), itself)
    children = children.T.ravel()  # node i's left child is at 2i, and its right one at 2i + 1
    feature, leaves = np.maximum(feature, 0), np.empty((len(trees), len(X)), dtype=np.intp)
    deepest, chunk = depth.max(), PAIRS_AT_A_TIME // len(trees)
    for start in range(0, len(X), chunk):
        cells = X[start : start + chunk].ravel()
        n, mind_gaps = len(cells) // d, np.isnan(cells.min()) if has_gaps is None else has_gaps
        nodes, row_starts = roots.repeat(n), np.tile(np.arange(n) * d, len(trees))
        pairs, reached = np.arange(len(nodes)), np.empty_like(nodes)
        while len(pairs):
            for _ in range(min(LEVELS_AT_A_TIME, deepest)):
                values = cells.take(row_starts + feature.take(nodes))
                goes_right = values >= threshold.take(nodes)
                if mind_gaps and len(gaps := np.flatnonzero(np.isnan(values))):
                    goes_right[gaps] = ~missing_left.take(nodes[gaps])
                nodes = children.take(2 * nodes + goes_right)
            if deepest <= LEVELS_AT_A_TIME:  # all have arrived, as in boosting's small trees
                reached = nodes
                break
            reached[pairs] = nodes
            moving = np.flatnonzero(is_split.take(nodes))
            pairs, nodes, row_starts = (a.take(moving) for a in (pairs, nodes, row_starts))
        leaves[:, start : start + n] = reached.reshape(-1, n) - roots[:, None]
    return leaves


def _ask_every_question(tree: Tree, X: Floats, node: int) -> Whole | np.int8:
    """For a small tree, comparing whole columns is quicker than following the rows."""
    if tree.feature[node] < 0:
        return np.int8(node)
    x, t = X[:, tree.feature[node]], tree.threshold[node]
    left = _ask_every_question(tree, X, tree.left[node])
    right = _ask_every_question(tree, X, tree.right[node])
    # These products choose as np.where does, but several times faster.
    if tree.missing_left[node]:
        return left + (x >= t).view(np.int8) * (right - left)
    return right + (x < t).view(np.int8) * (left - right)

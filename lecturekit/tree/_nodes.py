"""A fitted tree as flat arrays, and the way of an object through it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints

Flags = NDArray[np.bool_]

# Sums of weights that agree to ten digits are equal: the rest is rounding, and follows row order.
TIE = 1e-10
CHUNK_ROWS = 8192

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
    class_weights: Floats  # nodes × classes
    impurity: Floats
    depth: Ints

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

    def leaves_of(self, X: Floats) -> Ints:
        """Move the rows down one level at a time, in chunks that fit the processor's cache."""
        leaves = np.empty(len(X), dtype=np.intp)
        for start in range(0, len(X), CHUNK_ROWS):
            rows = np.arange(start, min(start + CHUNK_ROWS, len(X)))
            nodes = np.zeros_like(rows)
            while len(rows):
                leaves[rows] = nodes
                moving = self.feature[nodes] >= 0
                rows, nodes = rows[moving], nodes[moving]
                nodes = self.child(nodes, X[rows, self.feature[nodes]])
        return leaves

    def child(self, nodes: Ints, values: Floats) -> Ints:
        """Where each node sends an object with this value of its feature."""
        goes_left = (values < self.threshold[nodes]) | (np.isnan(values) & self.missing_left[nodes])
        return np.where(goes_left, self.left[nodes], self.right[nodes])

    def sum_below(self, at_leaves: Floats) -> Floats:
        """For each node, the sum of the values at the leaves under it."""
        sums = at_leaves.copy()
        for node in self.splits[::-1]:
            sums[node] = sums[self.left[node]] + sums[self.right[node]]
        return sums

    def cut(self, at: Flags) -> "Tree":
        """A tree with leaves at the marked nodes, numbered depth first, left before right."""
        is_leaf = at | (self.feature < 0)
        stops, left, right = is_leaf.tolist(), self.left.tolist(), self.right.tolist()
        kept, stack = [], [0]
        while stack:
            kept.append(node := stack.pop())
            if not stops[node]:
                stack += right[node], left[node]
        number = np.zeros_like(self.left)
        number[kept] = np.arange(len(kept))
        renumbered = replace(self, left=number[self.left], right=number[self.right])
        arrays = {name: array[kept] for name, array in vars(renumbered).items()}
        for name, blank in AT_A_LEAF.items():
            arrays[name][is_leaf[kept]] = blank
        return Tree(**arrays)

"""A tree straight from the definitions, in exact fractions, and small tables to try it on."""

import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from hypothesis import strategies as st

CRITERIA = ["gini", "entropy", "misclassification"]


@st.composite
def tables(draw, max_rows=24, weights=(1, 2, 3)):
    """X with many ties and gaps, y with up to four classes, and weights."""
    n, d = draw(st.integers(2, max_rows)), draw(st.integers(1, 3))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    X = rng.integers(draw(st.sampled_from([3, 6, 100])), size=(n, d)).astype(float)
    X[rng.random((n, d)) < draw(st.sampled_from([0, 0.15, 0.5]))] = np.nan
    return X, rng.integers(draw(st.integers(2, 4)), size=n), rng.choice(weights, size=n)


def total_impurity(y, w, criterion):
    """|Q|·H(Q)."""
    if criterion == "squared_error":
        pairs = [[Fraction(str(a)) for a in pair] for pair in zip(y, w, strict=True)]
        mean = sum(value * weight for value, weight in pairs) / sum(weight for _, weight in pairs)
        return sum(weight * (value - mean) ** 2 for value, weight in pairs)
    totals = Counter()
    for label, weight in zip(y.tolist(), w.tolist(), strict=True):
        totals[label] += Fraction(str(weight))  # so that 0.1 + 0.2 is 0.3
    size = sum(totals.values())
    p = [total / size for total in totals.values()]
    if criterion == "entropy":
        return -size * sum(share * math.log2(share) for share in p)
    return size * (1 - (sum(share**2 for share in p) if criterion == "gini" else max(p)))


def every_split(X, y, w, criterion, min_samples_leaf=1):
    """(cost, feature, threshold, missing go left, the rows that go left), in the order of ties."""
    for j, x in enumerate(X.T):
        missing = np.isnan(x)
        thresholds = [(a + b) / 2 for a, b in pairwise(np.unique(x[~missing]))]
        for t, missing_left in product([*thresholds, np.inf], [False, True]):
            left = (x < t) | (missing & missing_left)
            if min(left.sum(), (~left).sum()) >= min_samples_leaf:
                cost = sum(total_impurity(y[side], w[side], criterion) for side in (left, ~left))
                yield cost, j, t, missing_left, left


def grow(X, y, w, criterion, max_depth=None, min_samples_split=2, min_samples_leaf=1):
    """The nodes depth first, as `describe` gives them."""
    splits = list(every_split(X, y, w, criterion, min_samples_leaf))
    if not splits or len(set(y)) == 1 or max_depth == 0 or len(y) < min_samples_split:
        return [len(y)]
    least = min(split[0] for split in splits)
    _, j, t, missing_left, left = next(split for split in splits if split[0] <= least + 1e-12)
    limits = None if max_depth is None else max_depth - 1, min_samples_split, min_samples_leaf
    below = [grow(X[side], y[side], w[side], criterion, *limits) for side in (left, ~left)]
    return [(j, t, missing_left), *below[0], *below[1]]


def describe(tree):
    """A split is (feature, threshold, it sent missing values left); a leaf is its row count."""
    sent_left = tree.missing_left & (tree.n_missing > 0)
    nodes = zip(tree.feature, tree.threshold, sent_left, tree.n_rows, strict=True)
    return [n if j < 0 else (j, t, left) for j, t, left, n in nodes]


def subtrees(tree, node=0):
    """Every way to prune, each as the list of its leaves."""
    if tree.feature[node] < 0:
        return [[node]]
    pairs = product(subtrees(tree, tree.left[node]), subtrees(tree, tree.right[node]))
    return [[node], *(left + right for left, right in pairs)]


def paths(tree):
    """For each node, the turns that lead to it from the root, such as "LRL"."""
    turns = {0: ""}
    for node in np.flatnonzero(tree.feature >= 0):
        turns[tree.left[node]], turns[tree.right[node]] = turns[node] + "L", turns[node] + "R"
    return [turns[node] for node in range(len(turns))]

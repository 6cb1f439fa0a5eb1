"""The leaf that each row reaches, for many rows at once."""

from collections.abc import Iterator

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._fast.columns import Whole
from lecturekit.tree._nodes import Tree

CHUNK_ROWS = 8192
PAIRS_AT_A_TIME = 2**14  # of a tree and a row
TREES_AT_A_TIME = 10  # or more, if the rows are few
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
    X, step = np.ascontiguousarray(X), max(TREES_AT_A_TIME, PAIRS_AT_A_TIME // len(X))
    for start in range(0, len(trees), step):
        yield from _follow(trees[start : start + step], X)


def _follow(trees: list[Tree], X: Floats) -> Ints:
    """Move the rows down all the trees a level at a time, in chunks that fit the cache."""
    sizes = np.array([len(tree.feature) for tree in trees])
    roots, d = sizes.cumsum() - sizes, X.shape[1]
    feature, threshold, missing_left, left, right, depth = (
        np.concatenate([getattr(tree, name) for tree in trees])
        for name in ["feature", "threshold", "missing_left", "left", "right", "depth"]
    )
    # A leaf leads to itself, so the rows that have arrived need only be set aside now and then.
    is_split, itself = feature >= 0, np.arange(len(feature))
    children = np.where(is_split, np.array([left, right]) + roots.repeat(sizes), itself).T.ravel()
    feature, leaves = np.maximum(feature, 0), np.empty((len(trees), len(X)), dtype=np.intp)
    deepest, chunk = depth.max(), min(CHUNK_ROWS, PAIRS_AT_A_TIME // len(trees))
    for start in range(0, len(X), chunk):
        cells = X[start : start + chunk].ravel()
        n, has_gaps = len(cells) // d, np.isnan(cells.min())
        nodes, row_starts = roots.repeat(n), np.tile(np.arange(n) * d, len(trees))
        pairs, reached = np.arange(len(nodes)), np.empty_like(nodes)
        while len(pairs):
            for _ in range(min(LEVELS_AT_A_TIME, deepest)):
                places = feature.take(nodes)
                places += row_starts
                values = cells.take(places)
                goes_right = values >= threshold.take(nodes)
                if has_gaps:
                    goes_right |= np.isnan(values) & ~missing_left.take(nodes)
                nodes += nodes
                nodes += goes_right
                nodes = children.take(nodes)
            if deepest <= LEVELS_AT_A_TIME:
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
    if tree.missing_left[node]:
        return left + (x >= t).view(np.int8) * (right - left)
    return right + (x < t).view(np.int8) * (left - right)

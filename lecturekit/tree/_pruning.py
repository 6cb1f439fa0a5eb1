"""Cutting a grown tree back: to its best splits, by cost and complexity, or on validation data."""

import heapq
from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._nodes import TIE, Tree, leaves_of
from lecturekit.tree._settings import TINY, Settings


class PruningPath(NamedTuple):
    """The best subtree from each α up to the next: its R(T) and its number of leaves."""

    ccp_alphas: Floats
    impurities: Floats
    n_leaves: Ints


def keep_best_splits(tree: Tree, settings: Settings) -> Tree:
    """The tree that results from always splitting the leaf that gains most, within the limits."""
    if settings.min_impurity_decrease == 0 and tree.n_leaves <= settings.max_leaf_nodes:
        return tree
    gains, is_leaf = tree.gain, np.ones(tree.node_count, dtype=bool)
    is_worth = (tree.feature >= 0) & (gains >= settings.min_impurity_decrease * (1 - TIE))
    # Rounded, so that equal gains tie; the leftmost leaf then goes first.
    priority = (-gains / (gains.max() or 1)).round(12).tolist()
    waiting, n_leaves = [(priority[0], 0)], 1
    while waiting and n_leaves < settings.max_leaf_nodes:
        _, node = heapq.heappop(waiting)
        if is_worth[node]:
            is_leaf[node], n_leaves = False, n_leaves + 1
            for child in tree.left[node], tree.right[node]:
                heapq.heappush(waiting, (priority[child], child))
    return tree.cut(is_leaf)


def critical_alphas(tree: Tree) -> Floats:
    """For each node, the price α of a leaf at which its split leaves the best subtree.

    A branch is worth keeping while α is below its gain per split. Branches further down that
    outlast it are still there when it goes, so they count towards its gain and its splits.
    """
    alphas, gains = np.zeros(len(tree.feature)), tree.gain.tolist()
    # For each node, a heap of the branches under it as (−α, gain, splits): the strongest first.
    branches: dict[int, list[tuple[float, float, int]]] = {}
    for node in tree.splits[::-1]:
        children = branches.pop(tree.left[node], []), branches.pop(tree.right[node], [])
        fewer, heap = sorted(children, key=len)
        for branch in fewer:
            heapq.heappush(heap, branch)
        gain, splits = gains[node], 1
        while heap and -heap[0][0] >= gain / splits:
            _, more_gain, more_splits = heapq.heappop(heap)
            gain, splits = gain + more_gain, splits + more_splits
        heapq.heappush(heap, (-gain / splits, gain, splits))
        # α = 0 means "do not prune", so a branch that gains nothing goes just above it.
        alphas[node], branches[node] = max(gain / splits, TINY), heap
    for node in tree.splits:
        for child in tree.left[node], tree.right[node]:
            alphas[child] = min(alphas[child], alphas[node])
    return alphas


def prune_by_cost(tree: Tree, alpha: float) -> Tree:
    """The smallest subtree that minimises R(T) + α·leaves."""
    return tree.cut(critical_alphas(tree) <= alpha * (1 + TIE)) if alpha > 0 else tree


def pruning_path(tree: Tree) -> PruningPath:
    """Remove the splits in the order of their critical α; equal ones go together."""
    alphas, gains = critical_alphas(tree)[tree.splits], tree.gain[tree.splits]
    order = np.argsort(alphas)
    alphas = np.append(0, alphas[order])
    risks = np.append(tree.risk[tree.feature < 0].sum(), gains[order]).cumsum()
    n_leaves = np.arange(len(alphas), 0, -1)
    last_of_equals = np.append(alphas[1:] > alphas[:-1] * (1 + TIE), True)
    return PruningPath(alphas[last_of_equals], risks[last_of_equals], n_leaves[last_of_equals])


def prune_on_validation(tree: Tree, X: Floats, codes: Ints, weights: Floats) -> Tree:
    """The smallest subtree that gets the most validation objects right."""
    arrived = np.zeros_like(tree.class_weights)
    np.add.at(arrived, (leaves_of(tree, X), codes), weights)
    predicted = tree.class_weights.argmax(axis=1)
    is_wrong = np.arange(arrived.shape[1]) != predicted[:, None]
    errors = (tree.sum_below(arrived) * is_wrong).sum(axis=1)
    useless = np.zeros(len(errors), dtype=bool)
    for node in tree.splits[::-1]:
        errors_below = errors[tree.left[node]] + errors[tree.right[node]]
        useless[node] = errors[node] * (1 - TIE) <= errors_below
        errors[node] = min(errors[node], errors_below)
    return tree.cut(useless)

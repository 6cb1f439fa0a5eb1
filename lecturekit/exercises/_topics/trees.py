"""3.3: use, grow and prune a tree. A leaf is [label]; a split is [label, j, t, left, right]."""

from collections.abc import Callable
from functools import partial
from operator import le, lt
from typing import Any

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.exercises._declare import Calculation, Exercise, Function, Mistake, Slip, like
from lecturekit.exercises._plain import same
from lecturekit.exercises._topics.splits import (
    UNWEIGHTED,
    Quality,
    all_splits,
    impurity,
    plain_mean,
    split_at,
    weighted,
)
from lecturekit.language import N_

Node = list[Any]

STUMP = [0, 0, 2.5, [0], [1]]
TWO_LEVELS = [0, 0, 2.5, [0], [1, 1, 5.0, [1], [0]]]
THREE_LEVELS = [0, 1, 3.0, [0, 0, 1.5, [2], [0]], [1, 0, 4.0, [1, 1, 6.0, [1], [0]], [2]]]


def _table(X: Any, y: Any) -> tuple[Floats, Ints]:
    return np.array(X, dtype=float), np.array(y)


def predict_one(tree: Node, x: Floats, goes_left: Callable[..., Any] = lt) -> int:
    while len(tree) > 1:
        tree = tree[3] if goes_left(x[tree[1]], tree[2]) else tree[4]
    return tree[0]


WALK = Function(
    "walk",
    ["tree", "x"],
    predict_one,
    [
        ([1], np.array([7.0])),
        *[(STUMP, np.array([x])) for x in (1.0, 4.0, 2.5)],
        *[(TWO_LEVELS, np.array(x)) for x in ([3.0, 1], [3.0, 9], [1.0, 9])],
        *[(THREE_LEVELS, np.array(x)) for x in ([0.0, 0], [2.0, 7], [2.0, 3], [900.0, 900])],
    ],
    [
        Mistake(
            N_("An object exactly on the threshold went left. Only x < t goes left."),
            like(partial(predict_one, goes_left=le)),
        ),
        Mistake(
            N_("Left and right have changed places. The objects with x < t go left."),
            like(partial(predict_one, goes_left=np.greater_equal)),
        ),
    ],
)


def _candidates(X: Floats, y: Ints, quality: Quality = weighted) -> list[tuple[float, int, float]]:
    return [(G, j, t) for j, x in enumerate(X.T) for t, G in all_splits(x, y, quality)]


def grow(X: Floats, y: Ints, depth: int) -> Node:
    leaf, candidates = [np.bincount(y).argmax()], _candidates(X, y)
    if depth == 0 or impurity(y) == 0 or not candidates:
        return leaf
    _, j, t = min(candidates)
    left = X[:, j] < t
    return [*leaf, j, t, grow(X[left], y[left], depth - 1), grow(X[~left], y[~left], depth - 1)]


def _is_greedy(
    tree: Node, X: Floats, y: Ints, depth: int, quality: Quality = weighted, min_gain: float = -1
) -> bool:
    """Follows the student's own splits, so that every way of breaking a tie passes."""
    if np.sum(y == float(tree[0])) != np.bincount(y).max():
        return False
    lowest = min(_candidates(X, y, quality), default=[np.inf])[0]
    if depth == 0 or impurity(y) == 0 or impurity(y) - lowest < min_gain:
        return len(tree) == 1
    _, j, t, *children = tree
    x = X[:, range(X.shape[1]).index(j)]
    return (
        x.min() < float(t) <= x.max()
        and same(quality(*split_at(t, x, y)), lowest)
        and all(
            _is_greedy(child, X[side], y[side], depth - 1, quality, min_gain)
            for child, side in zip(children, [x < t, x >= t], strict=True)
        )
    )


GROW = Function(
    "grow",
    ["X", "y", "depth"],
    grow,
    [
        (*_table([[1], [2]], [1, 1]), 1),
        (*_table([[1], [2]], [0, 1]), 1),
        (*_table([[1], [2], [3]], [0, 1, 1]), 0),
        (*_table([[5], [5], [5]], [0, 1, 1]), 2),
        (*_table([[1, 4], [2, 9], [3, 5]], [0, 1, 0]), 1),
        (*_table([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]), 2),
        (*_table([[1], [2], [3], [4], [5], [6], [7], [8]], [0, 1, 0, 0, 1, 1, 0, 1]), 1),
        (
            *_table(
                [[1, 7], [2, 3], [3, 8], [4, 1], [5, 6], [6, 2], [7, 5]], [0, 1, 2, 1, 2, 0, 1]
            ),
            3,
        ),
    ],
    [
        Mistake(UNWEIGHTED, partial(_is_greedy, quality=plain_mean)),
        Mistake(
            N_("Growth stops at a split with no gain. XOR needs such a split before a useful one."),
            partial(_is_greedy, min_gain=1e-9),
        ),
        Mistake(
            N_("The tree is one level too deep. At depth 0 it is a single leaf."),
            lambda tree, X, y, depth: _is_greedy(tree, X, y, depth + 1),
        ),
        Mistake(
            N_("The tree ignores its depth limit."),
            lambda tree, X, y, depth: _is_greedy(tree, X, y, len(y)),
        ),
    ],
    accepts=_is_greedy,
    returns_tree=True,
)


def _errors(tree: Node, X: Floats, y: Ints) -> int:
    return sum(predict_one(tree, x) != label for x, label in zip(X, y, strict=True))


def prune(
    tree: Node, X: Floats, y: Ints, cuts: Callable[..., Any] = le, top_down: bool = False
) -> Node:
    if len(tree) == 1:
        return tree
    label, j, t, left, right = tree
    side = X[:, j] < t
    left = prune(left, X[side], y[side], cuts, top_down)
    right = prune(right, X[~side], y[~side], cuts, top_down)
    kept = [label, j, t, left, right]
    rival = tree if top_down else kept
    return [label] if cuts(_errors([label], X, y), _errors(rival, X, y)) else kept


PRUNE = Function(
    "prune",
    ["tree", "X_val", "y_val"],
    prune,
    [
        ([1], *_table([[1]], [0])),
        (STUMP, *_table([[4]], [1])),
        (STUMP, *_table([[4]], [0])),
        (STUMP, *_table([[4], [5]], [0, 1])),
        (STUMP, *_table([[1], [2], [4], [5]], [1, 1, 0, 1])),
        (TWO_LEVELS, *_table([[1, 1], [3, 9]], [0, 1])),
        (TWO_LEVELS, *_table([[1, 1], [3, 1], [4, 2], [3, 9]], [0, 1, 1, 0])),
        (THREE_LEVELS, *_table([[1, 1], [2, 2], [3, 4], [3, 7], [5, 5]], [2, 0, 1, 1, 2])),
        (THREE_LEVELS, *_table([[1, 1], [2, 2], [5, 5]], [0, 0, 2])),
    ],
    [
        Mistake(
            N_("A split that only ties with a leaf is kept. It does not help, so cut it."),
            like(partial(prune, cuts=lt)),
        ),
        Mistake(
            N_("A node is judged before its children are pruned. Work from the leaves up."),
            like(partial(prune, top_down=True)),
        ),
    ],
    returns_tree=True,
)

# The nested trees of one pruning path.
LEAVES, ERRORS = np.array([1, 2, 4, 7]), np.array([0.40, 0.20, 0.10, 0.07])

COST_COMPLEXITY = Calculation(
    "cost-complexity",
    lambda: {
        "n_leaves": LEAVES[np.argmin(ERRORS + 0.02 * LEAVES)],
        "next_alpha": (ERRORS[1] - ERRORS[2]) / (LEAVES[2] - LEAVES[1]),
    },
    [
        Slip(
            N_("That tree has the lowest training error. Add the price of its leaves."),
            lambda: {"n_leaves": LEAVES[np.argmin(ERRORS)]},
        ),
        Slip(
            N_("That is the rise in error. Divide it by the number of leaves saved."),
            lambda: {"next_alpha": ERRORS[1] - ERRORS[2]},
        ),
    ],
)

EXERCISES: list[Exercise] = [WALK, COST_COMPLEXITY, GROW, PRUNE]

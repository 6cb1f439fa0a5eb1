"""3.3: use and grow a tree. A leaf is [label]; a split is [label, j, t, left, right]."""

from collections.abc import Callable
from functools import partial
from operator import le, lt
from typing import Any

import numpy as np

from lecturekit.exercises import Function, Mistake, Symptom, like
from lecturekit.language import N_

from . import draws
from .draws import Floats, Ints
from .splits import (
    UNWEIGHTED,
    Quality,
    all_splits,
    impurity,
    plain_mean,
    split_at,
    weighted,
)

Node = list[Any]

EQUAL_GOES_LEFT = N_("An object exactly on the threshold went left. Only x < t goes left.")
NO_LIMIT = N_("The tree ignores its depth limit.")

STUMP = [0, 0, 2.5, [0], [1]]
TWO_LEVELS = [0, 0, 2.5, [0], [1, 1, 5.0, [1], [0]]]
THREE_LEVELS = [0, 1, 3.0, [0, 0, 1.5, [2], [0]], [1, 0, 4.0, [1, 1, 6.0, [1], [0]], [2]]]


def table(X: Any, y: Any) -> tuple[Floats, Ints]:
    return np.array(X, dtype=float), np.array(y)


def predict_one(tree: Node, x: Floats, goes_left: Callable[..., Any] = lt) -> int:
    while len(tree) > 1:
        tree = tree[3] if goes_left(x[tree[1]], tree[2]) else tree[4]
    return tree[0]


def random_tree(rng: np.random.Generator, depth: int, d: int) -> Node:
    """Its thresholds are often whole, so that objects land on them."""
    label = int(rng.integers(3))
    if depth == 0:
        return [label]
    children = [random_tree(rng, int(rng.integers(depth)), d), random_tree(rng, depth - 1, d)]
    return [
        label,
        int(rng.integers(d)),
        int(rng.integers(-2, 6)) / 2,
        *children[:: rng.choice([1, -1])],
    ]


def tree_and_rows(rng: np.random.Generator, size: int) -> tuple[Node, Floats, Ints]:
    d = draws.columns(rng, size)
    return random_tree(rng, 1 + size // 3, d), *table(
        rng.integers(-2, 4, (size, d)), rng.integers(3, size=size)
    )


def _tree_and_object(rng: np.random.Generator, size: int) -> tuple[Node, Floats]:
    tree, X, _ = tree_and_rows(rng, size)
    return tree, X[0]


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
        Mistake(EQUAL_GOES_LEFT, like(partial(predict_one, goes_left=le))),
        Mistake(
            N_("Left and right have changed places. The objects with x < t go left."),
            like(partial(predict_one, goes_left=np.greater_equal)),
        ),
    ],
    draw=_tree_and_object,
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
    tree: Node,
    X: Floats,
    y: Ints,
    depth: int,
    quality: Quality = weighted,
    min_gain: float = -1,
    any_label: bool = False,
) -> bool:
    """Follows the student's own splits, so that every way of breaking a tie passes."""
    if not any_label and np.sum(y == float(tree[0])) != np.bincount(y).max():
        return False
    lowest = min(_candidates(X, y, quality), default=[np.inf])[0]
    if depth == 0 or impurity(y) == 0 or impurity(y) - lowest < min_gain:
        return len(tree) == 1
    _, j, t, *children = tree
    x = X[:, range(X.shape[1]).index(j)]
    return (
        bool(x.min() < float(t) <= x.max())
        and abs(quality(*split_at(t, x, y)) - lowest) < 1e-6
        and all(
            _is_greedy(child, X[side], y[side], depth - 1, quality, min_gain, any_label)
            for child, side in zip(children, [x < t, x >= t], strict=True)
        )
    )


def _has_right_splits(tree: Node, X: Floats, y: Ints, depth: int) -> bool:
    return _is_greedy(tree, X, y, depth, any_label=True)


GROW = Function(
    "grow",
    ["X", "y", "depth"],
    grow,
    [
        (*table([[1], [2]], [1, 1]), 1),
        (*table([[1], [2]], [0, 1]), 1),
        (*table([[1], [2], [3]], [0, 1, 1]), 0),
        (*table([[5], [5], [5]], [0, 1, 1]), 2),
        (*table([[5, 7], [5, 7]], [0, 1]), 1),
        (*table([[1, 4], [2, 9], [3, 5]], [0, 1, 0]), 1),
        (*table([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]), 2),
        # Gini and entropy choose different splits here.
        (*table([[1], [2], [3], [4], [5], [6]], [0, 0, 1, 2, 0, 0]), 1),
        (*table([[1], [2], [3], [4], [5], [6], [7], [8]], [0, 1, 0, 0, 1, 1, 0, 1]), 1),
        (
            *table([[1, 7], [2, 3], [3, 8], [4, 1], [5, 6], [6, 2], [7, 5]], [0, 1, 2, 1, 2, 0, 1]),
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
            N_("The tree is one level too shallow. At depth 1 it asks one question."),
            lambda tree, X, y, depth: _is_greedy(tree, X, y, max(depth - 1, 0)),
        ),
        Mistake(NO_LIMIT, lambda tree, X, y, depth: _is_greedy(tree, X, y, len(y))),
        Mistake(NO_LIMIT, lambda tree, X, y, depth: _is_greedy(tree, X, y, depth and len(y))),
    ],
    [
        Symptom(
            N_("The splits are right, but each node's label must be its commonest class."),
            lambda run: _has_right_splits(run.value, *run.arguments),
        )
    ],
    accepts=_is_greedy,
    returns_tree=True,
    draw=lambda rng, size: (*draws.table(rng, size), int(rng.integers(1, 5))),
    ready_made={"grow", "best_split", "fit"},
)

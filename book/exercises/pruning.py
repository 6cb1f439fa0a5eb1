"""3.3: prune a tree, on validation data or by the price of a leaf."""

from collections.abc import Callable
from functools import partial
from operator import le, lt
from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Function, Mistake, Slip, like
from lecturekit.language import N_

from .draws import Floats, Ints
from .trees import (
    EQUAL_GOES_LEFT,
    STUMP,
    THREE_LEVELS,
    TWO_LEVELS,
    Node,
    predict_one,
    table,
    tree_and_rows,
)


def prune(
    tree: Node,
    X: Floats,
    y: Ints,
    *,
    cuts: Callable[..., Any] = le,
    goes_left: Callable[..., Any] = lt,
    top_down: bool = False,
    parts_rows: bool = True,
) -> Node:
    """Each option, when it is changed, makes one of the known mistakes."""

    def cut(node: Node, rows: Ints) -> Node:
        def errors(branch: Node) -> int:
            return sum(predict_one(branch, X[i], goes_left) != y[i] for i in rows)

        if len(node) == 1:
            return node
        label, j, t, *children = node
        side = goes_left(X[rows, j], t)
        parts = [rows[side], rows[~side]] if parts_rows else [rows, rows]
        kept = [label, j, t, *map(cut, children, parts)]
        return [label] if cuts(errors([label]), errors(node if top_down else kept)) else kept

    return cut(tree, np.arange(len(y)))


PRUNE = Function(
    "prune",
    ["tree", "X_val", "y_val"],
    prune,
    [
        ([1], *table([[1]], [0])),
        (STUMP, *table([[4]], [1])),
        (STUMP, *table([[4]], [0])),
        (STUMP, *table([[2.5]], [1])),
        (STUMP, *table([[4], [5]], [0, 1])),
        (STUMP, *table([[1], [2], [4], [5]], [1, 1, 0, 1])),
        (TWO_LEVELS, *table([[1, 1], [3, 9]], [0, 1])),
        (TWO_LEVELS, *table([[1, 9], [3, 1]], [0, 1])),
        (TWO_LEVELS, *table([[2.5, 9], [3, 1]], [0, 1])),
        (TWO_LEVELS, *table([[1, 1], [3, 1], [4, 2], [3, 9]], [0, 1, 1, 0])),
        (THREE_LEVELS, *table([[1, 1], [2, 2], [3, 4], [3, 7], [5, 5]], [2, 0, 1, 1, 2])),
        (THREE_LEVELS, *table([[1, 1], [2, 2], [5, 5]], [0, 0, 2])),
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
        Mistake(
            N_("Every node is judged on all the rows. Give each child only those that reach it."),
            like(partial(prune, parts_rows=False)),
        ),
        Mistake(EQUAL_GOES_LEFT, like(partial(prune, goes_left=le))),
    ],
    returns_tree=True,
    draw=tree_and_rows,
)

# The nested trees of one pruning path.
LEAVES, IMPURITY = np.array([1, 2, 4, 7]), np.array([0.46, 0.20, 0.10, 0.07])

COST_COMPLEXITY = Calculation(
    "cost-complexity",
    lambda: {
        "n_leaves": LEAVES[np.argmin(IMPURITY + 0.02 * LEAVES)],
        "next_alpha": (IMPURITY[1] - IMPURITY[2]) / (LEAVES[2] - LEAVES[1]),
    },
    [
        Slip(
            N_("That tree has the lowest R(T). Add the price of its leaves."),
            lambda: {"n_leaves": LEAVES[np.argmin(IMPURITY)]},
        ),
        Slip(
            N_("That is the rise in R(T). Divide it by the number of leaves saved."),
            lambda: {"next_alpha": IMPURITY[1] - IMPURITY[2]},
        ),
    ],
)

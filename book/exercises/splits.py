"""3.3: impurities, the quality of a split, and the search for the best one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecturekit.exercises import (
    Calculation,
    Function,
    Mistake,
    Slip,
    Symptom,
    like,
)
from lecturekit.language import N_
from lecturekit.tree import entropy, gini, misclassification

from . import draws
from .draws import Floats, Ints

UNWEIGHTED = N_("The children's impurities are unweighted. Weigh each by its share of the objects.")
GAIN_FOR_G = N_("This is the gain, H(Q) − G. The question asks for G itself.")
NATURAL_LOG = N_("This entropy uses the natural logarithm. Use base 2.")
NO_MINUS = N_("The entropy has lost its minus sign. The logarithm of a share is negative.")
PURITY = N_("The sum of squared shares measures purity. Gini is 1 minus that sum.")

Quality = Callable[[Ints, Ints], float]


def impurity(y: Ints) -> float:
    return float(gini(np.bincount(y) / len(y)))


def weighted(left: Ints, right: Ints) -> float:
    return (len(left) * impurity(left) + len(right) * impurity(right)) / (len(left) + len(right))


def plain_mean(left: Ints, right: Ints) -> float:
    return (impurity(left) + impurity(right)) / 2


def plain_sum(left: Ints, right: Ints) -> float:
    return impurity(left) + impurity(right)


def gain(left: Ints, right: Ints) -> float:
    return impurity(np.r_[left, right]) - weighted(left, right)


def split_at(t: float, x: Floats, y: Ints) -> tuple[Ints, Ints]:
    return y[x < t], y[x >= t]


def all_splits(x: Floats, y: Ints, quality: Quality = weighted) -> list[tuple[float, float]]:
    """Each candidate threshold with its G."""
    values = np.unique(x)
    return [(t, quality(*split_at(t, x, y))) for t in (values[:-1] + values[1:]) / 2]


SHARES = np.array([4, 2, 2]) / 8

IMPURITIES_BY_HAND = Calculation(
    "impurities-by-hand",
    lambda: {"error": misclassification(SHARES), "entropy": entropy(SHARES), "gini": gini(SHARES)},
    [
        Slip(NATURAL_LOG, lambda: {"entropy": entropy(SHARES) * np.log(2)}),
        Slip(NO_MINUS, lambda: {"entropy": -entropy(SHARES)}),
        Slip(PURITY, lambda: {"gini": 1 - gini(SHARES)}),
    ],
)

IMPURITIES = Function(
    "impurities",
    ["p"],
    lambda p: [misclassification(p), entropy(p), gini(p)],
    [
        (np.array(p, dtype=float),)
        for p in ([0.5, 0.5], [0.25, 0.75], [1, 0], [0.2, 0.5, 0.3], [0.1, 0, 0.6, 0.3])
    ],
    [
        Mistake(NATURAL_LOG, like(lambda p: [1 - max(p), entropy(p) * np.log(2), gini(p)])),
        Mistake(PURITY, like(lambda p: [1 - max(p), entropy(p), 1 - gini(p)])),
        Mistake(NO_MINUS, like(lambda p: [1 - max(p), -entropy(p), gini(p)])),
        Mistake(
            N_("The smallest share is the error only with two classes. Use 1 − the largest share."),
            like(lambda p: [min(p), entropy(p), gini(p)]),
        ),
    ],
    [
        Symptom(
            N_("0·log 0 counts as 0, but a computer cannot take log 0. Skip the empty classes."),
            lambda run: run.hit_zero and 0 in run.arguments[0],
        )
    ],
    draw=lambda rng, size: (rng.multinomial(20, rng.dirichlet(np.ones(min(size, 6)))) / 20,),
    ready_made={"gini", "entropy", "misclassification"},
)

LEFT, RIGHT = np.array([1, 1]), np.array([1, 1, 0, 0, 0, 0, 0, 0])

SPLIT_BY_HAND = Calculation(
    "split-by-hand",
    lambda: {"G": weighted(LEFT, RIGHT), "gain": gain(LEFT, RIGHT)},
    [
        Slip(UNWEIGHTED, lambda: {"G": plain_mean(LEFT, RIGHT)}),
        Slip(UNWEIGHTED, lambda: {"G": plain_sum(LEFT, RIGHT)}),
        Slip(GAIN_FOR_G, lambda: {"G": gain(LEFT, RIGHT)}),
        Slip(
            N_("The gain is H(Q) − G: how far the impurity falls. It is never negative."),
            lambda: {"gain": -gain(LEFT, RIGHT)},
        ),
    ],
)


def best_split(x: Floats, y: Ints) -> tuple[float, float]:
    return min(all_splits(x, y), key=lambda split: split[1])


def _chosen_by(quality: Quality, best: Callable[..., float] = min) -> Callable[..., bool]:
    """Any threshold will do that parts the objects as well as the best one."""

    def fits(output: Any, x: Floats, y: Ints) -> bool:
        t, reported = map(float, output)
        target = best(value for _, value in all_splits(x, y, quality))
        parts_them = bool(x.min() < t <= x.max())
        return parts_them and np.allclose([reported, quality(*split_at(t, x, y))], target, 0, 1e-6)

    return fits


def _best_if_ties_go_left(output: Any, x: Floats, y: Ints) -> bool:
    t, G = map(float, output)
    return t in x and _chosen_by(weighted)([np.nextafter(t, np.inf), G], x, y)


def _one_feature(rng: np.random.Generator, size: int) -> tuple[Floats, Ints]:
    X, y = draws.table(rng, size)
    return (X[:, 0], y) if np.ptp(X[:, 0]) else _one_feature(rng, size)


BEST_SPLIT = Function(
    "best-split",
    ["x", "y"],
    best_split,
    [
        (np.array(x, dtype=float), np.array(y))
        for x, y in [
            ([1, 2], [0, 1]),
            ([1, 2, 4], [0, 0, 1]),
            ([4, 1, 2], [0, 1, 0]),
            ([1, 2, 3], [0, 1, 0]),
            ([1, 1, 2], [0, 1, 1]),
            ([0.1, 0.2, 0.3], [0, 1, 1]),
            ([3, 1, 2, 4], [2, 0, 1, 2]),
            ([1, 2, 3, 4, 5, 6], [0, 0, 1, 2, 0, 0]),
            ([5, -1, 3, 3, 8, 0.5, 7, 2, 6], [1, 0, 0, 1, 0, 1, 1, 0, 1]),
        ]
    ],
    [
        Mistake(UNWEIGHTED, _chosen_by(plain_mean)),
        Mistake(UNWEIGHTED, _chosen_by(plain_sum)),
        Mistake(GAIN_FOR_G, _chosen_by(gain, max)),
        Mistake(
            N_("This is the worst split. G is minimised; it is the gain that is maximised."),
            _chosen_by(weighted, max),
        ),
        Mistake(
            N_("This threshold works for x ≤ t. Here the objects with x < t go left."),
            _best_if_ties_go_left,
        ),
        Mistake(
            N_("The two numbers have changed places. Return the threshold first, then G."),
            lambda output, x, y: _chosen_by(weighted)(output[::-1], x, y),
        ),
    ],
    accepts=_chosen_by(weighted),
    draw=_one_feature,
    ready_made={"best_split", "candidate_splits", "fit"},
)

EXERCISES = (IMPURITIES_BY_HAND, IMPURITIES, SPLIT_BY_HAND, BEST_SPLIT)

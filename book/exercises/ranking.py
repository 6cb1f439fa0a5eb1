"""3.2: the ROC curve, the area under it, and the choice of a threshold."""

import math
from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Function, Mistake, Slip, like
from lecturekit.language import N_
from lecturekit.metrics import best_threshold, roc_curve

from . import draws
from .counts import SWAPPED
from .draws import Floats, Ints

TIES_LOST = N_("A tied pair counts as nothing here. It is worth one half.")
TIES_WON = N_("A tied pair counts as a win here. It is worth one half.")
BACKWARDS = N_("This is 1 − AUC. A pair is in order when the positive object scores higher.")
HARD_LABELS = N_("This is the AUC of hard labels. Rounding to 0 and 1 throws the ranking away.")
NOT_DIVIDED = N_("This is the number of pairs in order. Divide it by the number of pairs.")
STOPS_SHORT = N_("The curve stops short of (1, 1). An object is flagged when score ≥ threshold.")

RANKINGS = [
    (np.array(y), np.array(scores, dtype=float))
    for y, scores in [
        ([0, 1], [0.2, 0.8]),
        ([1, 0], [0.2, 0.8]),
        ([0, 1], [0.1, 0.3]),
        ([0, 1], [0.4, 0.4]),
        ([0, 1], [0.40001, 0.40002]),
        ([0, 1, 0], [0.6, 0.7, 0.9]),
        ([1, 0, 0, 1], [-2, -1, 1, 2]),
        ([1, 0, 1, 0, 0, 1, 0], [0.7, 0.7, 0.4, 0.4, 0.1, 0.9, 0.4]),
    ]
]


def pairs_auc(y: Ints, scores: Floats, tie: float = 0.5) -> float:
    gaps = np.subtract.outer(scores[y == 1], scores[y == 0])
    return float(np.mean((gaps > 0) + tie * (gaps == 0)))


Y, SCORES = np.array([1, 1, 0, 1, 0, 0, 0]), np.array([0.9, 0.7, 0.7, 0.4, 0.6, 0.3, 0.1])

AUC_BY_HAND = Calculation(
    "auc-by-hand",
    lambda: {"auc": pairs_auc(Y, SCORES)},
    [
        Slip(TIES_LOST, lambda: {"auc": pairs_auc(Y, SCORES, tie=0)}),
        Slip(TIES_WON, lambda: {"auc": pairs_auc(Y, SCORES, tie=1)}),
        Slip(BACKWARDS, lambda: {"auc": pairs_auc(Y, -SCORES)}),
        Slip(HARD_LABELS, lambda: {"auc": pairs_auc(Y, SCORES.round())}),
        Slip(NOT_DIVIDED, lambda: {"auc": pairs_auc(Y, SCORES) * sum(Y) * sum(1 - Y)}),
    ],
)

AUC = Function(
    "auc",
    ["y", "scores"],
    pairs_auc,
    RANKINGS,
    [
        Mistake(TIES_LOST, like(lambda y, scores: pairs_auc(y, scores, tie=0))),
        Mistake(TIES_WON, like(lambda y, scores: pairs_auc(y, scores, tie=1))),
        Mistake(BACKWARDS, like(lambda y, scores: pairs_auc(y, -scores))),
        Mistake(HARD_LABELS, like(lambda y, scores: pairs_auc(y, 1.0 * (scores >= 0.5)))),
        Mistake(HARD_LABELS, like(lambda y, scores: pairs_auc(y, scores.round()))),
        Mistake(NOT_DIVIDED, like(lambda y, scores: pairs_auc(y, scores) * sum(y) * sum(1 - y))),
    ],
    draw=draws.ranking,
    ready_made={"auc", "roc_auc_score"},
)


def roc_points(y: Ints, scores: Floats) -> Floats:
    return np.array(roc_curve(y, scores)[:2])


ROC = Function(
    "roc",
    ["y", "scores"],
    roc_points,
    RANKINGS,
    [
        Mistake(
            N_("The two rates have changed places. Return FPR first, then TPR."),
            like(lambda y, scores: roc_points(y, scores)[::-1]),
        ),
        Mistake(
            N_("The curve lacks its first point, (0, 0), where nobody is flagged."),
            like(lambda y, scores: roc_points(y, scores)[:, 1:]),
        ),
        Mistake(
            STOPS_SHORT,
            like(lambda y, scores: roc_points(y, scores)[:, :-1]),
        ),
        Mistake(
            STOPS_SHORT,
            like(lambda y, scores: np.c_[[0, 0], roc_points(y, scores)[:, :-1]]),
        ),
        Mistake(
            N_("The points are in reverse order. Start from the highest threshold."),
            like(lambda y, scores: roc_points(y, scores)[:, ::-1]),
        ),
        Mistake(
            N_("Tied scores are taken one at a time. No threshold parts them: they make one step."),
            lambda output, y, scores: np.shape(output) == (2, len(y) + 1),
        ),
    ],
    draw=draws.ranking,
    ready_made={"roc_curve"},
)


def _cost(t: float, y: Ints, scores: Floats, cost_fp: float, cost_fn: float) -> float:
    return float(np.sum(np.where(scores >= t, cost_fp * (y == 0), cost_fn * (y == 1))))


def _is_cheapest(t: Any, y: Ints, scores: Floats, cost_fp: float, cost_fn: float) -> bool:
    problem = y, scores, cost_fp, cost_fn
    lowest = min(_cost(candidate, *problem) for candidate in [*scores, np.inf])
    return not math.isnan(t) and math.isclose(_cost(t, *problem), lowest)


def _is_cheapest_score(t: float, y: Ints, scores: Floats, *costs: float) -> bool:
    return _cost(t, y, scores, *costs) == min(_cost(s, y, scores, *costs) for s in scores)


def _is_cheapest_above_lowest(t: float, y: Ints, scores: Floats, *costs: float) -> bool:
    candidates = [*np.unique(scores)[1:], np.inf]
    return _cost(t, y, scores, *costs) == min(_cost(s, y, scores, *costs) for s in candidates)


def _is_cheapest_if_strict(t: float, *problem: Any) -> bool:
    above = np.nextafter(t, np.inf)
    return _is_cheapest(above, *problem) or _is_cheapest_above_lowest(above, *problem)


THRESHOLD = Function(
    "threshold",
    ["y", "scores", "cost_fp", "cost_fn"],
    lambda y, scores, fp, fn: best_threshold(y, scores, cost_fp=fp, cost_fn=fn),
    [
        (np.array(y), np.array(scores, dtype=float), cost_fp, cost_fn)
        for y, scores, cost_fp, cost_fn in [
            ([0, 1], [0.1, 0.3], 1, 1),
            ([1, 0, 0], [0.2, 0.5, 0.8], 1, 5),
            ([1, 1, 0], [0.2, 0.5, 0.8], 5, 1),
            ([1, 0], [2, 5], 3, 1),
            ([1, 0, 0, 0], [0.2, 0.5, 0.6, 0.8], 1, 2),
            ([0, 0, 1, 1], [0, 0.50001, 0.50002, 9], 1, 1),
            ([0, 1, 0, 1], [-3, -1, 2, 4], 1, 1),
            ([1, 1, 0, 1], [0.1, 0.2, 0.5, 0.8], 1, 5),
            ([1, 0, 0, 1], [0.4, 0.4, 0.4, 0.9], 2, 3),
            ([0, 1, 0, 0, 1, 0, 1], [0.6, 0.2, 0.1, 0.4, 0.9, 0.3, 0.7], 1, 10),
        ]
    ],
    [
        Mistake(SWAPPED, lambda t, y, scores, fp, fn: _is_cheapest(t, y, scores, fn, fp)),
        Mistake(
            N_("One choice is never tried: flagging nobody, with a threshold above every score."),
            _is_cheapest_score,
        ),
        Mistake(
            N_("The costs are ignored: this threshold makes the fewest errors, not the cheapest."),
            lambda t, y, scores, fp, fn: _is_cheapest(t, y, scores, 1, 1),
        ),
        Mistake(
            N_("One choice is never tried: flagging everybody, at the lowest score."),
            _is_cheapest_above_lowest,
        ),
        Mistake(
            N_("This threshold works for score > threshold. Here an equal score is flagged too."),
            _is_cheapest_if_strict,
        ),
        Mistake(
            N_("The costs multiply the numbers of errors, FP and FN, not their rates."),
            lambda t, y, scores, fp, fn: _is_cheapest(t, y, scores, fp / sum(1 - y), fn / sum(y)),
        ),
        Mistake(
            N_("That formula needs true probabilities. These are any scores: try the thresholds."),
            like(lambda y, scores, fp, fn: fp / (fp + fn)),
        ),
    ],
    accepts=_is_cheapest,
    draw=lambda rng, size: (*draws.ranking(rng, size), *(rng.integers(1, 12, 2) / 2).tolist()),
    ready_made={"best_threshold"},
)

EXERCISES = (AUC_BY_HAND, AUC, ROC, THRESHOLD)

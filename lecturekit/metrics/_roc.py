"""A moving threshold: the ROC curve, its area, how far to trust that, and the cheapest point."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ranking, as_ranking
from lecturekit.plain.metrics import area

ONE_BY_ONE = "Score one class against the rest, as in (y == label, proba[:, k]), and average those."
# Costs such as 3 × 0.1 and 1 × 0.3 are a tie, although float64 tells them apart.
ROUNDING = 1e-12


@_checks.with_advice(drop_intermediate="Leave it out: the curve has a point for every score.")
def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[Floats, Floats, Floats]:
    """The false and true positive rates of ``score >= threshold``, for every threshold.

    Parameters
    ----------
    y_true : array-like of shape (N,)
        True labels. Both classes must be present.
    y_score : array-like of shape (N,)
        Any finite numbers that are higher for the positive class. Only their order matters.
        Predicted labels in their place get a warning.
    pos_label : label, optional
        The positive class. Needed unless the labels are {0, 1}, {−1, +1} or booleans.
    sample_weight : array-like of shape (N,), optional
        How many objects each row stands for.

    Returns
    -------
    fpr, tpr, thresholds : arrays of shape (distinct scores + 1,)
        From (0, 0) at the threshold ``inf`` to (1, 1) at the lowest score.

    Examples
    --------
    >>> fpr, tpr, thresholds = roc_curve([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    >>> fpr.tolist(), tpr.tolist()
    ([0.0, 0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 0.5, 1.0, 1.0])
    >>> thresholds.tolist()
    [inf, 0.8, 0.6, 0.3, 0.1]
    """
    return _curve(as_ranking(y_true, y_score, pos_label, sample_weight))


@_checks.with_advice()
def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under the broken line through the points (x, y); ``x`` only rises, or only falls.

    Examples
    --------
    >>> fpr, tpr, _ = roc_curve([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    >>> auc(fpr, tpr)
    0.75
    """
    x, y = _checks.as_vector(x, "x"), _checks.as_vector(y, "y")
    _checks.check_same_length(x=x, y=y)
    steps = np.diff(x)
    if len(x) < 2 or steps.min() < 0 < steps.max():
        raise ValueError(
            "x must have at least two points, in rising or falling order. Pass a curve, as in "
            "auc(fpr, tpr); for labels and scores, use roc_auc_score."
        )
    return area(x, y) if steps.min() >= 0 else area(x[::-1], y[::-1])


@_checks.with_advice(
    average=ONE_BY_ONE,
    multi_class=ONE_BY_ONE,
    labels=ONE_BY_ONE,
    max_fpr="For a part of the area, cut the result of roc_curve and pass it to auc.",
)
def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The area under the ROC curve, which is P(s₊ > s₋) + ½·P(s₊ = s₋).

    Here s₊ and s₋ are the scores of a random positive and a random negative object. The
    arguments are those of :func:`roc_curve`.

    Examples
    --------
    >>> roc_auc_score([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])  # three of four pairs are in order
    0.75
    """
    ranking = as_ranking(y_true, y_score, pos_label, sample_weight)
    if ranking.weights is not None:
        fpr, tpr, _ = _curve(ranking)
        return float(np.average((tpr[:-1] + tpr[1:]) / 2, weights=np.diff(fpr)))
    positives, negatives = _sorted_scores(ranking)
    return float(_wins(positives, negatives).sum() / (len(positives) * len(negatives)))


@_checks.with_advice()
def roc_auc_interval(
    y_true: ArrayLike, y_score: ArrayLike, *, confidence: float = 0.95, pos_label: Any = None
) -> tuple[float, float]:
    """DeLong's confidence interval for the AUC, as ``(low, high)``.

    Give each object the share of its pairs that are in order: V₊ for the N₊ positive objects and
    V₋ for the N₋ negative ones. The interval is AUC ± z·√(var V₊ / N₊ + var V₋ / N₋), cut to
    [0, 1], where z is 1.96 at a ``confidence`` of 0.95. It is a large-sample approximation, too
    narrow when a class is small or the AUC is near 1. The other arguments are those of
    :func:`roc_curve`.

    Examples
    --------
    >>> low, high = roc_auc_interval([0, 1, 0, 1] * 25, [0.1, 0.3, 0.6, 0.8] * 25)
    >>> round(low, 3), round(high, 3)
    (0.651, 0.849)
    """
    confidence = _checks.check_number(confidence, "confidence", "(0, 1)")
    positives, negatives = _sorted_scores(as_ranking(y_true, y_score, pos_label, None))
    if min(len(positives), len(negatives)) < 2:
        raise ValueError(
            "y_true has a class with a single object, whose spread cannot be estimated; "
            "an interval needs at least two objects of each class."
        )
    v_positive = _wins(positives, negatives) / len(negatives)
    v_negative = 1 - _wins(negatives, positives) / len(positives)
    variance = v_positive.var(ddof=1) / len(positives) + v_negative.var(ddof=1) / len(negatives)
    if variance == 0:
        _checks.warn(
            "The interval has zero width, because the scores separate the classes perfectly or "
            "are all equal. That does not make the AUC certain.",
        )
    auc = float(v_positive.mean())
    half_width = -NormalDist().inv_cdf((1 - confidence) / 2) * math.sqrt(variance)
    return max(auc - half_width, 0.0), min(auc + half_width, 1.0)


def _curve(ranking: Ranking) -> tuple[Floats, Floats, Floats]:
    scores, positives, negatives = tally(ranking)
    fpr, tpr = _running_total(negatives), _running_total(positives)
    fpr /= fpr[-1]  # in place, to save memory
    tpr /= tpr[-1]
    return fpr, tpr, np.append(np.inf, scores)


@_checks.with_advice()
def best_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    cost_fp: float = 1,
    cost_fn: float = 1,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The threshold with the lowest total cost, ``cost_fp``·FP + ``cost_fn``·FN.

    An object is flagged when ``score >= threshold``. Choose the threshold on validation data:
    on the data that chose it, it looks better than it is.

    Parameters
    ----------
    y_true, y_score, pos_label, sample_weight
        As in :func:`roc_curve`.
    cost_fp, cost_fn : float
        The price of one false alarm and of one miss. Only their ratio matters.

    Returns
    -------
    float
        One of the scores, or ``inf`` if it is cheapest to flag nobody. Of equally cheap
        thresholds (to 12 digits), the highest.

    Examples
    --------
    >>> y, scores = [0, 1, 0, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.9]
    >>> best_threshold(y, scores)
    0.9
    >>> best_threshold(y, scores, cost_fn=10)
    0.2
    """
    cost_fp = _checks.check_number(cost_fp, "cost_fp", "[0, inf)")
    cost_fn = _checks.check_number(cost_fn, "cost_fn", "[0, inf)")
    if cost_fp == cost_fn == 0:
        raise ValueError("cost_fp and cost_fn are both 0; give at least one error a price.")
    scores, positives, negatives = tally(as_ranking(y_true, y_score, pos_label, sample_weight))
    fp = _running_total(negatives)
    # Summed from the other end: "total − TP" would lose a light object beside heavy ones.
    fn = _running_total(positives[::-1])[::-1]
    # In logarithms, where no product of a cost and a weight can overflow or vanish.
    with np.errstate(divide="ignore"):
        log_costs = np.logaddexp(np.log(cost_fp) + np.log(fp), np.log(cost_fn) + np.log(fn))
    cheapest = log_costs <= log_costs.min() + ROUNDING
    return float(np.append(np.inf, scores)[np.argmax(cheapest)])


# For speed: one sort in place of a count for every threshold or every pair


def tally(ranking: Ranking) -> tuple[Floats, NDArray[Any], NDArray[Any]]:
    """The distinct scores from the highest down, and the count or weight of each class at each."""
    is_positive, scores, weights = ranking
    if weights is None:
        # Sorting the values is several times faster than finding the order that sorts them.
        distinct, sizes = np.unique(scores, return_counts=True)
        places = np.searchsorted(distinct, np.sort(scores.compress(is_positive)))
        positives = np.bincount(places, minlength=len(distinct))
        negatives = sizes - positives
    else:
        distinct, places = np.unique(scores, return_inverse=True)
        positives = np.bincount(places, weights * is_positive)
        negatives = np.bincount(places, weights * ~is_positive)
    return distinct[::-1], positives[::-1], negatives[::-1]


def _running_total(counts: NDArray[Any]) -> Floats:
    """From 0 on. Of a tally's positives it is TP at each threshold, +inf first; likewise FP."""
    return np.append(0.0, np.cumsum(counts))


def _sorted_scores(ranking: Ranking) -> tuple[Floats, Floats]:
    scores, is_positive = ranking.scores, ranking.is_positive
    return np.sort(scores.compress(is_positive)), np.sort(scores.compress(~is_positive))


def _wins(scores: Floats, sorted_rivals: Floats) -> Floats:
    """How many rivals each score beats, a tie counting as one half."""
    below = np.searchsorted(sorted_rivals, scores, side="left")
    below_or_tied = np.searchsorted(sorted_rivals, scores, side="right")
    return (below + below_or_tied) / 2

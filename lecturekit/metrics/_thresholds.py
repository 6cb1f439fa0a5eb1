"""Lower the threshold one distinct score at a time, and count."""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.metrics._scores import Ranking, as_ranking

# Costs such as 3 × 0.1 and 1 × 0.3 are a tie, although float64 tells them apart.
ROUNDING = 4 * sys.float_info.epsilon


class ThresholdCounts(NamedTuple):
    """The confusion counts of ``score >= threshold``, from +inf down to the lowest score."""

    thresholds: Floats
    tp: Floats
    fp: Floats
    fn: Floats
    tn: Floats


def counts_at_thresholds(ranking: Ranking) -> ThresholdCounts:
    order = np.argsort(ranking.scores)[::-1]
    scores, is_positive = ranking.scores[order], ranking.is_positive[order]
    weights = 1.0 if ranking.weights is None else ranking.weights[order]
    # Cutting before position k flags the k highest scores. No cut can part equal scores.
    cuts = np.flatnonzero(np.r_[True, scores[:-1] != scores[1:], True])
    tp, fn = _sums_around(is_positive * weights, cuts)
    fp, tn = _sums_around(~is_positive * weights, cuts)
    return ThresholdCounts(np.r_[np.inf, scores][cuts], tp, fp, fn, tn)


def _sums_around(weights: NDArray[Any], cuts: _checks.Ints) -> tuple[Floats, Floats]:
    before = np.r_[0, np.cumsum(weights)]
    after = np.r_[np.cumsum(weights[::-1])[::-1], 0]
    return before[cuts], after[cuts]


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
        thresholds, the highest.

    Examples
    --------
    >>> y, scores = [0, 1, 0, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.9]
    >>> best_threshold(y, scores)
    0.9
    >>> best_threshold(y, scores, cost_fn=10)
    0.2
    """
    fp_price, fn_price = _relative_costs(cost_fp, cost_fn)
    counts = counts_at_thresholds(as_ranking(y_true, y_score, pos_label, sample_weight))
    costs = fp_price * counts.fp + fn_price * counts.fn
    cheapest = costs - costs.min() <= ROUNDING * costs.min()
    return float(counts.thresholds[np.argmax(cheapest)])


def _relative_costs(cost_fp: float, cost_fn: float) -> list[float]:
    """Scaled so that no total overflows and no error that has a price becomes free."""
    costs = [
        _checks.check_number(cost_fp, "cost_fp", "[0, inf)"),
        _checks.check_number(cost_fn, "cost_fn", "[0, inf)"),
    ]
    if max(costs) == 0:
        raise ValueError("cost_fp and cost_fn are both 0; give at least one error a price.")
    return [max(cost / max(costs), sys.float_info.min) if cost else 0.0 for cost in costs]

"""The threshold at which mistakes cost least."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import as_ranking
from lecturekit.metrics._speed import running_total, tally

# Costs such as 3 × 0.1 and 1 × 0.3 are a tie, although float64 tells them apart.
ROUNDING = 1e-12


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
    fp = running_total(negatives)
    # Summed from the other end: "total − TP" would lose a light object beside heavy ones.
    fn = running_total(positives[::-1])[::-1]
    # In logarithms, where no product of a cost and a weight can overflow or vanish.
    with np.errstate(divide="ignore"):
        log_costs = np.logaddexp(np.log(cost_fp) + np.log(fp), np.log(cost_fn) + np.log(fn))
    cheapest = log_costs <= log_costs.min() + ROUNDING
    return float(np.append(np.inf, scores)[np.argmax(cheapest)])

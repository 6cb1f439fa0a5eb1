"""The precision–recall curve and its summary."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats, Ranking, as_ranking
from lecturekit.metrics._roc import ONE_BY_ONE, tally


@_checks.with_advice(drop_intermediate="Leave it out: the curve has a point for every score.")
def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[Floats, Floats, Floats]:
    """The precision and recall of ``score >= threshold``, for every threshold.

    The arguments are those of :func:`roc_curve`.

    Returns
    -------
    precision, recall : arrays of shape (distinct scores + 1,)
        Recall falls from 1 to 0. The last point, precision 1 at recall 0, has no threshold: it
        is there by convention, so that a plot reaches the axis.
    thresholds : array of shape (distinct scores,)
        The scores in increasing order.

    Examples
    --------
    >>> precision, recall, thresholds = precision_recall_curve([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    >>> precision.round(2).tolist(), recall.tolist()
    ([0.5, 0.67, 0.5, 1.0, 1.0], [1.0, 1.0, 0.5, 0.5, 0.0])
    >>> thresholds.tolist()
    [0.1, 0.3, 0.6, 0.8]
    """
    return _curve(as_ranking(y_true, y_score, pos_label, sample_weight))


@_checks.with_advice(average=ONE_BY_ONE)
def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The precision at each threshold, weighted by the recall gained there: Σ (Rₖ − Rₖ₋₁)·Pₖ.

    It is the area under the precision–recall curve drawn as steps. Constant scores give the
    share of positive objects. The arguments are those of :func:`roc_curve`.

    Examples
    --------
    >>> round(average_precision_score([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8]), 3)  # (1 + 2/3) / 2
    0.833
    """
    precision, recall, _ = _curve(as_ranking(y_true, y_score, pos_label, sample_weight))
    return float(np.average(precision[:-1], weights=recall[:-1] - recall[1:]))


def _curve(ranking: Ranking) -> tuple[Floats, Floats, Floats]:
    scores, positives, negatives = tally(ranking)
    tp, fp = np.cumsum(positives), np.cumsum(negatives)
    precision, recall = np.append(1.0, tp / (tp + fp)), np.append(0.0, tp / tp[-1])
    return precision[::-1], recall[::-1], scores[::-1]

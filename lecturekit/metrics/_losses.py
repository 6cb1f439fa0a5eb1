"""Metrics that charge for each predicted probability."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.metrics._forecasts import as_forecasts


@_checks.with_advice(
    y_pred="Call it y_proba.",
    normalize="For the summed loss, multiply the result by the number of objects.",
    eps="Nothing is clipped here; use np.clip on the probabilities first.",
)
def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The mean of −ln P(true class).

    Nothing is clipped: if a true class was given the probability 0, the loss is ``inf``.

    Parameters
    ----------
    y_true : array-like of shape (N,)
        True labels.
    y_proba : array-like of shape (N,) or (N, classes)
        The probability of the positive class; or all of ``predict_proba``, with a column for
        each class in sorted order. A table whose headings are the classes is matched by name.
    pos_label : label, optional
        The class whose probability a single column holds. Needed unless the labels are {0, 1},
        {−1, +1} or booleans.
    sample_weight : array-like of shape (N,), optional
        How many objects each row stands for.
    labels : list, optional
        The class of each column, sorted. Needed if ``y_true`` lacks a class and there are no
        headings.

    Examples
    --------
    >>> round(log_loss([1, 0], [0.5, 0.5]), 4)  # ln 2
    0.6931
    >>> log_loss([1, 0], [0.0, 0.0])
    inf
    """
    happened, p = as_forecasts(y_true, y_proba, pos_label, labels)
    with np.errstate(divide="ignore"):
        losses = (
            -np.where(happened, np.log(p), np.log1p(-p)) if p.ndim == 1 else -np.log(p[happened])
        )
    return _mean(losses, sample_weight)


@_checks.with_advice(
    y_prob="Call it y_proba.",
    scale_by_half="Double the result for two classes, or halve it for more.",
)
def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The mean of (p − y)², where y is 1 for a positive object and 0 for a negative one.

    The arguments are those of :func:`log_loss`. With three or more classes an object's squares
    are summed over the classes, so the score runs up to 2 instead of 1.

    Examples
    --------
    >>> brier_score_loss([1, 0], [0.5, 0.5])
    0.25
    """
    happened, p = as_forecasts(y_true, y_proba, pos_label, labels)
    squares = (p - happened) ** 2
    if p.ndim == 2:
        # Two columns hold the same error twice.
        squares = squares.mean(axis=1) if p.shape[1] == 2 else squares.sum(axis=1)
    return _mean(squares, sample_weight)


def _mean(losses: Floats, sample_weight: ArrayLike | None) -> float:
    weights = _checks.as_weights(sample_weight, len(losses))
    # An object of weight 0 is absent, even if its loss is infinite.
    losses, weights = losses[weights > 0], weights[weights > 0]
    if np.isinf(losses).any():
        return math.inf
    return float(np.average(losses, weights=weights / weights.max()))

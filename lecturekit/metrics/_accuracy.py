"""Metrics of predicted labels that treat all classes alike, and so need no ``pos_label``."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.metrics._predictions import as_predictions
from lecturekit.metrics._rates import ZeroDivision, evaluate
from lecturekit.metrics._tables import count_outcomes


@_checks.with_advice(normalize="For the number of right answers, use np.sum(y_true == y_pred).")
def accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The share of right answers; with two classes, (TP + TN) / N.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (N,)
        True and predicted labels, of any number of classes.
    sample_weight : array-like of shape (N,), optional
        How many objects each row stands for.

    Examples
    --------
    >>> accuracy_score([0, 0, 0, 1], [0, 0, 0, 0])
    0.75
    """
    data = as_predictions(y_true, y_pred, sample_weight)
    data.warn_if_classes_disagree()
    return float(np.average(data.truth == data.predicted, weights=data.weights))


@_checks.with_advice(adjusted="With K classes, the adjusted score is (K * score - 1) / (K - 1).")
def balanced_accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The mean recall of the classes in ``y_true``; with two classes, (TPR + 1 − FPR) / 2.

    The arguments are those of :func:`accuracy_score`. With a single true class there is nothing
    to balance, and the result is ``zero_division``: by default NaN with a warning.

    Examples
    --------
    >>> balanced_accuracy_score([0, 0, 0, 1], [0, 0, 0, 0])
    0.5
    """
    data = as_predictions(y_true, y_pred, sample_weight)
    data.warn_if_classes_disagree()
    codes = np.searchsorted(np.array(sorted(data.true_classes), data.truth.dtype), data.truth)
    weights = np.ones(len(codes)) if data.weights is None else data.weights
    totals = np.bincount(codes, weights)
    found = np.bincount(codes, weights * (data.truth == data.predicted))
    recalls = found[totals > 0] / totals[totals > 0]
    undefined = "Balanced accuracy is undefined (0/0): y_true has only one class."
    n_classes = len(recalls) if len(recalls) > 1 else 0  # one class makes it undefined
    return evaluate(lambda: float(recalls.sum()) / n_classes, zero_division, undefined)


@_checks.with_advice()
def matthews_corrcoef(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The correlation of the predictions with the truth, from −1 to 1, for two classes.

    MCC = (TP·TN − FP·FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN)).

    The arguments are those of :func:`accuracy_score`. If either side is constant the formula
    gives 0/0, and the result is ``zero_division``: by default NaN with a warning.

    Examples
    --------
    >>> matthews_corrcoef([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 0, 0, 0])
    0.5
    """
    data = as_predictions(y_true, y_pred, sample_weight)
    counts = count_outcomes(data, pos_label=max(data.classes))
    # In fractions: with 120,000 objects the product of four counts can overflow an int64.
    tp, fp, fn, tn = map(Fraction, (counts.tp, counts.fp, counts.fn, counts.tn))
    covariance = tp * tn - fp * fn
    variances = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    undefined = "MCC is undefined (0/0): y_true or y_pred has only one class."
    square = evaluate(lambda: float(covariance**2 / variances), zero_division, undefined)
    if variances == 0:
        return square
    return math.sqrt(square) if covariance >= 0 else -math.sqrt(square)

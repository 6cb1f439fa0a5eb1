"""Section 3.2: four counts → precision, recall and F → a moving threshold → ROC and AUC.

``y`` holds the true labels and ``y_hat`` the predicted ones. The positive class is 1 or True;
any other label is negative. A score is higher where the model thinks "positive" likelier.

Examples
--------
>>> y, scores = np.array([0, 1, 0, 1]), np.array([0.1, 0.3, 0.6, 0.8])
>>> TP, FP, FN, TN = counts(y, scores >= 0.7)
>>> precision(TP, FP), recall(TP, FN)
(1.0, 0.5)
>>> area(*roc_curve(y, scores)), auc(y, scores)
(0.75, 0.75)
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def counts(y: Array, y_hat: Array) -> tuple[int, int, int, int]:
    """The confusion matrix: found, false alarms, missed, and rightly left alone."""
    positive, flagged = y == 1, y_hat == 1
    TP = int(np.sum(flagged & positive))
    FP = int(np.sum(flagged & ~positive))
    FN = int(np.sum(~flagged & positive))
    TN = int(np.sum(~flagged & ~positive))
    return TP, FP, FN, TN


def accuracy(TP: float, FP: float, FN: float, TN: float) -> float:
    """The share of right answers."""
    return (TP + TN) / (TP + FP + FN + TN)


def precision(TP: float, FP: float) -> float:
    """P: the share of flagged objects that really are positive."""
    return TP / (TP + FP)


def recall(TP: float, FN: float) -> float:
    """R, or TPR: the share of positive objects that are flagged."""
    return TP / (TP + FN)


def false_positive_rate(FP: float, TN: float) -> float:
    """FPR: the share of negative objects that are flagged."""
    return FP / (FP + TN)


def f_beta(TP: float, FP: float, FN: float, beta: float = 1) -> float:
    """A harmonic mean of precision and recall, in which recall has β² times the weight."""
    found = (1 + beta**2) * TP
    return found / (found + beta**2 * FN + FP)


def thresholds(scores: Array) -> Array:
    """Each threshold at which the answers change, from "flag nobody" to "flag everybody"."""
    return np.append(np.inf, np.unique(scores)[::-1])


def roc_curve(y: Array, scores: Array) -> tuple[Array, Array]:
    """FPR and TPR at each threshold, from (0, 0) to (1, 1)."""
    FPR, TPR = [], []
    for t in thresholds(scores):
        TP, FP, FN, TN = counts(y, scores >= t)
        FPR.append(false_positive_rate(FP, TN))
        TPR.append(recall(TP, FN))
    return np.array(FPR), np.array(TPR)


def area(x: Array, height: Array) -> float:
    """The area under a broken line, one trapezium at a time. Under the ROC curve it is the AUC."""
    mean_heights = (height[:-1] + height[1:]) / 2
    return float(np.sum(np.diff(x) * mean_heights))


def auc(y: Array, scores: Array) -> float:
    """The AUC without a curve: the share of (positive, negative) pairs that are in order."""
    s_plus = scores[y == 1][:, None]  # a column against a row: all pairs
    s_minus = scores[y != 1]
    in_order, tied = s_plus > s_minus, s_plus == s_minus
    return float(in_order.mean() + tied.mean() / 2)


def precision_recall_curve(y: Array, scores: Array) -> tuple[Array, Array]:
    """P and R at each threshold, from the highest score down."""
    P, R = [], []
    for t in thresholds(scores)[1:]:  # with nobody flagged, P is 0/0
        TP, FP, FN, _ = counts(y, scores >= t)
        P.append(precision(TP, FP))
        R.append(recall(TP, FN))
    return np.array(P), np.array(R)


def average_precision(y: Array, scores: Array) -> float:
    """AP: the precision at each threshold, weighted by the recall gained there."""
    P, R = precision_recall_curve(y, scores)
    return float(np.sum(np.diff(R, prepend=0) * P))


def best_threshold(y: Array, scores: Array, c_FP: float, c_FN: float) -> float:
    """The cheapest threshold, if a false alarm costs ``c_FP`` and a miss ``c_FN``."""
    candidates, costs = thresholds(scores), []
    for t in candidates:
        _, FP, FN, _ = counts(y, scores >= t)
        costs.append(c_FP * FP + c_FN * FN)
    return float(candidates[np.argmin(costs)])

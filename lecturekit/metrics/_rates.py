"""Metrics of predicted labels that depend on which class is positive."""

import math
from fractions import Fraction
from typing import Any

from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.metrics._confusion import ConfusionMatrix, confusion_matrix
from lecturekit.metrics._undefined import ZeroDivision, ratio


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The share of flagged objects that really are positive: TP / (TP + FP).

    Parameters
    ----------
    y_true, y_pred, pos_label, sample_weight
        As in :func:`confusion_matrix`.
    zero_division : "warn", NaN or a number in [0, 1]
        The result when the formula gives 0/0. The default is NaN with a warning.

    Examples
    --------
    >>> precision_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])
    0.5
    """
    counts = confusion_matrix(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    undefined = "Precision is undefined (0/0): no object is predicted positive."
    return ratio(counts.tp, counts.tp + counts.fp, zero_division, undefined)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The share of positive objects that are flagged: TP / (TP + FN), the true positive rate.

    The arguments are those of :func:`precision_score`.

    Examples
    --------
    >>> recall_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])
    0.25
    """
    counts = confusion_matrix(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    undefined = "Recall is undefined (0/0): y_true has no positive object."
    return ratio(counts.tp, counts.tp + counts.fn, zero_division, undefined)


def false_positive_rate(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The share of negative objects that are flagged: FP / (FP + TN).

    The arguments are those of :func:`precision_score`.

    Examples
    --------
    >>> false_positive_rate([0, 0, 0, 0, 1], [1, 0, 0, 0, 1])
    0.25
    """
    counts = confusion_matrix(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    undefined = "The false positive rate is undefined (0/0): y_true has no negative object."
    return ratio(counts.fp, counts.fp + counts.tn, zero_division, undefined)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The harmonic mean of precision and recall: 2·TP / (2·TP + FN + FP).

    The arguments are those of :func:`precision_score`. A model that flags nobody scores 0,
    although its precision is undefined.

    Examples
    --------
    >>> f1_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 0])
    0.4
    """
    counts = confusion_matrix(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    undefined = "F1 is undefined (0/0): no object is positive or predicted positive."
    return ratio(*_fbeta_terms(counts, beta=1), zero_division, undefined)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """A weighted harmonic mean of precision P and recall R: (1 + β²)·P·R / (β²·P + R).

    ``beta`` above 1 favours recall; 0 gives precision and ``np.inf`` gives recall. The other
    arguments are those of :func:`precision_score`.

    Examples
    --------
    >>> round(fbeta_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 0], beta=2), 3)  # P = 1, R = 0.25
    0.294
    """
    beta = _checks.check_number(beta, "beta", "[0, inf]")
    counts = confusion_matrix(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    undefined = f"F-beta is undefined (0/0): TP is 0, and so are the errors that {beta=} counts."
    return ratio(*_fbeta_terms(counts, beta), zero_division, undefined)


def _fbeta_terms(counts: ConfusionMatrix, beta: float) -> tuple[Fraction, Fraction]:
    """F = TP / (TP + a weighted mean of FN and FP), in fractions, which cannot overflow."""
    tp, fp, fn = Fraction(counts.tp), Fraction(counts.fp), Fraction(counts.fn)
    fp_share = Fraction(0) if beta == math.inf else 1 / (1 + Fraction(beta) ** 2)
    return tp, tp + (1 - fp_share) * fn + fp_share * fp

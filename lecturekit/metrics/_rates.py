"""Metrics of predicted labels that depend on which class is positive."""

import math
from fractions import Fraction
from typing import Any

from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.metrics._classes import Rate, by_class, count_by_class, mean, pooled
from lecturekit.metrics._confusion import count_outcomes
from lecturekit.metrics._predictions import as_predictions
from lecturekit.metrics._undefined import ZeroDivision, evaluate
from lecturekit.plain import metrics as plain

PRECISION = Rate(
    lambda tp, fp, fn: plain.precision(tp, fp),
    "Precision is undefined (0/0): no object is predicted positive.",
)
RECALL = Rate(
    lambda tp, fp, fn: plain.recall(tp, fn),
    "Recall is undefined (0/0): y_true has no positive object.",
)
F1 = Rate(plain.f_beta, "F1 is undefined (0/0): no object is positive or predicted positive.")


@_checks.with_advice()
def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
    average: str | None = "binary",
    labels: ArrayLike | None = None,
) -> Any:
    """The share of flagged objects that really are positive: TP / (TP + FP).

    Parameters
    ----------
    y_true, y_pred, pos_label, sample_weight
        As in :func:`confusion_matrix`. For "binary", the positive class must be evident or named.
    zero_division : "warn", NaN or a number in [0, 1]
        The result when the formula gives 0/0. The default is a warning, and NaN; or 0 for one
        class among several. An explicit NaN leaves that class out of a mean.
    average : "binary", None, "macro", "weighted" or "micro"
        "binary" scores the positive one of two classes. Otherwise each class is positive in turn:
        None gives an array of their scores, "macro" its mean, "weighted" its mean by class size,
        and "micro" the score of the summed counts.
    labels : list, optional
        The classes to score, in order, unless ``average`` is "binary". By default all, sorted.

    Examples
    --------
    >>> precision_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])
    0.5
    """
    return _score(
        PRECISION, y_true, y_pred, pos_label, sample_weight, zero_division, average, labels
    )


@_checks.with_advice()
def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
    average: str | None = "binary",
    labels: ArrayLike | None = None,
) -> Any:
    """The share of positive objects that are flagged: TP / (TP + FN), the true positive rate.

    The arguments are those of :func:`precision_score`.

    Examples
    --------
    >>> recall_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])
    0.25
    """
    return _score(RECALL, y_true, y_pred, pos_label, sample_weight, zero_division, average, labels)


@_checks.with_advice()
def false_positive_rate(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The share of negative objects that are flagged: FP / (FP + TN).

    The arguments are those of :func:`precision_score`, for two classes.

    Examples
    --------
    >>> false_positive_rate([0, 0, 0, 0, 1], [1, 0, 0, 0, 1])
    0.25
    """
    counts = count_outcomes(as_predictions(y_true, y_pred, sample_weight), pos_label)
    undefined = "The false positive rate is undefined (0/0): y_true has no negative object."
    return evaluate(
        lambda: plain.false_positive_rate(counts.fp, counts.tn), zero_division, undefined
    )


@_checks.with_advice()
def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
    average: str | None = "binary",
    labels: ArrayLike | None = None,
) -> Any:
    """The harmonic mean of precision and recall: 2·TP / (2·TP + FN + FP).

    The arguments are those of :func:`precision_score`. A model that flags nobody scores 0,
    although its precision is undefined.

    Examples
    --------
    >>> f1_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 0])
    0.4
    """
    return _score(F1, y_true, y_pred, pos_label, sample_weight, zero_division, average, labels)


@_checks.with_advice()
def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
    average: str | None = "binary",
    labels: ArrayLike | None = None,
) -> Any:
    """A weighted harmonic mean of precision P and recall R: (1 + β²)·P·R / (β²·P + R).

    ``beta`` above 1 favours recall; 0 gives precision and ``np.inf`` gives recall. The other
    arguments are those of :func:`precision_score`.

    Examples
    --------
    >>> round(fbeta_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 0], beta=2), 3)  # P = 1, R = 0.25
    0.294
    """
    beta = _checks.check_number(beta, "beta", "[0, inf]")
    return _score(
        _f_beta(beta), y_true, y_pred, pos_label, sample_weight, zero_division, average, labels
    )


def _f_beta(beta: float) -> Rate:
    undefined = f"F-beta is undefined (0/0): TP is 0, and so are the errors that {beta=} counts."
    if beta == math.inf:
        return Rate(RECALL.formula, undefined)
    exact: Any = Fraction(beta)  # its square cannot overflow
    return Rate(lambda tp, fp, fn: plain.f_beta(tp, fp, fn, exact), undefined)


def _score(
    rate: Rate,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Any,
    sample_weight: ArrayLike | None,
    zero_division: ZeroDivision,
    average: str | None,
    labels: ArrayLike | None,
) -> Any:
    data = as_predictions(y_true, y_pred, sample_weight, labels)
    if average is not None:
        _checks.check_choice(average, "average", ("binary", "macro", "weighted", "micro"))
    if average == "binary":
        if len(data.classes) > 2:
            raise ValueError(
                f"For average='binary', y_true with y_pred must have at most two classes, but has "
                f"{len(data.classes)}: {_checks.show_values(data.classes)}. "
                "Choose average='macro', 'weighted', 'micro' or None, or compare one class with "
                "the rest, for example y == label."
            )
        outcomes = count_outcomes(data, pos_label)
        return rate.of(outcomes.tp, outcomes.fp, outcomes.fn, zero_division)
    if pos_label not in (None, 1):
        _checks.warn(f"With {average=}, pos_label is ignored; use labels=[{pos_label!r}].")
    counts = count_by_class(data, labels)
    if average == "micro":
        return pooled(rate, counts, zero_division)
    values = by_class(rate, counts, zero_division)
    return values if average is None else mean(values, counts, average)

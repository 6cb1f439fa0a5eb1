"""Precision, recall and their kin: of the positive class, or of each class in turn."""

import math
from collections.abc import Callable
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ints
from lecturekit._table import Table
from lecturekit.metrics._predictions import Predictions, as_predictions
from lecturekit.metrics._tables import count_outcomes, show
from lecturekit.plain import metrics as plain

ZeroDivision = Literal["warn"] | float


class UndefinedMetricWarning(UserWarning):
    """A metric's formula gave 0/0, so the result is NaN, or 0 for one class of several."""


def evaluate(formula: Callable[[], float], zero_division: ZeroDivision, undefined: str) -> float:
    """The formula's value. ``undefined`` tells the user why it can divide by zero."""
    if isinstance(zero_division, str) and zero_division != "warn":
        raise ValueError(
            f"zero_division must be 'warn', NaN or a number in [0, 1], got {zero_division!r}."
        )
    warn, substitute = isinstance(zero_division, str), math.nan
    if not warn and not (isinstance(zero_division, Real) and math.isnan(zero_division)):
        substitute = _checks.check_number(zero_division, "zero_division", "[0, 1]")
    try:
        return float(formula())
    except ZeroDivisionError:
        if warn:
            message = f"{undefined} The result is NaN; choose another value with zero_division=."
            _checks.warn(message, UndefinedMetricWarning)
    return substitute


class Rate(NamedTuple):
    formula: Callable[[Any, Any, Any], float]  # of TP, FP and FN, as exact fractions
    undefined: str  # why it can be 0/0

    def of(self, tp: float, fp: float, fn: float, zero_division: ZeroDivision) -> float:
        counts = map(Fraction, (tp, fp, fn))
        return evaluate(lambda: self.formula(*counts), zero_division, self.undefined)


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
    counts = _count_by_class(data, labels)
    if average == "micro":
        return _pooled(rate, counts, zero_division)
    values = _by_class(rate, counts, zero_division)
    return values if average is None else _mean(values, counts, average)


# Several classes: each in turn is the positive one, and the results are averaged


class ClassCounts(NamedTuple):
    labels: list[Any]
    tp: Floats
    fp: Floats
    fn: Floats

    @property
    def support(self) -> Floats:
        return self.tp + self.fn


def _count_by_class(data: Predictions, labels: ArrayLike | None) -> ClassCounts:
    chosen, truth, predicted = data.encode(labels)
    weights = np.ones(len(truth)) if data.weights is None else data.weights
    right = truth == predicted

    def total(codes: Ints, rows: NDArray[np.bool_]) -> Floats:
        sums = np.bincount(codes[rows], weights[rows], minlength=len(chosen) + 1)
        return sums[:-1].astype(float)  # the last is for the labels that were not chosen

    return ClassCounts(chosen, total(truth, right), total(predicted, ~right), total(truth, ~right))


def _by_class(rate: Rate, counts: ClassCounts, zero_division: ZeroDivision) -> Floats:
    """The rate of each class. By default 0/0 is 0 here, so that one class spoils no average."""
    warn = zero_division == "warn"
    cells = zip(counts.tp, counts.fp, counts.fn, strict=True)
    values = np.array([rate.of(*cell, np.nan if warn else zero_division) for cell in cells])
    if warn and (undefined := np.isnan(values)).any():
        classes = _checks.show_values(np.array(counts.labels)[undefined])
        _checks.warn(
            f"{rate.undefined} That is so with {classes} as the positive class, where it counts "
            "as 0; choose another value with zero_division=.",
            UndefinedMetricWarning,
        )
        values[undefined] = 0
    return values


def _mean(values: Floats, counts: ClassCounts, average: str) -> float:
    """The "macro" or the "weighted" mean. It leaves out what ``zero_division`` made NaN."""
    known = ~np.isnan(values)
    if not known.any():
        return np.nan
    weights = counts.support[known]
    is_weighted = average == "weighted" and weights.any()
    return float(np.average(values[known], weights=weights if is_weighted else None))


def _pooled(rate: Rate, counts: ClassCounts, zero_division: ZeroDivision) -> float:
    """The "micro" average: the rate of the counts summed over the classes."""
    return rate.of(counts.tp.sum(), counts.fp.sum(), counts.fn.sum(), zero_division)


# Programs look these words up in the dict, so they are not translated.
RATES = {"precision": PRECISION, "recall": RECALL, "f1-score": F1}
HEADINGS = [*RATES, "support"]


@_checks.with_advice()
def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
) -> str | dict[str, Any]:
    """The precision, recall, F₁ and number of objects of each class, and their averages.

    Parameters
    ----------
    y_true, y_pred, labels, sample_weight, zero_division
        As in :func:`precision_score` with ``average=None``.
    target_names : list of str, optional
        A name for each of ``labels``, or for each class in sorted order.
    digits : int
        How many decimals the text has.
    output_dict : bool
        Return the numbers, as a dict of rows, in place of text.

    Examples
    --------
    >>> print(classification_report([0, 0, 1, 1], [0, 1, 1, 1], target_names=["well", "ill"]))
                  precision  recall  f1-score  support
    well               1.00    0.50      0.67        2
    ill                0.67    1.00      0.80        2
    accuracy                             0.75        4
    macro avg          0.83    0.75      0.73        4
    weighted avg       0.83    0.75      0.73        4
    """
    digits = _checks.check_integer(digits, "digits", 0, 17)
    data = as_predictions(y_true, y_pred, sample_weight, labels)
    counts = _count_by_class(data, labels)
    given = counts.labels if target_names is None else target_names
    names = _checks.as_names(given, "target_names", len(counts.labels))
    values = [_by_class(rate, counts, zero_division) for rate in RATES.values()]
    total = float(counts.support.sum())

    rows = list(zip(names, np.column_stack([*values, counts.support]).tolist(), strict=True))
    micro = [_pooled(rate, counts, zero_division) for rate in RATES.values()]
    # Over all the classes, each of the three micro averages is the accuracy.
    is_whole = data.classes <= set(counts.labels)
    rows.append(("accuracy" if is_whole else "micro avg", [*micro, total]))
    for average in ("macro", "weighted"):
        rows.append((f"{average} avg", [*(_mean(v, counts, average) for v in values), total]))

    if _checks.check_flag(output_dict, "output_dict"):
        report: dict[str, Any] = {name: dict(zip(HEADINGS, row, strict=True)) for name, row in rows}
        if len(report) < len(rows):
            raise ValueError("Two rows of the report have one name; pass other target_names.")
        if is_whole:
            report["accuracy"] = micro[0]
        return report
    cells = [[name, *(f"{v:.{digits}f}" for v in row[:-1]), show(row[-1])] for name, row in rows]
    if is_whole:
        cells[-3][1:3] = "", ""  # the accuracy is shown once, under f1-score
    return Table(["", *HEADINGS], cells).text()

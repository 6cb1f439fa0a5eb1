"""Metrics of predicted probabilities: what each one costs, and whether they come true."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, as_scores
from lecturekit.metrics._predictions import as_label_list

MOST_BINS = 100_000
# Probabilities rounded for printing, or computed in float32, add up to 1 only roughly.
ROW_SUM_TOLERANCE = 1e-3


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
    happened, p = _as_forecasts(y_true, y_proba, pos_label, labels)
    with np.errstate(divide="ignore"):
        if p.ndim == 1:
            losses = -np.where(happened, np.log(p), np.log1p(-p))
        else:
            losses = -np.log(p[happened])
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
    happened, p = _as_forecasts(y_true, y_proba, pos_label, labels)
    squares = (p - happened) ** 2
    if p.ndim == 2:
        # Two columns hold the same error twice.
        squares = squares.mean(axis=1) if p.shape[1] == 2 else squares.sum(axis=1)
    return _mean(squares, sample_weight)


@_checks.with_advice()
def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Any = None,
    n_bins: int = 5,
    strategy: str = "uniform",
) -> tuple[Floats, Floats]:
    """Group the objects by predicted probability, and compare each group with what happened.

    Parameters
    ----------
    y_true : array-like of shape (N,)
        True labels, of at most two classes.
    y_prob : array-like of shape (N,)
        The probability of the positive class.
    pos_label : label, optional
        The positive class. Needed unless the labels are {0, 1}, {−1, +1} or booleans.
    n_bins : int
        The number of bins, at most 100,000. A probability on an edge goes to the lower bin.
    strategy : {"uniform", "quantile"}
        Bins of equal width, or with equally many objects.

    Returns
    -------
    prob_true, prob_pred : arrays of shape (bins that are not empty,)
        The share of positive objects in each bin, and its mean predicted probability. For a
        calibrated model the two are close.

    Examples
    --------
    >>> prob_true, prob_pred = calibration_curve([0, 0, 0, 1], [0.1, 0.3, 0.7, 0.9], n_bins=2)
    >>> prob_true.tolist(), prob_pred.tolist()
    ([0.0, 0.5], [0.2, 0.8])
    """
    n_bins = _checks.check_integer(n_bins, "n_bins", 1, MOST_BINS)
    strategy = _checks.check_choice(strategy, "strategy", ("uniform", "quantile"))
    truth = _checks.as_labels(y_true, "y_true")
    classes = _checks.distinct_labels(truth, "y_true")
    positive = _checks.positive_label(classes, pos_label)
    p = as_scores(y_prob, "y_prob", truth, classes, positive)
    p = _checks.as_probabilities(p, "y_prob")

    steps = np.arange(1, n_bins)
    edges = steps / n_bins if strategy == "uniform" else np.sort(p)[steps * (len(p) - 1) // n_bins]
    bins = np.searchsorted(edges, p)
    sizes = np.bincount(bins)
    used = sizes > 0
    positives, expected = np.bincount(bins, truth == positive), np.bincount(bins, p)
    return positives[used] / sizes[used], expected[used] / sizes[used]


def _mean(losses: Floats, sample_weight: ArrayLike | None) -> float:
    weights = _checks.as_weights(sample_weight, len(losses))
    # An object of weight 0 is absent, even if its loss is infinite.
    losses, weights = losses[weights > 0], weights[weights > 0]
    if np.isinf(losses).any():
        return math.inf
    return float(np.average(losses, weights=weights / weights.max()))


def _as_forecasts(
    y_true: ArrayLike, y_proba: ArrayLike, pos_label: Any, labels: ArrayLike | None
) -> tuple[NDArray[np.bool_], Floats]:
    """Which events happened, and their probabilities: both (N,), or both (N, classes)."""
    truth = _checks.as_labels(y_true, "y_true")
    classes = _checks.distinct_labels(truth, "y_true")
    if labels is not None:
        chosen = as_label_list(labels, classes)
        if not classes <= set(chosen) or chosen != sorted(chosen):
            raise ValueError(
                f"labels must have every class of y_true ({_checks.show_values(classes)}), sorted "
                f"as the columns of predict_proba are, but is {chosen!r:.80}. Pass model.classes_."
            )
        classes = set(chosen)
    given = _checks.as_array(y_proba, "y_proba")
    if given.ndim != 2 or given.shape[1] <= 1:
        positive = _checks.positive_label(classes, pos_label)
        scores = as_scores(given, "y_proba", truth, classes, positive)
        return truth == positive, _checks.as_probabilities(scores, "y_proba")
    p = _checks.as_probabilities(given, "y_proba")
    _checks.check_same_length(y_true=truth, y_proba=p)
    _check_rows_add_up(p)
    if pos_label is not None:
        classes = classes | {_checks.positive_label(classes, pos_label)}
    owners = _named_columns(classes, getattr(y_proba, "columns", None))
    if owners is None:
        owners = sorted(classes)
        # A lone 1 could be the second of 0 and 1, or the first of 1 and 2.
        is_second = owners == [1] and (truth.dtype.kind == "b" or pos_label == 1)
        if p.shape[1] == 2 and (is_second or owners in ([-1], [0])):
            owners = [-1, 1] if owners == [-1] else [0, 1]
    if len(owners) != p.shape[1]:
        raise ValueError(
            f"y_proba has {p.shape[1]} columns, but y_true has the labels "
            f"{_checks.show_values(classes)}, so it is not evident which column is whose. Pass "
            "labels=model.classes_, or with two classes one column and pos_label=."
        )
    return np.column_stack([truth == label for label in owners]), p


def _named_columns(classes: set[Any], columns: Any) -> list[Any] | None:
    """The class of each column, if a table's headings say so. Those of polars are always text."""
    headings = [] if columns is None else list(columns)
    label_of = {str(label): label for label in classes} | {label: label for label in classes}
    owners = [label_of.get(heading) for heading in headings]
    named = [owner for owner in owners if owner is not None]
    # pandas numbers unnamed columns with a range, and they may well hold the classes 1, 2, 3.
    is_unnamed = getattr(columns, "start", None) == 0 and 0 not in classes
    if not named or is_unnamed:
        return None
    if sorted(named) != sorted(classes):
        raise ValueError(
            f"The headings of y_proba are {headings!r:.80}, but y_true has the labels "
            f"{_checks.show_values(classes)}. Give each class one column, headed by its label."
        )
    return owners


def _check_rows_add_up(p: Floats) -> None:
    sums = p.sum(axis=1)
    row = np.argmax(np.abs(sums - 1))
    if abs(sums[row] - 1) > ROW_SUM_TOLERANCE:
        raise ValueError(
            f"Each row of y_proba must add up to 1, but row {row} adds up to {sums[row]:.6g}. "
            "Pass the result of predict_proba."
        )

"""The counts from which every metric of predicted labels is made."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.language import _
from lecturekit.metrics._predictions import Predictions, as_predictions
from lecturekit.metrics._tables import ClassMatrix, ConfusionMatrix

NORMALIZE_AXES = {"true": 1, "pred": 0, "all": None}
MOST_CLASSES = 1_000


@_checks.with_advice()
def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    normalize: str | None = None,
) -> ConfusionMatrix | ClassMatrix:
    """Count the objects of each true class (a row) by their predicted class (a column).

    Parameters
    ----------
    y_true, y_pred : array-like of shape (N,)
        True and predicted labels, of at most 1,000 classes.
    pos_label : label, optional
        The positive one of two classes; by default 1 or True among {0, 1}, {−1, +1} or booleans.
    sample_weight : array-like of shape (N,), optional
        How many objects each row stands for.
    labels : list, optional
        The classes to show, in order; by default all, sorted. Other objects are left out.
    normalize : "true", "pred" or "all", optional
        Divide each row, each column or the whole table by its sum, if that is not 0.

    Returns
    -------
    matrix
        A notebook shows it as a labelled table, and it works as a read-only K × K array. With a
        positive class, and without ``labels`` or ``normalize``, it is a :class:`ConfusionMatrix`:
        2 × 2, with the positive class second.

    Examples
    --------
    >>> matrix = confusion_matrix([1, 1, 1, 0, 0], [1, 0, 0, 0, 0])
    >>> matrix.tp, matrix.fn
    (1, 2)
    >>> matrix.tolist()
    [[2, 0], [2, 1]]
    >>> confusion_matrix(["a", "b", "c"], ["a", "c", "c"]).tolist()
    [[1, 0, 0], [0, 0, 1], [0, 0, 1]]
    """
    data = as_predictions(y_true, y_pred, sample_weight, labels)
    if pos_label is not None and labels is not None:
        raise ValueError("pos_label and labels both set the order of the classes; pass only one.")
    cells: Any
    if labels is None and (pos_label is not None or _checks.has_evident_positive(data.classes)):
        outcomes = count_outcomes(data, pos_label)
        if normalize is None:
            return outcomes
        cells, chosen = np.asarray(outcomes), list(outcomes.labels)
        chosen[0] = _("negative") if chosen[0] is None else chosen[0]
    else:
        chosen, truth, predicted = data.encode(labels)
        side = 1 + _checks.check_integer(len(chosen), "The number of classes", 1, MOST_CLASSES)
        cells = np.bincount(side * truth + predicted, data.weights, minlength=side**2)
        cells = cells.reshape(side, side)[:-1, :-1]
    if normalize is not None:
        axis = NORMALIZE_AXES[_checks.check_choice(normalize, "normalize", NORMALIZE_AXES)]
        totals = cells.sum(axis=axis, keepdims=True)
        cells = cells / np.where(totals > 0, totals, 1)
    return ClassMatrix(cells, tuple(chosen))


def count_outcomes(data: Predictions, pos_label: Any) -> ConfusionMatrix:
    name = "y_true" if data.classes == data.true_classes else "y_true with y_pred"
    positive = _checks.positive_label(data.classes, pos_label, name)
    cell = 2 * (data.truth == positive) + (data.predicted == positive)
    tn, fp, fn, tp = np.bincount(cell, data.weights, minlength=4).tolist()
    # Keep the caller's own spelling: True stays True, although it equals 1.
    by_role = {bool(label == positive): label for label in data.classes}
    if data.truth.dtype.kind == "b" and positive in (0, 1):
        positive = bool(positive)
    labels = by_role.get(False), by_role.get(True, positive)
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn, labels=labels)

"""The four counts from which every metric of predicted labels is made."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lecturekit import _checks
from lecturekit._table import Table
from lecturekit.language import _
from lecturekit.metrics._predictions import Predictions, as_predictions


@dataclass(frozen=True, kw_only=True, repr=False)
class ConfusionMatrix:
    """The result of :func:`confusion_matrix`.

    As an array it is ``[[tn, fp], [fn, tp]]``: a row is the truth and a column the prediction.
    The counts are integers, or sums of weights if ``sample_weight`` was given.
    """

    tp: float
    """True positives are positive, and predicted positive."""
    fp: float
    """False positives (type I errors) are negative, but predicted positive."""
    fn: float
    """False negatives (type II errors) are positive, but predicted negative."""
    tn: float
    """True negatives are negative, and predicted negative."""
    labels: tuple[Any, Any] = (None, None)
    """The negative and the positive label; the negative is None if the data did not show it."""

    def tolist(self) -> list[list[float]]:
        """``[[tn, fp], [fn, tp]]``."""
        return [[self.tn, self.fp], [self.fn, self.tp]]

    def ravel(self) -> NDArray[Any]:
        """The array ``[tn, fp, fn, tp]``."""
        return np.ravel(self.tolist())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.tolist(), dtype=dtype, copy=copy)

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return iter(np.asarray(self))

    def __len__(self) -> int:
        return 2

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()

    def _table(self) -> Table:
        negative, positive = self.labels
        negative = _("negative") if negative is None else _show(negative)
        positive = _("positive") if positive is None else _show(positive)
        predicted, actual = _("Predicted: {label}"), _("Actual: {label}")
        tn, fp, fn, tp = map(_show, (self.tn, self.fp, self.fn, self.tp))
        return Table(
            ["", predicted.format(label=negative), predicted.format(label=positive)],
            [
                [actual.format(label=negative), f"TN = {tn}", f"FP = {fp}"],
                [actual.format(label=positive), f"FN = {fn}", f"TP = {tp}"],
            ],
        )


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> ConfusionMatrix:
    """Count the two ways to be right and the two ways to be wrong.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (N,)
        True and predicted labels, of at most two classes.
    pos_label : label, optional
        The positive class. Needed unless the labels are {0, 1}, {−1, +1} or booleans.
    sample_weight : array-like of shape (N,), optional
        How many objects each row stands for.

    Returns
    -------
    ConfusionMatrix
        Always 2 × 2, with the positive class second. A notebook shows it as a labelled table.

    Examples
    --------
    >>> matrix = confusion_matrix([1, 1, 1, 0, 0], [1, 0, 0, 0, 0])
    >>> matrix.tp, matrix.fn
    (1, 2)
    >>> matrix.tolist()
    [[2, 0], [2, 1]]
    """
    return count_outcomes(as_predictions(y_true, y_pred, sample_weight), pos_label)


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


def _show(value: Any) -> str:
    """A label or a count. A whole number is shown in full, and without ".0"."""
    if not isinstance(value, float):
        return str(value)
    return f"{value:.16g}" if value.is_integer() else f"{value:.6g}"

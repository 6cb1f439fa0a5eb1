"""Confusion matrices: the counts behind every metric of labels, as tables that work as arrays."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lecturekit import _checks
from lecturekit._table import Table
from lecturekit.language import _
from lecturekit.metrics._predictions import Predictions, as_predictions

NORMALIZE_AXES = {"true": 1, "pred": 0, "all": None}
MOST_CLASSES = 1_000


class _Matrix(NDArrayOperatorsMixin, ABC):
    """Arithmetic, indexing and an array's methods all give plain arrays."""

    @abstractmethod
    def tolist(self) -> list[list[float]]: ...

    @abstractmethod
    def _table(self) -> Table: ...

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.tolist(), dtype=dtype, copy=copy)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if any(isinstance(target, _Matrix) for target in options.get("out", ())):
            del options["out"]  # so `cm /= n` makes a new array
        arrays = (np.asarray(x) if isinstance(x, _Matrix) else x for x in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    def __getattr__(self, name: str) -> Any:
        if name in ("tp", "fp", "fn", "tn"):
            raise AttributeError(
                f"{name} needs two classes, one of them positive: name it with pos_label=, or "
                "compare one class with the rest (y == label). Leave out labels= and normalize=."
            )
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._read_only(), name)

    def __getitem__(self, index: Any) -> Any:
        return self._read_only()[index]

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return iter(np.asarray(self))

    def __len__(self) -> int:
        return len(self.tolist())

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()

    def _read_only(self) -> NDArray[Any]:
        """Writing to it would change only this copy."""
        array = np.asarray(self)
        array.flags.writeable = False
        return array


@dataclass(frozen=True, kw_only=True, repr=False)
class ConfusionMatrix(_Matrix):
    """The result of :func:`confusion_matrix` for a negative and a positive class.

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

    __ne__ = object.__ne__  # the opposite of the dataclass's ==, not a comparison of cells

    def tolist(self) -> list[list[float]]:
        """``[[tn, fp], [fn, tp]]``."""
        return [[self.tn, self.fp], [self.fn, self.tp]]

    def ravel(self, order: Any = "C") -> NDArray[Any]:
        """The array ``[tn, fp, fn, tp]``."""
        return np.ravel(self.tolist(), order)

    def _table(self) -> Table:
        negative, positive = self.labels
        negative = _("negative") if negative is None else negative
        positive = _("positive") if positive is None else positive
        tn, fp, fn, tp = map(show, (self.tn, self.fp, self.fn, self.tp))
        cells = [[f"TN = {tn}", f"FP = {fp}"], [f"FN = {fn}", f"TP = {tp}"]]
        return _labelled((negative, positive), cells)


class ClassMatrix(_Matrix):
    """The result of `confusion_matrix` with no positive class: K rows and K columns."""

    def __init__(self, cells: NDArray[Any], labels: tuple[Any, ...]) -> None:
        self._cells, self.labels = cells, labels

    def tolist(self) -> list[list[float]]:
        return self._cells.tolist()

    def _read_only(self) -> NDArray[Any]:
        self._cells.flags.writeable = False
        return self._cells

    def _table(self) -> Table:
        return _labelled(self.labels, [list(map(show, row)) for row in self.tolist()])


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
    # The row and the column of the matrix, as one number from 0 (TN) to 3 (TP).
    cell = 2 * (data.truth == positive) + (data.predicted == positive)
    tn, fp, fn, tp = np.bincount(cell, data.weights, minlength=4).tolist()
    # Keep the caller's own spelling: True stays True, although it equals 1.
    by_role = {bool(label == positive): label for label in data.classes}
    if data.truth.dtype.kind == "b" and positive in (0, 1):
        positive = bool(positive)
    labels = by_role.get(False), by_role.get(True, positive)
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn, labels=labels)


def _labelled(labels: tuple[Any, ...], cells: list[list[str]]) -> Table:
    predicted, actual = _("Predicted: {label}"), _("Actual: {label}")
    names = list(map(show, labels))
    return Table(
        ["", *(predicted.format(label=name) for name in names)],
        [[actual.format(label=name), *row] for name, row in zip(names, cells, strict=True)],
    )


def show(value: Any) -> str:
    """A label or a count. A whole number is shown in full, and without ".0"."""
    if not isinstance(value, float):
        return str(value)
    return f"{value:.16g}" if value.is_integer() else f"{value:.6g}"

"""Confusion matrices: labelled tables that also work as arrays."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

from lecturekit._table import Table
from lecturekit.language import _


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

"""AUC, the ROC curve and F₁ beside scikit-learn's."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import sklearn.metrics
from numpy.typing import NDArray

from benchmarks import Row, growth, peak_memory, race
from benchmarks._measure import Job
from lecturekit import metrics
from lecturekit._checks import Ints

N_ROWS = 1_000_000
AGREEMENT = 1e-12

Inputs = Callable[[int], tuple[Ints, NDArray[Any]]]


def rows() -> Iterator[Row]:
    yield from _rows("AUC", "roc_auc_score", _scores, 0.2)
    # Ours keeps every threshold; that is also the quicker of scikit-learn's two settings.
    yield from _rows("ROC curve", "roc_curve", _scores, 0.35, drop_intermediate=False)
    yield from _rows("F₁", "f1_score", _predictions, 0.5)


def _rows(work: str, function: str, inputs: Inputs, limit: float, **setting: Any) -> Iterator[Row]:
    def prepare(n_rows: int) -> Job:
        return partial(getattr(metrics, function), *inputs(n_rows))

    data, ours = inputs(N_ROWS), prepare(N_ROWS)
    peer = partial(getattr(sklearn.metrics, function), *data, **setting)
    yield race(f"{work}, a million rows", ours, {function: peer}, same=_same, limit=limit)
    yield growth(work, prepare, N_ROWS)
    # A metric's X is its two columns.
    yield peak_memory(work, ours, np.column_stack(data))


def _scores(n_rows: int) -> tuple[Ints, NDArray[Any]]:
    """Classes of equal size and no tied scores, which gives the longest curve."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=n_rows)
    return y, rng.normal(size=n_rows) + y


def _predictions(n_rows: int) -> tuple[Ints, NDArray[Any]]:
    y, scores = _scores(n_rows)
    return y, (scores >= 0.5).astype(y.dtype)


def _same(ours: Any, theirs: Any) -> bool:
    return np.allclose(ours, theirs, rtol=0, atol=AGREEMENT)

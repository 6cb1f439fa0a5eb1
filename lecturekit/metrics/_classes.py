"""Several classes: each in turn is the positive one, and the results are averaged."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.metrics._predictions import Predictions
from lecturekit.metrics._undefined import UndefinedMetricWarning, ZeroDivision, evaluate


class Rate(NamedTuple):
    formula: Callable[[Any, Any, Any], float]  # of TP, FP and FN, as exact fractions
    undefined: str  # why it can be 0/0

    def of(self, tp: float, fp: float, fn: float, zero_division: ZeroDivision) -> float:
        counts = map(Fraction, (tp, fp, fn))
        return evaluate(lambda: self.formula(*counts), zero_division, self.undefined)


class ClassCounts(NamedTuple):
    labels: list[Any]
    tp: Floats
    fp: Floats
    fn: Floats

    @property
    def support(self) -> Floats:
        return self.tp + self.fn


def count_by_class(data: Predictions, labels: ArrayLike | None) -> ClassCounts:
    chosen, truth, predicted = data.encode(labels)
    weights = np.ones(len(truth)) if data.weights is None else data.weights
    right = truth == predicted
    tp, fp, fn = (
        np.bincount(codes[rows], weights[rows], minlength=len(chosen) + 1)[:-1].astype(float)
        for codes, rows in [(truth, right), (predicted, ~right), (truth, ~right)]
    )
    return ClassCounts(chosen, tp, fp, fn)


def by_class(rate: Rate, counts: ClassCounts, zero_division: ZeroDivision) -> Floats:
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


def mean(values: Floats, counts: ClassCounts, average: str) -> float:
    """The "macro" or the "weighted" mean. It leaves out what ``zero_division`` made NaN."""
    known = ~np.isnan(values)
    if not known.any():
        return np.nan
    weights = counts.support[known]
    is_weighted = average == "weighted" and weights.any()
    return float(np.average(values[known], weights=weights if is_weighted else None))


def pooled(rate: Rate, counts: ClassCounts, zero_division: ZeroDivision) -> float:
    """The "micro" average: the rate of the counts summed over the classes."""
    return rate.of(counts.tp.sum(), counts.fp.sum(), counts.fn.sum(), zero_division)

"""Columns that predict so well that they may have been filled in after the answer was known."""

import pandas as pd

from lecturekit.metrics import roc_auc_score

ALMOST_PERFECT, STRONG, WEAK = 0.99, 0.88, 0.7


def leaking(X: pd.DataFrame, y: pd.Series) -> list[str]:
    """Those that are almost perfect, far ahead of all the others, or a mark of the rarer class."""
    aucs = pd.Series({name: _auc(X[name], y) for name in X})
    stand_out = (aucs >= WEAK).sum() <= min(2, len(aucs) / 3)
    limit = STRONG if stand_out else ALMOST_PERFECT
    return [name for name in X if aucs[name] >= limit or _marks_the_rarer_class(X[name], y)]


def _auc(column: pd.Series, y: pd.Series) -> float:
    """Of the column alone: by its order, or by the share of positives at each of its values."""
    scores = []
    if column.dtype == float and column.count():
        scores += [column.fillna(column.min() - 1), column.fillna(column.max() + 1)]
    by_value = y.groupby(column, dropna=False)
    if 5 * by_value.ngroups <= min(y.sum(), (~y).sum()):  # rare values are pure by chance
        scores.append(by_value.transform("mean"))
    return max((0.5 + abs(roc_auc_score(y, score) - 0.5) for score in scores), default=0.5)


def _marks_the_rarer_class(column: pd.Series, y: pd.Series) -> bool:
    """As a date of cancelling does: half of that class has a value that hardly anyone else has."""
    rarer = y if y.mean() <= 0.5 else ~y
    values = column.fillna("") if column.dtype != float else column.fillna(float("inf"))
    usual = values[~rarer].mode()[0]
    marked = rarer[values != usual]
    return bool(2 * marked.sum() >= rarer.sum() and marked.mean() >= 0.98)

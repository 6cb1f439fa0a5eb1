"""True labels and their predicted probabilities, checked against each other."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.metrics._scores import as_scores

# Probabilities rounded for printing, or computed in float32, add up to 1 only roughly.
ROW_SUM_TOLERANCE = 1e-3


def as_forecasts(
    y_true: ArrayLike, y_proba: ArrayLike, pos_label: Any
) -> tuple[NDArray[np.bool_], Floats]:
    """Which events happened, and their probabilities: both (N,), or both (N, classes)."""
    truth = _checks.as_labels(y_true, "y_true")
    classes = _checks.distinct_labels(truth, "y_true")
    given = _checks.as_array(y_proba, "y_proba")
    if given.ndim != 2 or given.shape[1] <= 1:
        positive = _checks.positive_label(classes, pos_label)
        scores = as_scores(given, "y_proba", truth, classes, positive, stacklevel=4)
        return truth == positive, _checks.as_probabilities(scores, "y_proba")
    p = _checks.as_probabilities(given, "y_proba")
    _checks.check_same_length(y_true=truth, y_proba=p)
    _check_rows_add_up(p)
    if pos_label is not None:
        classes = classes | {_checks.positive_label(classes, pos_label)}
    owners = _class_of_each_column(classes, list(getattr(y_proba, "columns", [])), p.shape[1])
    return np.column_stack([truth == label for label in owners]), p


def _class_of_each_column(classes: set[Any], headings: list[Any], n_columns: int) -> list[Any]:
    labels = sorted(classes)
    if n_columns == 2 and labels in ([-1], [0], [1]):
        labels = [min(labels[0], 0), 1]
    # A table whose headings are the classes says which is whose. Those of polars are always text.
    for names in (labels, [str(label) for label in labels]):
        if len(names) == n_columns and set(names) == set(headings):
            return [labels[names.index(heading)] for heading in headings]
    if len(labels) == n_columns:
        return labels
    raise ValueError(
        f"y_proba has {n_columns} columns, but y_true has the labels "
        f"{_checks.show_values(classes)}, so it is not evident which column is whose. Pass "
        "objects of every class, or with two classes one column and pos_label=."
    )


def _check_rows_add_up(p: Floats) -> None:
    sums = p.sum(axis=1)
    row = np.argmax(np.abs(sums - 1))
    if abs(sums[row] - 1) > ROW_SUM_TOLERANCE:
        raise ValueError(
            f"Each row of y_proba must add up to 1, but row {row} adds up to {sums[row]:.6g}. "
            "Pass the result of predict_proba."
        )

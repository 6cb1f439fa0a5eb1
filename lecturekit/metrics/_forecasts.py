"""True labels and their predicted probabilities, checked against each other."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, as_scores
from lecturekit.metrics._predictions import as_label_list

# Probabilities rounded for printing, or computed in float32, add up to 1 only roughly.
ROW_SUM_TOLERANCE = 1e-3


def as_forecasts(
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
            owners = [min(owners[0], 0), 1]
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

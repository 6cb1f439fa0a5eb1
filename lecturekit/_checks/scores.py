"""True labels and the scores that rank them, checked against each other."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit._checks.advice import warn
from lecturekit._checks.arrays import Floats, as_array, check_same_length
from lecturekit._checks.labels import as_labels, distinct_labels, positive_label, show_values
from lecturekit._checks.numbers import as_vector
from lecturekit._checks.weights import as_weights


class Ranking(NamedTuple):
    """Both classes are present, and no weight is zero."""

    is_positive: NDArray[np.bool_]
    scores: Floats
    weights: Floats | None


def as_ranking(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any, sample_weight: ArrayLike | None
) -> Ranking:
    truth = as_labels(y_true, "y_true")
    classes = distinct_labels(truth, "y_true")
    if len(classes) == 1:
        raise ValueError(
            f"y_true has only one class, {show_values(classes)}, so there is nothing to "
            "rank it against. Pass objects of both classes; a stratified split keeps both."
        )
    positive = positive_label(classes, pos_label)
    scores = as_scores(y_score, "y_score", truth, classes, positive)
    is_positive = truth == positive
    if sample_weight is None:
        return Ranking(is_positive, scores, None)
    weights = as_weights(sample_weight, len(truth))
    counted = weights > 0
    if is_positive[counted].all() or not is_positive[counted].any():
        raise ValueError(
            "sample_weight leaves only one class in y_true; give both classes some weight."
        )
    return Ranking(is_positive[counted], scores[counted], weights[counted])


def as_scores(
    values: ArrayLike,
    name: str,
    truth: NDArray[Any],
    classes: set[Any],
    positive: Any,
) -> Floats:
    """One number for each object. The usual slips are all of ``predict_proba``, and ``predict``."""
    # The columns of predict_proba are in sorted order: "cancer" comes before "healthy".
    column = 0 if positive < max(classes) else 1
    cure = f"Pass the positive class's column, such as model.predict_proba(X)[:, {column}]."
    given = as_array(values, name)
    if given.ndim == 2 and given.shape[1] > 1:
        raise ValueError(
            f"{name} must have one number for each object, but has shape {given.shape}. {cure}"
        )
    if given.size and isinstance(first := given.item(0), str) and first in classes:
        raise ValueError(f"{name} must hold numbers, but has the label {first!r}. {cure}")
    scores = as_vector(given, name)
    check_same_length(y_true=truth, **{name: scores})
    # A deep tree's probabilities are honestly 0.0 and 1.0; its labels have the type of the truth.
    could_be_labels = given.dtype.kind != "f" or truth.dtype.kind == "f"
    if could_be_labels and _takes_only_label_values(scores, classes):
        message = f"{name} looks like predicted labels, which hide how sure the model is. {cure}"
        warn(message)
    return scores


def _takes_only_label_values(scores: Floats, classes: set[Any]) -> bool:
    low, high = float(scores.min()), float(scores.max())
    coded_as_labels = low < high and {low, high} in (classes, {0, 1}, {-1, 1})
    return coded_as_labels and bool(((scores == low) | (scores == high)).all())

"""True labels and the scores that rank them, checked against each other."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats

USE_SCORES = "Pass model.predict_proba(X)[:, 1], not model.predict(X)."


class Ranking(NamedTuple):
    """Both classes are present, and no weight is zero."""

    is_positive: NDArray[np.bool_]
    scores: Floats
    weights: Floats | None


def as_ranking(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any, sample_weight: ArrayLike | None
) -> Ranking:
    truth = _checks.as_labels(y_true, "y_true")
    classes = _checks.distinct_labels(truth, "y_true")
    given = one_column(y_score, "y_score", classes)
    scores = _checks.as_vector(given, "y_score")
    _checks.check_same_length(y_true=truth, y_score=scores)
    if len(classes) == 1:
        raise ValueError(
            f"y_true has only one class, {_checks.show_values(classes)}, so there is nothing to "
            "rank it against. Pass objects of both classes; a stratified split keeps both."
        )
    is_positive = truth == _checks.positive_label(classes, pos_label)
    if _look_like_labels(given, truth, classes):
        message = f"y_score looks like predicted labels, which hide the ranking. {USE_SCORES}"
        warnings.warn(message, stacklevel=3)
    if sample_weight is None:
        return Ranking(is_positive, scores, None)
    weights = _checks.as_weights(sample_weight, len(truth))
    counted = weights > 0
    if is_positive[counted].all() or not is_positive[counted].any():
        raise ValueError(
            "sample_weight leaves only one class in y_true; give both classes some weight."
        )
    return Ranking(is_positive[counted], scores[counted], weights[counted])


def one_column(values: ArrayLike, name: str, classes: set[Any]) -> NDArray[Any]:
    """Name the two usual slips: all of ``predict_proba``, and the words from ``predict``."""
    array = _checks.as_array(values, name)
    if array.ndim == 2 and array.shape[1] > 1:
        raise ValueError(
            f"{name} must have one number for each object, but has shape {array.shape}. "
            "Pass the positive class's column, such as model.predict_proba(X)[:, 1]."
        )
    if array.size and isinstance(first := array.item(0), str) and first in classes:
        raise ValueError(f"{name} must hold numbers, but has the label {first!r}. {USE_SCORES}")
    return array


def _look_like_labels(scores: NDArray[Any], truth: NDArray[Any], classes: set[Any]) -> bool:
    # A deep tree's probabilities are honestly 0.0 and 1.0; its labels have the type of the truth.
    if scores.dtype.kind == "f" and truth.dtype.kind != "f":
        return False
    low, high = scores.min(), scores.max()
    coded_as_labels = {low, high} in (classes, {0, 1}, {-1, 1})
    return coded_as_labels and bool(((scores == low) | (scores == high)).all())

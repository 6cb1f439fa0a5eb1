"""Weights of objects and of classes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit._checks.arrays import Floats, Ints
from lecturekit._checks.labels import show_values
from lecturekit._checks.numbers import as_vector
from lecturekit._checks.parameters import check_number


def as_weights(sample_weight: ArrayLike | None, n_objects: int) -> Floats:
    """Non-negative weights with a positive, finite sum; ones if none are given."""
    if sample_weight is None:
        return np.ones(n_objects)
    weights = as_vector(sample_weight, "sample_weight")
    if len(weights) != n_objects:
        raise ValueError(
            f"sample_weight has {len(weights)} values for {n_objects} objects; pass one for each."
        )
    if weights.min() < 0:
        raise ValueError(f"sample_weight must not be negative, but has {float(weights.min())}.")
    _check_total(weights, "sample_weight")
    return weights


def with_class_weight(
    weights: Floats, class_weight: Any, classes: NDArray[Any], codes: Ints
) -> Floats:
    """Each object's weight times its class's. ``"balanced"`` gives the classes equal totals."""
    if class_weight is None:
        return weights
    if isinstance(class_weight, str) and class_weight == "balanced":
        totals = np.bincount(codes, weights, minlength=len(classes))
        share_of_class = weights / np.where(totals > 0, totals, 1)[codes]
        return share_of_class * (totals.sum() / np.count_nonzero(totals))
    if not isinstance(class_weight, Mapping):
        raise ValueError(
            "class_weight must be None, 'balanced' or a dict from label to weight, "
            f"got {class_weight!r}."
        )
    labels = classes.tolist()
    unknown = [label for label in class_weight if label not in labels]
    # A fold may lack a class; a key is a slip only if some class is left without a weight.
    if unknown and any(label not in class_weight for label in labels):
        raise ValueError(
            f"class_weight names {unknown[0]!r}, but the labels of y are {show_values(labels)}."
        )
    factors = [
        check_number(class_weight.get(label, 1), f"class_weight[{label!r}]", "[0, inf)")
        for label in labels
    ]
    with np.errstate(over="ignore"):
        weights = weights * np.array(factors)[codes]
    _check_total(weights, "class_weight")
    return weights


def _check_total(weights: Floats, name: str) -> None:
    with np.errstate(over="ignore"):
        total = weights.sum()
    if total == 0:
        raise ValueError(f"With this {name} every weight is zero; make at least one positive.")
    if np.isinf(total):
        raise ValueError(f"With this {name} the total weight overflows; scale the weights down.")

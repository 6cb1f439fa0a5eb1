"""Class labels (numbers, booleans or words), and the weights and scores that go with them."""

from collections.abc import Iterable, Mapping
from numbers import Number, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit._checks.arguments import check_number, warn
from lecturekit._checks.numbers import (
    Floats,
    Ints,
    as_array,
    as_vector,
    check_same_length,
    flatten,
    has_huge,
    is_missing,
    to_float,
)

# What an empty cell, NaN and the NA of pandas look like once a column has been turned into text.
MISSING_AS_TEXT = ("", "nan", "<NA>")
MANY_CLASSES = 20


def as_labels(y: ArrayLike, name: str = "y") -> NDArray[Any]:
    """One label for each object, shape (N,): booleans, whole numbers or strings."""
    labels = flatten(as_array(y, name), name)
    if labels.dtype.kind not in "biufU":
        labels = _unbox(labels, name)
    if labels.dtype.kind == "U":
        _check_present(np.isin(np.strings.strip(labels), MISSING_AS_TEXT), name)
    if labels.dtype.kind == "f":
        _check_present(np.isnan(labels), name)
        _check_whole(labels, name)
    return labels


def encode_labels(labels: NDArray[Any], name: str = "y") -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each object's index into them."""
    classes, codes = np.unique(labels, return_inverse=True)
    check_spelling(classes.tolist(), name)
    if labels.dtype.kind != "U" and len(classes) > max(MANY_CLASSES, len(labels) / 2):
        raise ValueError(
            f"{name} has {len(classes):,} classes for {len(labels):,} objects, so it looks like a "
            "continuous quantity or an identifier; group its values into classes. "
            "If they are classes already, pass them as text."
        )
    return classes, codes


def distinct_labels(labels: NDArray[Any], name: str = "y") -> set[Any]:
    """The classes, as Python values. One or two are found without sorting."""
    is_first = labels == labels[0]
    second = np.argmin(is_first)
    if (is_first | (labels == labels[second])).all():
        classes = {labels.item(0), labels.item(second)}
    else:
        classes = set(np.unique(labels).tolist())
    check_spelling(classes, name)
    return classes


def check_spelling(classes: Iterable[Any], name: str) -> None:
    """A stray space would quietly make a class of its own."""
    spelling: dict[str, str] = {}
    for label in sorted(label for label in classes if isinstance(label, str)):
        twin = spelling.setdefault(label.strip(), label)
        if twin != label:
            raise ValueError(
                f"{name} has the labels {twin!r} and {label!r}, which differ only in spaces; "
                "strip the spaces first."
            )


def has_evident_positive(classes: set[Any]) -> bool:
    return classes <= {0, 1} or classes <= {-1, 1}


def positive_label(classes: Iterable[Any], pos_label: Any, name: str = "y_true") -> Any:
    """The positive one of at most two classes: ``pos_label``, or 1 where that is evident."""
    found = set(map(_plain, classes))
    if len(found) > 2:
        raise ValueError(
            f"{name} must have at most two classes, but has {len(found)}: {show_values(found)}. "
            "Compare one class with the rest, for example y == label."
        )
    if pos_label is None:
        if has_evident_positive(found):
            return 1
        raise ValueError(
            f"{name} has the labels {show_values(found)}, and it is not evident which is "
            "positive; name it with pos_label=."
        )
    if not isinstance(pos_label, str | Real | np.bool_) or is_missing(pos_label):
        raise TypeError(f"pos_label must be one label, got {pos_label!r}.")
    # With one class present the positive one may be absent, but it must be of the same kind.
    other_kind = any(isinstance(label, str) != isinstance(pos_label, str) for label in found)
    if pos_label not in found and (len(found) == 2 or other_kind):
        raise ValueError(
            f"pos_label={pos_label!r} is not among the labels of {name}: {show_values(found)}. "
            "Name one of them."
        )
    return str.__str__(pos_label) if isinstance(pos_label, str) else pos_label


def show_values(values: Iterable[Any], most: int = 6) -> str:
    """A short, sorted list for an error message."""
    plain = sorted(map(_plain, values))
    return ", ".join(map(repr, plain[:most])) + (", …" if len(plain) > most else "")


def _plain(label: Any) -> Any:
    return label.item() if isinstance(label, np.generic) else label


def _unbox(labels: NDArray[Any], name: str) -> NDArray[Any]:
    values = list(labels)
    examples = {type(value): value for value in values}
    if all(issubclass(kind, str) for kind in examples):
        # Not str(value), which for a member of an enum is its name.
        return np.array(list(map(str.__str__, values)))
    _check_present(np.array([is_missing(value) for value in values]), name)
    if all(issubclass(kind, Number | np.bool_) for kind in examples):
        numbers = np.array(values)
        if numbers.dtype.kind == "O":  # decimals, fractions or very long integers
            numbers = to_float(numbers, name)
        if numbers.dtype.kind in "biuf":
            return numbers
    raise ValueError(
        f"{name} must hold only whole numbers, only booleans or only words, but has "
        f"{' and '.join(map(repr, examples.values()))}. Convert the labels to one of these."
    )


def _check_whole(labels: NDArray[Any], name: str) -> None:
    fractional = labels[(labels != np.floor(labels)) | np.isinf(labels)]
    if fractional.size:
        raise ValueError(
            f"{name} must hold class labels, but has continuous values such as "
            f"{fractional[0]}. Turn them into classes, for example with a threshold, "
            "or check the order of the arguments."
        )
    if has_huge(labels):
        raise ValueError(
            f"{name} has labels so large that float64 cannot tell neighbours apart; "
            "use small integers or words."
        )


def _check_present(missing: NDArray[np.bool_], name: str) -> None:
    if missing.any():
        raise ValueError(
            f"{name} has a missing label (NaN or empty) at position {np.argmax(missing)}, "
            f"{missing.sum()} in all; drop those rows."
        )


# Weights of objects and of classes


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


# Scores that rank the objects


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
    values: ArrayLike, name: str, truth: NDArray[Any], classes: set[Any], positive: Any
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
        warn(f"{name} looks like predicted labels, which hide how sure the model is. {cure}")
    return scores


def _takes_only_label_values(scores: Floats, classes: set[Any]) -> bool:
    low, high = float(scores.min()), float(scores.max())
    coded_as_labels = low < high and {low, high} in (classes, {0, 1}, {-1, 1})
    return coded_as_labels and bool(((scores == low) | (scores == high)).all())

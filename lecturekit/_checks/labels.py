"""Class labels: numbers, booleans or words."""

from collections.abc import Iterable
from numbers import Number, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit._checks.arrays import Ints, as_array, flatten, has_huge, is_missing
from lecturekit._checks.numbers import to_float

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
        if (twin := spelling.setdefault(label.strip(), label)) != label:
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

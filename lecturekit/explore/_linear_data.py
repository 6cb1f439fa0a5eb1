"""A student's own data, made ready for the explorers of a linear classifier."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats, Ints
from lecturekit.language import _
from lecturekit.plots._plane import Plane, as_plane


class Feature(NamedTuple):
    """One standardised feature of objects in two classes."""

    x: Floats
    codes: Ints
    name: str
    class_names: list[str]


def is_given(**arguments: Any) -> bool:
    """Data come whole or not at all."""
    missing = [name for name, value in arguments.items() if value is None]
    if 0 < len(missing) < len(arguments):
        raise ValueError(f"{missing[0]} is missing; pass {' and '.join(arguments)} together.")
    return not missing


def as_feature(x: ArrayLike, y: ArrayLike) -> Feature:
    values, labels = _checks.as_vector(x, "x"), _checks.as_labels(y)
    _checks.check_same_length(x=values, y=labels)
    classes, codes = _checks.encode_labels(labels)
    _check_two_classes(len(classes))
    name = _scaled_name(_checks.column_name(x))
    scaled = standardised(values, values, "x")
    return Feature(scaled, codes, name, _checks.as_class_names(None, classes))


def as_standard_plane(X: ArrayLike, y: ArrayLike) -> Plane:
    matrix = _checks.as_table(X)  # a linear score has no use for a missing value
    plane = as_plane(X, y)
    _check_two_classes(len(plane.classes))
    names = list(map(_scaled_name, plane.feature_names))
    return plane._replace(X=standardised(matrix, matrix, "X"), feature_names=names)


def standardised(values: Floats, like: Floats, name: str) -> Floats:
    """In units that give ``like`` mean 0 and spread 1, so that one slider suits all data."""
    spans = np.ptp(like, axis=0)
    if not spans.all():
        raise ValueError(f"{name} has a feature that never changes, so it cannot be standardised.")
    centre = like.mean(axis=0)
    return (values - centre) / spans / ((like - centre) / spans).std(axis=0)


def legend_above(ax: Axes) -> None:
    """Outside the axes, where nothing that moves can cross it."""
    ax.legend(
        loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=2, frameon=False, handletextpad=0
    )


def signed(value: float, digits: int = 2) -> str:
    """With a true minus sign, and none before a zero."""
    return f"{value:z.{digits}f}".replace("-", "−")


def _scaled_name(name: str) -> str:
    return _("{name}, standardised").format(name=name)


def _check_two_classes(count: int) -> None:
    if count != 2:
        raise ValueError(f"y must have two classes, but has {count}.")

"""The search for the best threshold on one feature."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats, Ints
from lecturekit.plots._impurity import IMPURITIES
from lecturekit.plots._style import (
    COLOURS,
    GREY,
    INK,
    MARKERS,
    axes_or_new,
    legend_outside,
    literal,
    styled,
)
from lecturekit.tree import candidate_splits
from lecturekit.tree.engine import TIE

MOST_MARKED = 30  # more candidates than this are drawn as a bare line


class Column(NamedTuple):
    """Checked objects with one feature, and the names to show."""

    x: Floats
    codes: Ints
    feature_name: str
    class_names: list[str]


@styled
def split_search(
    x: ArrayLike,
    y: ArrayLike,
    *,
    criterion: str = "gini",
    feature_name: str | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """G at every candidate threshold of one feature, above the objects themselves.

    The dashed line is the impurity before the split, and the ring marks the best threshold. An
    object whose value is missing is not drawn, but counts in G, as it does in the tree.

    Examples
    --------
    >>> ax = split_search([1, 2, 3, 4], [0, 0, 1, 1])
    >>> ax.lines[0].get_ydata().round(3)
    array([0.333, 0.   , 0.333])
    """
    column = as_column(x, y, feature_name, class_names)
    thresholds, G = curve(column, criterion)
    before = float(IMPURITIES[criterion].function(np.bincount(column.codes) / len(column.x)))
    ax = axes_or_new(ax)
    ax.stairs(G, np.unique(column.x[~np.isnan(column.x)]), baseline=None, color=INK, lw=1.4)
    ax.plot(thresholds, G, ".", color=INK, ms=8, visible=len(G) <= MOST_MARKED)
    ax.axhline(before, color=GREY, lw=1.2, ls="--")
    ax.text(1, 1.02 * before, "H(Q)", ha="right", color=GREY, transform=ax.get_yaxis_transform())
    best = lowest(G)
    ax.axvline(thresholds[best], color=GREY, lw=1.2, ls=":")
    ax.scatter(thresholds[best], G[best], 130, facecolors="none", edgecolors=INK, zorder=3)

    n_classes = len(column.class_names)
    draw_rows(ax, column, -0.1 * before * np.arange(1, n_classes + 1, dtype=np.float64))
    ax.set(ylim=(-0.1 * before * (n_classes + 0.8), 1.12 * before), ylabel="G")
    ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= 1.12 * before])
    legend_outside(ax)
    return ax


def as_column(
    x: ArrayLike, y: ArrayLike, feature_name: str | None, class_names: Sequence[str] | None
) -> Column:
    values = _checks.as_vector(x, "x", allow_nan=True)
    classes, codes = _checks.encode_labels(_checks.as_labels(y))
    _checks.check_same_length(x=values, y=codes)
    if len(np.unique(values[~np.isnan(values)])) < 2:
        raise ValueError("x must have at least two different values, or no threshold splits it.")
    if not 2 <= len(classes) <= len(COLOURS):
        raise ValueError(f"y must have 2 to {len(COLOURS)} classes, but has {len(classes)}.")
    if feature_name is None:
        feature_name = _checks.column_name(x)
    return Column(values, codes, str(feature_name), _checks.as_class_names(class_names, classes))


def curve(column: Column, criterion: str) -> tuple[Floats, Floats]:
    """The thresholds and their G. The split "missing or not" has no place on the axis."""
    thresholds, G, __ = candidate_splits(column.x, column.codes, criterion=criterion)
    return thresholds[np.isfinite(thresholds)], G[np.isfinite(thresholds)]


def lowest(G: Floats) -> int:
    """The first of the lowest values, as in the tree: rounding does not break a tie."""
    return int(np.argmax(G.min() * (1 + TIE) >= G))


def draw_rows(ax: Axes, column: Column, heights: Floats) -> None:
    """Each class in a row of its own."""
    size = np.clip(300 / np.sqrt(len(column.x)), 8, 55)
    for k, name in enumerate(column.class_names):
        x = column.x[column.codes == k]
        place = x, np.full(len(x), heights[k])
        ax.scatter(*place, size, color=COLOURS[k], marker=MARKERS[k], lw=0, label=literal(name))
    ax.set_xlabel(literal(column.feature_name))

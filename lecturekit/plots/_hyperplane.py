"""The geometry of a linear classifier with two features."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Annotation
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.plots._plane import as_plane, draw_points
from lecturekit.plots._style import GREY, INK, NEGATIVE, POSITIVE, axes_or_new, literal, styled


@styled
def hyperplane(
    weights: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    *,
    object_names: Sequence[str] | None = None,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The boundary of the score w₀ + w₁x₁ + w₂x₂, and each object's shortest way to it.

    ``weights`` is (w₀, w₁, w₂). The arrow is (w₁, w₂); it points to the side of the second class.
    Both axes have one scale, so that right angles look right.

    Examples
    --------
    >>> hyperplane([-1, 1, 1], [[0, 0], [2, 1]], [-1, +1], object_names=["A", "B"]).get_aspect()
    1.0
    """
    weights = _checks.as_vector(weights, "weights")
    if len(weights) != 3:
        raise ValueError(f"weights must be (w₀, w₁, w₂), but has {len(weights)} numbers.")
    intercept, w = weights[0], weights[1:]
    if not w.any():
        raise ValueError("weights has w₁ = w₂ = 0, so the score is constant and has no boundary.")
    plane = as_plane(X, y, feature_names, class_names)
    if len(plane.classes) != 2:
        raise ValueError(f"y must have two classes, but has {len(plane.classes)}.")
    feet = plane.X - np.outer(plane.X @ w + intercept, w) / (w @ w)
    tail = np.nanmean(feet, axis=0)

    ax = axes_or_new(ax, (4.6, 4.0))
    draw_points(ax, plane)
    ways = np.stack([plane.X, feet], axis=1)
    ax.add_collection(LineCollection(list(ways), colors=GREY, linestyles=":", linewidths=1.3))
    draw_arrow(ax, tail, w)
    if object_names is not None:
        names = _checks.as_names(object_names, "object_names", len(plane.X))
        for name, place in zip(names, plane.X, strict=True):
            _label(ax, literal(name), place, w if place @ w + intercept > 0 else -w)
    shown = np.vstack([plane.X, feet, tail + w])
    low, high = np.nanmin(shown, axis=0), np.nanmax(shown, axis=0)
    pad = 0.17 * (high - low).max()
    ax.set(xlim=(low[0] - pad, high[0] + pad), ylim=(low[1] - pad, high[1] + pad), aspect=1)
    draw_sides(ax, tail, w)
    return ax


def draw_sides(ax: Axes, place: Floats, w: Floats) -> None:
    """The boundary through ``place`` at right angles to ``w``, and a tint for each side."""
    reach = np.hypot(np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim()))
    across = reach * w / np.hypot(*w)
    along = np.array([-across[1], across[0]])
    ends = np.array([place - along, place + along])
    for side, colour in [(-across, NEGATIVE), (across, POSITIVE)]:
        ax.fill(*np.vstack([ends, ends[::-1] + side]).T, color=colour, alpha=0.1, linewidth=0)
    ax.plot(*ends.T, color=INK, linewidth=1.5, gid="boundary")


def draw_arrow(ax: Axes, tail: Floats, w: Floats) -> None:
    look = {"arrowstyle": "-|>", "color": INK, "linewidth": 1.8, "shrinkA": 0, "shrinkB": 0}
    tip = tuple(tail + w)
    ax.annotate("", tip, tuple(tail), arrowprops=look, zorder=4)
    _label(ax, "w", tail + w, w).set_fontweight("bold")


def _label(ax: Axes, text: str, place: Floats, direction: Floats) -> Annotation:
    offset = tuple(12 * direction / np.hypot(*direction))
    return ax.annotate(
        text, tuple(place), offset, textcoords="offset points", ha="center", va="center"
    )

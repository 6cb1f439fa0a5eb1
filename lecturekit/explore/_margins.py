"""Turning the boundary → margins and total loss."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import datasets, linear
from lecturekit.explore._controls import Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._linear_data import as_standard_plane, is_given, legend_above, signed
from lecturekit.language import _
from lecturekit.plots._hyperplane import draw_arrow, draw_sides
from lecturekit.plots._margins import RIGHT, WRONG
from lecturekit.plots._plane import draw_points
from lecturekit.plots._style import GREY, INK

LENGTHS = (0.5, 1, 2, 4, 8)
LIMIT = 8  # of the margins on the chart


def margins(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Turn the boundary and stretch w, and watch the margins and their total log loss.

    The boundary passes midway between the centres of the two classes. The arrow grows with w,
    but is not to scale.

    Parameters
    ----------
    X, y : shapes (N, 2) and (N,), optional
        Two features, which are standardised, and labels of two classes. The second in sorted
        order is positive. By default, a toy.

    Examples
    --------
    >>> margins([[0, 0], [2, 2]], ["no", "yes"])
    direction of w: 100°
    length of w: 1
    errors: 0 of 2
    smallest margin: 0.81
    total loss: 0.74
    """
    if X is None or y is None:
        is_given(X=X, y=y)
        plane = as_standard_plane(*datasets.make_blobs(24, separation=2.2, random_state=5))
        plane = plane._replace(feature_names=["x₁", "x₂"], class_names=["−1", "+1"])
    else:
        plane = as_standard_plane(X, y)
    pivot = np.mean([plane.X[plane.codes == k].mean(axis=0) for k in (0, 1)], axis=0)
    ring = np.clip(27 / len(plane.X) ** 0.25, 5, 12)
    radius = np.linalg.norm(plane.X - pivot, axis=1).max()

    def stage(left: Axes, right: Axes) -> None:
        draw_points(left, plane)
        legend_above(left)
        xlim, ylim = pivot[:, None] + 1.15 * radius * np.array([-1, 1])
        left.set(xlim=xlim, ylim=ylim, aspect=1)
        M = np.linspace(-LIMIT, LIMIT, 201)
        right.plot(M, linear.logistic_loss(M), color=GREY, linewidth=1.2)
        right.plot([], "X", color=WRONG, label=_("wrong"))
        right.plot([], "o", color=RIGHT, label=_("right"))
        legend_above(right)
        right.set(xlim=(-1.05 * LIMIT, 1.05 * LIMIT), ylim=(-0.3, 1.05 * LIMIT))
        right.set(xlabel=_("margin M"), ylabel=_("log loss"), xticks=range(-8, 9, 4))

    def draw(left: Axes, right: Axes, angle: float, length: float) -> dict[str, str]:
        direction = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        # Rounded, so that an object on the boundary has a margin of exactly zero.
        M = length * linear.margin(plane.codes, ((plane.X - pivot) @ direction).round(12))
        losses, wrong = linear.logistic_loss(M), M <= 0
        draw_sides(left, pivot, direction)
        draw_arrow(left, pivot, direction * radius * (length / LENGTHS[-1]) ** 0.5)
        left.plot(*plane.X[wrong].T, "o", color=INK, mfc="none", markersize=ring, mew=0.9)
        for chosen, colour, marker in [(~wrong, RIGHT, "o"), (wrong, WRONG, "X")]:
            right.vlines(M[chosen], 0, losses[chosen], color=colour, linewidth=1)
            right.plot(M[chosen], losses[chosen], marker, color=colour, markersize=6, mew=0)
        if beyond := np.sum(np.abs(M) > 1.05 * LIMIT):
            note = _("off the chart: {n}").format(n=beyond)
            right.text(0.98, 0.9, note, transform=right.transAxes, ha="right", fontsize=9.5)
        return {
            _("errors"): _("{count} of {total}").format(count=wrong.sum(), total=len(M)),
            _("smallest margin"): signed(M.min()),
            _("total loss"): f"{losses.sum():.2f}",
        }

    controls = {
        "angle": Slider(_("direction of w"), range(0, 360, 20), start=100, show="{}°".format),
        "length": Slider(_("length of w"), LENGTHS, start=1),
    }
    descriptions = [
        _("Two classes, the boundary and the arrow w. Objects on the wrong side are ringed."),
        _("Each object on the curve of log loss against margin, with a stem as tall as its loss."),
    ]
    return Explorer("margins", descriptions, controls, stage, draw)

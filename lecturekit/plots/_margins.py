"""From a score to a loss: the boundary, the odds and the margins."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Annotation
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from lecturekit import _checks, linear
from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.plots._plane import as_plane, draw_points
from lecturekit.plots._style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    NEGATIVE,
    PAPER,
    POSITIVE,
    PURPLE,
    axes_or_new,
    literal,
    styled,
)

# Blue and vermilion stand for the classes, so right and wrong have colours of their own.
RIGHT, WRONG = GREEN, PURPLE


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


@styled
def odds_scales(probabilities: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """The same chances on three number lines: probability, odds and log-odds.

    Examples
    --------
    >>> ax = odds_scales([0.2, 0.5, 0.8])
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['probability', 'odds', 'log-odds']
    """
    p = _checks.as_probabilities(_checks.as_vector(probabilities, "probabilities"), "probabilities")
    if ((p == 0) | (p == 1)).any():
        raise ValueError("probabilities must lie strictly between 0 and 1 to have finite log-odds.")
    rows = np.array([p, linear.odds(p), linear.logit(p)])
    left, right = min(rows.min(), 0) - 0.6, max(rows.max(), 1) + 0.6
    ax = axes_or_new(ax, (5.2, 2.9))
    ax.hlines([0, 1, 2], [0, 0, left], [1, right, right], color=INK, linewidth=1.2)
    ax.plot([0, 1, 0], [0, 0, 1], "|", color=INK, markersize=13)
    ax.plot([right, right], [1, 2], ">", color=INK, markersize=5)
    ax.plot([left], [2], "<", color=INK, markersize=5)
    looks = {-1: (NEGATIVE, "o"), 0: (INK, "s"), 1: (POSITIVE, "^")}  # by the sign of the log-odds
    for chain in rows.T:
        colour, marker = looks[np.sign(chain[2])]
        ax.plot(chain, [0, 1, 2], color=colour, marker=marker, linewidth=1, gid="chance")
    ax.set_yticks([0, 1, 2], [_("probability"), _("odds"), _("log-odds")])
    ax.set(ylim=(2.35, -0.3))
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="x")
    return ax


@styled
def odds_ratios(intervals: Mapping[str, ArrayLike], *, ax: Axes | None = None) -> Axes:
    """Odds ratios with their intervals, on a log scale. The line at 1 means no effect.

    ``intervals`` maps each feature's name to ``(low, odds ratio, high)``. A dot is hollow if its
    interval includes 1.

    Examples
    --------
    >>> odds_ratios({"age": (1.2, 1.5, 1.9), "dose": (0.4, 0.8, 1.6)}).get_xscale()
    'log'
    """
    if not isinstance(intervals, Mapping) or not intervals:
        raise TypeError(
            f"intervals must be a dict from name to (low, odds ratio, high), got {intervals!r:.60}."
        )
    rows = [_checks.as_vector(row, f"intervals[{name!r}]") for name, row in intervals.items()]
    for name, row in zip(intervals, rows, strict=True):
        if len(row) != 3 or not 0 < row[0] <= row[1] <= row[2]:
            raise ValueError(
                f"intervals[{name!r}] must be (low, odds ratio, high), positive and in that "
                f"order, got {row.tolist()!r:.60}."
            )
    low, ratio, high = np.array(rows).T
    places = np.arange(len(rows))
    ax = axes_or_new(ax, (5.2, 1.1 + 0.42 * len(rows)))
    ax.axvline(1, color=GREY, linestyle=":", linewidth=1.3)
    ax.hlines(places, low, high, color=BLUE)
    fills = [PAPER if a <= 1 <= b else BLUE for a, b in zip(low, high, strict=True)]
    ax.scatter(ratio, places, 45, facecolors=fills, edgecolors=BLUE, linewidths=1.5, zorder=3)
    ax.set_yticks(places, [literal(name) for name in intervals])
    ax.set(xscale="log", xlabel=_("odds ratio"), ylim=(len(rows) - 0.4, -0.6))
    if np.ptp(np.log10(ax.get_xlim())) < 2.5:
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.grid(axis="x")
    return ax


@styled
def margins(
    values: ArrayLike, *, object_names: Sequence[str] | None = None, ax: Axes | None = None
) -> Axes:
    """Each object's margin as a stem, from the smallest to the largest.

    A margin of zero counts as an error. ``object_names`` label the stems.

    Examples
    --------
    >>> ax = margins([2.0, -1.0, 0.5], object_names=["A", "B", "C"])
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['B', 'C', 'A']
    """
    values = _checks.as_vector(values, "values")
    order = np.argsort(values, kind="stable")
    ranks, values = np.arange(1, len(values) + 1), values[order]
    ax = axes_or_new(ax, (5.2, 3.2))
    ax.axhline(0, color=INK, linewidth=1)
    size = np.clip(200 / np.sqrt(len(values)), 14, 60)
    for chosen, colour, marker, label in [
        (values <= 0, WRONG, "X", _("M ≤ 0, wrong: {n}")),
        (values > 0, RIGHT, "o", _("M > 0, right: {n}")),
    ]:
        x, height = ranks[chosen], values[chosen]
        ax.vlines(x, 0, height, color=colour, linewidth=1.5, alpha=0.6)
        label = label.format(n=chosen.sum())
        ax.scatter(
            x, height, size, color=colour, marker=marker, linewidths=0, label=label, zorder=3
        )
    if object_names is None:
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    else:
        names = _checks.as_names(object_names, "object_names", len(values))
        ax.set_xticks(ranks, [literal(names[i]) for i in order])
    ax.set(xlabel=_("objects, in order of margin"), ylabel=_("margin M"))
    ax.legend(loc="upper left", handletextpad=0.1)
    return ax


@styled
def loss_curves(*, limit: float = 4.0, ax: Axes | None = None) -> Axes:
    """Log loss in both bases, its asymptote and the 0/1 loss, for margins up to ``limit`` in size.

    Examples
    --------
    >>> loss_curves(limit=3).get_xlim() == (-3, 3)
    True
    """
    limit = _checks.check_number(limit, "limit", "(0, inf)")
    M = np.linspace(-limit, limit, 401)
    loss = linear.logistic_loss(M)
    ax = axes_or_new(ax)
    ax.plot(M, loss, color=BLUE, linewidth=2.5, label=_("log loss, base e"), zorder=3)
    ax.plot(M, loss / np.log(2), "--", color=PURPLE, label=_("log loss, base 2"))
    ax.plot([-limit, 0], [limit, 0], ":", color=GREY, label=_("the line −M"))
    steps = [-limit, 0, np.nan, 0, limit], [1, 1, np.nan, 0, 0]
    ax.plot(*steps, color=INK, linewidth=1.5, label=_("0/1 loss"))
    # The filled end shows that a margin of exactly zero is an error.
    ax.scatter([0, 0], [1, 0], 30, facecolors=[INK, PAPER], edgecolors=INK, zorder=4)
    top = 1.1 * max(loss[0], 1.2)
    ax.set(xlim=(-limit, limit), ylim=(-0.04 * top, top), xlabel=_("margin M"), ylabel=_("loss"))
    ax.grid()
    ax.legend(loc="upper right")
    return ax

"""Odds: the step between a probability and a score, and the way to read a weight."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from lecturekit import _checks, linear
from lecturekit.language import _
from lecturekit.plots._style import (
    BLUE,
    GREY,
    INK,
    NEGATIVE,
    PAPER,
    POSITIVE,
    axes_or_new,
    literal,
    styled,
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

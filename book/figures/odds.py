"""Odds, and ratios of them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import linear
from lecturekit.language import _
from lecturekit.scene import Axes, Chart, Ruler, as_vector


def odds_scales(probabilities: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """The same chances on three number lines: probability, odds and log-odds.

    Examples
    --------
    >>> ax = odds_scales([0.2, 0.5, 0.8])
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['probability', 'odds', 'log-odds']
    """
    p = as_vector(probabilities, "probabilities")
    if ((p <= 0) | (p >= 1)).any():
        raise ValueError("probabilities must lie strictly between 0 and 1 to have finite log-odds.")
    rows = np.array([p, linear.odds(p), linear.logit(p)])
    left, right = min(rows.min(), 0) - 0.6, max(rows.max(), 1) + 0.6
    names = dict(enumerate([_("probability"), _("odds"), _("log-odds")]))
    x = Ruler(limits=(left - 0.1, right + 0.1))
    chart = Chart(x, Ruler("", (2.35, -0.3), names, "names"), ax, (500, 280))
    ends = [[(end, row - 0.08), (end, row + 0.08)] for end, row in [(0, 0), (1, 0), (0, 1)]]
    chart.paths([[(0, 0), (1, 0)], *ends], width=1.5)
    for end, row in [(right, 1), (right, 2), (left, 2)]:
        chart.line([0, end], row, width=1.5, arrow="tip")
    looks = {-1: ("blue", 0), 0: ("ink", 2), 1: ("red", 1)}  # by the sign of the log-odds
    for chain in rows.T:
        colour, shape = looks[np.sign(chain[2])]
        chart.line(chain, [0, 1, 2], colour, shape=shape, size=4, width=1.3)
    return chart.show()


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
    names = Ruler("", (len(intervals) - 0.4, -0.6), dict(enumerate(map(str, intervals))), "names")
    chart = Chart(Ruler(_("odds ratio"), kind="log"), names, ax, (500, 105 + 40 * len(intervals)))
    chart.guide(x=1)
    for place, (name, given) in enumerate(intervals.items()):
        row = as_vector(given, f"intervals[{name!r}]")
        if len(row) != 3 or not 0 < row[0] <= row[1] <= row[2]:
            raise ValueError(
                f"intervals[{name!r}] must be (low, odds ratio, high), positive and in that "
                f"order, got {row.tolist()!r:.60}."
            )
        chart.line(row[::2], place, "blue", width=2.4)
        chart.points(row[1], place, "blue", size=5, ring=row[0] <= 1 <= row[2])
    return chart.show()

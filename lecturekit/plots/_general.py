"""Axes to draw on, and lines, dots and bars for numbers that a notebook has computed itself."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.scene import COLOURS, DASHES, Axes, Chart, Ruler
from lecturekit.scene.engine import new_axes

MAX_BARS = 60
FIGURE_SIZES = {1: (500, 355), 2: (730, 335), 3: (805, 300)}
NARROW = (365, 335)  # legible at the width of a phone
MOST_IN_A_ROW = 6


def panels(count: int = 2) -> list[Axes]:
    """One to three axes side by side in a new figure, to pass to the plots as ``ax``.

    In a notebook they are one picture; the panels of :func:`row` are one each.

    Examples
    --------
    >>> left, right = panels(2)
    >>> left.figure is right.figure
    True
    """
    count = _checks.check_integer(count, "count", 1, len(FIGURE_SIZES))
    return new_axes(FIGURE_SIZES[count], count)


def row(count: int = 2) -> list[Axes]:
    """One to six axes, each in a narrow figure of its own, to pass to the plots as ``ax``.

    The book shows them side by side where there is room, and one under another on a phone.

    Examples
    --------
    >>> left, right = row(2)
    >>> left.figure is right.figure
    False
    """
    count = _checks.check_integer(count, "count", 1, MOST_IN_A_ROW)
    return [new_axes(NARROW)[0] for _place in range(count)]


def curves(
    x: ArrayLike,
    lines: Mapping[str, ArrayLike],
    *,
    xlabel: str,
    ylabel: str,
    title: str | None = None,
    log_x: bool = False,
    log_y: bool = False,
    mark: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A line against ``x`` for each entry of ``lines``, which maps a label to its heights.

    A NaN leaves a gap. ``mark`` is an ``x`` at which to draw a dotted vertical line.

    Examples
    --------
    >>> ax = curves([1, 2], {"train": [0.2, 0.1]}, xlabel="depth", ylabel="error")
    >>> ax.lines[0].get_ydata().tolist()
    [0.2, 0.1]
    """
    _check_labelled(lines, "lines", len(COLOURS))
    across = _checks.as_vector(x, "x")
    plain = "whole" if (across == across.round()).all() else "linear"
    chart = Chart(
        Ruler(str(xlabel), kind="log" if _checks.check_flag(log_x, "log_x") else plain),
        Ruler(str(ylabel), kind="log" if _checks.check_flag(log_y, "log_y") else "linear"),
        ax,
        title=str(title or ""),
        legend=len(lines) > 1,
    )
    for (label, values), colour, dash in zip(lines.items(), COLOURS, cycle(DASHES)):
        name = f"lines[{label!r}]"
        heights = _checks.as_vector(values, name, allow_nan=True)
        _checks.check_same_length(**{"x": across, name: heights})
        chart.line(across, heights, colour, dash=dash, width=2.4, key=str(label))
    if mark is not None:
        chart.guide(x=_checks.check_number(mark, "mark"))
    return chart.show()


def dots(
    x: ArrayLike,
    y: ArrayLike,
    *,
    label: str | None = None,
    star: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Points to add to another plot: small and grey, or larger with a ``label``, or a ``star``.

    Examples
    --------
    >>> ax = curves([0, 2], {"line": [0, 4]}, xlabel="x", ylabel="y")
    >>> dots([1, 2], [3, 3], ax=ax).collections[0].get_offsets().tolist()
    [[1.0, 3.0], [2.0, 3.0]]
    """
    across, up = (
        _checks.as_vector(x, "x", allow_nan=True),
        _checks.as_vector(y, "y", allow_nan=True),
    )
    _checks.check_same_length(x=across, y=up)
    key = None if label is None else str(label)
    chart = Chart(Ruler(), Ruler(), ax, legend=bool(key))
    if _checks.check_flag(star, "star"):
        chart.points(across, up, shape="star", size=8, key=key)
    else:
        chart.points(across, up, "red" if key else "grey", size=4.5 if key else 2, key=key)
    return chart.show()


def bars(
    values: Mapping[str, float],
    *,
    xlabel: str,
    title: str | None = None,
    errors: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A horizontal bar for each entry of ``values``, from the top down; at most 60.

    ``errors`` has the half-length of a whisker for each bar.

    Examples
    --------
    >>> ax = bars({"age": 0.7, "dose": 0.3}, xlabel="importance")
    >>> [float(bar.get_width()) for bar in ax.patches]
    [0.7, 0.3]
    """
    _check_labelled(values, "values", MAX_BARS)
    lengths = _checks.as_vector(list(values.values()), "values")
    whiskers = 0 * lengths if errors is None else _checks.as_vector(errors, "errors")
    _checks.check_same_length(values=lengths, errors=whiskers)
    _checks.check_number(whiskers.min(), "Each of errors", "[0, inf)")
    rows, low, high = np.arange(len(lengths)), lengths - whiskers, lengths + whiskers
    limits = 1.05 * min(low.min(), 0), 1.05 * max(high.max(), 0)
    chart = Chart(
        Ruler(str(xlabel), limits if any(limits) else (0, 1)),
        Ruler("", (len(rows) - 0.4, -0.6), dict(enumerate(map(str, values))), "names"),
        ax,
        (500, 115 + 29 * len(rows)),
        title=str(title or ""),
    )
    chart.boxes(np.column_stack([0 * rows, lengths, rows - 0.33, rows + 0.33]), "blue", fill=0.85)
    if errors is not None:
        spans = [[(a, k), (b, k)] for k, a, b in zip(rows, low, high, strict=True)]
        caps = [[(x, k - 0.1), (x, k + 0.1)] for span in spans for x, k in span]
        chart.paths(spans + caps)
    return chart.show()


def _check_labelled(entries: Any, name: str, limit: int) -> None:
    if not isinstance(entries, Mapping):
        raise TypeError(f"{name} must be a dict from label to numbers, got {entries!r:.60}.")
    _checks.check_integer(len(entries), f"The number of {name}", 1, limit)

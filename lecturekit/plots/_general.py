"""Lines and bars, for numbers that a notebook has computed itself."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.plots._style import BLUE, COLOURS, DASHES, GREY, INK, axes_or_new, literal, styled

MAX_BARS = 60


@styled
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
    ax = axes_or_new(ax)
    for (label, values), colour, dash in zip(lines.items(), COLOURS, cycle(DASHES)):
        name = f"lines[{label!r}]"
        heights = _checks.as_vector(values, name, allow_nan=True)
        _checks.check_same_length(**{"x": across, name: heights})
        ax.plot(across, heights, color=colour, linestyle=dash, label=literal(label))
    if _checks.check_flag(log_x, "log_x"):
        ax.set_xscale("log")
    elif (across == across.round()).all():
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if _checks.check_flag(log_y, "log_y"):
        ax.set_yscale("log")
    if mark is not None:
        ax.axvline(_checks.check_number(mark, "mark"), color=GREY, linestyle=":", linewidth=1.3)
    if len(lines) > 1:
        ax.legend()
    ax.grid(True)
    ax.set(xlabel=literal(xlabel), ylabel=literal(ylabel), title=literal(title or ""))
    return ax


@styled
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
    whiskers = None if errors is None else _checks.as_vector(errors, "errors")
    if whiskers is not None:
        _checks.check_same_length(values=lengths, errors=whiskers)
        _checks.check_number(whiskers.min(), "Each of errors", "[0, inf)")
    ax = axes_or_new(ax, (5.2, 1.2 + 0.3 * len(lengths)))
    places = np.arange(len(lengths))
    ax.barh(places, lengths, 0.65, color=BLUE, xerr=whiskers, ecolor=INK, capsize=3)
    ax.set_yticks(places, map(literal, values))
    ax.grid(True, axis="x")
    ax.set(xlabel=literal(xlabel), title=literal(title or ""), ylim=(len(lengths) - 0.4, -0.6))
    return ax


def _check_labelled(entries: Any, name: str, limit: int) -> None:
    if not isinstance(entries, Mapping):
        raise TypeError(f"{name} must be a dict from label to numbers, got {entries!r:.60}.")
    _checks.check_integer(len(entries), f"The number of {name}", 1, limit)

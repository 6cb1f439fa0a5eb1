"""A loss over two weights, drawn as a map, and the ways that solvers take across it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.plots._plane import grid_lines
from lecturekit.plots._style import COLOURS, INK, MARKERS, PAPER, axes_or_new, literal, styled

Loss = Callable[[Floats], float]

MAP_SIDE = 100  # on a coarser grid, the contours of a narrow valley break into islands
CONTOUR = "#B4B4B4"


@styled
def descent_path(
    loss: Loss,
    paths: Mapping[str, ArrayLike],
    *,
    optimum: ArrayLike | None = None,
    weight_names: Sequence[str] = ("w₀", "w₁"),
    ax: Axes | None = None,
) -> Axes:
    """The steps of one or more solvers, over the contours of a loss with two weights.

    ``loss`` is a function from the two weights, shape (2,), to a number. ``paths`` maps each label
    to the weights at every step, shape (T, 2). A star marks the ``optimum``.

    Examples
    --------
    >>> path = [[2, 1], [1, 0.5], [0.5, 0.25]]
    >>> descent_path(lambda w: w @ w, {"halving": path}, optimum=[0, 0]).get_xlabel()
    'w₀'
    """
    if not isinstance(paths, Mapping) or not paths:
        raise TypeError(f"paths must be a dict from label to weights, got {paths!r:.60}.")
    steps = [_checks.as_table(path, f"paths[{label!r}]") for label, path in paths.items()]
    for label, path in zip(paths, steps, strict=True):
        if path.shape[1] != 2:
            raise ValueError(
                f"paths[{label!r}] must have two weights in each row, but has {path.shape[1]}."
            )
    best = None if optimum is None else as_two_weights(optimum, "optimum")
    ax = axes_or_new(ax)
    frame_weights(ax, np.vstack(steps if best is None else [*steps, best]), weight_names)
    draw_contours(ax, loss_map(ax, loss))
    for label, path, colour, marker in zip(paths, steps, cycle(COLOURS), cycle(MARKERS)):
        ax.plot(*path.T, color=colour, marker=marker, ms=4.5, linewidth=1.3, label=literal(label))
    if best is not None:
        draw_optimum(ax, best)
    ax.legend()
    return ax


def as_two_weights(weights: ArrayLike, name: str) -> Floats:
    weights = _checks.as_vector(weights, name)
    if len(weights) != 2:
        raise ValueError(f"{name} must be two weights, but has {len(weights)}.")
    return weights


def frame_weights(ax: Axes, shown: Floats, weight_names: Sequence[str]) -> None:
    """Limits that hold every row of ``shown``, with room for the contours around them."""
    names = _checks.as_names(weight_names, "weight_names", 2)
    low, high = shown.min(axis=0), shown.max(axis=0)
    pad = 0.3 * np.where(high > low, high - low, 1)
    ax.set(xlim=(low[0] - pad[0], high[0] + pad[0]), ylim=(low[1] - pad[1], high[1] + pad[1]))
    ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
    ax.set(xlabel=literal(names[0]), ylabel=literal(names[1]))


def loss_map(ax: Axes, loss: Loss) -> Floats:
    """The loss on a grid over the visible weights; a row for each value of the second."""
    if not callable(loss):
        raise TypeError(f"loss must be a function of the two weights, got {loss!r:.60}.")
    first, second = grid_lines(ax, MAP_SIDE)
    values = [loss(np.array([a, b])) for b in second for a in first]
    heights = _checks.as_numbers(values, "The output of loss")
    if heights.size != len(values):
        raise ValueError(f"loss must return one number, but gave shape {heights.shape[1:]}.")
    return heights.reshape(MAP_SIDE, MAP_SIDE)


def draw_contours(ax: Axes, heights: Floats) -> None:
    # Levels that grow as squares are evenly spaced rings around a minimum.
    levels = heights.min() + np.ptp(heights) * np.linspace(0.06, 0.96, 13) ** 2
    if np.all(np.diff(levels) > 0):
        draw_contour_lines(ax, heights, levels, CONTOUR, 0.8)


def draw_contour_lines(
    ax: Axes, heights: Floats, levels: ArrayLike, colour: str, width: float
) -> None:
    lines = grid_lines(ax, MAP_SIDE)
    ax.contour(*lines, heights, levels, colors=colour, linewidths=width, linestyles="-", zorder=1)


def draw_optimum(ax: Axes, optimum: Floats) -> None:
    ax.plot(*optimum, "*", color=INK, mfc=PAPER, markersize=12, zorder=5, label=_("minimum"))

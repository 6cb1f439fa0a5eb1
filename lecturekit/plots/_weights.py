"""The weights under training: a solver's way down the loss, and what a penalty does to them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.plots._plane import grid_lines
from lecturekit.plots._style import (
    BLUE,
    COLOURS,
    DASHES,
    GREY,
    INK,
    MARKERS,
    PAPER,
    VERMILION,
    axes_or_new,
    legend_outside,
    literal,
    styled,
)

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


@styled
def regularisation_path(
    Cs: ArrayLike,
    weights: ArrayLike,
    *,
    feature_names: Sequence[str] | None = None,
    highlight: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each weight against C. ``weights`` has a row for each of ``Cs`` and a column per feature.

    Up to four features are coloured and named: those in ``highlight``, or else those whose weights
    are largest along the path. The rest are grey.

    Examples
    --------
    >>> ax = regularisation_path([0.1, 1], [[0, 1], [2, 3]], feature_names=["age", "dose"])
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['dose', 'age']
    """
    Cs, table = _checks.as_vector(Cs, "Cs"), _checks.as_table(weights, "weights")
    if (Cs <= 0).any():
        raise ValueError(f"Cs must be positive, but has {Cs.min()}.")
    if len(Cs) != len(table):
        raise ValueError(f"weights must have a row for each of {len(Cs)} Cs, but has {len(table)}.")
    if feature_names is None:
        feature_names = _checks.column_names(weights) or _checks.default_names(table.shape[1])
    names = _checks.as_names(feature_names, "feature_names", table.shape[1])
    if highlight is None:
        named = np.argsort(-np.abs(table).sum(axis=0), kind="stable")[: len(DASHES)].tolist()
    elif np.ndim(highlight) != 1 or len(highlight) > len(DASHES):
        raise ValueError(f"highlight must be a list of at most four names, got {highlight!r:.60}.")
    else:
        named = [
            names.index(_checks.check_choice(n, "Each of highlight", names)) for n in highlight
        ]

    order = np.argsort(Cs)
    Cs, table = Cs[order], table[order]
    ax = axes_or_new(ax)
    ax.plot(Cs, np.delete(table, named, axis=1), color=CONTOUR, linewidth=0.9)
    for j, colour, dashes in zip(named, cycle(COLOURS), DASHES):
        ax.plot(Cs, table[:, j], color=colour, linestyle=dashes, label=literal(names[j]))
    ax.set(xscale="log", xlabel=_("C (larger is a weaker penalty)"), ylabel=_("weight"))
    if named:
        ax.legend(loc="upper left")
    return ax


@styled
def penalty_region(
    loss: Loss,
    weights: ArrayLike,
    *,
    norm: int,
    optimum: ArrayLike | None = None,
    weight_names: Sequence[str] = ("w₁", "w₂"),
    ax: Axes | None = None,
) -> Axes:
    """Two fitted weights, among all those whose penalty is no larger, on the contours of the loss.

    The region is a diamond for ``norm=1`` and a disc for ``norm=2``. At a penalised optimum, the
    contour through ``weights`` touches it without entering. ``loss`` and ``optimum``, the minimum
    without a penalty, are as in :func:`descent_path`.

    Examples
    --------
    >>> def loss(w):
    ...     return (w[0] - 2) ** 2 + (w[1] - 0.5) ** 2
    >>> penalty_region(loss, [1, 0], norm=1, optimum=[2, 0.5]).get_ylabel()
    'w₂'
    """
    weights, norm = as_two_weights(weights, "weights"), _checks.check_integer(norm, "norm", 1, 2)
    best = weights if optimum is None else as_two_weights(optimum, "optimum")
    angles = np.linspace(0, 2 * np.pi, 4 * 45 + 1)
    rim = np.column_stack([np.cos(angles), np.sin(angles)])
    rim *= np.linalg.norm(weights, norm) / np.linalg.norm(rim, norm, axis=1, keepdims=True)

    ax = axes_or_new(ax)
    frame_weights(ax, np.vstack([rim, best]), weight_names)
    ax.set_aspect(1)
    heights = loss_map(ax, loss)
    draw_contours(ax, heights)
    draw_contour_lines(ax, heights, [loss(weights)], INK, 1.4)
    for draw_axis in ax.axhline, ax.axvline:
        draw_axis(0, color=GREY, linewidth=0.8)
    ax.fill(*rim.T, facecolor=(BLUE, 0.2), edgecolor=BLUE, linewidth=1.5)
    ax.plot(*weights, "o", color=VERMILION, markersize=8, zorder=6, label=_("fitted weights"))
    if optimum is not None:
        draw_optimum(ax, best)
    legend_outside(ax, below=True)
    return ax

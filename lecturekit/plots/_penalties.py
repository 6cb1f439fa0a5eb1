"""What a penalty does to the weights."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.language import _
from lecturekit.plots._descent import (
    CONTOUR,
    Loss,
    as_two_weights,
    draw_contour_lines,
    draw_contours,
    draw_optimum,
    frame_weights,
    loss_map,
)
from lecturekit.plots._style import (
    BLUE,
    COLOURS,
    DASHES,
    GREY,
    INK,
    VERMILION,
    axes_or_new,
    legend_outside,
    literal,
    styled,
)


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

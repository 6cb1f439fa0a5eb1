"""The weights under training: a solver's way down the loss, and what a penalty does to them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit.language import _
from lecturekit.scene import (
    COLOURS,
    DASHES,
    Axes,
    Chart,
    Ruler,
    as_names,
    as_table,
    as_vector,
    check_integer,
    contours,
    grid,
)

Floats = NDArray[np.float64]
Loss = Callable[[Floats], float]

MAP_SIDE = 100  # on a coarser grid, the contours of a narrow valley break into islands
FAINT: dict[str, Any] = {"colour": "grey", "width": 1.1, "opacity": 0.5}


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
    steps = {label: as_table(path, f"paths[{label!r}]") for label, path in paths.items()}
    for label, path in steps.items():
        if path.shape[1] != 2:
            raise ValueError(
                f"paths[{label!r}] must have two weights in each row, but has {path.shape[1]}."
            )
    best = [] if optimum is None else [_two_weights(optimum, "optimum")]
    chart = _loss_map(loss, np.vstack([*steps.values(), *best]), weight_names, ax)
    for k, (label, path) in enumerate(steps.items()):
        shape = k % len(COLOURS)
        chart.paths([path], COLOURS[shape], shape=shape, size=3.2, width=1.7, key=str(label))
    for w in best:
        chart.line(w[0], w[1], shape="star", size=7, ring=True, width=0, key=_("minimum"))
    return chart.show()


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
    weights, norm = _two_weights(weights, "weights"), check_integer(norm, "norm", 1, 2)
    best = weights if optimum is None else _two_weights(optimum, "optimum")
    angles = np.linspace(0, 2 * np.pi, 4 * 45 + 1)
    rim = np.column_stack([np.cos(angles), np.sin(angles)])
    rim *= np.linalg.norm(weights, norm) / np.linalg.norm(rim, norm, axis=1, keepdims=True)
    shown = np.vstack([rim, best])
    chart = _loss_map(loss, shown, weight_names, ax, through=weights, square=True, crowded=True)
    chart.guide(x=0, dash="solid", width=1)
    chart.guide(y=0, dash="solid", width=1)
    chart.paths([rim], "blue", fill=0.2)
    chart.line(weights[0], weights[1], "red", shape=0, size=5.5, width=0, key=_("fitted weights"))
    if optimum is not None:
        chart.line(best[0], best[1], shape="star", size=7, ring=True, width=0, key=_("minimum"))
    return chart.show()


def _two_weights(weights: ArrayLike, name: str) -> Floats:
    weights = as_vector(weights, name)
    if len(weights) != 2:
        raise ValueError(f"{name} must be two weights, but has {len(weights)}.")
    return weights


def _loss_map(
    loss: Loss,
    shown: Floats,
    weight_names: Sequence[str],
    ax: Axes | None,
    through: Floats | None = None,
    **options: Any,
) -> Chart:
    """Those round the rows of ``shown``, and a bold one ``through`` these weights."""
    if not callable(loss):
        raise TypeError(f"loss must be a function of the two weights, got {loss!r:.60}.")
    names = as_names(weight_names, "weight_names", 2)
    low, high = shown.min(axis=0), shown.max(axis=0)
    pad = 0.3 * np.where(high > low, high - low, 1)
    x, y = (Ruler(names[k], (low[k] - pad[k], high[k] + pad[k])) for k in (0, 1))
    chart = Chart(x, y, ax, table=True, **options)
    places = grid(chart, MAP_SIDE)
    values = [loss(w) for w in places.reshape(-1, 2).copy()]
    if np.size(values[0]) != 1:
        raise ValueError(f"loss must return one number, but gave shape {np.shape(values[0])}.")
    heights = as_vector(np.ravel(values), "The output of loss")
    # Levels that grow as squares are evenly spaced rings around a minimum.
    levels = heights.min() + np.ptp(heights) * np.linspace(0.06, 0.96, 13) ** 2
    rings = [ring for level in levels for ring in contours(places, -heights, -level)]
    chart.paths(rings if np.ptp(heights) else [], **FAINT)
    if through is not None:
        chart.paths(contours(places, -heights, -loss(through)), width=1.8)
    return chart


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
    Cs, table = as_vector(Cs, "Cs"), as_table(weights, "weights")
    if (Cs <= 0).any():
        raise ValueError(f"Cs must be positive, but has {Cs.min()}.")
    if len(Cs) != len(table):
        raise ValueError(f"weights must have a row for each of {len(Cs)} Cs, but has {len(table)}.")
    if feature_names is None:
        feature_names = getattr(weights, "columns", [f"x{j + 1}" for j in range(table.shape[1])])
    names = as_names(feature_names, "feature_names", table.shape[1])
    if highlight is None:
        named = np.argsort(-np.abs(table).sum(axis=0), kind="stable")[: len(DASHES)].tolist()
    elif np.ndim(highlight) != 1 or len(highlight) > len(DASHES) or {*highlight} - {*names}:
        raise ValueError(
            f"highlight must be a list of at most four of the names, got {highlight!r:.60}."
        )
    else:
        named = list(map(names.index, highlight))
    order = np.argsort(Cs)
    x = Ruler(_("C (larger is a weaker penalty)"), kind="log")
    chart = Chart(x, Ruler(_("weight")), ax, table=True)
    for path in np.delete(table[order], named, axis=1).T:
        chart.line(Cs[order], path, **FAINT)
    for j, colour, dash in zip(named, COLOURS, DASHES, strict=False):
        chart.line(Cs[order], table[order, j], colour, dash=dash, width=2.4, key=names[j])
    return chart.show()

"""From a score to a loss: the boundary and the margins."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import linear
from lecturekit.language import _
from lecturekit.scene import Axes, Chart, Objects, Ruler, as_names, as_vector, check_number

MOST_STEMS = 150  # more would run together, and are drawn as an area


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
    weights = as_vector(weights, "weights")
    if len(weights) != 3:
        raise ValueError(f"weights must be (w₀, w₁, w₂), but has {len(weights)} numbers.")
    intercept, w = weights[0], weights[1:]
    if not w.any():
        raise ValueError("weights has w₁ = w₂ = 0, so the score is constant and has no boundary.")
    objects = Objects.on_plane(X, y, feature_names, class_names, gaps=True)
    assert objects is not None
    places, normal = objects.two_classes().X, w / np.hypot(*w)
    distances = (places @ w + intercept) / np.hypot(*w)
    feet = places - np.outer(distances, normal)
    tail = np.nanmean(feet, axis=0)
    shown = np.vstack([places, feet, tail + w])
    low, high = np.nanmin(shown, axis=0), np.nanmax(shown, axis=0)
    pad = 0.17 * (high - low).max()
    x, up = (Ruler(objects.features[k], (low[k] - pad, high[k] + pad)) for k in (0, 1))
    chart = Chart(x, up, ax, (440, 385), square=True, table=True)
    across = 12 * pad * normal
    ends = tail + np.outer([-1, 1], [-across[1], across[0]])
    for side, colour in [(-across, "blue"), (across, "red")]:
        chart.paths([np.vstack([ends, ends[::-1] + side])], colour, fill=0.1, width=0)
    chart.paths([ends])
    chart.paths(np.stack([places, feet], axis=1), "grey", dash="dotted", width=1.6)
    chart.paths([[tail, tail + w]], width=2.4, arrow="tip")
    chart.text(
        tail[0] + w[0], tail[1] + w[1], "w", bold=True, dx=13 * normal[0], dy=-13 * normal[1]
    )
    objects.draw(chart)
    names = [] if object_names is None else as_names(object_names, "object_names", len(places))
    for name, place, distance in zip(names, places, distances, strict=False):
        dx, dy = (16 if distance > 0 else -16) * normal
        chart.text(place[0], place[1], name, dx=dx, dy=-dy)
    return chart.show()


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
    values = as_vector(values, "values")
    order = np.argsort(values, kind="stable")
    ranks, values, ticks = np.arange(1, len(values) + 1), values[order], None
    if object_names is not None:
        names = as_names(object_names, "object_names", len(values))
        ticks = {rank: names[k] for rank, k in zip(ranks, order, strict=True)}
    x = Ruler(_("objects, in order of margin"), ticks=ticks, kind="whole")
    chart = Chart(x, Ruler(_("margin M")), ax, (500, 310), table=True)
    size = np.clip(9.5 / len(values) ** 0.25, 2.5, 5)
    # Blue and red stand for the classes, so right and wrong have colours of their own.
    for own, colour, shape, label in [
        (values <= 0, "purple", "cross", _("M ≤ 0, wrong: {n}")),
        (values > 0, "green", 0, _("M > 0, right: {n}")),
    ]:
        tips = np.column_stack([ranks[own], values[own]])
        if len(values) <= MOST_STEMS:
            chart.paths(np.stack([tips * [1, 0], tips], axis=1), colour, opacity=0.6)
        elif own.any():
            chart.paths([np.vstack([tips, tips[[-1, 0]] * [1, 0]])], colour, fill=0.5, width=0)
        key = label.format(n=own.sum())
        chart.points(ranks[own], values[own], colour, shape=shape, size=size, key=key)
    chart.guide(y=0, colour="ink", dash="solid", width=1.2)
    return chart.show()


def loss_curves(*, limit: float = 4.0, ax: Axes | None = None) -> Axes:
    """Log loss in both bases, its asymptote and the 0/1 loss, for margins up to ``limit`` in size.

    Examples
    --------
    >>> loss_curves(limit=3).get_xlim() == (-3, 3)
    True
    """
    limit = check_number(limit, "limit", "(0, inf)")
    M = np.linspace(-limit, limit, 401)
    loss = linear.logistic_loss(M)
    top = 1.1 * max(loss[0], 1.2)
    chart = Chart(Ruler(_("margin M"), (-limit, limit)), Ruler(_("loss"), (-0.04 * top, top)), ax)
    chart.line(M, loss, "blue", width=3, key=_("log loss, base e"))
    chart.line(M, loss / np.log(2), "purple", dash="dashed", width=2.4, key=_("log loss, base 2"))
    chart.line([-limit, 0], [limit, 0], "grey", dash="dotted", width=2.4, key=_("the line −M"))
    chart.line([-limit, 0, np.nan, 0, limit], [1, 1, np.nan, 0, 0], key=_("0/1 loss"))
    # The filled end shows that a margin of exactly zero is an error.
    chart.points(0, 1, size=4)
    chart.points(0, 0, size=3.6, ring=True)
    return chart.show()

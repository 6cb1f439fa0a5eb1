"""How mixed a node is, the search for a threshold, and how much trees differ from each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import tree
from lecturekit.language import N_, _
from lecturekit.scene import Axes, Chart, Objects, Ruler, as_table, axis, contours, grid

MOST_MARKED = 30  # more candidates than this are drawn as a bare line
# The name, colour and dash of each function of lecturekit.tree.
IMPURITIES = {
    "entropy": (N_("entropy"), "purple", "dashed"),
    "gini": (N_("Gini"), "ink", "solid"),
    "misclassification": (N_("error rate"), "green", "dashdot"),
}


def impurities(
    *, criterion: str | None = None, split: ArrayLike | None = None, ax: Axes | None = None
) -> Axes:
    """The impurity of a node with two classes, against the share of the second.

    All three impurities are drawn, or the one that ``criterion`` names. ``split`` holds the class
    counts of two children, as in ``[[150, 0], [150, 100]]``. A chord then joins them: G lies on
    it, and the gain is the gap between the chord and the curve.

    Examples
    --------
    >>> [line.get_label() for line in impurities().lines]
    ['entropy', 'Gini', 'error rate']
    """
    if criterion not in (None, *IMPURITIES):
        raise ValueError(f"criterion must be one of {list(IMPURITIES)}, got {criterion!r}.")
    x = Ruler(_("share p of the second class"), (-0.07, 1.07))
    top = 1 if criterion in (None, "entropy") else 0.5
    chart = Chart(x, Ruler(_("impurity H"), (-0.1 * top, 1.12 * top)), ax, table=True)
    p = np.linspace(0, 1, 401)
    for name in [criterion] if criterion else IMPURITIES:
        (title, colour, dash), impurity = IMPURITIES[name], getattr(tree, name)
        H = impurity(np.column_stack([1 - p, p]))
        chart.line(p, H, colour, dash=dash, width=2.4, key=_(title))
        if split is not None:
            _draw_chord(chart, impurity, split)
    return chart.show()


def _draw_chord(chart: Chart, impurity: Any, split: ArrayLike) -> None:
    counts = as_table(split, "split")
    if counts.shape != (2, 2) or counts.min() < 0 or not counts.sum(axis=1).all():
        raise ValueError(
            "split must hold two class counts for each of two non-empty children, such as "
            f"[[150, 0], [150, 100]], got {split!r:.60}."
        )
    nodes = np.vstack([counts, counts.sum(axis=0)])
    shares = nodes / nodes.sum(axis=1, keepdims=True)
    p, H = shares[:, 1], impurity(shares)
    G = np.average(H[:2], weights=counts.sum(axis=1))
    chart.line(p[:2], H[:2], "grey", width=1.6)
    chart.line(p[2], [G, H[2]], "red", width=4)
    chart.points(p, H, size=3.8)
    for name, x, y in zip("LRQ", p, H, strict=True):
        chart.text(x, y, name, dx=-9 if x < 0.5 else 9, dy=-12)
    chart.text(p[2], G, "G", dx=9 if p[2] < 0.5 else -9, dy=12)


def split_search(
    x: ArrayLike,
    y: ArrayLike,
    *,
    criterion: str = "gini",
    feature_name: str | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """G at every candidate threshold of one feature, above the objects themselves.

    The dashed line is the impurity before the split, and the ring marks the best threshold. An
    object whose value is missing is not drawn, but counts in G, as it does in the tree.

    Examples
    --------
    >>> ax = split_search([1, 2, 3, 4], [0, 0, 1, 1])
    >>> ax.lines[0].get_ydata().round(3)
    array([0.333, 0.   , 0.333])
    """
    data = Objects.on_line(x, y, feature_name, class_names, gaps=True)
    assert data is not None
    values, count = data.X[:, 0], len(data.classes)
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) < 2:
        raise ValueError("x must have at least two different values, or no threshold splits it.")
    if count < 2:
        raise ValueError("y must have 2 to 6 classes, but has 1.")
    thresholds, G, __ = tree.candidate_splits(values, data.y, criterion=criterion)
    on_the_axis = np.isfinite(thresholds)  # which the split "missing or not" is not
    thresholds, G = thresholds[on_the_axis], G[on_the_axis]
    before = float(getattr(tree, criterion)(np.bincount(data.y) / len(values)))
    limits, ticks = (-0.1 * before * (count + 0.8), 1.15 * before), axis(0, 1.15 * before)["ticks"]
    up = Ruler("G", limits, dict(ticks))
    chart = Chart(Ruler(data.features[0]), up, ax, table=True, crowded=True)
    chart.line(thresholds, G, width=0, size=3.2, shape=0 if len(G) <= MOST_MARKED else None)
    chart.steps(distinct, G, width=1.8)
    chart.guide(y=before, dash="dashed")
    chart.text(distinct[-1], before, "H(Q)", "grey", anchor="end", dy=-10)
    best = G.round(10).argmin()  # as in the tree, rounding breaks no tie
    chart.guide(x=thresholds[best])
    chart.points(thresholds[best], G[best], hollow=True, size=8)
    # Each class in a row of its own.
    data._replace(X=np.column_stack([values, -0.1 * before * (data.y + 1)])).draw(chart)
    return chart.show()


def boundaries(
    models: Sequence[Any], X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None
) -> Axes:
    """Objects of two classes, and for each fitted model the line where it says one half.

    Examples
    --------
    >>> from lecturekit import DecisionTreeClassifier
    >>> X, y = [[0, 0], [1, 1]], [0, 1]
    >>> len(boundaries([DecisionTreeClassifier().fit(X, y)], X, y).lines)
    1
    """
    objects = Objects.on_plane(X, y, gaps=True)
    assert objects is not None
    chart = objects.two_classes().chart(ax, framed=True)
    places = grid(chart, 120)
    for model in models:
        chances = model.predict_proba(places.reshape(-1, 2))[:, 1]
        chart.paths(contours(places, chances, 0.5), width=1.1, opacity=0.6)
    objects.draw(chart)
    return chart.show()

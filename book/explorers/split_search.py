"""One threshold on one feature, judged by the three impurities."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import datasets, tree
from lecturekit.explore import Explorer, Model, Objects, Panel, Scene, Slider, axis
from lecturekit.language import _

from ..figures.trees import IMPURITIES
from ._points import draw_objects
from ._shared import Names, around, evenly, shortest

MOST_THRESHOLDS = 60


def split_search(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_name: str | None = None,
    class_names: Names = None,
) -> Explorer:
    """Drag a threshold along one feature, and watch G under each impurity.

    Without data it shows the penguins' flippers. Objects whose value is missing are left out.
    Of more than 60 candidate thresholds the slider stops at an even selection, and at the best
    one for each impurity.

    Examples
    --------
    >>> split_search([1, 2, 3, 4], [0, 1, 0, 1])
    threshold t: 1.5
    classes in L: 1/0
    classes in R: 1/2
    G, entropy: 0.689
    G, Gini: 0.333
    G, error rate: 0.250
    """
    if x is None and y is None:
        penguins = datasets.load_penguins().select("flipper_length_mm")
        x, y = penguins.X, penguins.y
        feature_name = feature_name or _("flipper length, mm")
        class_names = penguins.class_names if class_names is None else class_names
    data = Objects.on_line(x, y, feature_name, class_names, gaps=True)
    assert data is not None
    known = ~np.isnan(data.X[:, 0])
    if len(np.unique(data.X[known])) < 2:
        raise ValueError("x must have at least two different values, or no threshold splits it.")
    if len(data.classes) < 2:
        raise ValueError("y must have 2 to 6 classes, but has 1.")
    return Explorer(_split_search, data._replace(X=data.X[known], y=data.y[known]))


def _split_search(data: Objects) -> Model:
    x, y, count, values = data.X[:, 0], data.y, len(data.classes), np.unique(data.X)
    splits = {name: tree.candidate_splits(x, y, criterion=name) for name in IMPURITIES}
    thresholds, G = splits["gini"].thresholds, {name: split.G for name, split in splits.items()}
    lowest = [int(costs.round(10).argmin()) for costs in G.values()]
    stops = sorted({*evenly(len(thresholds), MOST_THRESHOLDS), *lowest})
    rows = Panel(
        _("The objects along the feature, a row for each class, cut in two by the threshold."),
        around(x, data.features[0], pad=0.04),
        axis(count - 0.5, -1, "", {}),
    )
    # Steps of the golden ratio spread equal values evenly across their row.
    heights = y + 0.7 * (np.arange(len(y)) * 0.618 % 1 - 0.5)
    draw_objects(rows, data._replace(X=np.column_stack([x, heights])))
    curves = Panel(
        _("G against the threshold, for entropy, Gini and the error rate."),
        around(x, _("threshold t"), pad=0.04),
        axis(0, 1.18 * G["entropy"].max() or 1, "G"),
    )
    for name, (title, colour, dash) in IMPURITIES.items():
        curves.line(thresholds, G[name], colour, dash=dash, key=_(title))

    def draw(stop: int) -> Scene:
        t, objects, costs = thresholds[stop], rows.copy(), curves.copy()
        objects.boxes([objects.x[0], t, *objects.y], "grey", fill=0.1)
        readings = {}
        for side, label, offset, own in [
            ("L", _("classes in L"), -20, x < t),
            ("R", _("classes in R"), 20, x >= t),
        ]:
            objects.text(t, 0.06 * count - 0.97, side, dx=offset)
            readings[label] = "/".join(map(str, np.bincount(y[own], minlength=count)))
        for panel in (objects, costs):
            panel.cursor("stop", thresholds[stops], t)
        for name, (title, colour, _dash) in IMPURITIES.items():
            costs.points(t, G[name][stop], colour, size=5)
            readings[f"G, {_(title)}"] = f"{G[name][stop]:.3f}"
        return Scene([objects, costs], readings, G["gini"][stop] <= G["gini"].min() + 1e-10)

    def show(stop: int) -> str:
        return shortest(thresholds[stop], values[stop + 1] / 20 - values[stop] / 20).replace(
            "-", "−"
        )

    return Model(
        draw,
        {"stop": Slider(_("threshold t"), stops, start=len(thresholds) // 5, show=show)},
        ["stop"],
        _("Find the threshold with the lowest G by Gini."),
        _("Drag the threshold in either picture."),
    )

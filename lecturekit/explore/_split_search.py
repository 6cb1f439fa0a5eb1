"""One threshold on one feature, judged by the three impurities."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import datasets
from lecturekit.explore._controls import Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._tree_data import evenly, short_number
from lecturekit.language import _
from lecturekit.plots._impurity import IMPURITIES
from lecturekit.plots._split_search import as_column, curve, draw_key, draw_rows, lowest
from lecturekit.plots._style import GREY, INK, PAPER, literal
from lecturekit.plots._tree_cards import wrapped

MOST_THRESHOLDS = 60


def split_search(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_name: str | None = None,
    class_names: Sequence[str] | None = None,
) -> Explorer:
    """Move a threshold along one feature, and watch G under each impurity.

    Without data it shows the penguins' flippers. Objects whose value is missing are left out.
    Of more than 60 candidate thresholds the slider stops at an even selection, and at the best
    one for each impurity.

    Examples
    --------
    >>> split_search([1, 2, 3, 4], [0, 1, 0, 1])
    threshold t: 1.5
    classes in L: 1 / 0
    classes in R: 1 / 2
    G, entropy: 0.689
    G, Gini: 0.333
    G, error rate: 0.250
    """
    if x is None and y is None:
        penguins = datasets.load_penguins().select("flipper_length_mm")
        x, y = penguins.X, penguins.y
        feature_name = feature_name or _("flipper length, mm")
        class_names = penguins.class_names if class_names is None else class_names
    if x is None or y is None:
        raise ValueError("Pass both x and y, or neither of them to see the penguins.")
    column = as_column(x, y, feature_name, class_names)
    known = ~np.isnan(column.x)
    column = column._replace(x=column.x[known], codes=column.codes[known])
    n_classes, values = len(column.class_names), np.unique(column.x)
    thresholds = curve(column, "gini")[0]
    G = {criterion: curve(column, criterion)[1] for criterion in IMPURITIES}
    stops = sorted({*evenly(len(thresholds), MOST_THRESHOLDS), *map(lowest, G.values())})

    def stage(objects: Axes, costs: Axes) -> None:
        draw_rows(objects, column, np.arange(n_classes, dtype=np.float64), spread=0.25)
        names = [literal("\n".join(wrapped(name))) for name in column.class_names]
        objects.set_yticks(range(n_classes), names)
        objects.set_ylim(n_classes - 0.5, -0.9)
        for criterion, (__, title, look) in IMPURITIES.items():
            costs.plot(thresholds, G[criterion], label=_(title), **look)
        costs.set(xlim=objects.get_xlim(), xlabel=_("threshold t"), ylabel="G")
        costs.set_ylim(bottom=0)
        draw_key(costs)

    def draw(objects: Axes, costs: Axes, stop: int) -> dict[str, str]:
        t = thresholds[stop]
        objects.axvspan(objects.get_xlim()[0], t, color=GREY, alpha=0.12, lw=0)
        objects.axvline(t, color=INK, lw=1.5)
        for side, offset in [("L", -8), ("R", 8)]:
            objects.annotate(side, (t, -0.7), (offset, 0), textcoords="offset points", ha="center")
        costs.axvline(t, color=GREY, lw=1.2, ls=":")
        readings = {}
        for label, side in [(_("classes in L"), column.x < t), (_("classes in R"), column.x >= t)]:
            counts = np.bincount(column.codes[side], minlength=n_classes)
            readings[label] = " / ".join(map(str, counts))
        for criterion, (__, title, look) in IMPURITIES.items():
            costs.scatter(t, G[criterion][stop], 55, look["color"], edgecolors=PAPER, zorder=3)
            readings[f"G, {_(title)}"] = f"{G[criterion][stop]:.3f}"
        return readings

    def show(stop: int) -> str:
        margin = values[stop + 1] / 20 - values[stop] / 20
        return short_number(thresholds[stop], margin).replace("-", "−")

    descriptions = [
        _("The objects along the feature, a row for each class, cut in two by the threshold."),
        _("G against the threshold, for entropy, Gini and the error rate."),
    ]
    slider = Slider(_("threshold t"), stops, start=lowest(G["gini"]), show=show)
    return Explorer("split_search", descriptions, {"stop": slider}, stage, draw)

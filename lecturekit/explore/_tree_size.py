"""Two ways to a tree of the right size: stop it early, or cut it back."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier
from lecturekit._checks import Floats
from lecturekit.explore._controls import Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._tree_data import Experiment, evenly, experiment, short_number
from lecturekit.language import _
from lecturekit.plots._split_search import draw_key
from lecturekit.plots._style import COLOURS, GREEN, GREY, INK, MARKERS, PALE, PAPER
from lecturekit.plots._tree import draw_boxes
from lecturekit.plots._tree_layout import centres, top_down
from lecturekit.tree._nodes import Tree

FIRST_STOPS, LATER_STOPS = 15, 10


def tree_depth(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
) -> Explorer:
    """Deepen a tree, and watch its boxes and its training and validation errors.

    Without data it shows the moons of section 3.3. Of your own objects, which need two
    features, a quarter is set aside for validation.

    Examples
    --------
    >>> tree_depth().name
    'tree_depth'
    """
    data = experiment(X, y, feature_names, class_names)
    depths = _stops(data.grown.get_depth() + 1)
    models = {
        depth: DecisionTreeClassifier(max_depth=depth).fit(data.train.X, data.train.codes)
        for depth in depths
    }
    errors = np.array([data.errors(model) for model in models.values()])

    def stage(plane: Axes, curves: Axes) -> None:
        data.draw_points(plane)
        curves.plot(depths, errors[:, 0], color=GREEN, ls="--", label=_("training"))
        curves.plot(depths, errors[:, 1], color=INK, label=_("validation"))
        curves.set(xlabel=_("depth limit"), ylabel=_("error rate"))
        curves.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        curves.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        draw_key(curves)

    def draw(plane: Axes, curves: Axes, depth: int) -> dict[str, str]:
        draw_boxes(plane, models[depth].tree_)
        curves.axvline(depth, color=GREY, lw=1.2, ls=":")
        here = errors[depths.index(depth)]
        curves.scatter([depth, depth], here, 55, [GREEN, INK], edgecolors=PAPER, zorder=3)
        return _readings(data, models[depth])

    descriptions = [
        _("The training objects, over a box for each leaf of the tree."),
        _("The training and validation errors against the depth limit."),
    ]
    slider = Slider(_("depth limit"), depths, start=depths[errors[:, 1].argmin()])
    return Explorer("tree_depth", descriptions, {"depth": slider}, stage, draw)


def tree_pruning(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
) -> Explorer:
    """Raise the price α of a leaf, and watch a grown tree lose its branches.

    The data is as in :func:`tree_depth`. Each stop of the slider is a different tree: to get
    it, pass that α as ``ccp_alpha``.

    Examples
    --------
    >>> tree_pruning().name
    'tree_pruning'
    """
    data = experiment(X, y, feature_names, class_names)
    grown, train = data.grown.tree_, data.train
    steps = data.grown.cost_complexity_pruning_path(train.X, train.codes).ccp_alphas
    alphas = _round_alphas(steps)
    # The small trees, at the far end of the path, differ most from each other.
    alphas = sorted(alphas[-1 - k] for k in _stops(len(alphas)))
    x = centres(grown, dict.fromkeys(top_down(grown), 1.0))
    places = np.column_stack([[x[node] for node in range(len(x))], grown.depth])

    @cache
    def pruned(alpha: float) -> DecisionTreeClassifier:
        return DecisionTreeClassifier(ccp_alpha=alpha).fit(train.X, train.codes)

    def stage(outline: Axes, plane: Axes) -> None:
        outline.add_collection(_branches(grown, places, color=PALE, lw=2))
        outline.autoscale_view()
        outline.set(xticks=[], ylabel=_("depth"))
        outline.invert_yaxis()
        outline.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        outline.spines["bottom"].set_visible(False)
        data.draw_points(plane)

    def draw(outline: Axes, plane: Axes, alpha: float) -> dict[str, str]:
        nodes = pruned(alpha).tree_
        kept = places[_origins(nodes, grown)]
        outline.add_collection(_branches(nodes, kept, color=INK, lw=1.3))
        for k in range(len(train.classes)):
            leaves = kept[(nodes.feature < 0) & (nodes.class_weights.argmax(axis=1) == k)]
            outline.scatter(
                leaves[:, 0], leaves[:, 1], 45, COLOURS[k], marker=MARKERS[k], lw=0, zorder=3
            )
        draw_boxes(plane, nodes)
        return _readings(data, pruned(alpha))

    descriptions = [
        _("The outline of the grown tree, with the part that survives pruning drawn dark."),
        _("The training objects, over a box for each leaf of the tree."),
    ]
    best = min(reversed(alphas), key=lambda alpha: data.errors(pruned(alpha))[1])
    slider = Slider(_("price of a leaf α"), alphas, start=best, show=lambda a: short_number(a, 0))
    return Explorer("tree_pruning", descriptions, {"alpha": slider}, stage, draw)


def _stops(count: int) -> list[int]:
    """Each of the first positions, and a few of the rest."""
    later = evenly(max(count - FIRST_STOPS, 0), LATER_STOPS)
    return [*range(min(count, FIRST_STOPS)), *(FIRST_STOPS + k for k in later)]


def _round_alphas(steps: Floats) -> list[float]:
    """0, and then a short number well inside each later stretch of the pruning path."""
    ends = np.append(steps[2:], 2 * steps[-1] + 1e-3)
    stretches = zip(steps[1:], ends, strict=True)
    return [0.0, *(float(short_number((a + b) / 2, 0.45 * (b - a))) for a, b in stretches)]


def _origins(pruned: Tree, grown: Tree) -> list[int]:
    """Each node of a pruned tree, as it is numbered in the grown one."""
    origins = [0] * len(pruned.feature)
    for node in pruned.splits:
        origins[pruned.left[node]] = grown.left[origins[node]]
        origins[pruned.right[node]] = grown.right[origins[node]]
    return origins


def _branches(nodes: Tree, places: Floats, *, color: str, lw: float) -> LineCollection:
    splits = nodes.splits
    forks = places[np.column_stack([nodes.left[splits], splits, nodes.right[splits]])]
    return LineCollection(list(forks), color=color, lw=lw)


def _readings(data: Experiment, model: DecisionTreeClassifier) -> dict[str, str]:
    training, validation = data.errors(model)
    return {
        _("leaves"): str(model.get_n_leaves()),
        _("training error"): f"{training:.1%}",
        _("validation error"): f"{validation:.1%}",
    }

"""A fitted tree, as a diagram of questions and as boxes in the plane."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier
from lecturekit._checks import Floats
from lecturekit.plots._plane import as_plane, draw_points
from lecturekit.plots._style import COLOURS, INK, axes_or_new, legend_outside, styled
from lecturekit.plots.diagram import Look, draw_tree
from lecturekit.tree.engine import DecisionTree, Tree, check_tree


def tree(
    model: DecisionTree,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    max_depth: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A fitted tree: a question in each node, an answer in each leaf.

    The bar in a node shows the class shares, and the numbers count its objects of each class.
    After a weighted fit they are shares of the weight. With more than six classes only the
    largest share is shown. A branch says "or missing" where the split learned that side.
    In a regression tree, the bar shows where a node's mean lies between the lowest and highest.

    The drawing stops at ``max_depth``, or sooner if it would outgrow a figure of 14 × 11
    inches or become illegible in ``ax``. The figure then says that it was cut.

    Examples
    --------
    >>> model = DecisionTreeClassifier().fit([[36.5], [38.5]], ["well", "ill"])
    >>> ax = tree(model, feature_names=["fever"])
    >>> ax.texts[0].get_text()
    'fever < 37.5'
    """
    check_tree(model)
    return draw_tree(model, feature_names, class_names, max_depth, ax, Look())


@styled
def leaf_boxes(
    model: DecisionTreeClassifier,
    X: ArrayLike,
    y: ArrayLike,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Objects with two features, over a box for each leaf of a fitted tree.

    A box has the colour of its leaf's answer, and is paler where the leaf is less sure.

    Examples
    --------
    >>> X, y = [[0, 0], [1, 0], [2, 1]], [0, 1, 0]
    >>> ax = leaf_boxes(DecisionTreeClassifier().fit(X, y), X, y)
    >>> len(ax.collections[-1].get_paths())
    3
    """
    check_tree(model)
    if not isinstance(model, DecisionTreeClassifier):
        raise TypeError(
            "model must be a DecisionTreeClassifier, since boxes are coloured by class."
        )
    if model.n_features_in_ != 2:
        raise ValueError(
            f"model must be fitted on two features to be drawn, but has {model.n_features_in_}."
        )
    plane = as_plane(X, y, feature_names, class_names, model)
    ax = axes_or_new(ax)
    draw_points(ax, plane)
    draw_boxes(ax, model.tree_)
    legend_outside(ax, below=True)
    return ax


def draw_boxes(ax: Axes, nodes: Tree) -> None:
    """Tile the visible plane with the leaves."""
    xlim, ylim = ax.get_xlim(), ax.get_ylim()
    corners, tints = [], []
    for leaf, ((left, right), (low, high)) in boxes_of_leaves(nodes, np.sort([xlim, ylim])):
        corners.append([(left, low), (right, low), (right, high), (left, high)])
        weights = nodes.class_weights[leaf]
        tints.append((COLOURS[weights.argmax()], 0.2 * (weights.max() / weights.sum()) ** 2))
    ax.add_collection(PolyCollection(corners, fc=tints, ec=INK, lw=0.6), autolim=False)
    ax.set(xlim=xlim, ylim=ylim)


def boxes_of_leaves(nodes: Tree, window: Floats) -> Iterator[tuple[int, Floats]]:
    """Each leaf that reaches into ``window``, with its part of it: a (low, high) per feature."""
    stack = [(0, window)]
    while stack:
        node, box = stack.pop()
        j, threshold = nodes.feature[node], nodes.threshold[node]
        if j < 0:
            yield node, box
            continue
        below, above = box.copy(), box.copy()
        below[j, 1], above[j, 0] = min(threshold, box[j, 1]), max(threshold, box[j, 0])
        for child, part in [(nodes.right[node], above), (nodes.left[node], below)]:
            if part[j, 0] < part[j, 1]:
                stack.append((int(child), part))

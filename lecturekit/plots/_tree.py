"""A fitted tree, as a diagram of questions and as boxes in the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier, _checks
from lecturekit._checks import Floats
from lecturekit.plots._plane import as_plane, draw_points
from lecturekit.plots._split_search import draw_key
from lecturekit.plots._style import COLOURS, INK, axes_or_new, styled
from lecturekit.plots._tree_diagram import POINTS_IN_INCH, Diagram
from lecturekit.plots._tree_layout import boxes_of_leaves
from lecturekit.tree._nodes import Tree

BORDER = 0.1  # inches
LARGEST_DIAGRAM = (np.array([14, 11]) - BORDER) * POINTS_IN_INCH
SMALLEST_SCALE = 0.6  # of the text, when the axes are given


@styled
def tree(
    model: DecisionTreeClassifier,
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
    features = model._feature_names(feature_names)
    classes = _checks.as_class_names(class_names, model.classes_)
    deepest = model.get_depth()
    if max_depth is not None:
        deepest = min(deepest, _checks.check_integer(max_depth, "max_depth", 0))
    space = None if ax is None else _space_in(axes_or_new(ax))
    room = LARGEST_DIAGRAM if space is None else space / SMALLEST_SCALE

    diagram = Diagram(model, features, classes, 0)
    for depth in range(1, deepest + 1):
        deeper = Diagram(model, features, classes, depth)
        if deeper.width > room[0] or deeper.height > room[1]:
            break
        diagram = deeper

    size = np.array([diagram.width, diagram.height])
    if space is None:
        # Whole quarters of an inch: a notebook stores the size, and font metrics vary a little.
        inches = np.ceil(4 * (size / POINTS_IN_INCH + BORDER)) / 4
        ax, space = axes_or_new(None, tuple(inches)), (inches - BORDER) * POINTS_IN_INCH
    ax = axes_or_new(ax)
    # In roomy axes a small tree gets a margin, and not giant letters.
    beside, below = np.maximum(space - size, 0)
    ax.set(xlim=(-beside / 2, diagram.width + beside / 2), ylim=(diagram.height + below, 0))
    ax.set_aspect("equal", anchor="N")
    ax.set_axis_off()
    diagram.draw(ax)
    return ax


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
    if model.n_features_in_ != 2:
        raise ValueError(
            f"model must be fitted on two features to be drawn, but has {model.n_features_in_}."
        )
    plane = as_plane(X, y, feature_names, class_names, model)
    ax = axes_or_new(ax)
    draw_points(ax, plane)
    draw_boxes(ax, model.tree_)
    draw_key(ax, below=True)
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


def _space_in(ax: Axes) -> Floats:
    """The width and height in points, once the figure's layout has settled."""
    ax.set_axis_off()
    ax.figure.canvas.figure.draw_without_rendering()
    return np.array(ax.bbox.size) / ax.figure.dpi * POINTS_IN_INCH


def check_tree(model: Any) -> None:
    if not isinstance(model, DecisionTreeClassifier):
        kind = f"{type(model).__module__.split('.')[0]}.{type(model).__name__}"
        raise TypeError(f"model must be a lecturekit.DecisionTreeClassifier, got a {kind}.")
    model._check_fitted()

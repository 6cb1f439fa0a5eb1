"""scikit-learn's two ways to show a tree, with its arguments."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.tree._model import DecisionTree, check_tree
from lecturekit.tree._text import conditions, one_line

POINTS = 9.375  # the size of the diagram's text


def export_text(
    decision_tree: DecisionTree,
    *,
    feature_names: ArrayLike | None = None,
    class_names: ArrayLike | None = None,
    max_depth: int = 10,
    spacing: int = 3,
    decimals: int = 2,
    show_weights: bool = False,
) -> str:
    """The tree as text in scikit-learn's layout. ``to_text`` is shorter, and says more.

    Questions are shown down to depth ``max_depth``, numbers with ``decimals`` places, and each
    level is indented by ``spacing``. ``show_weights`` adds the weight of each class in a leaf.

    Examples
    --------
    >>> from lecturekit import DecisionTreeClassifier
    >>> model = DecisionTreeClassifier().fit([[36.5], [38.5]], ["well", "ill"])
    >>> print(export_text(model, feature_names=["fever"]), end="")
    |--- fever < 37.50
    |   |--- class: well
    |--- fever ≥ 37.50
    |   |--- class: ill
    """
    check_tree(decision_tree, "decision_tree")
    tree, classes = decision_tree.tree_, decision_tree._class_names(class_names)
    if feature_names is None and decision_tree._column_names is None:
        feature_names = [f"feature_{j}" for j in range(decision_tree.n_features_in_)]
    features = decision_tree._feature_names(feature_names)
    max_depth = _checks.check_integer(max_depth, "max_depth", 0)
    spacing = _checks.check_integer(spacing, "spacing", 1)
    decimals = _checks.check_integer(decimals, "decimals", 0)
    show_weights, values = _checks.check_flag(show_weights, "show_weights"), tree.value[:, 0]

    def number(value: float) -> str:
        return f"{value:.{decimals}f}"

    def answer(node: int) -> str:
        if not classes:
            return f"value: [{number(values[node, 0])}]"
        text = f"class: {one_line(classes[values[node].argmax()])}"
        if show_weights:
            return f"weights: [{', '.join(map(number, tree.class_weights[node]))}] {text}"
        return text

    def line(depth: int, text: str) -> str:
        indent, branch = "|" + " " * spacing, "|" + "-" * spacing
        return f"{indent * depth}{branch} {text}\n"

    lines, stack = [], [(0, "")]
    while stack:
        node, condition = stack.pop()
        depth = tree.depth[node]
        lines.append(condition)
        if tree.feature[node] < 0:
            lines.append(line(depth, answer(node)))
        elif depth > max_depth:
            below = tree.depth[node + 1 :]  # the branch ends at the next node that is no deeper
            levels = below[np.logical_and.accumulate(below > depth)].max() - depth + 1
            lines.append(line(depth, f"truncated branch of depth {levels}"))
        else:
            left, right = conditions(tree, node, features, number(tree.threshold[node]))
            stack.append((tree.right[node], line(depth, right)))
            stack.append((tree.left[node], line(depth, left)))
    return "".join(lines)


def plot_tree(
    decision_tree: DecisionTree,
    *,
    max_depth: int | None = None,
    feature_names: ArrayLike | None = None,
    class_names: ArrayLike | None = None,
    label: str = "all",
    filled: bool = False,
    impurity: bool = True,
    node_ids: bool = False,
    proportion: bool = False,
    rounded: bool = False,
    precision: int = 3,
    ax: Any = None,
    fontsize: float | None = None,
) -> list[Any]:
    """The diagram of `plots.tree`, in the open figure if there is one. It returns the texts.

    Parameters
    ----------
    label : "all", "root" or "none"
        Where to write the impurity's name before its value.
    filled, rounded : bool
        Tint each node with its answer's colour; round its corners.
    impurity, node_ids, proportion : bool
        Show each node's H, with ``precision`` digits; its number; shares in place of counts.
    fontsize : float, optional
        The size of the text, if the tree fits the axes at that size.

    Examples
    --------
    >>> from lecturekit import DecisionTreeClassifier
    >>> model = DecisionTreeClassifier().fit([[36.5], [38.5]], ["well", "ill"])
    >>> [text.get_text() for text in plot_tree(model, feature_names=["fever"], filled=True)[:3]]
    ['fever < 37.5', '1 / 1', 'gini = 0.5']
    """
    from lecturekit.plots.diagram import Look, draw_tree
    from lecturekit.scene.engine import open_axes

    check_tree(decision_tree, "decision_tree")
    flags = {"filled": filled, "rounded": rounded, "node_ids": node_ids, "proportion": proportion}
    look = Look(
        **{name: _checks.check_flag(flag, name) for name, flag in flags.items()},
        impurity=decision_tree.criterion if _checks.check_flag(impurity, "impurity") else None,
        label=_checks.check_choice(label, "label", ["all", "root", "none"]),
        precision=_checks.check_integer(precision, "precision", 0),
        scale=_checks.check_number(fontsize or POINTS, "fontsize", "(0, inf)") / POINTS,
    )
    if isinstance(class_names, bool):  # in scikit-learn, a switch for the names of classes_
        class_names = None
    ax = open_axes() if ax is None else ax
    return list(draw_tree(decision_tree, feature_names, class_names, max_depth, ax, look).texts)

"""What the explorers of trees share: their data, and a tree drawn as boxes and as a diagram."""

from typing import Any

import numpy as np

from lecturekit import DecisionTreeClassifier
from lecturekit.explore import Objects, Panel, axis, number
from lecturekit.language import _
from lecturekit.model_selection import train_test_split
from lecturekit.scene import Node, centres

from ._shared import Floats, Names, moons

MOST_LABELLED = 8  # leaves; the questions of a larger tree do not fit


def noisy_moons() -> tuple[Objects, Objects]:
    """Of 30 samples this one is among the nearest to the median error at every depth."""
    return moons(150, 0.4, 24), moons(1000, 0.4, 1)


def few_moons() -> tuple[Objects, Objects]:
    """A sample whose tree is of about the median size, and as easily upset as most."""
    return moons(60, 0.25, 6), moons(1000, 0.25, 1)


def named(toy: Objects, features: Names, classes: Names) -> Objects:
    return toy.renamed(features, ["0", "1"] if classes is None else classes)


def held_out(
    X: Any, y: Any, features: Names, classes: Names, toy: tuple[Objects, Objects]
) -> tuple[Objects, Objects]:
    """Training and validation objects: the toy, or the caller's with a quarter set aside."""
    data = Objects.on_plane(X, y, features, classes, gaps=True)
    if data is None:
        # Five decimals, since the page carries them to the browser's Python.
        return named(toy[0], features, classes), toy[1]._replace(X=toy[1].X.round(5))
    # By the labels themselves, so that an error can name a class that is too rare.
    X_train, X_val, y_train, y_val = train_test_split(data.X, data.y, stratify=y)
    if DecisionTreeClassifier().fit(X_train, y_train).get_n_leaves() == 1:
        raise ValueError(
            "A tree has nothing to split here: y needs two classes, and X a feature that varies."
        )
    return data._replace(X=X_train, y=y_train), data._replace(X=X_val, y=y_val)


def link_boxes(plane: Panel, nodes: list[Node]) -> None:
    """Pointing at a box lights its node in the diagram, and the reverse."""
    corners = plane.rounded(np.reshape([node.box for node in nodes], (-1, 2, 2)).swapaxes(1, 2))
    plane.data["zones"] = [
        [node.number, low[0], high[0], low[1], high[1]]
        for node, (low, high) in zip(nodes, corners, strict=True)
    ]


def diagram(
    nodes: list[Node], features: list[str], whole: list[Node] | None = None, **look: Any
) -> Panel:
    """The tree from the top down, laid out as ``whole``, the tree that it was pruned from."""
    whole = whole or nodes
    leaves = [node.number for node in whole if not node.question]
    parents = {node.number: node.parent for node in whole}
    # A question needs more room than a dot.
    is_labelled = len(leaves) <= MOST_LABELLED
    x = centres(parents, {n.number: 2 if n.question and is_labelled else 1 for n in whole})
    width = max(x.values()) + 0.5
    depth = max(2, *(node.depth for node in whole))
    panel = Panel(
        _("The tree. A leaf has the shape of its class, and the left branch means yes."),
        axis(-0.3, width + 0.3, "", {}),
        axis(depth * 1.06, -0.14 * depth, _("the tree"), {}),
    )

    def branches(some: list[Node]) -> Floats:
        forks = [
            [[x[n.parent], n.depth - 1], [x[n.number], n.depth - 1], [x[n.number], n.depth]]
            for n in some[1:]
        ]
        return np.reshape(forks, (-1, 3, 2))

    if whole is not nodes:
        panel.paths(branches(whole), "grey", width=1.2, opacity=0.3)
    panel.paths(branches(nodes), "grey", width=1.5)
    for node in nodes if is_labelled else []:
        if node.question and np.isfinite(node.question[1]):
            j, t = node.question
            text = f"{features[j]:.12} < {number(t, '.2f' if 0.1 < abs(t) < 10 else '.3g')}"
            panel.text(x[node.number], node.depth, text, dy=-12, room=2.4)
    panel.points(
        [x[node.number] for node in nodes],
        [node.depth for node in nodes],
        "grey",
        classes=[-1 if node.question else node.answer for node in nodes],
        size=6.5 if is_labelled else 4.8,
        nodes=[node.number for node in nodes],
        **{"action": "light", "label": _("node")} | look,
    )
    return panel

"""A tree in a picture: where its nodes stand, and the box of each leaf."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from lecturekit import DecisionTreeClassifier
from lecturekit.scene._panel import Panel


class Node(NamedTuple):
    """A node of a tree on two features."""

    number: int
    """Its number in the tree."""
    parent: int
    """Its parent's number, or −1."""
    depth: int
    """The root's is 0."""
    box: list[float]
    """Left, right, bottom, top."""
    answer: int
    """Its commonest class, which is also the number of its colour."""
    question: tuple[int, float] | None
    """A feature and a threshold. A leaf has none."""
    share: float = 1
    """Of its commonest class."""


def halves(box: list[float], feature: int, threshold: float) -> tuple[list[float], list[float]]:
    """The parts of a box below and above a threshold."""
    left, right = list(box), list(box)
    low, high = box[2 * feature : 2 * feature + 2]
    left[2 * feature + 1] = right[2 * feature] = min(max(threshold, low), high)
    return left, right


def nodes_of(model: DecisionTreeClassifier, plane: Panel, cut: Collection[int] = ()) -> list[Node]:
    """Depth first, left before right. The nodes in ``cut`` become leaves."""
    tree, weights = model.tree_, model.tree_.class_weights
    answers = model.classes_[weights.argmax(axis=1)].tolist()
    shares = (weights.max(axis=1) / weights.sum(axis=1)).tolist()
    features, thresholds = tree.feature.tolist(), tree.threshold.tolist()
    nodes, stack = [], [(0, -1, 0, [*sorted(plane.x), *sorted(plane.y)])]
    while stack:
        k, parent, depth, box = stack.pop()
        question = None if features[k] < 0 or k in cut else (features[k], thresholds[k])
        nodes.append(Node(k, parent, depth, box, answers[k], question, shares[k]))
        if question:
            left, right = halves(box, *question)
            stack.append((int(tree.right[k]), k, depth + 1, right))
            stack.append((int(tree.left[k]), k, depth + 1, left))
    return nodes


def draw_boxes(plane: Panel, nodes: list[Node]) -> None:
    """Each leaf's box in the colour of its answer, and paler where the leaf is less sure."""
    leaves = [n for n in nodes if not n.question and n.box[0] < n.box[1] and n.box[2] < n.box[3]]
    fills = [round(0.02 + 0.18 * leaf.share**2, 2) for leaf in leaves]
    look = {"classes": [leaf.answer for leaf in leaves], "fill": fills}
    plane.boxes([leaf.box for leaf in leaves], "grey", width=0.8, **look)


def centres(parents: Mapping[int, int], widths: Mapping[int, float]) -> dict[int, float]:
    """The x of each node, with the left edge at 0.

    ``parents`` starts at the root, and has a node before its children and a left child before the
    right one. Sibling subtrees slide together until they touch, and their parent sits midway.
    """
    # The left and right edges, level by level, of each subtree that waits for its parent.
    below: dict[int, list[list[tuple[float, float]]]] = {}
    reach: dict[int, float] = {}  # from a parent to either child
    for node in reversed(list(parents)):
        edges = [(-widths[node] / 2, widths[node] / 2)]
        if node in below:
            right, left = below.pop(node)
            both = list(zip(left, right, strict=False))
            step = reach[node] = max(a[1] - b[0] for a, b in both) / 2
            edges += [(a[0] - step, b[1] + step) for a, b in both]
            edges += [(a - step, b - step) for a, b in left[len(both) :]]
            edges += [(a + step, b + step) for a, b in right[len(both) :]]
        below.setdefault(parents[node], []).append(edges)
    root, *others = parents
    x = {root: -min(edges)[0]}
    for node in others:
        parent = parents[node]
        reach[parent] *= -1
        x[node] = x[parent] + reach[parent]
    return x

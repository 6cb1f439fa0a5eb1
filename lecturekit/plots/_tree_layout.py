"""Where the nodes of a tree go on the page, and where its leaves lie in the plane."""

from collections.abc import Iterator, Mapping

import numpy as np

from lecturekit._checks import Floats
from lecturekit.tree.engine import Tree


def top_down(nodes: Tree, max_depth: float = np.inf) -> list[int]:
    """The nodes down to a depth, level by level and from left to right."""
    order = [0]
    for node in order:
        if nodes.left[node] >= 0 and nodes.depth[node] < max_depth:
            order += [int(nodes.left[node]), int(nodes.right[node])]
    return order


def centres(nodes: Tree, widths: Mapping[int, float]) -> dict[int, float]:
    """The x of each node in ``widths``, which is in top-down order. The left edge is at 0.

    Sibling subtrees slide together until they touch on some level, and their parent sits
    midway between them.
    """
    outlines: dict[int, Floats] = {}  # a subtree's left and right edge on each of its levels
    reach: dict[int, float] = {}  # from a parent to either child
    for node in reversed(list(widths)):
        own = np.array([[-widths[node], widths[node]]]) / 2
        if nodes.left[node] not in widths:
            outlines[node] = own
            continue
        left, right = outlines.pop(nodes.left[node]), outlines.pop(nodes.right[node])
        shared = min(len(left), len(right))
        reach[node] = (left[:shared, 1] - right[:shared, 0]).max() / 2
        left, right = left - reach[node], right + reach[node]
        both = np.column_stack([left[:shared, 0], right[:shared, 1]])
        outlines[node] = np.vstack([own, both, left[shared:], right[shared:]])
    x = {0: float(-outlines[0].min())}
    for node in reversed(reach):
        x[int(nodes.left[node])] = x[node] - reach[node]
        x[int(nodes.right[node])] = x[node] + reach[node]
    return x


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

"""The diagram of a tree, laid out in pixels from the top left corner. Only `tree` is public."""

from collections.abc import Sequence
from textwrap import wrap

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.plots._tree_cards import (
    BAR,
    LINE,
    PADDING,
    branch_labels,
    card,
    text_width,
    wrapped,
)
from lecturekit.plots._tree_cards import Look as Look
from lecturekit.scene import COLOURS, Axes, Chart, Ruler, centres
from lecturekit.scene.engine import room_in
from lecturekit.tree.engine import DecisionTree, check_tree

SIDE_GAP, ELBOW, SWATCH, KEY_LINE = 5.0, 9.0, 10.0, 20.0
BORDER = 10
LARGEST = np.array([1344, 1056]) - BORDER  # 14 × 11 inches
SMALLEST_SCALE = 0.6  # of the text, when the axes are given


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
    >>> from lecturekit import DecisionTreeClassifier
    >>> model = DecisionTreeClassifier().fit([[36.5], [38.5]], ["well", "ill"])
    >>> ax = tree(model, feature_names=["fever"])
    >>> ax.texts[0].get_text()
    'fever < 37.5'
    """
    check_tree(model)
    return draw_tree(model, feature_names, class_names, max_depth, ax, Look())


def draw_tree(
    model: DecisionTree,
    feature_names: ArrayLike | None,
    class_names: ArrayLike | None,
    max_depth: int | None,
    ax: Axes | None,
    look: Look,
) -> Axes:
    """As many levels as fit the axes, or a new figure of the right size."""
    features, classes = model._feature_names(feature_names), model._class_names(class_names)
    deepest = model.get_depth()
    if max_depth is not None:
        deepest = min(deepest, _checks.check_integer(max_depth, "max_depth", 0))
    space = None if ax is None else room_in(ax)
    room = LARGEST if space is None else space / min(look.scale, SMALLEST_SCALE)
    diagram = Diagram(model, features, classes, 0, look)
    for depth in range(1, deepest + 1):
        deeper = Diagram(model, features, classes, depth, look)
        if (deeper.size > room).any():
            break
        diagram = deeper
    # In roomy axes a small tree gets a margin, and not giant letters.
    beside, below = np.maximum(0 if space is None else space / look.scale - diagram.size, [0, 0])
    x = Ruler("", (-beside / 2, diagram.size[0] + beside / 2), {}, "names")
    y = Ruler("", (diagram.size[1] + below, 0), {}, "names")
    size, shown = look.scale * diagram.size + BORDER, np.add(diagram.size, [beside, below])
    chart = Chart(x, y, ax, tuple(size), square=True, drawing=shown.tolist())
    diagram.draw(chart)
    return chart.show()


class Diagram:
    """A tree down to ``depth``, with the key to its colours and a note if it goes on."""

    def __init__(
        self, model: DecisionTree, features: list[str], classes: list[str], depth: int, look: Look
    ) -> None:
        self.nodes, self.look = model.tree_, look
        nodes, shown = self.nodes, [0]
        self.parents, self.labels = {0: -1}, {0: list[str]()}  # a label stands above its node
        for node in shown:
            if nodes.left[node] >= 0 and nodes.depth[node] < depth:
                children = [int(nodes.left[node]), int(nodes.right[node])]
                for child, label in zip(children, branch_labels(nodes, node), strict=True):
                    self.parents[child], self.labels[child] = node, wrap(label, 10)
                shown += children
        self.cards = {node: card(nodes, node, features, classes, look) for node in shown}
        widths = {
            node: max([self.cards[node].width, *map(text_width, self.labels[node])]) + SIDE_GAP
            for node in shown
        }
        x = centres(self.parents, widths)
        tree_width = max(x[node] + widths[node] / 2 for node in x)

        self.tops, self.bottoms = list[float](), [-2 * ELBOW]  # of each level's cards
        for level in range(depth + 1):
            own = [node for node in shown if nodes.depth[node] == level]
            room = LINE * max(len(self.labels[node]) for node in own)
            self.tops.append(self.bottoms[-1] + 2 * ELBOW + 1 + room + (PADDING if level else 0))
            self.bottoms.append(self.tops[-1] + max(self.cards[node].height for node in own))

        self.note = _note(model, depth)
        names = [" ".join(wrapped(name)) for name in classes if len(classes) <= len(COLOURS)]
        width = max([tree_width, *map(text_width, self.note), *map(_entry_width, names)])
        self.key = _in_rows(names, width)
        height = self.bottoms[-1] + ELBOW + KEY_LINE * (len(self.key) + len(self.note))
        self.size = np.ceil([width, height])
        self.x = {node: place + (width - tree_width) / 2 for node, place in x.items()}

    def draw(self, chart: Chart) -> None:
        for node in self.cards:
            self._draw_card(chart, node)
        for node in list(self.cards)[1:]:
            self._draw_branch(chart, node)
        y, colours = self.bottoms[-1] + ELBOW + KEY_LINE / 2, iter(COLOURS)
        for row in self.key:
            x = (self.size[0] - sum(map(_entry_width, row)) + SWATCH) / 2
            for name in row:
                chart.boxes([x, x + SWATCH, y - SWATCH / 2, y + SWATCH / 2], next(colours), fill=1)
                chart.text(x + 1.5 * SWATCH, y, name, anchor="start")
                x += _entry_width(name)
            y += KEY_LINE
        for place, line in enumerate(self.note):
            chart.text(self.size[0] / 2, y + place * KEY_LINE, line, "grey")

    def _draw_card(self, chart: Chart, node: int) -> None:
        face, x, top = self.cards[node], self.x[node], self.tops[self.nodes.depth[node]]
        left, right = x - face.width / 2, x + face.width / 2
        frame = _frame(left, right, top, top + face.height, PADDING * self.look.rounded)
        if self.look.filled or (self.look.filled is None and face.is_leaf):
            chart.paths([frame], face.colour, fill=0.13, width=0)
        dash = "solid" if face.is_leaf or node in self.parents.values() else "dashed"
        chart.paths([frame], face.colour if face.is_leaf else "grey", fill=0, width=1.3, dash=dash)
        y = _write(chart, x, top + PADDING, face.heading, bold=face.is_leaf) + PADDING / 2
        start, length = left + PADDING, face.width - 2 * PADDING
        chart.boxes([start, start + length, y, y + BAR], "grey", fill=0.2)
        for share, colour in face.bar:
            chart.boxes([start, start + share * length, y, y + BAR], colour, fill=1)
            start += share * length
        _write(chart, x, y + BAR + PADDING / 2, face.footing)

    def _draw_branch(self, chart: Chart, node: int) -> None:
        level, parent, label = self.nodes.depth[node], self.parents[node], self.labels[node]
        here, there, elbow = self.x[parent], self.x[node], self.bottoms[level] + ELBOW
        start = self.tops[level - 1] + self.cards[parent].height
        end = _write(chart, there, elbow + PADDING + 2, label)
        fork = [(here, start), (here, elbow), (there, elbow), (there, elbow + PADDING)]
        chart.paths([fork, [(there, end + 2), (there, self.tops[level])]], "grey", width=1.2)


def _write(chart: Chart, x: float, top: float, lines: list[str], bold: bool = False) -> float:
    """Gives the bottom of the lines."""
    for place, line in enumerate(lines):
        chart.text(x, top + (place + 0.5) * LINE, line, bold=bold or None)
    return top + LINE * len(lines)


def _frame(left: float, right: float, top: float, bottom: float, radius: float) -> Floats:
    """A rectangle with a quarter of a circle at each corner."""
    x, y = (right - radius, left + radius), (bottom - radius, top + radius)
    corners = np.array([(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])])
    angles = np.pi / 2 * (np.arange(4)[:, None] + np.linspace(0, 1, 4))
    return np.vstack(corners[:, None] + radius * np.dstack([np.cos(angles), np.sin(angles)]))


def _note(model: DecisionTree, depth: int) -> list[str]:
    if depth == model.get_depth():
        return []
    whole = _("Whole tree: depth {depth}, leaves: {n}.")
    return [
        _("Cut at depth {depth}: dashed nodes go on.").format(depth=depth),
        whole.format(depth=model.get_depth(), n=model.get_n_leaves()),
    ]


def _entry_width(name: str) -> float:
    return 2.5 * SWATCH + text_width(name)


def _in_rows(names: list[str], width: float) -> list[list[str]]:
    rows: list[list[str]] = []
    for name in names:
        if not rows or sum(map(_entry_width, [*rows[-1], name])) > width:
            rows.append([])
        rows[-1].append(name)
    return rows

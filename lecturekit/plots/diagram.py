"""The diagram of a tree, laid out in points from the top left corner and then drawn."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.patches import FancyBboxPatch, Rectangle
from matplotlib.text import Text
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.plots._style import COLOURS, GREY, INK, PAPER, axes_or_new, literal, styled
from lecturekit.plots._tree_cards import (
    BAR,
    FONT,
    LINE,
    PADDING,
    Look,
    branch_labels,
    card,
    text_width,
    wrapped,
)
from lecturekit.tree.engine import DecisionTree, Tree

__all__ = ["Look", "draw_tree"]  # for plots.tree and tree.plot_tree; they may change

POINTS_IN_INCH = 72
SIDE_GAP, LEVEL_GAP, ELBOW = 8.0, 32.0, 7.0
KEY_LINE, SWATCH = 15.0, 8.0
BORDER = 0.1  # inches
LARGEST_DIAGRAM = (np.array([14, 11]) - BORDER) * POINTS_IN_INCH
SMALLEST_SCALE = 0.6  # of the text, when the axes are given


@styled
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
    if ax is None and look.in_open_figure and plt.get_fignums():
        ax = plt.gca()
    scale = (look.fontsize or FONT) / FONT
    space = None if ax is None else _space_in(axes_or_new(ax))
    room = LARGEST_DIAGRAM if space is None else space / min(scale, SMALLEST_SCALE)

    diagram = Diagram(model, features, classes, 0, look)
    for depth in range(1, deepest + 1):
        deeper = Diagram(model, features, classes, depth, look)
        if deeper.width > room[0] or deeper.height > room[1]:
            break
        diagram = deeper

    size = np.array([diagram.width, diagram.height])
    if space is None:
        # Whole quarters of an inch: a notebook stores the size, and font metrics vary a little.
        inches = np.ceil(4 * (scale * size / POINTS_IN_INCH + BORDER)) / 4
        ax, space = axes_or_new(None, tuple(inches)), (inches - BORDER) * POINTS_IN_INCH
    ax = axes_or_new(ax)
    # In roomy axes a small tree gets a margin, and not giant letters.
    beside, below = np.maximum(space / scale - size, 0)
    ax.set(xlim=(-beside / 2, diagram.width + beside / 2), ylim=(diagram.height + below, 0))
    ax.set_aspect("equal", anchor="N")
    ax.set_axis_off()
    diagram.draw(ax)
    return ax


def _space_in(ax: Axes) -> Floats:
    """The width and height in points, once the figure's layout has settled."""
    ax.set_axis_off()
    ax.figure.canvas.figure.draw_without_rendering()
    return np.array(ax.bbox.size) / ax.figure.dpi * POINTS_IN_INCH


class Diagram:
    """A tree down to ``depth``, with the key to its colours and a note if it goes on."""

    def __init__(
        self, model: DecisionTree, features: list[str], classes: list[str], depth: int, look: Look
    ) -> None:
        self.nodes = nodes = model.tree_
        self.look, shown = look, top_down(nodes, depth)
        self.cards = {node: card(nodes, node, features, classes, look) for node in shown}
        self.branches = {
            node: branch_labels(nodes, node)
            for node in self.cards
            if nodes.left[node] in self.cards
        }
        widths = {node: each.width + SIDE_GAP for node, each in self.cards.items()}
        for node, labels in self.branches.items():
            for child, label in zip([nodes.left[node], nodes.right[node]], labels, strict=True):
                widths[child] = max(widths[child], text_width(label) + SIDE_GAP)
        x = centres(nodes, widths)
        tree_width = max(x[node] + widths[node] / 2 for node in x)

        self.tops = [1.0]  # of each level, and then of the key
        for level in range(depth + 1):
            tallest = max(c.height for node, c in self.cards.items() if nodes.depth[node] == level)
            self.tops.append(self.tops[-1] + tallest + (LEVEL_GAP if level < depth else SIDE_GAP))

        self.note = _note(model, depth)
        names = [" ".join(wrapped(name)) for name in classes if len(classes) <= len(COLOURS)]
        self.width = max([tree_width, *map(text_width, self.note), *map(_entry_width, names)])
        self.key = _in_rows(names, self.width)
        self.height = self.tops[-1] + KEY_LINE * (len(self.key) + len(self.note))
        self.x = {node: place + (self.width - tree_width) / 2 for node, place in x.items()}

    def draw(self, ax: Axes) -> None:
        for node in self.cards:
            self._draw_card(ax, node)
        for node in self.branches:
            self._draw_branches(ax, node)
        y, colours = self.tops[-1] + KEY_LINE / 2, iter(COLOURS)
        for row in self.key:
            x = (self.width - sum(map(_entry_width, row)) + SIDE_GAP) / 2
            for name in row:
                ax.add_artist(Rectangle((x, y - SWATCH / 2), SWATCH, SWATCH, fc=next(colours)))
                _write(ax, x + 1.5 * SWATCH, y, name, ha="left")
                x += _entry_width(name)
            y += KEY_LINE
        for place, line in enumerate(self.note):
            _write(ax, self.width / 2, y + place * KEY_LINE, line, color=GREY)

    def _draw_card(self, ax: Axes, node: int) -> None:
        face, x, y = self.cards[node], self.x[node], self.tops[self.nodes.depth[node]]
        is_cut = not face.is_leaf and node not in self.branches
        look: dict[str, Any] = {"fc": PAPER, "ec": GREY, "ls": "--" if is_cut else "-"}
        if face.is_leaf:
            look["ec"] = face.colour
        if self.look.filled or (self.look.filled is None and face.is_leaf):
            look["fc"] = face.colour, 0.13
        corner, shape = (x - face.width / 2, y), f"round,pad=0,rounding_size={PADDING}"
        if not self.look.rounded:
            shape = "square,pad=0"
        ax.add_artist(FancyBboxPatch(corner, face.width, face.height, shape, **look))
        y += PADDING
        for line in face.heading:
            _write(ax, x, y + LINE / 2, line, weight="bold" if face.is_leaf else "normal")
            y += LINE
        length = face.width - 2 * PADDING
        start = x - length / 2
        for share, colour in face.bar:
            ax.add_artist(Rectangle((start, y + PADDING / 2), share * length, BAR, fc=colour, lw=0))
            start += share * length
        y += BAR + PADDING
        for place, line in enumerate(face.footing):
            _write(ax, x, y + (place + 0.5) * LINE, line)

    def _draw_branches(self, ax: Axes, node: int) -> None:
        level = self.nodes.depth[node]
        start, end = self.tops[level] + self.cards[node].height, self.tops[level + 1]
        elbow = end - LEVEL_GAP + ELBOW
        children = self.nodes.left[node], self.nodes.right[node]
        for child, label in zip(children, self.branches[node], strict=True):
            here, there = self.x[node], self.x[child]
            ax.plot([here, here, there, there], [start, elbow, elbow, end], color=GREY, lw=0.9)
            gap = {"fc": PAPER, "lw": 0, "boxstyle": "square,pad=0.1"}
            _write(ax, there, (elbow + end) / 2, label, bbox=gap)


class _ScaledText(Text):
    """Text that shrinks with its axes, so that it stays inside its box in any layout."""

    def draw(self, renderer: RendererBase) -> None:
        (left, __), (right, __) = self.get_transform().transform([(0, 0), (1, 0)])
        self.set_fontsize(FONT * (right - left) / renderer.points_to_pixels(1))
        super().draw(renderer)


def _write(ax: Axes, x: float, y: float, text: str, **look: Any) -> None:
    usual: dict[str, Any] = {"ha": "center", "va": "center_baseline", "size": FONT, "color": INK}
    ax.add_artist(_ScaledText(x, y, literal(text), in_layout=False, clip_on=False, **usual | look))


def _note(model: DecisionTree, depth: int) -> list[str]:
    if depth == model.get_depth():
        return []
    whole = _("Whole tree: depth {depth}, leaves: {n}.")
    return [
        _("Cut at depth {depth}: dashed nodes go on.").format(depth=depth),
        whole.format(depth=model.get_depth(), n=model.get_n_leaves()),
    ]


def _entry_width(name: str) -> float:
    return 1.5 * SWATCH + text_width(name) + SIDE_GAP


def _in_rows(names: list[str], width: float) -> list[list[str]]:
    rows: list[list[str]] = []
    for name in names:
        if not rows or sum(map(_entry_width, [*rows[-1], name])) > width:
            rows.append([])
        rows[-1].append(name)
    return rows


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

"""What the diagram of a tree writes on each node, and how much room that takes, in points."""

import re
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.plots._style import COLOURS, GREY, PALE
from lecturekit.tree._nodes import Tree
from lecturekit.tree._text import threshold_text

FONT, LINE, PADDING, BAR = 9.5, 12.0, 4.0, 6.0
NARROWEST = 44.0
LETTERS_IN_LINE = 20


class Card(NamedTuple):
    heading: list[str]  # the question, or a leaf's answer
    is_leaf: bool
    colour: str  # of the largest class
    bar: list[tuple[float, str]]  # shares and their colours
    footing: list[str]

    @property
    def width(self) -> float:
        lines = [text_width(line, bold=self.is_leaf) for line in self.heading]
        return max(NARROWEST, *lines, *map(text_width, self.footing)) + 2 * PADDING

    @property
    def height(self) -> float:
        return LINE * (len(self.heading) + len(self.footing)) + BAR + 3 * PADDING


def card(nodes: Tree, node: int, feature_names: list[str], class_names: list[str]) -> Card:
    weights: Floats = nodes.class_weights[node]
    shares, n_rows = weights / weights.sum(), int(nodes.n_rows[node])
    winner, total = int(shares.argmax()), f"n = {n_rows}"
    is_leaf = bool(nodes.feature[node] < 0)
    if is_leaf:
        heading = wrapped(class_names[winner])
    else:
        heading = _question(nodes, node, feature_names[nodes.feature[node]])
    if len(shares) > len(COLOURS):
        share = _percent(shares[winner])
        footing = [*wrapped(share if is_leaf else f"{class_names[winner]}: {share}"), total]
        bar = [(shares[winner], GREY), (1 - shares[winner], PALE)]
        return Card(heading, is_leaf, GREY, bar, footing)
    if weights.sum() == n_rows and (weights == np.round(weights)).all():
        footing = [" / ".join(f"{count:.0f}" for count in weights)]
    else:
        footing = [" / ".join(map(_percent, shares)), total]
    return Card(
        heading, is_leaf, COLOURS[winner], list(zip(shares, COLOURS, strict=False)), footing
    )


def branch_labels(nodes: Tree, node: int) -> tuple[str, str]:
    """The side for missing values is named only where the training rows had some."""
    if not nodes.n_missing[node] or np.isinf(nodes.threshold[node]):
        return _("yes"), _("no")
    if nodes.missing_left[node]:
        return _("yes or missing"), _("no")
    return _("yes"), _("no or missing")


def wrapped(name: str) -> list[str]:
    """A name in short lines. A very long one loses its middle, since twins differ at an end."""
    name = " ".join(name.split())
    lines = [""]
    for word in re.findall(f"[^ _]{{1,{LETTERS_IN_LINE}}}[ _]?|[ _]", name):
        if lines[-1] and len(lines[-1] + word.rstrip()) > LETTERS_IN_LINE:
            lines.append("")
        lines[-1] += word
    if len(lines) > 3:
        lines = [lines[0], lines[1].rstrip() + "…", "…" + name[1 - LETTERS_IN_LINE :]]
    return [line.strip() for line in lines]


def text_width(line: str, *, bold: bool = False) -> float:
    font = FontProperties(size=FONT, weight="bold" if bold else "normal")
    # Glyphs that are fitted to the pixel grid come out a little wider than their outlines.
    return 1.05 * text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]


def _question(nodes: Tree, node: int, name: str) -> list[str]:
    if np.isinf(nodes.threshold[node]):
        return [*wrapped(name), _("is known")]
    lines, test = wrapped(name), "< " + threshold_text(nodes, node).replace("-", "−")
    # A narrow node matters more than a low one: the width doubles with every level.
    return [f"{lines[0]} {test}"] if len(name + test) <= 12 else [*lines, test]


def _percent(share: float) -> str:
    """Only a pure node shows 100%, and only an absent class 0%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"

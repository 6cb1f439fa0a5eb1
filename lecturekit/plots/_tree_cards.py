"""What the diagram of a tree writes on each node, and how much room that takes, in pixels."""

import re
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.scene import COLOURS
from lecturekit.tree.engine import RegressionTree, Tree, mean_text, threshold_text

FONT, LINE, PADDING, BAR = 12.5, 16.0, 4.5, 8.0
NARROWEST = 44.0
LETTERS_IN_LINE = 20
# In DejaVu Sans, which is matplotlib's font and as wide as any that a page is likely to get.
WIDTHS = {0.34: " '.,/:;IJijl|", 0.42: "()-frt", 0.85: "+<=>wм−жфыю", 1.02: "%@MWm…шщЖМФШЩЫЮ"}
WIDTHS[0.58] = "cksvxyzгзксчтухьэ"
LETTERS = {letter: width for width, letters in WIDTHS.items() for letter in letters}


class Look(NamedTuple):
    """The options of ``tree.plot_tree``. The defaults give ``plots.tree``."""

    filled: bool | None = None  # None tints only the leaves
    rounded: bool = True
    node_ids: bool = False
    proportion: bool = False
    impurity: str | None = None  # its name, if it is shown
    label: str = "all"
    precision: int = 3
    scale: float = 1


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


def card(nodes: Tree, node: int, features: list[str], classes: list[str], look: Look) -> Card:
    n_rows = int(nodes.n_rows[node])
    total = _percent(n_rows / nodes.n_rows[0]) if look.proportion else str(n_rows)
    if isinstance(nodes, RegressionTree):
        face = _card_of_mean(nodes, node, f"n = {total}")
    else:
        face = _card_of_classes(nodes, node, classes, f"n = {total}", look)
    if not face.is_leaf:
        face.heading[:] = _question(nodes, node, features[nodes.feature[node]])
    if look.node_ids:
        face.heading.insert(0, f"#{node}")
    if look.impurity:
        is_named = look.label == "all" or (look.label == "root" and node == 0)
        H = round(float(nodes.impurity[node]), look.precision)
        text = f"{look.impurity} = {H:.15g}" if is_named else f"{H:.15g}"
        face.footing.extend(wrap(text, LETTERS_IN_LINE))
    return face


def _card_of_mean(nodes: RegressionTree, node: int, total: str) -> Card:
    is_leaf, mean = bool(nodes.feature[node] < 0), mean_text(nodes, node).replace("-", "−")
    place = (nodes.mean[node] - nodes.mean.min()) / (np.ptp(nodes.mean) or 1)
    footing = [total] if is_leaf else [_("mean {mean}").format(mean=mean), total]
    return Card([mean], is_leaf, "grey", [(place, "grey")], footing)


def _card_of_classes(nodes: Tree, node: int, names: list[str], total: str, look: Look) -> Card:
    weights: Floats = nodes.class_weights[node]
    shares, is_leaf = weights / weights.sum(), bool(nodes.feature[node] < 0)
    winner = int(shares.argmax())
    heading = wrapped(names[winner])
    if len(shares) > len(COLOURS):
        share = _percent(shares[winner])
        footing = [*wrapped(share if is_leaf else f"{names[winner]}: {share}"), total]
        bar = [(shares[winner], "grey")]
        return Card(heading, is_leaf, "grey", bar, footing)
    are_counts = weights.sum() == nodes.n_rows[node] and (weights == np.round(weights)).all()
    if are_counts and not look.proportion:
        footing = [" / ".join(f"{count:.0f}" for count in weights)]
    else:
        footing = [" / ".join(map(_percent, shares)), total]
    bar = list(zip(shares, COLOURS, strict=False))
    return Card(heading, is_leaf, COLOURS[winner], bar, footing)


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
    def width(letter: str) -> float:
        return LETTERS.get(letter, 1 if letter > "⺀" else 0.76 if letter.isupper() else 0.635)

    return FONT * (1.12 if bold else 1) * sum(map(width, line))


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

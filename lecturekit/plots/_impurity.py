"""How mixed a node is, and how a threshold lowers it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.language import N_, _
from lecturekit.plots._style import (
    COLOURS,
    GREEN,
    GREY,
    INK,
    PURPLE,
    axes_or_new,
    styled,
)
from lecturekit.tree import entropy, gini, misclassification


class Impurity(NamedTuple):
    function: Callable[[ArrayLike], Floats]
    title: str
    look: dict[str, Any]


IMPURITIES = {
    "entropy": Impurity(entropy, N_("entropy"), {"color": PURPLE, "ls": "--"}),
    "gini": Impurity(gini, N_("Gini"), {"color": INK, "ls": "-"}),
    "misclassification": Impurity(
        misclassification, N_("error rate"), {"color": GREEN, "ls": "-."}
    ),
}


@styled
def impurities(
    *, criterion: str | None = None, split: ArrayLike | None = None, ax: Axes | None = None
) -> Axes:
    """The impurity of a node with two classes, against the share of the second.

    All three impurities are drawn, or the one that ``criterion`` names. ``split`` holds the class
    counts of two children, as in ``[[150, 0], [150, 100]]``. A chord then joins them: G lies on
    it, and the gain is the gap between the chord and the curve.

    Examples
    --------
    >>> [line.get_label() for line in impurities().lines]
    ['entropy', 'Gini', 'error rate']
    """
    shown = list(IMPURITIES.values())
    if criterion is not None:
        shown = [IMPURITIES[_checks.check_choice(criterion, "criterion", IMPURITIES)]]
    counts = None if split is None else _as_counts(split)
    ax = axes_or_new(ax)
    p = np.linspace(0, 1, 401)
    for function, title, look in shown:
        ax.plot(p, function(np.column_stack([1 - p, p])), label=_(title), **look)
        if counts is not None:
            _draw_chord(ax, function, counts)
    ax.set(xlabel=_("share p of the second class"), ylabel=_("impurity H"))
    ax.margins(0.07, 0.1)
    ax.legend(loc="lower center")
    return ax


def _as_counts(split: ArrayLike) -> Floats:
    counts = _checks.as_numbers(split, "split")
    if counts.shape != (2, 2) or counts.min() < 0 or not counts.sum(axis=1).all():
        raise ValueError(
            "split must hold two class counts for each of two non-empty children, such as "
            f"[[150, 0], [150, 100]], got {split!r:.60}."
        )
    return counts


def _draw_chord(ax: Axes, impurity: Callable[[ArrayLike], Floats], counts: Floats) -> None:
    nodes = np.vstack([counts, counts.sum(axis=0)])
    shares = nodes / nodes.sum(axis=1, keepdims=True)
    p, H = shares[:, 1], impurity(shares)
    G = np.average(H[:2], weights=counts.sum(axis=1))
    ax.plot(p[:2], H[:2], color=GREY, lw=1.2)
    ax.plot([p[2], p[2]], [G, H[2]], color=COLOURS[1], lw=3, solid_capstyle="butt")
    ax.scatter(p, H, 30, INK, zorder=3)
    for name, x, y in zip("LRQ", p, H, strict=True):
        ax.annotate(
            name, (x, y), (-7 if x < 0.5 else 7, 6), textcoords="offset points", ha="center"
        )
    ax.annotate(
        "G", (p[2], G), (7 if p[2] < 0.5 else -7, -12), textcoords="offset points", ha="center"
    )

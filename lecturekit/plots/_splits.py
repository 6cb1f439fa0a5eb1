"""How mixed a node is, and the search for the threshold that lowers it most."""

from collections.abc import Callable, Sequence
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
    MARKERS,
    PURPLE,
    axes_or_new,
    legend_outside,
    literal,
    styled,
)
from lecturekit.tree import candidate_splits, entropy, gini, misclassification
from lecturekit.tree.engine import TIE

MOST_MARKED = 30  # more candidates than this are drawn as a bare line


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


@styled
def split_search(
    x: ArrayLike,
    y: ArrayLike,
    *,
    criterion: str = "gini",
    feature_name: str | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """G at every candidate threshold of one feature, above the objects themselves.

    The dashed line is the impurity before the split, and the ring marks the best threshold. An
    object whose value is missing is not drawn, but counts in G, as it does in the tree.

    Examples
    --------
    >>> ax = split_search([1, 2, 3, 4], [0, 0, 1, 1])
    >>> ax.lines[0].get_ydata().round(3)
    array([0.333, 0.   , 0.333])
    """
    values = _checks.as_vector(x, "x", allow_nan=True)
    classes, codes = _checks.encode_labels(_checks.as_labels(y))
    _checks.check_same_length(x=values, y=codes)
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) < 2:
        raise ValueError("x must have at least two different values, or no threshold splits it.")
    if not 2 <= len(classes) <= len(COLOURS):
        raise ValueError(f"y must have 2 to {len(COLOURS)} classes, but has {len(classes)}.")
    names = _checks.as_class_names(class_names, classes)

    thresholds, G, __ = candidate_splits(values, codes, criterion=criterion)
    on_the_axis = np.isfinite(thresholds)  # which the split "missing or not" is not
    thresholds, G = thresholds[on_the_axis], G[on_the_axis]
    before = float(IMPURITIES[criterion].function(np.bincount(codes) / len(values)))
    ax = axes_or_new(ax)
    ax.stairs(G, distinct, baseline=None, color=INK, lw=1.4)
    ax.plot(thresholds, G, ".", color=INK, ms=8, visible=len(G) <= MOST_MARKED)
    ax.axhline(before, color=GREY, lw=1.2, ls="--")
    ax.text(1, 1.02 * before, "H(Q)", ha="right", color=GREY, transform=ax.get_yaxis_transform())
    best = np.argmax(G.min() * (1 + TIE) >= G)  # as in the tree, rounding breaks no tie
    ax.axvline(thresholds[best], color=GREY, lw=1.2, ls=":")
    ax.scatter(thresholds[best], G[best], 130, facecolors="none", edgecolors=INK, zorder=3)

    size = np.clip(300 / np.sqrt(len(values)), 8, 55)
    for k, name in enumerate(names):  # each class in a row of its own
        own = values[codes == k]
        place = own, np.full(len(own), -0.1 * before * (k + 1))
        ax.scatter(*place, size, color=COLOURS[k], marker=MARKERS[k], lw=0, label=literal(name))
    ax.set_xlabel(literal(_checks.column_name(x) if feature_name is None else feature_name))
    ax.set(ylim=(-0.1 * before * (len(names) + 0.8), 1.12 * before), ylabel="G")
    ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= 1.12 * before])
    legend_outside(ax)
    return ax

"""What a threshold makes of two classes: their scores, the four counts and their cost."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lecturekit import _checks, metrics
from lecturekit._checks import Floats, Ranking, as_ranking
from lecturekit.language import N_, _
from lecturekit.plots._style import (
    GREY,
    INK,
    NEGATIVE,
    PAPER,
    POSITIVE,
    axes_or_new,
    legend_outside,
    literal,
    styled,
)

MOST_BINS = 40
SIZE = (4.2, 3.3)
RIGHT, WRONG = "#DDF1EA", "#FBEBCB"
# Each cell's column, row, short name and meaning, in the order of ConfusionMatrix.ravel.
CELLS = (
    (0, 0, "TN", N_("left alone")),
    (1, 0, "FP", N_("false alarm")),
    (0, 1, "FN", N_("missed")),
    (1, 1, "TP", N_("found")),
)
# The cells that a metric divides by: a corner, a width and a height.
OUTLINES = {"precision": ((0.5, -0.5), 1, 2), "recall": ((-0.5, 0.5), 2, 1)}


@styled
def score_histograms(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float | None = None,
    class_names: Sequence[str] | None = None,
    pos_label: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """A histogram of each class's scores, as shares of that class, so that a rare one shows.

    Scores far beyond the rest are counted in the end bars, and the axis says so.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`lecturekit.metrics.roc_curve`.
    threshold : float, optional
        Draw a line here, and shade the scores that it flags.
    class_names : list of two str, optional
        The names of the classes, in the order of their sorted labels.

    Examples
    --------
    >>> ax = score_histograms([0, 0, 1], [0.1, 0.4, 0.8], class_names=["healthy", "sick"])
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['healthy', 'sick']
    """
    ranking = as_ranking(y_true, y_score, pos_label, None)
    names = role_names(y_true, class_names, pos_label)
    if threshold is not None:
        threshold = _checks.check_number(threshold, "threshold", "[-inf, inf]")
    ax = axes_or_new(ax, (5.2, 3.2))
    draw_histograms(ax, ranking, round_edges(ranking), names)
    if threshold is not None:
        draw_threshold(ax, threshold)
    return ax


@styled
def threshold_costs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    cost_fp: float = 1,
    cost_fn: float = 1,
    pos_label: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The cost of the false alarms, of the misses and of both, against the threshold.

    A dot marks the cheapest threshold, unless it is cheapest to flag nobody. The arguments are
    those of :func:`lecturekit.metrics.best_threshold`.

    Examples
    --------
    >>> ax = threshold_costs([0, 1, 0, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.9], cost_fn=10)
    >>> ax.lines[-1].get_xydata().tolist()
    [[0.2, 2.0]]
    """
    ranking = as_ranking(y_true, y_score, pos_label, None)
    best = metrics.best_threshold(
        ranking.is_positive, ranking.scores, cost_fp=cost_fp, cost_fn=cost_fn
    )
    fpr, tpr, thresholds = metrics.roc_curve(ranking.is_positive, ranking.scores)
    n_negative, n_positive = np.bincount(ranking.is_positive)
    alarms, misses = cost_fp * np.rint(fpr * n_negative), cost_fn * np.rint((1 - tpr) * n_positive)
    total = alarms + misses
    # Thresholds fall from +inf, and each cost holds from its score down to the next one.
    cuts, edges = thresholds[1:], round_edges(ranking)
    x = np.r_[max(edges[-1], cuts[0]), cuts, min(edges[0], cuts[-1])]
    ax = axes_or_new(ax)
    curves: list[tuple[Floats, str, dict[str, Any]]] = [
        (total, _("total"), {"color": GREY, "linewidth": 4, "alpha": 0.5}),
        (alarms, _("false alarms"), {"color": NEGATIVE, "linestyle": "--", "linewidth": 1.5}),
        (misses, _("misses"), {"color": POSITIVE, "linestyle": "-.", "linewidth": 1.5}),
    ]
    for costs, name, look in curves:
        ax.plot(x, np.r_[costs, costs[-1]], drawstyle="steps-post", label=name, **look)
    left, right = edges[0], edges[-1]
    if math.isfinite(best):
        name = _("cheapest: {threshold:.3g}").format(threshold=best)
        ax.plot(best, total.min(), "o", color=INK, mfc=PAPER, mew=2, ms=8, label=name)
        left, right = min(left, best), max(right, best)
    # With a rare class, flagging everyone costs so much that it would flatten the valley.
    top = 1.05 * (min(total.max(), 3 * total[0], 3 * total[-1]) or total.max())
    ax.set(xlim=(left, right), ylim=(-0.02 * top, top), xlabel=_("threshold"), ylabel=_("cost"))
    ax.legend(loc="best")
    return ax


def round_edges(ranking: Ranking) -> Floats:
    """Evenly spaced round numbers, from the lowest score to above the highest, outliers apart."""
    by_class = [ranking.scores[ranking.is_positive], ranking.scores[~ranking.is_positive]]
    bulk = np.array([np.quantile(scores, [0.05, 0.95], method="nearest") for scores in by_class])
    reach = np.ptp(bulk) or np.inf
    near = (ranking.scores >= bulk.min() - reach) & (ranking.scores <= bulk.max() + reach)
    low, high = ranking.scores[near].min(), ranking.scores[near].max()
    span = max(high - low, 1e-11 * abs(high), 1e-200) if high > low else (abs(high) or 1)
    power = math.floor(math.log10(span / MOST_BINS)) - 1
    digits = next(d for d in (10, 20, 25, 50, 100) if d * 10.0**power * MOST_BINS >= span * 0.999)
    step = digits * 10.0**power
    # Read from decimals, so that the edge 0.3 equals the score 0.3.
    multiples = range(math.floor(low / step) - 1, math.floor(high / step) + 3)
    edges = np.array([float(f"{k * digits}e{power}") for k in multiples])
    return edges[(edges <= low).sum() - 1 : (edges <= high).sum() + 1]


def draw_histograms(ax: Axes, ranking: Ranking, edges: Floats, names: tuple[str, str]) -> None:
    bins = np.searchsorted(edges[1:-1], ranking.scores, side="right")
    tallest = 0.0
    for positive, name in enumerate(names):
        own = bins[ranking.is_positive == positive]
        shares = np.bincount(own, minlength=len(edges) - 1) / len(own)
        colour, hatch = (POSITIVE, "///") if positive else (NEGATIVE, None)
        look: dict[str, Any] = {"edgecolor": colour, "facecolor": to_rgba(colour, 0.25)}
        ax.stairs(shares, edges, fill=True, label=literal(name), hatch=hatch, linewidth=1.2, **look)
        tallest = max(tallest, shares.max())
    gathered = ranking.scores.min() < edges[0] or ranking.scores.max() > edges[-1]
    ax.set_xlabel(_("score (outliers are in the end bars)") if gathered else _("score"))
    ax.set(xlim=(edges[0], edges[-1]), ylim=(0, 1.05 * tallest), ylabel=_("share of its class"))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    legend_outside(ax)


def draw_threshold(ax: Axes, threshold: float) -> None:
    """A line, and a shade over the scores to its right."""
    left, right = ax.get_xlim()
    at = float(np.clip(threshold, left, right))
    ax.axvspan(at, right, color=INK, alpha=0.08, linewidth=0)
    if at == threshold:
        ax.axvline(at, color=INK, linewidth=1.8, clip_on=False)


@styled
def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    class_names: Sequence[str] | None = None,
    pos_label: Any = None,
    outline: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The four counts, with a row for each true class and a column for each predicted one.

    Parameters
    ----------
    y_true, y_pred, pos_label
        As in :func:`lecturekit.metrics.confusion_matrix`. The positive class is drawn second.
    class_names : list of two str, optional
        The names of the classes, in the order of their sorted labels.
    outline : "precision" or "recall", optional
        Frame the two cells that this metric is made from.

    Examples
    --------
    >>> ax = confusion_matrix([0, 0, 1], [0, 1, 1], class_names=["healthy", "sick"])
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['healthy', 'sick']
    """
    counts = metrics.confusion_matrix(y_true, y_pred, pos_label=pos_label)
    seen = np.array([label for label in counts.labels if label is not None])
    _checks.positive_label(seen, pos_label)  # the picture is for a negative and a positive class
    names = role_names(seen, class_names, pos_label)
    if outline is not None:
        _checks.check_choice(outline, "outline", OUTLINES)
    ax = axes_or_new(ax, SIZE)
    draw_cells(ax, names)
    for (column, row, name, _meaning), count in zip(CELLS, counts.ravel(), strict=True):
        ax.text(column, row + 0.02, f"{count:.0f}", ha="center", va="center", size=17, gid=name)
    if outline is not None:
        frame = Rectangle(*OUTLINES[outline], fill=False, edgecolor=INK, linewidth=2.5)
        ax.add_patch(frame).set_clip_on(False)
    return ax


def draw_cells(ax: Axes, names: tuple[str, str]) -> None:
    """Everything but the counts."""
    for column, row, name, meaning in CELLS:
        tint = RIGHT if column == row else WRONG
        corner = (column - 0.5, row - 0.5)
        ax.add_patch(Rectangle(corner, 1, 1, facecolor=tint, edgecolor=PAPER, linewidth=3))
        ax.text(column, row - 0.28, name, ha="center", va="center", weight="bold")
        ax.text(column, row + 0.3, _(meaning), ha="center", va="center", size=9.5)
    ticks = [literal(textwrap.fill(name, 13, break_long_words=False)) for name in names]
    ax.set_xticks([0, 1], ticks)
    ax.set_yticks([0, 1], ticks, rotation=90, va="center", multialignment="center")
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel=_("predicted class"), ylabel=_("true class"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def role_names(
    labels: ArrayLike, class_names: Sequence[str] | None, pos_label: Any
) -> tuple[str, str]:
    """The negative and the positive class's name. ``class_names`` follow the sorted labels."""
    classes = _checks.distinct_labels(_checks.as_labels(labels, "y_true"), "y_true")
    positive = _checks.positive_label(classes, pos_label)
    others = [label for label in classes if label != positive]
    if class_names is None:
        if pos_label is None:
            return _("negative"), _("positive")
        return str(others[0]) if others else _("negative"), str(positive)
    first, second = _checks.as_names(class_names, "class_names", 2)
    if not others and positive not in (-1, 0, 1):
        raise ValueError(
            f"The only label is {positive!r}, so it is not evident which of class_names is its "
            "name. Leave class_names out."
        )
    positive_is_second = positive > others[0] if others else positive == 1
    return (first, second) if positive_is_second else (second, first)

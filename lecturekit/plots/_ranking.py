"""What judges scores at all thresholds at once. A second curve on the same axes adds a model."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon
from numpy.typing import ArrayLike

from lecturekit import _checks, metrics
from lecturekit._checks import as_ranking
from lecturekit.language import _
from lecturekit.plots._style import (
    COLOURS,
    DASHES,
    GREY,
    MARKERS,
    PAPER,
    axes_or_new,
    legend_outside,
    literal,
    styled,
)

SIZE = (4.3, 3.9)
GUIDE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.2, "zorder": 1.8}
IN_ORDER = "#A9D0E8"
MOST_IN_A_CLASS = 20
MODEL = "model"  # the gid of a model's curve, which tells it from a guide line


@styled
def roc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    label: str | None = None,
    pos_label: Any = None,
    thresholds: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The ROC curve, with its AUC in the legend. The dotted diagonal is what guessing gives.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`lecturekit.metrics.roc_curve`.
    label : str, optional
        The model's name. To compare models, call again with the same ``ax``.
    thresholds : list of numbers, optional
        Mark the point of each of these thresholds, and write the threshold beside it.

    Examples
    --------
    >>> ax = roc([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8], label="model")
    >>> ax.get_legend().get_texts()[0].get_text()
    'model: AUC = 0.750'
    """
    is_positive, scores, _weights = as_ranking(y_true, y_score, pos_label, None)
    fpr, tpr, cuts = metrics.roc_curve(is_positive, scores)
    auc = metrics.roc_auc_score(is_positive, scores)
    marks = np.empty(0)
    if thresholds is not None:
        marks = _checks.as_vector(thresholds, "thresholds", allow_inf=True)
    ax = axes_or_new(ax, SIZE)
    if not count_models(ax):
        unit_square(ax, _("false positive rate"), _("true positive rate (recall)"))
        ax.plot([0, 1], [0, 1], **GUIDE)
    look = model_look(ax)
    ax.plot(fpr, tpr, label=_entry(label, f"AUC = {auc:.3f}"), **look)
    for threshold in marks:
        k = (cuts >= threshold).sum() - 1
        ax.plot(fpr[k], tpr[k], "o", color=look["color"], markeredgecolor=PAPER, markersize=8)
        offset = (6, 4 if tpr[k] < 0.1 else -13)
        ax.annotate(f"{threshold:.3g}", (fpr[k], tpr[k]), offset, textcoords="offset points")
    ax.legend(loc="lower right")
    return ax


@styled
def precision_recall(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    label: str | None = None,
    pos_label: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The precision–recall curve, as steps whose area is the average precision (AP).

    The dotted line is the share of positive objects: the precision of guessing. The arguments
    are those of :func:`roc`.

    Examples
    --------
    >>> ax = precision_recall([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    >>> ax.get_legend().get_texts()[0].get_text()
    'AP = 0.833'
    """
    is_positive, scores, _weights = as_ranking(y_true, y_score, pos_label, None)
    precision, recall, _cuts = metrics.precision_recall_curve(is_positive, scores)
    average = metrics.average_precision_score(is_positive, scores)
    ax = axes_or_new(ax, SIZE)
    if not count_models(ax):
        unit_square(ax, _("recall"), _("precision"))
    ax.plot([0, 1], [precision[0]] * 2, **GUIDE)  # the lowest threshold flags everyone
    entry = _entry(label, f"AP = {average:.3f}")
    ax.plot(recall, precision, drawstyle="steps-post", label=entry, **model_look(ax))
    ax.legend(loc="best")
    return ax


@styled
def calibration(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    label: str | None = None,
    pos_label: Any = None,
    n_bins: int = 5,
    strategy: str = "uniform",
    ax: Axes | None = None,
) -> Axes:
    """What happened against what was predicted, with the Brier score in the legend.

    A calibrated model follows the dotted diagonal. ``label`` is as in :func:`roc`, and the other
    arguments as in :func:`lecturekit.metrics.calibration_curve`.

    Examples
    --------
    >>> ax = calibration([0, 0, 0, 1], [0.1, 0.3, 0.7, 0.9], n_bins=2)
    >>> ax.lines[-1].get_xydata().tolist()
    [[0.2, 0.0], [0.8, 0.5]]
    """
    happened, predicted = metrics.calibration_curve(
        y_true, y_prob, pos_label=pos_label, n_bins=n_bins, strategy=strategy
    )
    brier = metrics.brier_score_loss(y_true, y_prob, pos_label=pos_label)
    ax = axes_or_new(ax, SIZE)
    if not count_models(ax):
        unit_square(ax, _("predicted probability"), _("share that are positive"))
        ax.plot([0, 1], [0, 1], **GUIDE)
    entry = _entry(label, _("Brier = {score:.3f}").format(score=brier))
    marker = MARKERS[count_models(ax) % len(MARKERS)]
    ax.plot(predicted, happened, marker=marker, label=entry, **model_look(ax))
    ax.legend(loc="best")
    return ax


def _entry(label: str | None, summary: str) -> str:
    return summary if label is None else f"{literal(label)}: {summary}"


@styled
def auc_pairs(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None, ax: Axes | None = None
) -> Axes:
    """A cell for each pair of a positive and a negative object, shaded if they are in order.

    A tie is half shaded. The edge of the shade is the ROC curve, and its share is the AUC. The
    arguments are those of :func:`lecturekit.metrics.roc_curve`, with at most 20 objects a class.

    Examples
    --------
    >>> ax = auc_pairs([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    >>> len(ax.patches)  # three of the four pairs are in order
    3
    """
    is_positive, scores, _weights = as_ranking(y_true, y_score, pos_label, None)
    positives, negatives = np.sort(scores[is_positive])[::-1], np.sort(scores[~is_positive])[::-1]
    if (largest := max(len(positives), len(negatives))) > MOST_IN_A_CLASS:
        raise ValueError(
            f"y_true has {largest} objects of one class, but at most {MOST_IN_A_CLASS} can be "
            "drawn. Pass a sample, or use roc."
        )
    ax = axes_or_new(ax, (4.3, 4.0))
    for row, column in np.argwhere(positives[:, None] > negatives):
        square = np.add([column, row], [(0, 0), (1, 0), (1, 1), (0, 1)])
        ax.add_patch(Polygon(square, facecolor=IN_ORDER))
    # Objects with one score make a block of tied pairs, which the ROC curve cuts corner to corner.
    for score in np.intersect1d(positives, negatives):
        left, right = (negatives > score).sum(), (negatives >= score).sum()
        low, high = (positives > score).sum(), (positives >= score).sum()
        ax.add_patch(Polygon([(left, low), (right, low), (right, high)], facecolor=IN_ORDER))
    for axis, values in [(ax.xaxis, negatives), (ax.yaxis, positives)]:
        axis.set_ticks(np.arange(len(values)) + 0.5, [f"{value:.3g}" for value in values])
    ax.tick_params(length=0)
    ax.tick_params(axis="x", labelrotation=90 if len(negatives) > 6 else 0)
    lines: dict[str, Any] = {"color": GREY, "linewidth": 0.8, "clip_on": False}
    ax.vlines(range(len(negatives) + 1), 0, len(positives), **lines)
    ax.hlines(range(len(positives) + 1), 0, len(negatives), **lines)
    ax.set(xlim=(0, len(negatives)), xlabel=_("score of the negative object"))
    ax.set(ylim=(0, len(positives)), ylabel=_("score of the positive object"))
    keys = [(IN_ORDER, _("in order")), (PAPER, _("reversed"))]
    legend_outside(ax, handles=[Patch(fc=tint, ec=GREY, label=name) for tint, name in keys])
    return ax


def count_models(ax: Axes) -> int:
    return sum(line.get_gid() == MODEL for line in ax.lines)


def model_look(ax: Axes) -> dict[str, Any]:
    """A colour and a dash that the models already on ``ax`` do not have."""
    k = count_models(ax)
    return {"color": COLOURS[k % len(COLOURS)], "linestyle": DASHES[k % len(DASHES)], "gid": MODEL}


def unit_square(ax: Axes, xlabel: str, ylabel: str) -> None:
    limits, ticks = (-0.03, 1.03), [0, 0.25, 0.5, 0.75, 1]
    ax.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, xlabel=xlabel, ylabel=ylabel)
    ax.xaxis.set_major_formatter("{x:g}")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.grid(visible=True, linewidth=0.6)

"""Curves that judge scores and probabilities. A second call on the same axes adds a model."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks, metrics
from lecturekit._checks import as_ranking
from lecturekit.language import _
from lecturekit.plots._classes import count_models, model_look, unit_square
from lecturekit.plots._style import GREY, MARKERS, PAPER, axes_or_new, literal, styled

SIZE = (4.3, 3.9)
GUIDE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.2, "zorder": 1.8}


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
        stage_roc(ax)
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
        stage_precision_recall(ax)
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


def stage_roc(ax: Axes) -> None:
    unit_square(ax, _("false positive rate"), _("true positive rate (recall)"))
    ax.plot([0, 1], [0, 1], **GUIDE)


def stage_precision_recall(ax: Axes) -> None:
    unit_square(ax, _("recall"), _("precision"))


def _entry(label: str | None, summary: str) -> str:
    return summary if label is None else f"{literal(label)}: {summary}"

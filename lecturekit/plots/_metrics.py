"""What judges a classifier. A second curve on the same axes adds a model."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks, metrics
from lecturekit.language import _
from lecturekit.scene import COLOURS, DASHES, Axes, Chart, Ruler
from lecturekit.scene.engine import role_names

GUESSING: dict[str, Any] = {"colour": "grey", "dash": "dotted", "width": 1.6}
# The cells that a metric divides by: left, right, bottom, top.
OUTLINES = {"precision": (0.5, 1.5, -0.5, 1.5), "recall": (-0.5, 1.5, 0.5, 1.5)}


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
    is_positive, scores, _weights = _checks.as_ranking(y_true, y_score, pos_label, None)
    fpr, tpr, cuts = metrics.roc_curve(is_positive, scores)
    chart = _unit_square(_("false positive rate"), _("true positive rate (recall)"), ax)
    if not chart.place:
        chart.line([0, 1], [0, 1], **GUESSING)
    look = _look(chart, label, f"AUC = {metrics.roc_auc_score(is_positive, scores):.3f}")
    chart.line(fpr, tpr, **look)
    if thresholds is not None:
        for threshold in _checks.as_vector(thresholds, "thresholds", allow_inf=True):
            k = (cuts >= threshold).sum() - 1
            chart.points(fpr[k], tpr[k], look["colour"], size=5)
            dx = 0 if fpr[k] > 0.95 else 7 if tpr[k] > 0.95 else 18
            chart.text(fpr[k], tpr[k], f"{threshold:.3g}", dx=dx, dy=-10 if tpr[k] < 0.1 else 15)
    return chart.show()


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
    is_positive, scores, _weights = _checks.as_ranking(y_true, y_score, pos_label, None)
    precision, recall, _cuts = metrics.precision_recall_curve(is_positive, scores)
    average = metrics.average_precision_score(is_positive, scores)
    chart = _unit_square(_("recall"), _("precision"), ax)
    chart.line([0, 1], precision[0], **GUESSING)  # the lowest threshold flags everyone
    chart.steps(recall, precision, **_look(chart, label, f"AP = {average:.3f}"))
    return chart.show()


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
    chart = _unit_square(_("predicted probability"), _("share that are positive"), ax)
    if not chart.place:
        chart.line([0, 1], [0, 1], **GUESSING)
    look = _look(chart, label, _("Brier = {score:.3f}").format(score=brier))
    chart.line(predicted, happened, shape=chart.place % len(COLOURS), size=4.2, **look)
    return chart.show()


def _unit_square(xlabel: str, ylabel: str, ax: Axes | None) -> Chart:
    ticks = {tick: f"{tick:g}" for tick in (0, 0.25, 0.5, 0.75, 1)}
    x, y = (Ruler(label, (-0.03, 1.03), ticks) for label in (xlabel, ylabel))
    return Chart(x, y, ax, (400, 375))


def _look(chart: Chart, label: str | None, summary: str) -> dict[str, Any]:
    """A colour and a dash that the models already on the axes do not have."""
    colour, dash = COLOURS[chart.place % len(COLOURS)], DASHES[chart.place % len(DASHES)]
    key = summary if label is None else f"{label}: {summary}"
    return {"colour": colour, "dash": dash, "width": 2.4, "key": key}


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
    ticks = {k: textwrap.fill(name, 13, break_long_words=False) for k, name in enumerate(names)}
    chart = Chart(
        Ruler(_("predicted class"), (-0.52, 1.52), ticks, "names"),
        Ruler(_("true class"), (1.52, -0.52), ticks, "headings"),
        ax,
        (405, 315),
    )
    cells = {"TN": _("left alone"), "FP": _("false alarm"), "FN": _("missed"), "TP": _("found")}
    for place, (name, meaning) in enumerate(cells.items()):
        row, column = divmod(place, 2)
        box = [column - 0.49, column + 0.49, row - 0.49, row + 0.49]
        chart.boxes(box, "green" if column == row else "orange", fill=0.18)
        chart.text(column, row - 0.28, name, bold=True)
        chart.text(column, row, f"{counts.ravel()[place]:.0f}", big=True)
        chart.text(column, row + 0.28, meaning)
    if outline is not None:
        frame = OUTLINES[_checks.check_choice(outline, "outline", OUTLINES)]
        chart.boxes(frame, "ink", fill=0, width=3)
    return chart.show()

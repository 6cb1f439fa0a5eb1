"""What a threshold makes of a model's scores, and which threshold F-beta prefers."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import metrics
from lecturekit._checks import Floats
from lecturekit.explore._controls import Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.language import _
from lecturekit.linear import sigmoid
from lecturekit.metrics._scores import Ranking, as_ranking
from lecturekit.plots._classes import role_names
from lecturekit.plots._confusion import draw_cells, draw_counts
from lecturekit.plots._ranking import stage_precision_recall, stage_roc
from lecturekit.plots._scores import draw_histograms, draw_threshold, legend_above, round_edges
from lecturekit.plots._style import BLUE, GREEN, INK, PAPER, VERMILION

ROUNDING = 1e-14
BETAS = (0.1, 0.2, 0.33, 0.5, 0.7, 1, 1.4, 2, 3, 5, 10)
DOT: dict[str, Any] = {"color": INK, "mec": PAPER, "markersize": 10, "clip_on": False}


def threshold(
    y_true: ArrayLike | None = None,
    y_score: ArrayLike | None = None,
    *,
    class_names: Sequence[str] | None = None,
    pos_label: Any = None,
) -> Explorer:
    """Move the threshold, and follow it in the confusion matrix and along both curves.

    The arguments are those of :func:`lecturekit.plots.score_histograms`. Without any, it shows
    made-up scores. It starts at the setting with the best F₁.

    Examples
    --------
    >>> threshold([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    threshold: 0.3
    precision: 0.667
    recall: 1.000
    false positive rate: 0.500
    accuracy: 0.750
    counts: TP 2, FP 1, FN 0, TN 1
    """
    y_true, y_score = _own_or_made_up(y_true, y_score)
    ranking = as_ranking(y_true, y_score, pos_label, None)
    names = role_names(y_true, class_names, pos_label)
    y, scores, edges = ranking.is_positive, ranking.scores, round_edges(ranking)

    def stage(histograms: Axes, matrix: Axes, roc: Axes, pr: Axes) -> None:
        draw_histograms(histograms, ranking, edges, names)
        draw_cells(matrix, names)
        stage_roc(roc)
        roc.plot(*metrics.roc_curve(y, scores)[:2], color=GREEN)
        _stage_curve(pr, ranking)

    def draw(histograms: Axes, matrix: Axes, roc: Axes, pr: Axes, at: float) -> dict[str, str]:
        flagged = scores >= at
        counts = metrics.confusion_matrix(y, flagged)
        precision = metrics.precision_score(y, flagged, zero_division=math.nan)
        recall, fpr = metrics.recall_score(y, flagged), metrics.false_positive_rate(y, flagged)
        draw_threshold(histograms, at)
        draw_counts(matrix, counts.ravel().tolist())
        roc.plot(fpr, recall, "o", **DOT)
        pr.plot(recall, precision, "o", **DOT)
        return {
            _("precision"): _("undefined") if math.isnan(precision) else f"{precision:.3f}",
            _("recall"): f"{recall:.3f}",
            _("false positive rate"): f"{fpr:.3f}",
            _("accuracy"): f"{metrics.accuracy_score(y, flagged):.3f}",
            _("counts"): f"TP {counts.tp}, FP {counts.fp}, FN {counts.fn}, TN {counts.tn}",
        }

    start = max(edges[::-1], key=lambda edge: metrics.f1_score(y, scores >= edge))
    descriptions = [
        _("A histogram of each class's scores. Those to the right of the threshold are flagged."),
        _("The confusion matrix at this threshold."),
        _("The ROC curve, with a dot at this threshold."),
        _("The precision–recall curve, with a dot at this threshold."),
    ]
    slider = Slider(_("threshold"), edges, start=start, show="{:.15g}".format)
    return Explorer("threshold", descriptions, {"at": slider}, stage, draw)


def f_beta(
    y_true: ArrayLike | None = None, y_score: ArrayLike | None = None, *, pos_label: Any = None
) -> Explorer:
    """Change β, and see which threshold has the best F-beta.

    The arguments are those of :func:`lecturekit.metrics.roc_curve`. Without any, it shows made-up
    scores. Of equally good thresholds it takes the highest.

    Examples
    --------
    >>> f_beta([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    β: 1
    best threshold: 0.3
    Fβ: 0.800
    precision: 0.667
    recall: 1.000
    """
    ranking = as_ranking(*_own_or_made_up(y_true, y_score), pos_label, None)
    rising = metrics.precision_recall_curve(ranking.is_positive, ranking.scores)
    precision, recall, cuts = rising[0][-2::-1], rising[1][-2::-1], rising[2][::-1]

    def curve(beta: float) -> Floats:
        with np.errstate(divide="ignore"):  # where nobody is found, 1/0 gives F = 0
            return (1 + beta**2) / (1 / precision + beta**2 / recall)

    best = {beta: np.argmax(curve(beta) >= curve(beta).max() - ROUNDING) for beta in BETAS}
    shown = np.r_[round_edges(ranking), cuts[list(best.values())]]

    def stage(lines: Axes, pr: Axes) -> None:
        look: dict[str, Any] = {"drawstyle": "steps-post", "linewidth": 1.4}
        lines.plot(cuts, precision, "--", color=BLUE, label=_("precision"), **look)
        lines.plot(cuts, recall, "-.", color=VERMILION, label=_("recall"), **look)
        lines.plot([], [], color=INK, label="Fβ")
        lines.set(xlim=(shown.min(), shown.max()), ylim=(-0.03, 1.03), xlabel=_("threshold"))
        legend_above(lines, handlelength=1.6, handletextpad=0.4)
        _stage_curve(pr, ranking)
        pr.plot([], [], ":", color=INK, label=_("points with the same Fβ"))
        legend_above(pr)

    def draw(lines: Axes, pr: Axes, beta: float) -> dict[str, str]:
        values, k = curve(beta), best[beta]
        lines.plot(cuts, values, color=INK, drawstyle="steps-post")
        lines.plot(cuts[k], values[k], "o", **DOT)
        # The weighted mean of 1/P and 1/R is constant along the level line.
        inverse_recall = np.linspace(1, ((1 + beta**2) / values[k] - 1) / beta**2, 2000)
        inverse_precision = (1 + beta**2) / values[k] - beta**2 * inverse_recall
        pr.plot(1 / inverse_recall, 1 / inverse_precision, ":", color=INK, linewidth=1.6)
        pr.plot(recall[k], precision[k], "o", **DOT)
        return {
            _("best threshold"): _shortest(cuts, int(k)),
            "Fβ": f"{values[k]:.3f}",
            _("precision"): f"{precision[k]:.3f}",
            _("recall"): f"{recall[k]:.3f}",
        }

    descriptions = [
        _("Precision, recall and Fβ against the threshold, with a dot at the highest Fβ."),
        _("The precision–recall curve, which the line of the highest Fβ touches at the dot."),
    ]
    return Explorer("f_beta", descriptions, {"beta": Slider("β", BETAS, start=1)}, stage, draw)


def _own_or_made_up(y_true: Any, y_score: Any) -> tuple[ArrayLike, ArrayLike]:
    if (y_true is None) != (y_score is None):
        raise ValueError("y_true and y_score go together; pass both, or neither for an example.")
    if y_true is not None:
        return y_true, y_score
    # Evenly spaced quantiles make smooth histograms from few objects.
    log_odds = [
        NormalDist(centre, 1.1).inv_cdf((k + 0.5) / size)
        for centre, size in [(-1.3, 750), (0.7, 250)]
        for k in range(size)
    ]
    return np.repeat([0, 1], [750, 250]), sigmoid(log_odds)


def _stage_curve(ax: Axes, ranking: Ranking) -> None:
    precision, recall, _cuts = metrics.precision_recall_curve(ranking.is_positive, ranking.scores)
    stage_precision_recall(ax)
    ax.plot(recall, precision, color=GREEN, drawstyle="steps-post")


def _shortest(cuts: Floats, k: int) -> str:
    """A short number that flags the same objects as ``cuts[k]``, so that it can be typed in."""
    below = cuts[k + 1] if k + 1 < len(cuts) else -math.inf
    for digits in range(3, 17):
        for value in (cuts[k], (cuts[k] + below) / 2):
            if below < float(text := f"{value:.{digits}g}") <= cuts[k]:
                return text
    return repr(float(cuts[k]))

"""Endless populations, in which only the share of a class or the gap between them changes."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from lecturekit import _checks, metrics
from lecturekit.explore._controls import Choice, Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.language import _
from lecturekit.plots._ranking import GUIDE, stage_precision_recall, stage_roc
from lecturekit.plots._scores import class_look, legend_above
from lecturekit.plots._style import GREEN, INK, MARKERS, NEGATIVE, PAPER, POSITIVE, PURPLE

PREVALENCES = (0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
# TP, FN, FP and TN as four objects, which weights turn into a population.
TRUTH, PREDICTED = [1, 1, 0, 0], [1, 0, 1, 0]


def prevalence(*, tpr: float = 0.9, fpr: float = 0.01) -> Explorer:
    """Give one test to populations in which the disease is more or less rare.

    ``tpr`` and ``fpr`` are the test's true and false positive rates.

    Examples
    --------
    >>> prevalence(tpr=0.9, fpr=0.01)
    prevalence: 0.1%
    accuracy: 98.99%
    precision: 8.26%
    accuracy of “always healthy”: 99.90%
    """
    tpr, fpr = (
        _checks.check_number(tpr, "tpr", "[0, 1]"),
        _checks.check_number(fpr, "fpr", "[0, 1]"),
    )
    if tpr == fpr == 0:
        raise ValueError("tpr and fpr are both 0: the test flags nobody, so it has no precision.")

    def judge(share: float) -> tuple[float, float]:
        weights = [share * tpr, share * (1 - tpr), (1 - share) * fpr, (1 - share) * (1 - fpr)]
        return (
            metrics.accuracy_score(TRUTH, PREDICTED, sample_weight=weights),
            metrics.precision_score(TRUTH, PREDICTED, sample_weight=weights),
        )

    def stage(lines: Axes, crowd: Axes) -> None:
        shares = np.geomspace(PREVALENCES[0], PREVALENCES[-1], 60)
        accuracy, precision = np.transpose([judge(share) for share in shares])
        lines.plot(shares, accuracy, "--", color=PURPLE, label=_("accuracy"))
        lines.plot(shares, precision, color=GREEN, label=_("precision"))
        lines.set(xscale="log", ylim=(-0.03, 1.05), xlabel=_("prevalence"))
        lines.set_xticks([0.0001, 0.001, 0.01, 0.1], ["0.01%", "0.1%", "1%", "10%"])
        lines.yaxis.set_major_formatter("{x:.0%}")
        legend_above(lines)
        for positive, name in [(True, _("sick")), (False, _("healthy"))]:
            crowd.scatter([], [], label=name, **_person(positive))
        crowd.set(xlim=(-0.7, 9.7), ylim=(9.7, -0.7), xticks=[], yticks=[])
        crowd.set_xlabel(_("100 people whom the test flags"))
        crowd.spines[:].set_visible(False)
        legend_above(crowd, handletextpad=0.1)

    def draw(lines: Axes, crowd: Axes, share: float) -> dict[str, str]:
        accuracy, precision = judge(share)
        lines.axvline(share, **GUIDE)
        lines.plot([share] * 2, [accuracy, precision], "o", color=INK, mec=PAPER, markersize=9)
        sick, healthy = np.split(np.arange(100), [round(100 * precision)])
        for positive, people in [(True, sick), (False, healthy)]:
            crowd.scatter(people % 10, people // 10, **_person(positive))
        return {
            _("accuracy"): f"{accuracy:.2%}",
            _("precision"): f"{precision:.2%}",
            _("accuracy of “always healthy”"): f"{1 - share:.2%}",
        }

    descriptions = [
        _("The accuracy and the precision of one test, against the prevalence."),
        _("A hundred flagged people: triangles for the sick, circles for the healthy."),
    ]
    slider = Slider(_("prevalence"), PREVALENCES, start=0.001, show=lambda p: f"{100 * p:g}%")
    return Explorer("prevalence", descriptions, {"share": slider}, stage, draw)


def overlap() -> Explorer:
    """Pull apart two bell curves of scores, and compare the ROC and precision–recall curves.

    Each class's scores are normal, with a standard deviation of 1.

    Examples
    --------
    >>> overlap()
    gap between the classes: 2
    share of positives: 10%
    AUC: 0.921
    average precision: 0.665
    """
    # Each step of the score is two objects, one of each class, weighted by their densities.
    grid = np.linspace(-7, 10, 17_001)
    y, scores = np.repeat([0, 1], len(grid)), np.tile(grid, 2)
    drawn = slice(None, None, 50)

    def stage(bells: Axes, roc: Axes, pr: Axes) -> None:
        bells.set(xlim=(-4, 7), ylim=(0, 0.43), yticks=[], xlabel=_("score"))
        bells.set_ylabel(_("share of its class"))
        bells.fill_between(grid[drawn], _bell(grid[drawn]), **class_look(False))
        keys = [(False, _("negative")), (True, _("positive"))]
        legend_above(bells, handles=[Patch(label=name, **class_look(k)) for k, name in keys])
        stage_roc(roc)
        stage_precision_recall(pr)

    def draw(bells: Axes, roc: Axes, pr: Axes, gap: float, share: float) -> dict[str, str]:
        weights = np.r_[(1 - share) * _bell(grid), share * _bell(grid - gap)]
        fpr, tpr, _cuts = metrics.roc_curve(y, scores, sample_weight=weights)
        precision, recall, _cuts = metrics.precision_recall_curve(y, scores, sample_weight=weights)
        bells.fill_between(grid[drawn], _bell(grid[drawn] - gap), **class_look(True))
        pr.plot([0, 1], [share, share], **GUIDE)
        for ax, x, height in [(roc, fpr[1:], tpr[1:]), (pr, recall[:-1], precision[:-1])]:
            ax.plot(x[drawn], height[drawn], color=GREEN)
            ax.fill_between(x[drawn], height[drawn], color=GREEN, alpha=0.12, linewidth=0)
        auc = metrics.roc_auc_score(y, scores, sample_weight=weights)
        average = metrics.average_precision_score(y, scores, sample_weight=weights)
        return {"AUC": f"{auc:.3f}", _("average precision"): f"{average:.3f}"}

    descriptions = [
        _("Two bell curves: the scores of the negative and of the positive class."),
        _("The ROC curve, with the area under it shaded."),
        _("The precision–recall curve, with the area under it shaded."),
    ]
    controls = {
        "gap": Slider(_("gap between the classes"), np.arange(-2, 9) / 2, start=2),
        "share": Choice(_("share of positives"), {"50%": 0.5, "10%": 0.1, "1%": 0.01}, start=0.1),
    }
    return Explorer("overlap", descriptions, controls, stage, draw)


def _person(positive: bool) -> dict[str, Any]:
    return {"s": 90, "color": POSITIVE if positive else NEGATIVE, "marker": MARKERS[positive]}


def _bell(x: _checks.Floats) -> _checks.Floats:
    return np.exp(-(x**2) / 2) / math.sqrt(2 * math.pi)

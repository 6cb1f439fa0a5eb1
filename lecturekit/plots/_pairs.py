"""The AUC as a count of pairs."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon
from numpy.typing import ArrayLike

from lecturekit._checks import as_ranking
from lecturekit.language import _
from lecturekit.plots._style import GREY, PAPER, axes_or_new, legend_outside, styled

IN_ORDER = "#A9D0E8"
MOST_IN_A_CLASS = 20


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

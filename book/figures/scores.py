"""Two classes' scores: how they lie, what each threshold costs, and which pairs are in order."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import metrics
from lecturekit.language import _
from lecturekit.scene import COLOURS, Axes, Chart, Objects, Ruler, check_number, round_numbers

MOST_IN_A_CLASS = 20


def round_edges(data: Objects, most: int) -> NDArray[np.float64]:
    """Round numbers from the lowest score to above the highest, outliers apart."""
    scores = data.X[:, 0]
    bulk = np.array(
        [np.quantile(scores[data.y == k], [0.05, 0.95], method="nearest") for k in (0, 1)]
    )
    reach = np.ptp(bulk) or np.inf
    near = scores[(scores >= bulk.min() - reach) & (scores <= bulk.max() + reach)]
    low, high = near.min(), near.max()
    if high - low <= max(1e-11 * abs(high), 1e-200):
        half = abs(high) / 2 if abs(high) > 1e-190 else 0.5
        low, high = low - half, high + half
    return np.array(round_numbers(low, high, most))


def _ranked(y_true: Any, y_score: Any, class_names: Any, pos_label: Any) -> Objects:
    data = Objects.ranked(y_true, y_score, class_names, pos_label)
    if data is None:
        raise TypeError("y_true and y_score must be lists of labels and of scores, got None.")
    return data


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
    data = _ranked(y_true, y_score, class_names, pos_label)
    scores, edges = data.X[:, 0], round_edges(data, 40)
    bins, width = np.searchsorted(edges[1:-1], scores, side="right"), edges[1] - edges[0]
    counts = np.array([np.bincount(bins[data.y == k], minlength=len(edges) - 1) for k in (0, 1)])
    shares = counts / counts.sum(axis=1, keepdims=True)
    gathered = scores.min() < edges[0] - 1e-6 * width or scores.max() > edges[-1]
    label = _("score (outliers are in the end bars)") if gathered else _("score")
    top = 1.05 * shares.max()
    y = Ruler(_("share of its class"), (0, top), kind="percent")
    chart = Chart(Ruler(label, (edges[0], edges[-1])), y, ax, (500, 330), table=True, crowded=True)
    for k, name in enumerate(data.classes):
        heights = np.r_[0, np.repeat(shares[k], 2), 0]
        look = {"fill": 0.25, "width": 1.5, "hatch": k == 1, "key": name}
        chart.line(np.repeat(edges, 2), heights, COLOURS[k], **look)
    if threshold is not None:
        at = np.clip(check_number(threshold, "threshold", "[-inf, inf]"), edges[0], edges[-1])
        chart.boxes([at, edges[-1], 0, top], "ink", fill=0.08)
        if at == threshold:
            chart.guide(x=at, colour="ink", dash="solid", width=2.2)
    return chart.show()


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
    data = _ranked(y_true, y_score, None, pos_label)
    best = metrics.best_threshold(data.y, data.X[:, 0], cost_fp=cost_fp, cost_fn=cost_fn)
    fpr, tpr, thresholds = metrics.roc_curve(data.y, data.X[:, 0])
    n_negative, n_positive = np.bincount(data.y)
    alarms, misses = cost_fp * np.rint(fpr * n_negative), cost_fn * np.rint((1 - tpr) * n_positive)
    total, edges = alarms + misses, round_edges(data, 40)
    shown = np.r_[edges, best] if np.isfinite(best) else edges
    # With a rare class, flagging everyone costs so much that it would flatten the valley.
    top = 1.05 * (min(total.max(), 3 * total[0], 3 * total[-1]) or total.max() or 1)
    x = Ruler(_("threshold"), (shown.min(), shown.max()))
    chart = Chart(x, Ruler(_("cost"), (-0.02 * top, top)), ax, table=True)
    # Thresholds fall from +inf, and each cost holds from its score down to the next one.
    cuts = np.r_[max(edges[-1], thresholds[1]), thresholds[1:], min(edges[0], thresholds[-1])]
    chart.steps(cuts, total, "grey", width=5, opacity=0.5, key=_("total"))
    chart.steps(cuts, alarms, "blue", dash="dashed", key=_("false alarms"))
    chart.steps(cuts, misses, "red", dash="dashdot", key=_("misses"))
    if np.isfinite(best):
        name = _("cheapest: {threshold:.3g}").format(threshold=best)
        chart.line(best, total.min(), shape=0, size=5.5, ring=True, width=0, key=name)
    return chart.show()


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
    data = _ranked(y_true, y_score, None, pos_label)
    negatives, positives = (np.sort(data.X[data.y == k, 0])[::-1] for k in (0, 1))
    n, m = len(negatives), len(positives)
    if max(n, m) > MOST_IN_A_CLASS:
        raise ValueError(
            f"y_true has {max(n, m)} objects of one class, but at most {MOST_IN_A_CLASS} can be "
            "drawn. Pass a sample, or use roc."
        )
    across, up = ({k + 0.5: f"{s:.3g}" for k, s in enumerate(c)} for c in (negatives, positives))
    x = Ruler(_("score of the negative object"), (-n / 200, 1.005 * n), across, "names")
    y = Ruler(_("score of the positive object"), (-m / 200, 1.005 * m), up, "names")
    chart = Chart(x, y, ax, (415, 385), crowded=True)
    cells = np.argwhere(positives[:, None] > negatives)[:, [1, 1, 0, 0]] + [0, 1, 0, 1]
    chart.boxes(cells, "blue", fill=0.33, key=_("in order"))
    chart.key(_("reversed"), "grey", shape=2, size=6.5, ring=True)
    # Objects with one score make a block of tied pairs, which the ROC curve cuts corner to corner.
    for score in np.intersect1d(positives, negatives):
        left, right = (negatives > score).sum(), (negatives >= score).sum()
        low, high = (positives > score).sum(), (positives >= score).sum()
        chart.line([left, right, right], [low, low, high], "blue", fill=0.33, width=0)
    lines = [[(k, 0), (k, m)] for k in range(n + 1)] + [[(0, k), (n, k)] for k in range(m + 1)]
    chart.paths(lines, "grey", width=1)
    return chart.show()

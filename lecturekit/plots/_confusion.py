"""The confusion matrix as a picture."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lecturekit import _checks, metrics
from lecturekit.language import N_, _
from lecturekit.plots._classes import role_names
from lecturekit.plots._style import INK, PAPER, axes_or_new, literal, styled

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
    draw_counts(ax, counts.ravel().tolist())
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


def draw_counts(ax: Axes, counts: Sequence[float]) -> None:
    """``counts`` are TN, FP, FN and TP."""
    for (column, row, name, _meaning), count in zip(CELLS, counts, strict=True):
        ax.text(column, row + 0.02, f"{count:.0f}", ha="center", va="center", size=17, gid=name)

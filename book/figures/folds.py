"""Which rows train, and which validate, in each turn of a cross-validation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lecturekit.language import _
from lecturekit.scene import Axes, Chart, Ruler, as_vector

MOST_FOLDS, MOST_GROUPS, MOST_OF_A_GROUP = 10, 28, 4


def folds(
    splits: Sequence[tuple[ArrayLike, ArrayLike]],
    groups: ArrayLike,
    *,
    xlabel: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A strip for each ``(train, validation)`` pair of masks or of row numbers; at most ten.

    A square is a row, and a column of squares is a group, such as a day. ``groups`` has a number
    for each row. Up to 28 groups are drawn, evenly spaced, with up to four rows of each.

    Examples
    --------
    >>> ax = folds([([0, 1], [2, 3]), ([2, 3], [0, 1])], [1, 1, 2, 2])
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['fold 1', 'fold 2']
    """
    group, splits = as_vector(groups, "groups"), list(splits)
    if not 1 <= len(splits) <= MOST_FOLDS:
        raise ValueError(f"splits must have 1 to {MOST_FOLDS} pairs, got {len(splits)}.")
    distinct = np.unique(group)
    shown = distinct[np.linspace(0, len(distinct) - 1, min(len(distinct), MOST_GROUPS), dtype=int)]
    rows, columns, levels = np.transpose(
        [
            (row, column, level)
            for column, value in enumerate(shown)
            for level, row in enumerate(np.flatnonzero(group == value)[:MOST_OF_A_GROUP])
        ]
    )

    step = 1 + len(shown) // 6
    ticks = {column: f"{shown[column]:g}" for column in range(0, len(shown), step)}
    names = {k: _("fold {number}").format(number=k + 1) for k in range(len(splits))}
    chart = Chart(
        Ruler(xlabel, (-0.7, len(shown) - 0.3), ticks),
        Ruler("", (len(splits) - 0.5, -0.5), names, "names"),
        ax,
        (500, 110 + 50 * len(splits)),
        table=True,
        crowded=True,
    )
    height = 0.8 / (levels.max() + 1)
    for k, pair in enumerate(splits):
        top = k - 0.4 + height * levels
        squares = np.column_stack([columns - 0.42, columns + 0.42, top, top + 0.84 * height])
        for part, colour, fill in zip(pair, ["sky", "red"], [0.7, 1], strict=True):
            chart.boxes(
                squares[np.isin(rows, np.arange(len(group))[np.asarray(part)])], colour, fill=fill
            )
    chart.key(_("training"), "sky", shape=2)
    chart.key(_("validation"), "red", shape=2)
    return chart.show()

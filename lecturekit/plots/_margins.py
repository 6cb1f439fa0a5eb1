"""Margins, and what each loss charges for them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from lecturekit import _checks, linear
from lecturekit.language import _
from lecturekit.plots._style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PAPER,
    PURPLE,
    axes_or_new,
    literal,
    styled,
)

# Blue and vermilion stand for the classes, so right and wrong have colours of their own.
RIGHT, WRONG = GREEN, PURPLE


@styled
def margins(
    values: ArrayLike, *, object_names: Sequence[str] | None = None, ax: Axes | None = None
) -> Axes:
    """Each object's margin as a stem, from the smallest to the largest.

    A margin of zero counts as an error. ``object_names`` label the stems.

    Examples
    --------
    >>> ax = margins([2.0, -1.0, 0.5], object_names=["A", "B", "C"])
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['B', 'C', 'A']
    """
    values = _checks.as_vector(values, "values")
    order = np.argsort(values, kind="stable")
    ranks, values = np.arange(1, len(values) + 1), values[order]
    ax = axes_or_new(ax, (5.2, 3.2))
    ax.axhline(0, color=INK, linewidth=1)
    size = np.clip(200 / np.sqrt(len(values)), 14, 60)
    for chosen, colour, marker, label in [
        (values <= 0, WRONG, "X", _("M ≤ 0, wrong: {n}")),
        (values > 0, RIGHT, "o", _("M > 0, right: {n}")),
    ]:
        x, height = ranks[chosen], values[chosen]
        ax.vlines(x, 0, height, color=colour, linewidth=1.5, alpha=0.6)
        label = label.format(n=chosen.sum())
        ax.scatter(
            x, height, size, color=colour, marker=marker, linewidths=0, label=label, zorder=3
        )
    if object_names is None:
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    else:
        names = _checks.as_names(object_names, "object_names", len(values))
        ax.set_xticks(ranks, [literal(names[i]) for i in order])
    ax.set(xlabel=_("objects, in order of margin"), ylabel=_("margin M"))
    ax.legend(loc="upper left", handletextpad=0.1)
    return ax


@styled
def loss_curves(*, limit: float = 4.0, ax: Axes | None = None) -> Axes:
    """Log loss in both bases, its asymptote and the 0/1 loss, for margins up to ``limit`` in size.

    Examples
    --------
    >>> loss_curves(limit=3).get_xlim() == (-3, 3)
    True
    """
    limit = _checks.check_number(limit, "limit", "(0, inf)")
    M = np.linspace(-limit, limit, 401)
    loss = linear.logistic_loss(M)
    ax = axes_or_new(ax)
    ax.plot(M, loss, color=BLUE, linewidth=2.5, label=_("log loss, base e"), zorder=3)
    ax.plot(M, loss / np.log(2), "--", color=PURPLE, label=_("log loss, base 2"))
    ax.plot([-limit, 0], [limit, 0], ":", color=GREY, label=_("the line −M"))
    steps = [-limit, 0, np.nan, 0, limit], [1, 1, np.nan, 0, 0]
    ax.plot(*steps, color=INK, linewidth=1.5, label=_("0/1 loss"))
    # The filled end shows that a margin of exactly zero is an error.
    ax.scatter([0, 0], [1, 0], 30, facecolors=[INK, PAPER], edgecolors=INK, zorder=4)
    top = 1.1 * max(loss[0], 1.2)
    ax.set(xlim=(-limit, limit), ylim=(-0.04 * top, top), xlabel=_("margin M"), ylabel=_("loss"))
    ax.grid()
    ax.legend(loc="upper right")
    return ax

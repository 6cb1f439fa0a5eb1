"""What the plots of two classes share: their names, and the look of one model among several."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit.language import _
from lecturekit.plots._style import COLOURS, DASHES

MODEL = "model"  # the gid of a model's curve, which tells it from a guide line


def role_names(
    labels: ArrayLike, class_names: Sequence[str] | None, pos_label: Any
) -> tuple[str, str]:
    """The negative and the positive class's name. ``class_names`` follow the sorted labels."""
    classes = _checks.distinct_labels(_checks.as_labels(labels, "y_true"), "y_true")
    positive = _checks.positive_label(classes, pos_label)
    others = [label for label in classes if label != positive]
    if class_names is None:
        if pos_label is None:
            return _("negative"), _("positive")
        return str(others[0]) if others else _("negative"), str(positive)
    first, second = _checks.as_names(class_names, "class_names", 2)
    if not others and positive not in (-1, 0, 1):
        raise ValueError(
            f"The only label is {positive!r}, so it is not evident which of class_names is its "
            "name. Leave class_names out."
        )
    positive_is_second = positive > others[0] if others else positive == 1
    return (first, second) if positive_is_second else (second, first)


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

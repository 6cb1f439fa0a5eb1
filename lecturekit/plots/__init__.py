"""The course's figures. Each plot draws on ``ax``, or on a new figure, and returns the axes.

Those of a single page lie in ``book/figures/``. In the page, the axes that stand in for
matplotlib's have only ``set_title``, ``set_xlabel``, ``set_xlim`` and their like.
"""

from typing import TYPE_CHECKING

from lecturekit import course
from lecturekit.plots._general import bars, curves, dots, panels, row
from lecturekit.plots._metrics import calibration, confusion_matrix, precision_recall, roc
from lecturekit.plots._plane import boundary, leaf_boxes, points, probability_surface
from lecturekit.plots.diagram import tree

if TYPE_CHECKING:
    # Where the wheel has them, for an editor that completes names without running anything.
    from lecturekit._course.book.figures import *  # type: ignore  # noqa: F403

_GENERAL = [bars, curves, dots, panels, row, calibration, confusion_matrix, precision_recall, roc]
_GENERAL += [boundary, leaf_boxes, points, probability_surface, tree]
__getattr__, __dir__ = course.offer("figures", __name__, [plot.__name__ for plot in _GENERAL])

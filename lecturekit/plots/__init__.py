"""The course's figures. Each plot draws on ``ax``, or on a new figure, and returns the axes."""

from lecturekit.plots._confusion import confusion_matrix
from lecturekit.plots._general import bars, curves
from lecturekit.plots._impurity import impurities
from lecturekit.plots._pairs import auc_pairs
from lecturekit.plots._plane import boundary, points, probability_surface
from lecturekit.plots._ranking import calibration, precision_recall, roc
from lecturekit.plots._scores import score_histograms, threshold_costs
from lecturekit.plots._split_search import split_search
from lecturekit.plots._style import panels
from lecturekit.plots._tree import leaf_boxes, tree

__all__ = [
    "auc_pairs",
    "bars",
    "boundary",
    "calibration",
    "confusion_matrix",
    "curves",
    "impurities",
    "leaf_boxes",
    "panels",
    "points",
    "precision_recall",
    "probability_surface",
    "roc",
    "score_histograms",
    "split_search",
    "threshold_costs",
    "tree",
]

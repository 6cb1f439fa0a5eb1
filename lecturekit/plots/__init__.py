"""The course's figures. Each plot draws on ``ax``, or on a new figure, and returns the axes."""

from lecturekit.plots._confusion import confusion_matrix
from lecturekit.plots._pairs import auc_pairs
from lecturekit.plots._plane import boundary, points, probability_surface
from lecturekit.plots._ranking import calibration, precision_recall, roc
from lecturekit.plots._scores import score_histograms, threshold_costs
from lecturekit.plots._style import panels

__all__ = [
    "auc_pairs",
    "boundary",
    "calibration",
    "confusion_matrix",
    "panels",
    "points",
    "precision_recall",
    "probability_surface",
    "roc",
    "score_histograms",
    "threshold_costs",
]

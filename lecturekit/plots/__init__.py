"""The course's figures. Each plot draws on ``ax``, or on a new figure, and returns the axes."""

from lecturekit.plots._confusion import confusion_matrix
from lecturekit.plots._descent import descent_path
from lecturekit.plots._general import bars, curves
from lecturekit.plots._hyperplane import hyperplane
from lecturekit.plots._impurity import impurities
from lecturekit.plots._margins import loss_curves, margins
from lecturekit.plots._odds import odds_ratios, odds_scales
from lecturekit.plots._pairs import auc_pairs
from lecturekit.plots._penalties import penalty_region, regularisation_path
from lecturekit.plots._plane import boundary, points, probability_surface
from lecturekit.plots._ranking import calibration, precision_recall, roc
from lecturekit.plots._scores import score_histograms, threshold_costs
from lecturekit.plots._split_search import split_search
from lecturekit.plots._style import panels, row
from lecturekit.plots._tree import leaf_boxes, tree

__all__ = [
    "auc_pairs",
    "bars",
    "boundary",
    "calibration",
    "confusion_matrix",
    "curves",
    "descent_path",
    "hyperplane",
    "impurities",
    "leaf_boxes",
    "loss_curves",
    "margins",
    "odds_ratios",
    "odds_scales",
    "panels",
    "penalty_region",
    "points",
    "precision_recall",
    "probability_surface",
    "regularisation_path",
    "roc",
    "row",
    "score_histograms",
    "split_search",
    "threshold_costs",
    "tree",
]

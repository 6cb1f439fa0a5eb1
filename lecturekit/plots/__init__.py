"""The course's figures. Each plot draws on ``ax``, or on a new figure, and returns the axes."""

from lecturekit.plots._general import bars, curves
from lecturekit.plots._margins import hyperplane, loss_curves, margins, odds_ratios, odds_scales
from lecturekit.plots._plane import boundary, points, probability_surface
from lecturekit.plots._ranking import auc_pairs, calibration, precision_recall, roc
from lecturekit.plots._splits import impurities, split_search
from lecturekit.plots._style import panels, row
from lecturekit.plots._thresholds import confusion_matrix, score_histograms, threshold_costs
from lecturekit.plots._tree import leaf_boxes, tree
from lecturekit.plots._weights import descent_path, penalty_region, regularisation_path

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

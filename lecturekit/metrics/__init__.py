"""How good is a classifier? Metrics of predicted labels, of scores and of probabilities.

Every function takes the true labels first. The labels {0, 1}, {−1, +1} and booleans have an
evident positive class. With any others, a metric that depends on the choice needs ``pos_label=``.
Rows are matched by position, and ``sample_weight=`` counts an object of weight 3 as three objects.
"""

# The chapter itself is plain/metrics.py.

from lecturekit.metrics._accuracy import accuracy_score, balanced_accuracy_score, matthews_corrcoef
from lecturekit.metrics._losses import brier_score_loss, calibration_curve, log_loss
from lecturekit.metrics._precision_recall import average_precision_score, precision_recall_curve
from lecturekit.metrics._rates import (
    UndefinedMetricWarning,
    classification_report,
    f1_score,
    false_positive_rate,
    fbeta_score,
    precision_score,
    recall_score,
)
from lecturekit.metrics._roc import auc, best_threshold, roc_auc_interval, roc_auc_score, roc_curve
from lecturekit.metrics._tables import ConfusionMatrix, confusion_matrix

__all__ = [
    "ConfusionMatrix",
    "UndefinedMetricWarning",
    "accuracy_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "best_threshold",
    "brier_score_loss",
    "calibration_curve",
    "classification_report",
    "confusion_matrix",
    "f1_score",
    "false_positive_rate",
    "fbeta_score",
    "log_loss",
    "matthews_corrcoef",
    "precision_recall_curve",
    "precision_score",
    "recall_score",
    "roc_auc_interval",
    "roc_auc_score",
    "roc_curve",
]

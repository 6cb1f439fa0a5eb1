"""Ensembles of trees: the random forest and gradient boosting of chapter 4."""

from lecturekit.ensemble._boosting import GradientBoostingClassifier
from lecturekit.ensemble._forest import RandomForestClassifier
from lecturekit.ensemble._importance import permutation_importance

__all__ = ["GradientBoostingClassifier", "RandomForestClassifier", "permutation_importance"]

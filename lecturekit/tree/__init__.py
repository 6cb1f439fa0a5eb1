"""Decision trees: the impurities and the split search of section 3.3, and the models."""

from lecturekit.tree._candidates import candidate_splits, entropy, gini, misclassification
from lecturekit.tree._export import export_text, plot_tree
from lecturekit.tree._model import DecisionTreeClassifier
from lecturekit.tree._regressor import DecisionTreeRegressor

__all__ = [
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "candidate_splits",
    "entropy",
    "export_text",
    "gini",
    "misclassification",
    "plot_tree",
]

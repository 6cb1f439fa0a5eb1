"""Decision trees: the impurities and the split search of section 3.3, and the model."""

from lecturekit.tree._candidates import candidate_splits
from lecturekit.tree._impurity import entropy, gini, misclassification
from lecturekit.tree._model import DecisionTreeClassifier

__all__ = ["DecisionTreeClassifier", "candidate_splits", "entropy", "gini", "misclassification"]

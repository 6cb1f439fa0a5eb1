"""Logistic regression, classification metrics and decision trees in plain NumPy."""

from lecturekit.language import set_language
from lecturekit.linear import LogisticRegression
from lecturekit.tree import DecisionTreeClassifier

__version__ = "0.1.0"

__all__ = ["DecisionTreeClassifier", "LogisticRegression", "__version__", "set_language"]

"""Logistic regression, classification metrics and decision trees in plain NumPy."""

from lecturekit._table import table
from lecturekit.ensemble import GradientBoostingClassifier, RandomForestClassifier
from lecturekit.language import set_language
from lecturekit.linear import LogisticRegression
from lecturekit.tree import DecisionTreeClassifier, DecisionTreeRegressor

__version__ = "0.3.0"

__all__ = [
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "GradientBoostingClassifier",
    "LogisticRegression",
    "RandomForestClassifier",
    "__version__",
    "set_language",
    "table",
]

"""Logistic regression, classification metrics and decision trees in plain NumPy."""

from lecturekit.language import set_language
from lecturekit.linear import LogisticRegression

__version__ = "0.1.0"

__all__ = ["LogisticRegression", "__version__", "set_language"]

"""Logistic regression, classification metrics and decision trees in plain NumPy."""

from lecturekit.language import set_language

__version__ = "0.1.0"

__all__ = ["__version__", "set_language"]

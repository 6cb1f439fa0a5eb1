"""Logistic regression: the formulas of section 3.1 and the model built from them."""

from lecturekit.linear._fit import ConvergenceWarning
from lecturekit.linear._formulas import (
    logistic_gradient,
    logistic_loss,
    logit,
    margin,
    odds,
    sigmoid,
)
from lecturekit.linear._model import LogisticRegression

__all__ = [
    "ConvergenceWarning",
    "LogisticRegression",
    "logistic_gradient",
    "logistic_loss",
    "logit",
    "margin",
    "odds",
    "sigmoid",
]

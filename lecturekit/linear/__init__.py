"""Logistic regression: the formulas of section 3.1 and the model built from them."""

# The chapter itself is plain/logistic.py. Here, start at _fit.solve, which takes the same steps:
# _objective (or _softmax), then _descent or _newton, then _diagnosis. _speed is only for speed.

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

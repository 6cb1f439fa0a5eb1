"""Logistic regression: the formulas of section 3.1 and the model built from them."""

# The chapter itself is plain/logistic.py. Here, _model checks the arguments and calls _fit.solve,
# which builds an _objective and takes it downhill with one of the _solvers.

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

"""Logistic regression: the formulas of section 3.1 and the model built from them."""

# To read the code, start with _formulas, _objective, _descent and _newton: they are the chapter.
# _model and _fit join them up. The other modules keep them fast, and right on awkward data.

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

"""scikit-learn's logistic regression in our terms, for the tests and the benchmarks."""

from typing import Any

from sklearn.linear_model import LogisticRegression

# Version 1.10 replaces C by alpha = 1/C, and liblinear by Newton solvers. It needs Python 3.12.
HAS_ALPHA = "alpha" in LogisticRegression().get_params()


def sklearn_logistic(C: float = 1.0, **options: Any) -> Any:
    strength = {"alpha": 1 / C} if HAS_ALPHA else {"C": C}
    return LogisticRegression(**strength, **options)

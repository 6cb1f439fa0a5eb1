"""How much worse a model does when one feature is shuffled."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks, metrics
from lecturekit._checks import Floats, Ints
from lecturekit.ensemble._shared import in_threads

# By scikit-learn's name: the metric, and the model's method that feeds it.
SCORINGS: dict[str, tuple[Callable[..., Any], str]] = {
    "accuracy": (metrics.accuracy_score, "predict"),
    "balanced_accuracy": (metrics.balanced_accuracy_score, "predict"),
    "f1": (metrics.f1_score, "predict"),
    "roc_auc": (metrics.roc_auc_score, "predict_proba"),
    "average_precision": (metrics.average_precision_score, "predict_proba"),
    "neg_brier_score": (metrics.brier_score_loss, "predict_proba"),
}


class Importances(NamedTuple):
    """For each feature, the fall in the score: its mean and spread, and each repeat's."""

    importances_mean: Floats
    importances_std: Floats
    importances: Floats


@_checks.with_advice(max_samples="Pass a sample of the rows of X and y.")
def permutation_importance(
    estimator: Any,
    X: Any,
    y: ArrayLike,
    *,
    scoring: str | Callable[..., float] | None = None,
    n_repeats: int = 5,
    n_jobs: int | None = None,
    random_state: "int | np.random.Generator | None" = None,
    sample_weight: ArrayLike | None = None,
) -> Importances:
    """How far a fitted model's score falls when each column of ``X`` is shuffled in turn.

    Use rows that the model has not seen. Features that can stand in for each other all look
    unimportant. A table stays a table, so ``estimator`` may be a whole pipeline.

    Parameters
    ----------
    scoring : None, str or function
        None is the model's ``score``. The names are "accuracy", "balanced_accuracy",
        "neg_log_loss" and, with ``classes_[1]`` as the positive of two classes, "f1", "roc_auc",
        "average_precision" and "neg_brier_score". A function takes (estimator, X, y).
    n_repeats : int
        The shuffles of each column.

    Returns
    -------
    named tuple
        ``importances``, shape (d, n_repeats), with ``importances_mean`` and ``importances_std``.

    Examples
    --------
    >>> from lecturekit import DecisionTreeClassifier
    >>> X = np.random.default_rng(0).normal(size=(1000, 2))
    >>> y = X[:, 0] > 0
    >>> model = DecisionTreeClassifier().fit(X[:500], y[:500])
    >>> permutation_importance(model, X[500:], y[500:], random_state=0).importances_mean.round(1)
    array([0.5, 0. ])
    """
    n_repeats = _checks.check_integer(n_repeats, "n_repeats", 1)
    if not (scoring is None or callable(scoring)):
        _checks.check_choice(scoring, "scoring", [*SCORINGS, "neg_log_loss"])
    weights = {} if sample_weight is None else {"sample_weight": sample_weight}
    table = X if hasattr(X, "columns") else _checks.as_array(X, "X")
    unshuffled = _score(estimator, table, y, scoring, weights)
    n, d = table.shape
    seed = _checks.as_generator(random_state).integers(2**63)

    def falls(j: int) -> list[float]:
        random = np.random.default_rng(seed)  # the same shuffles for all, so that they compare
        tables = (_shuffled(table, j, random.permutation(n)) for _ in range(n_repeats))
        return [unshuffled - _score(estimator, each, y, scoring, weights) for each in tables]

    importances = np.array(list(in_threads(falls, range(d), n_jobs)))
    return Importances(importances.mean(axis=1), importances.std(axis=1), importances)


def _score(model: Any, X: Any, y: ArrayLike, scoring: Any, weights: dict[str, Any]) -> float:
    if scoring is None:
        return float(model.score(X, y, **weights))
    if callable(scoring):
        return float(scoring(model, X, y, **weights))
    if scoring == "neg_log_loss":
        # A forest can give a true class 0, and one infinite loss would hide all the others.
        p = np.maximum(model.predict_proba(X), np.finfo(float).eps)
        return -metrics.log_loss(y, p, labels=model.classes_, **weights)
    metric, method = SCORINGS[scoring]
    answers = getattr(model, method)(X)
    if scoring.endswith("accuracy"):
        return float(metric(y, answers, **weights))
    if len(model.classes_) != 2:
        raise ValueError(f'scoring={scoring!r} needs two classes; use "neg_log_loss" for more.')
    answers = answers if method == "predict" else answers[:, 1]
    value = float(metric(y, answers, pos_label=model.classes_[1], **weights))
    return -value if scoring.startswith("neg_") else value


def _shuffled(table: Any, j: int, order: Ints) -> Any:
    if hasattr(table, "with_columns"):  # polars
        return table.with_columns(table[:, j].gather(order))
    shuffled = table.copy()
    if hasattr(table, "iloc"):  # pandas
        shuffled.isetitem(j, table.iloc[order, j].array)
    else:
        shuffled[:, j] = table[order, j]
    return shuffled

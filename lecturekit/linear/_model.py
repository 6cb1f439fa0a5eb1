"""The estimator, and its parameters checked, with scikit-learn's spellings turned into ours."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit._estimator import Classifier, TrainingData
from lecturekit.linear._fit import MAX_ITER, ConvergenceWarning, Problem, Settings, solve
from lecturekit.linear._formulas import linear_scores, logistic_loss, margin, sigmoid
from lecturekit.linear._objective import MAX_HESSIAN
from lecturekit.linear._summary import Summary
from lecturekit.plain.logistic import softmax

SKLEARN_SOLVERS = ["lbfgs", "liblinear", "newton-cg", "newton-cholesky", "sag", "saga"]
L1_RATIOS = {"l2": 0.0, "l1": 1.0}
ADVICE = {
    "alpha": "Use C = 1 / alpha.",
    "dual": "Leave it out: the optimum is the same.",
    "intercept_scaling": "Leave it out: the intercept is never penalised.",
    "multi_class": "Leave it out for softmax, or wrap the model in OneVsRestClassifier.",
    "verbose": "Leave it out, and read history_ after the fit.",
    "warm_start": "Leave it out: every fit starts at zero, and history_ has its steps.",
}


@_checks.with_advice(**ADVICE)
@dataclass(kw_only=True, eq=False, repr=False)
class LogisticRegression(Classifier):
    """A linear classifier whose score is the log-odds of the second of two classes.

    It minimises ``C·Σ sᵢ·ln(1 + e^−Mᵢ) + l1_ratio·‖w‖₁ + ½·(1 − l1_ratio)·‖w‖²``, where Mᵢ is the
    margin and sᵢ the weight of object i. The intercept is not penalised. With K > 2 classes, each
    has its own weights and score, softmax turns the scores into probabilities, and an object's
    loss is −ln P(its class).

    Parameters
    ----------
    C : float
        The inverse strength of the penalty. ``np.inf`` is no penalty.
    l1_ratio : float
        0 is the L2 penalty, 1 is L1, and values between mix them.
    fit_intercept : bool
        If False, the intercept stays zero.
    solver : "newton" or "gd"
        Newton's method or gradient descent. Both take every penalty and have the same optimum.
        scikit-learn's names, such as "lbfgs", all mean "newton". Its own "liblinear" penalises the
        intercept too, and so gives somewhat different weights.
    class_weight : None, "balanced" or dict
        A factor for the weight of each class's objects. "balanced" gives the classes equal totals.
    tol : float
        When to stop. Newton's method stops once a step moves no margin by more than √tol, and
        gradient descent once every slope, relative to the objective, is below tol.
    max_iter : int or None
        The most steps to take. None is 200 for "newton" and 10,000 for "gd".
    learning_rate : float or None
        Only for "gd". A number gives the chapter's steps ``w ← w − learning_rate·gradient`` on the
        features as given, for the objective divided by C; an L1 penalty then pulls each weight
        towards zero. None picks safe steps, and adds momentum.
    penalty : "auto", "l2", "l1", "elasticnet" or None
        Another way to choose, from scikit-learn. "l2" and "l1" overrule ``l1_ratio``, and None is
        ``C=np.inf``.
    random_state, n_jobs
        Taken as in scikit-learn, with no effect: nothing here is random or parallel.

    Attributes
    ----------
    coef_ : shape (1, d), or (K, d)
        The weights of the features.
    intercept_ : shape (1,), or (K,)
        The weight w₀.
    classes_ : shape (K,)
        The sorted labels. Of two, the second is the positive class.
    n_iter_ : int
        The number T of steps taken.
    history_ : named tuple
        The solver's path from zero: ``objective`` (T + 1,), divided by C, ``coef`` (T + 1, d) and
        ``intercept`` (T + 1,); with K > 2 classes, the last two have K as a second axis. Past
        100,000 rows or four million weights, it keeps the first steps and the last one.

    Warns
    -----
    ConvergenceWarning
        If the solver stops short of the optimum, or there is none: without a penalty, separable
        classes drive the weights to infinity.

    Notes
    -----
    Without a penalty, and for Newton's method under an L1 penalty, X may have at most 5,000
    features. With ``l1_ratio=1`` it may have more if it has at most 5,000 rows. With K > 2
    classes and no penalty or an L1 penalty, K·d may be at most 5,000.

    Examples
    --------
    >>> X = [[0], [0], [0], [0], [1], [1], [1], [1]]
    >>> model = LogisticRegression(C=np.inf).fit(X, [0, 0, 0, 1, 0, 1, 1, 1])
    >>> model.predict_proba([[0], [1]]).round(6)
    array([[0.75, 0.25],
           [0.25, 0.75]])
    >>> model.summary().odds_ratios.round(3)
    array([0.333, 9.   ])
    """

    _allows_nan = False

    C: float = 1.0
    l1_ratio: float | None = 0.0
    fit_intercept: bool = True
    solver: str = "newton"
    class_weight: str | Mapping[Any, float] | None = None
    tol: float = 1e-10
    max_iter: int | None = None
    learning_rate: float | None = None
    penalty: str | None = "auto"
    random_state: Any = None
    n_jobs: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn the weights from ``X`` (N, d) and ``y`` (N,). A weight of 2 counts a row twice."""
        settings = _as_settings(self.get_params())
        data = self._training_data(X, y, sample_weight)
        fit = solve(_problem(data, settings), settings)
        if fit.trouble:
            _checks.warn(fit.trouble, ConvergenceWarning)

        self._remember(data)
        self.history_, self.n_iter_, self._std_errors = fit.history, fit.n_iter, fit.std_errors
        self.coef_ = np.array(fit.history.coef[-1], ndmin=2)
        self.intercept_ = np.array(fit.history.intercept[-1], ndmin=1)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The scores f(x) = wᵀx + w₀, shape (N,); with more than two classes, (N, K)."""
        X = self._features_like_training(X)
        scores = [
            linear_scores(X, w, w0) for w, w0 in zip(self.coef_, self.intercept_, strict=True)
        ]
        return scores[0] if len(scores) == 1 else np.column_stack(scores)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The labels, shape (N,): the positive class if the score is at least 0, or the top one."""
        scores = self.decision_function(X)
        codes = (scores >= 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[codes]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probabilities of the ``classes_``, shape (N, K): σ(−f) and σ(f), or the softmax."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            return sigmoid(np.outer(scores, [-1, 1]))
        return softmax(_finite(scores))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The logarithms of `predict_proba`, finite even where a probability rounds to 0."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            return -logistic_loss(np.outer(scores, [-1, 1]))
        gaps = _finite(scores) - _finite(scores).max(axis=1, keepdims=True)
        return gaps - np.logaddexp.reduce(gaps, axis=1, keepdims=True)

    def margins(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The margins Mᵢ = yᵢ·f(xᵢ), shape (N,), for labels coded as in `fit`.

        With more than two classes, a margin is the true class's score less the best other score.
        """
        scores, labels = self.decision_function(X), self._labels_like_training(y)
        _checks.check_same_length(X=scores, y=labels)
        if unseen := set(labels.tolist()) - set(self.classes_.tolist()):
            raise ValueError(
                f"y has the label {_checks.show_values(unseen)}, which fit did not see, so it has "
                "no margin. Code the classes in the same way."
            )
        if scores.ndim == 1:
            return margin(labels == self.classes_[1], scores)
        own, scores = labels[:, None] == self.classes_, _finite(scores)
        return scores[own] - np.where(own, -np.inf, scores).max(axis=1)

    def summary(self, feature_names: ArrayLike | None = None) -> Summary:
        """A table of the weights for two classes, intercept first.

        It has ``names``, ``weights``, ``odds_ratios`` and ``std_errors``. The odds ratio e^wⱼ is
        what one more unit of feature j multiplies the odds by; for the intercept it is the odds
        themselves when every feature is 0.

        Standard errors exist only for ``C=np.inf`` and are None otherwise. They take the weights of
        objects as counts. They are infinite where the data do not determine a weight (collinear
        features, separable classes), and NaN if the fit did not converge.
        """
        names = self._feature_names(feature_names)
        if len(self.classes_) > 2:
            raise ValueError(
                f"summary is for two classes, and this model has {len(self.classes_)}. Read coef_, "
                "which has a row for each class, or fit one class against the rest (y == label)."
            )
        errors = None if self._std_errors is None else self._std_errors.copy()
        return Summary(names, np.append(self.intercept_, self.coef_), errors)


def _problem(data: TrainingData, settings: Settings) -> Problem:
    """The objects that have some weight, and the penalty."""
    X, codes, s = data.X, data.codes, data.weights
    if not s.all():
        X, codes, s = X[s > 0], codes[s > 0], s[s > 0]
    labels, sizes = data.classes.tolist(), np.bincount(codes, minlength=len(data.classes))
    if np.count_nonzero(sizes) == 1:
        raise ValueError(
            f"y has only one class with a positive weight, {labels[codes[0]]!r}; "
            "pass objects of both classes."
        )
    if not sizes.all():
        raise ValueError(
            f"The class {labels[sizes.argmin()]!r} of y has no weight, so its intercept would be "
            "−inf; drop its rows."
        )
    _check_size(len(X), X.shape[1], len(labels), settings)
    return Problem(X, codes, s, settings.C, settings.l1_ratio, settings.fit_intercept, len(labels))


def _finite(scores: Floats) -> Floats:
    """Scores whose differences cannot overflow."""
    return np.clip(scores, -8e307, 8e307)


def _as_settings(params: dict[str, Any]) -> Settings:
    solver = _checks.check_choice(params["solver"], "solver", [*MAX_ITER, *SKLEARN_SOLVERS])
    solver = "newton" if solver in SKLEARN_SOLVERS else solver
    max_iter, rate = params["max_iter"], params["learning_rate"]
    return Settings(
        *_penalty(params["penalty"], params["C"], params["l1_ratio"]),
        _checks.check_flag(params["fit_intercept"], "fit_intercept"),
        solver,
        _checks.check_number(params["tol"], "tol", "[0, 1)"),
        MAX_ITER[solver] if max_iter is None else _checks.check_integer(max_iter, "max_iter", 1),
        None if rate is None else _checks.check_number(rate, "learning_rate", "(0, inf)"),
    )


def _penalty(penalty: Any, C: Any, l1_ratio: Any) -> tuple[float, float]:
    C = _checks.check_number(C, "C", "(0, inf]")
    if l1_ratio is None and penalty != "elasticnet":
        l1_ratio = 0.0
    l1_ratio = _checks.check_number(l1_ratio, "l1_ratio", "[0, 1]")
    if penalty is None or penalty == "none":
        if C not in (1, np.inf):
            _checks.warn(f"With penalty={penalty!r} there is no penalty, so C={C:g} is ignored.")
        return np.inf, 0.0
    _checks.check_choice(penalty, "penalty", ["auto", *L1_RATIOS, "elasticnet", "none"])
    chosen = L1_RATIOS.get(penalty, l1_ratio)
    if l1_ratio not in (0, chosen):
        _checks.warn(f"With penalty={penalty!r}, l1_ratio is ignored; to mix, use 'elasticnet'.")
    return C, chosen


def _check_size(n: int, d: int, n_classes: int, settings: Settings) -> None:
    """Refuse at once a fit that would need too large a Hessian."""
    C, l1_ratio = settings.C, settings.l1_ratio
    found = f"X has {d:,} features"
    # A pure L1 penalty keeps no more weights than there are rows.
    kept = min(n, d) if l1_ratio == 1 else d
    if n_classes > 2:
        d *= n_classes
        kept = d
        found += f", which makes {d:,} weights for {n_classes} classes"
    too_wide = f"{found}, and the limit is {MAX_HESSIAN:,}"
    if d > MAX_HESSIAN and np.isinf(C):
        raise ValueError(f"{too_wide} without a penalty. Use a finite C, or fewer features.")
    if kept > MAX_HESSIAN and l1_ratio > 0 and (settings.solver == "newton" or n_classes > 2):
        other = "l1_ratio=0" if n_classes > 2 else "solver='gd', l1_ratio=0,"
        method = "" if n_classes > 2 else "for Newton's method "
        raise ValueError(
            f"{too_wide} {method}with l1_ratio={l1_ratio:g}. Use {other} or fewer features."
        )

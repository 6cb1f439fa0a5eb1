"""The estimator."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit._estimator import Classifier, TrainingData
from lecturekit.linear._fit import MAX_ITER, ConvergenceWarning, solve
from lecturekit.linear._formulas import linear_scores, logistic_loss, margin, sigmoid
from lecturekit.linear._hessian import MAX_HESSIAN
from lecturekit.linear._scaling import Problem
from lecturekit.linear._summary import Summary


class LogisticRegression(Classifier):
    """A linear classifier for two classes, whose score is the log-odds of the second.

    It minimises ``C·Σ sᵢ·ln(1 + e^−Mᵢ) + l1_ratio·‖w‖₁ + ½·(1 − l1_ratio)·‖w‖²``, where Mᵢ is the
    margin and sᵢ the weight of object i. The intercept is not penalised.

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

    Attributes
    ----------
    coef_ : shape (1, d)
        The weights of the features.
    intercept_ : shape (1,)
        The weight w₀.
    classes_ : shape (2,)
        The sorted labels. The second is the positive class.
    n_iter_ : int
        The number T of steps taken.
    history_ : named tuple
        The solver's path from zero: ``objective`` (T + 1,), divided by C, ``coef`` (T + 1, d) and
        ``intercept`` (T + 1,). Past 100,000 rows or four million weights, it keeps the first steps
        and the last one.

    Warns
    -----
    ConvergenceWarning
        If the solver stops short of the optimum, or there is none: without a penalty, separable
        classes drive the weights to infinity.

    Notes
    -----
    Without a penalty, and for Newton's method under an L1 penalty, X may have at most 5,000
    features. With ``l1_ratio=1`` it may have more if it has at most 5,000 rows.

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
    _allows_many_classes = False

    def __init__(
        self,
        *,
        C: float = 1.0,
        l1_ratio: float = 0.0,
        fit_intercept: bool = True,
        solver: str = "newton",
        class_weight: str | Mapping[Any, float] | None = None,
        tol: float = 1e-10,
        max_iter: int | None = None,
        learning_rate: float | None = None,
    ) -> None:
        self.C = C
        self.l1_ratio = l1_ratio
        self.fit_intercept = fit_intercept
        self.solver = solver
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter
        self.learning_rate = learning_rate

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn the weights from ``X`` (N, d) and ``y`` (N,). A weight of 2 counts a row twice."""
        solver = _checks.check_choice(self.solver, "solver", MAX_ITER)
        tol = _checks.check_number(self.tol, "tol", "[0, 1)")
        max_iter, rate = MAX_ITER[solver], None
        if self.max_iter is not None:
            max_iter = _checks.check_integer(self.max_iter, "max_iter", 1)
        if self.learning_rate is not None:
            rate = _checks.check_number(self.learning_rate, "learning_rate", "(0, inf)")
        data = self._training_data(X, y, sample_weight)
        fit = solve(self._problem(data), solver, tol, max_iter, rate)
        if fit.trouble:
            warnings.warn(fit.trouble, ConvergenceWarning, stacklevel=2)

        self._remember(data)
        self.history_, self.n_iter_, self._std_errors = fit.history, fit.n_iter, fit.std_errors
        self.coef_ = fit.history.coef[-1:].copy()
        self.intercept_ = fit.history.intercept[-1:].copy()
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The scores f(x) = wᵀx + w₀, shape (N,)."""
        return linear_scores(self._features_like_training(X), self.coef_[0], self.intercept_[0])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The labels, shape (N,): the positive class where the score is at least 0."""
        positive = self.decision_function(X) >= 0
        return self.classes_[positive.astype(int)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probabilities σ(−f) and σ(f) of the two ``classes_``, shape (N, 2)."""
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The logarithms of `predict_proba`, finite even where a probability rounds to 0."""
        return -logistic_loss(np.outer(self.decision_function(X), [-1, 1]))

    def margins(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The margins Mᵢ = yᵢ·f(xᵢ), shape (N,), for labels coded as in `fit`."""
        scores, labels = self.decision_function(X), self._labels_like_training(y)
        _checks.check_same_length(X=scores, y=labels)
        return margin(labels == self.classes_[1], scores)

    def summary(self, feature_names: ArrayLike | None = None) -> Summary:
        """A table of the weights, intercept first.

        It has ``names``, ``weights``, ``odds_ratios`` and ``std_errors``. The odds ratio e^wⱼ is
        what one more unit of feature j multiplies the odds by; for the intercept it is the odds
        themselves when every feature is 0.

        Standard errors exist only for ``C=np.inf`` and are None otherwise. They take the weights of
        objects as counts. They are infinite where the data do not determine a weight (collinear
        features, separable classes), and NaN if the fit did not converge.
        """
        names = self._feature_names(feature_names)
        errors = None if self._std_errors is None else self._std_errors.copy()
        return Summary(names, np.append(self.intercept_, self.coef_), errors)

    def _problem(self, data: TrainingData) -> Problem:
        C = _checks.check_number(self.C, "C", "(0, inf]")
        l1_ratio = _checks.check_number(self.l1_ratio, "l1_ratio", "[0, 1]")
        fit_intercept = _checks.check_flag(self.fit_intercept, "fit_intercept")
        X, y, s = data.X, 2.0 * data.codes - 1, data.weights
        if len(data.classes) > 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(data.classes)} classes: "
                f"{_checks.show_values(data.classes)}. Fit one class against the rest "
                "(y == label), or use DecisionTreeClassifier."
            )
        if not s.all():
            X, y, s = X[s > 0], y[s > 0], s[s > 0]
        if y.min() == y.max():
            raise ValueError(
                f"y has only one class with a positive weight, "
                f"{data.classes.tolist()[int(y[0] > 0)]!r}; pass objects of both classes."
            )
        _check_size(len(X), X.shape[1], C, l1_ratio, self.solver)
        return Problem(X, y, s, C, l1_ratio, fit_intercept)


def _check_size(n: int, d: int, C: float, l1_ratio: float, solver: str) -> None:
    """Refuse at once a fit that would need too large a Hessian."""
    too_wide = f"X has {d:,} features, and the limit is {MAX_HESSIAN:,}"
    if d > MAX_HESSIAN and np.isinf(C):
        raise ValueError(f"{too_wide} without a penalty. Use a finite C, or fewer features.")
    # A pure L1 penalty keeps no more weights than there are rows.
    kept = min(n, d) if l1_ratio == 1 else d
    if kept > MAX_HESSIAN and l1_ratio > 0 and solver == "newton":
        raise ValueError(
            f"{too_wide} for Newton's method with l1_ratio={l1_ratio:g}. "
            "Use solver='gd', l1_ratio=0, or fewer features."
        )

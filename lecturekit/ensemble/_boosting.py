"""Gradient boosting: ``plain.ensembles.boost``, checked and fast."""

from collections import deque
from collections.abc import Iterator
from itertools import cycle
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit._estimator import Classifier, RegressionData, TrainingData
from lecturekit.ensemble._shared import ADVICE, Progress, member_like, with_tree
from lecturekit.ensemble._stages import Sample, first_scores, log_probabilities, next_stage
from lecturekit.model_selection import train_test_split
from lecturekit.tree import DecisionTreeRegressor, engine


class GradientBoostingClassifier(Classifier):
    """A score built as a sum of small trees, ``Fₘ = Fₘ₋₁ + ν·hₘ``, and turned into probabilities.

    Each tree hₘ is fitted to the residuals y − p, and each of its leaves takes a Newton step,
    ``Σr / Σp(1 − p)``. Steps that would raise the training loss are halved until they do not.
    With more than two classes, every stage has a tree for each class.

    Parameters
    ----------
    n_estimators : int
        The most stages. Too many overfit.
    learning_rate : float
        ν, the share of each step that is taken.
    subsample : float
        The share of the rows, drawn anew at each stage, that its trees are grown on.
    n_iter_no_change : int or None
        Stop early: set aside ``validation_fraction`` of each class, and stop once the log loss on
        it is not better, by ``tol``, than at any of this many stages before.
    loss : "log_loss"
        There is no other.
    random_state : None, int or numpy.random.Generator
        The seed for ``subsample``, ``max_features`` and the validation rows.
    verbose : int
        Above 0, print the progress. The other parameters are those of `DecisionTreeClassifier`.

    Attributes
    ----------
    n_estimators_ : int
        The stages that were built.
    estimators_ : array of DecisionTreeRegressor, shape (stages, 1 or K)
        The trees hₘ, with the Newton steps in their leaves.
    train_score_ : shape (stages,)
        The mean log loss on the training rows after each stage. It never rises.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4]], ["fail", "fail", "pass", "pass"]
    >>> model = GradientBoostingClassifier(n_estimators=3).fit(X, y)
    >>> [p[0].round(2).tolist() for p in model.staged_predict_proba([[4]])]
    [[0.45, 0.55], [0.41, 0.59], [0.37, 0.63]]
    """

    _allows_nan = True
    class_weight = None

    @_checks.with_advice(
        **ADVICE,
        criterion="Its trees always use the squared error; leave it out.",
        init="It always starts from the base rates; leave it out.",
        class_weight="Pass sample_weight to fit.",
    )
    def __init__(
        self,
        *,
        loss: str = "log_loss",
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        subsample: float = 1.0,
        max_depth: int | None = 3,
        min_samples_split: int | float = 2,
        min_samples_leaf: int | float = 1,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        ccp_alpha: float = 0.0,
        max_features: int | float | str | None = None,
        n_iter_no_change: int | None = None,
        validation_fraction: float = 0.1,
        tol: float = 1e-4,
        random_state: "int | np.random.Generator | None" = None,
        verbose: int = 0,
    ) -> None:
        self.loss = loss
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.subsample = subsample
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.max_leaf_nodes = max_leaf_nodes
        self.min_impurity_decrease = min_impurity_decrease
        self.ccp_alpha = ccp_alpha
        self.max_features = max_features
        self.n_iter_no_change = n_iter_no_change
        self.validation_fraction = validation_fraction
        self.tol = tol
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Build the stages on ``X`` (N, d) and ``y`` (N,). A row of weight 0 is left out."""
        data = self._training_data(X, y, sample_weight)
        _checks.check_choice(self.loss, "loss", ["log_loss"])
        n_stages = _checks.check_integer(self.n_estimators, "n_estimators", 1)
        rate = _checks.check_number(self.learning_rate, "learning_rate", "[0, 1e6]")
        share = _checks.check_number(self.subsample, "subsample", "(0, 1]")
        tol = _checks.check_number(self.tol, "tol", "[0, inf)")
        settings = engine.as_settings(self.get_params(), data.X.shape)
        train, held_out = self._samples(data, settings.random)
        columns, n = engine.columns_for(train.X, settings), len(train.X)

        first = first_scores(train, len(data.classes))
        F, F_held_out = first.repeat(n, axis=1), first
        progress = Progress(self.verbose, n_stages)
        recent = deque([np.inf], maxlen=int(self.n_iter_no_change or 1))
        stages, train_losses = [], []
        for _ in range(n_stages):
            bag = train.weights
            if share < 1:
                bag = bag * (settings.random.permutation(n) < max(1, int(share * n)))
            trees, F = next_stage(train, columns, F, bag, rate, settings)
            stages.append(trees)
            train_losses.append(train.losses(F).sum())
            progress.reach(len(stages))
            if held_out:
                steps = [tree.value.take(engine.leaves_of(tree, held_out.X)) for tree in trees]
                F_held_out = F_held_out + rate * np.array(steps)
                if (loss := held_out.losses(F_held_out).sum()) + tol >= max(recent):
                    break
                recent.append(loss)

        numbers = RegressionData(data.X, F[0], data.weights, data.columns)
        member = member_like(self, DecisionTreeRegressor(), numbers)
        self.estimators_ = np.array([[with_tree(member, t) for t in trees] for trees in stages])
        self.n_estimators_, self.train_score_ = len(stages), np.array(train_losses)
        self._first_scores, self._rate = first, rate
        self._remember(data)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score F: the log-odds of ``classes_[1]``, shape (N,), or for more classes (N, K)."""
        return _as_decision(self._scores(X))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The logarithm of `predict_proba`, finite even where that rounds to 0."""
        return log_probabilities(self._scores(X)).T

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probability of each of the ``classes_``, shape (N, K)."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each object, shape (N,). A score of 0 gives ``classes_[1]``."""
        return self._likeliest(self._scores(X))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        """`decision_function` after each stage."""
        return (_as_decision(F.copy()) for F in self._staged_scores(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        """`predict_proba` after each stage."""
        return (np.exp(log_probabilities(F).T) for F in self._staged_scores(X))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """`predict` after each stage."""
        return map(self._likeliest, self._staged_scores(X))

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the fall in the residuals' squared error, shape (d,)."""
        self._check_fitted()
        gains = [model.tree_.importances(self.n_features_in_) for model in self.estimators_.flat]
        total = np.sum(gains, axis=0)
        return total / (total.sum() or 1)

    def _samples(
        self, data: TrainingData, random: "np.random.Generator"
    ) -> tuple[Sample, Sample | None]:
        """The rows to train on, and those that tell when to stop."""
        rows, sample = np.flatnonzero(data.weights), Sample(data.X, data.codes, data.weights)
        labels = data.classes[data.codes[rows]]
        if (labels == labels[0]).all():
            raise ValueError("y has only one class with any weight; boosting needs at least two.")
        share = _checks.check_number(self.validation_fraction, "validation_fraction", "(0, 1)")
        if self.n_iter_no_change is None:
            return sample.take(rows), None
        _checks.check_integer(self.n_iter_no_change, "n_iter_no_change", 1)
        seed = int(random.integers(2**31))
        train, held_out, *_ = train_test_split(rows, labels, test_size=share, random_state=seed)
        return sample.take(train), sample.take(held_out)

    def _staged_scores(self, X: ArrayLike) -> Iterator[Floats]:
        """The same array each time, moved on by a stage."""
        X = self._features_like_training(X)
        F = self._first_scores.repeat(len(X), axis=1)
        trees, rows = [model.tree_ for model in self.estimators_.flat], list(F)
        for tree, leaves, scores in zip(trees, engine.leaves_in_each(trees, X), cycle(rows)):
            scores += (self._rate * tree.mean).take(leaves)
            if scores is rows[-1]:
                yield F

    def _scores(self, X: ArrayLike) -> Floats:
        *_, last = self._staged_scores(X)
        return last

    def _likeliest(self, F: Floats) -> NDArray[Any]:
        return self.classes_.take((F[0] >= 0) * 1 if len(F) == 1 else F.argmax(axis=0))


def _as_decision(F: Floats) -> Floats:
    return F[0] if len(F) == 1 else F.T

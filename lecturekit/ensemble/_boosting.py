"""Gradient boosting: ``plain.ensembles.boost``, checked and fast.

The scores F have a column for each object. Two classes need one row, the log-odds of the second;
more classes have a row each, and softmax turns them into probabilities.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ints
from lecturekit._estimator import Classifier, TrainingData
from lecturekit.ensemble._shared import ADVICE, Progress, as_models
from lecturekit.model_selection import train_test_split
from lecturekit.tree import DecisionTreeRegressor, engine

LONGEST_STEP = 1e6  # where p(1 − p) has rounded to 0
MOST_HALVINGS = 60


class Scores(NamedTuple):
    F: Floats
    log_probabilities: Floats
    losses: Floats  # each object's part in the mean log loss


class Sample(NamedTuple):
    X: Floats
    codes: Ints
    weights: Floats

    def take(self, rows: Ints) -> "Sample":
        return Sample(np.asfortranarray(self.X[rows]), self.codes[rows], self.weights[rows])

    def scored(self, F: Floats) -> Scores:
        logs = _log_probabilities(F)
        own = logs.take(self.codes * len(self.codes) + np.arange(len(self.codes)))
        return Scores(F, logs, -own * (self.weights / self.weights.sum()))


@_checks.with_advice(
    **ADVICE,
    criterion="Its trees always use the squared error; leave it out.",
    init="It always starts from the base rates; leave it out.",
    class_weight="Pass sample_weight to fit.",
)
@dataclass(kw_only=True, eq=False, repr=False)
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

    loss: str = "log_loss"
    n_estimators: int = 100
    learning_rate: float = 0.1
    subsample: float = 1.0
    max_depth: int | None = 3
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    max_features: int | float | str | None = None
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    tol: float = 1e-4
    random_state: "int | np.random.Generator | None" = None
    verbose: int = 0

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

        first = _first_scores(train, len(data.classes))
        scores, F_held_out = train.scored(first.repeat(n, axis=1)), first
        progress = Progress(self.verbose, n_stages)
        recent = deque([np.inf], maxlen=int(self.n_iter_no_change or 1))
        stages, train_losses = [], []
        for _ in range(n_stages):
            bag = train.weights
            if share < 1:
                is_drawn = settings.random.permutation(n) < max(1, int(share * n))
                bag = np.where(is_drawn, bag, 0)
            trees, scores = _next_stage(train, columns, scores, bag, rate, settings)
            stages.append(trees)
            train_losses.append(scores.losses.sum())
            progress.reach(len(stages))
            if held_out:
                steps = [tree.value.take(engine.leaves_of(tree, held_out.X)) for tree in trees]
                F_held_out = F_held_out + rate * np.array(steps)
                loss = held_out.scored(F_held_out).losses.sum()
                if loss + tol >= max(recent):
                    break
                recent.append(loss)

        models = as_models(chain(*stages), DecisionTreeRegressor, self, data)
        self.estimators_ = np.array(models).reshape(len(stages), len(first))
        self.n_estimators_, self.train_score_ = len(stages), np.array(train_losses)
        self._first_scores, self._rate = first, rate
        self._remember(data)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score F: the log-odds of ``classes_[1]``, shape (N,), or for more classes (N, K)."""
        return _as_decision(self._scores(X))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The logarithm of `predict_proba`, finite even where that rounds to 0."""
        return _log_probabilities(self._scores(X)).T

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
        return (np.exp(_log_probabilities(F).T) for F in self._staged_scores(X))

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
        leaves = engine.leaves_in_each([model.tree_ for model in self.estimators_.flat], X)
        for stage in self.estimators_.tolist():
            for k, model in enumerate(stage):
                F[k] += (self._rate * model.tree_.mean).take(next(leaves))
            yield F

    def _scores(self, X: ArrayLike) -> Floats:
        *_, last = self._staged_scores(X)
        return last

    def _likeliest(self, F: Floats) -> NDArray[Any]:
        codes = (F[0] >= 0).astype(int) if len(F) == 1 else F.argmax(axis=0)
        return self.classes_[codes]


def _as_decision(F: Floats) -> Floats:
    return F[0] if len(F) == 1 else F.T


def _log_probabilities(F: Floats) -> Floats:
    """Shape (K, N)."""
    scores = np.vstack([np.zeros_like(F), F]) if len(F) == 1 else F
    scores = scores - scores.max(axis=0)
    return scores - np.log(np.exp(scores).sum(axis=0))


def _first_scores(sample: Sample, n_classes: int) -> Floats:
    """F₀, as a column: the scores that give every object the base rates."""
    rates = np.bincount(sample.codes, sample.weights, n_classes) / sample.weights.sum()
    logs = np.log(np.maximum(rates, np.finfo(float).eps))[:, None]
    return logs[1:] - logs[0] if n_classes == 2 else logs - logs.mean()


def _next_stage(
    sample: Sample,
    columns: engine.Columns,
    scores: Scores,
    bag: Floats,
    rate: float,
    settings: engine.Settings,
) -> tuple[list[engine.Tree], Scores]:
    """A tree for each row of F, grown with the weights ``bag``, and the new scores."""
    probabilities = np.exp(scores.log_probabilities)
    n_classes = len(probabilities)
    damping = 1 if n_classes == 2 else (n_classes - 1) / n_classes  # Friedman's, for softmax
    trees, leaves, steps, shares = [], [], [], bag / bag.sum()
    for k in [1] if n_classes == 2 else range(n_classes):
        p = probabilities[k]
        residuals = (sample.codes == k) - p
        [tree] = engine.grow(columns.copy(), residuals, bag[None], settings)
        tree = engine.prune_by_cost(tree, settings.ccp_alpha)
        leaf = engine.leaves_of(tree, sample.X)
        slope = np.bincount(leaf, shares * residuals, tree.node_count)
        curvature = np.bincount(leaf, shares * p * (1 - p), tree.node_count)
        curvature = np.maximum(curvature, np.abs(slope) / LONGEST_STEP)
        trees.append(tree)
        leaves.append(leaf)
        steps.append(damping * slope / np.where(curvature > 0, curvature, 1))
    scores = _step_safely(sample, scores, leaves, steps, rate)
    for tree, step in zip(trees, steps, strict=True):
        tree.value[tree.feature < 0, 0, 0] = step[tree.feature < 0]
    return trees, scores


def _step_safely(
    sample: Sample, before: Scores, leaves: list[Ints], steps: list[Floats], rate: float
) -> Scores:
    """The new scores. While they would raise the loss, the leaves to blame halve their steps."""
    for _ in range(MOST_HALVINGS):
        moves = np.array([step[leaf] for step, leaf in zip(steps, leaves, strict=True)])
        after = sample.scored(before.F + rate * moves)
        if after.losses.sum() <= before.losses.sum():
            return after
        for step, leaf in zip(steps, leaves, strict=True):
            step[np.bincount(leaf, after.losses - before.losses, len(step)) > 0] /= 2
    for step in steps:
        step[:] = 0
    return before

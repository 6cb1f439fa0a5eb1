"""The random forest: ``plain.ensembles.forest``, checked and fast."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit._estimator import Classifier, TrainingData
from lecturekit.ensemble._shared import ADVICE, Progress, as_models, in_threads
from lecturekit.tree import DecisionTreeClassifier, engine

# Trees grow in batches, so that on small data they share the cost of each NumPy call.
ROWS_IN_BATCH = 2**16
CELLS_IN_BATCH = 2**23


@_checks.with_advice(**ADVICE)
@dataclass(kw_only=True, eq=False, repr=False)
class RandomForestClassifier(Classifier):
    """The mean vote of deep trees, each grown on a bootstrap sample with features drawn at random.

    Parameters
    ----------
    n_estimators : int
        The number of trees. More of them never overfit; they only take longer.
    max_features : "sqrt", "log2", int, float or None
        How many features each split draws. None is all of them, which is bagging.
    bootstrap : bool
        Draw each tree's rows with replacement, with chances in proportion to their weights.
        Otherwise every tree gets all the rows, with their weights.
    max_samples : None, int or float
        The draws for one tree: N, a number, or a share of N.
    oob_score : bool
        Test each training row on the trees that never saw it.
    n_jobs : int or None
        The threads of `fit`; −1 is one for each core. The result does not depend on it.
    random_state : None, int or numpy.random.Generator
        The seed for the rows and the features.
    verbose : int
        Above 0, print the progress. The other parameters are those of `DecisionTreeClassifier`.

    Attributes
    ----------
    estimators_ : list of DecisionTreeClassifier
        Each knows all the ``classes_``, even if its bag lacked some.
    oob_decision_function_ : shape (N, K)
        With ``oob_score``, the out-of-bag probabilities; NaN for a row that was in every bag.
    oob_score_ : float
        Their accuracy, over the rows whose weight is not 0. A row that was in every bag counts as
        the others of its class do; if a class has no others, the score is NaN.

    Examples
    --------
    >>> from lecturekit.datasets import make_moons
    >>> model = RandomForestClassifier(oob_score=True, random_state=0).fit(*make_moons(200))
    >>> round(model.oob_score_, 1)
    0.9
    """

    _allows_nan = True

    n_estimators: int = field(default=100, kw_only=False)
    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    max_features: int | float | str | None = "sqrt"
    bootstrap: bool = True
    max_samples: int | float | None = None
    oob_score: bool = False
    class_weight: str | Mapping[Any, float] | None = None
    n_jobs: int | None = None
    random_state: "int | np.random.Generator | None" = None
    verbose: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Grow the trees on ``X`` (N, d) and ``y`` (N,).

        A row of weight 3 is three times as likely in each draw, but the bags do not grow as they
        would with three copies of it. A row of weight 0 is left out.
        """
        data = self._training_data(X, y, sample_weight)
        n_trees = _checks.check_integer(self.n_estimators, "n_estimators", 1)
        settings = engine.as_settings(self.get_params(), data.X.shape)
        draws, progress = self._draws(data.weights), Progress(self.verbose, n_trees)
        n, d = data.X.shape
        n_classes = len(data.classes)
        columns = engine.DrawnFeatures(data.X, settings, n_classes)

        def grow_batch(task: tuple[int, int]) -> tuple[list[engine.Tree], NDArray[np.bool_]]:
            size, seed = task
            random = np.random.default_rng(seed)
            bags = _bags(data.weights, size, draws, random)
            own = settings._replace(random=random)
            grown = engine.grow(columns, data.codes, bags, own, n_classes)
            return [engine.prune_by_cost(tree, settings.ccp_alpha) for tree in grown], bags == 0

        most = max(1, min(ROWS_IN_BATCH // n, CELLS_IN_BATCH // (n * d)))
        sizes = [min(most, n_trees - start) for start in range(0, n_trees, most)]
        tasks = zip(sizes, settings.random.integers(2**63, size=len(sizes)), strict=True)
        trees: list[engine.Tree] = []
        votes = np.zeros((n, n_classes))
        for batch, unseen in in_threads(grow_batch, tasks, self.n_jobs):
            trees += batch
            if self.oob_score:
                for tree, rows in zip(batch, unseen, strict=True):
                    votes[rows] += tree.shares[engine.leaves_of(tree, data.X[rows])]
            progress.reach(len(trees))
        out_of_bag = _out_of_bag(votes, data) if self.oob_score else None

        self.estimators_ = as_models(trees, DecisionTreeClassifier, self, data)
        for name in "oob_decision_function_", "oob_score_":
            vars(self).pop(name, None)
        if out_of_bag:
            self.oob_decision_function_, self.oob_score_ = out_of_bag
        self._remember(data)
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The mean over the trees of the class shares in each object's leaf, shape (N, K)."""
        X = self._features_like_training(X)
        trees = [model.tree_ for model in self.estimators_]
        total = np.zeros((len(X), len(self.classes_)))
        for tree, leaves in zip(trees, engine.leaves_in_each(trees, X), strict=True):
            total += tree.shares.take(leaves, axis=0)
        return total / len(trees)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each object, shape (N,); in a tie, the first."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    @property
    def feature_importances_(self) -> Floats:
        """The mean of the trees' importances, shape (d,). See also `permutation_importance`."""
        self._check_fitted()
        total = np.sum([model.feature_importances_ for model in self.estimators_], axis=0)
        return total / (total.sum() or 1)

    def _draws(self, weights: Floats) -> int | None:
        """The size of a bag, or None without the bootstrap."""
        n = int(np.count_nonzero(weights))
        wants_oob = _checks.check_flag(self.oob_score, "oob_score")
        if not _checks.check_flag(self.bootstrap, "bootstrap"):
            if wants_oob or self.max_samples is not None:
                raise ValueError("oob_score and max_samples need bootstrap=True.")
            return None
        if self.max_samples is None:
            return n
        if isinstance(self.max_samples, Integral):
            return _checks.check_integer(self.max_samples, "max_samples", 1, len(weights))
        return max(1, int(n * _checks.check_number(self.max_samples, "max_samples", "(0, 1]")))


def _bags(weights: Floats, size: int, draws: int | None, random: "np.random.Generator") -> Floats:
    """For each of ``size`` trees, how many times it gets each row."""
    if draws is None:
        return np.tile(weights, (size, 1))
    rows = np.flatnonzero(weights)
    are_equal = weights[rows].min() == weights[rows].max()
    chances = None if are_equal else weights[rows] / weights.sum()
    drawn = random.choice(rows, (size, draws), p=chances)
    return np.array([np.bincount(bag, minlength=len(weights)) for bag in drawn], dtype=float)


def _out_of_bag(votes: Floats, data: TrainingData) -> tuple[Floats, float]:
    voters = votes.sum(axis=1, keepdims=True)
    shares = votes / np.where(voters > 0, voters, np.nan)
    is_counted = data.weights > 0
    is_tested = is_counted & (voters[:, 0] > 0)
    is_right = is_tested & (votes.argmax(axis=1) == data.codes)
    counted, tested, right = (
        np.bincount(data.codes[rows], minlength=len(data.classes))
        for rows in (is_counted, is_tested, is_right)
    )
    untested = f"{(counted - tested).sum():,} of {len(votes):,} rows were in every bag"
    if unscored := data.classes[(counted > 0) & (tested == 0)].tolist():
        _checks.warn(
            f"{untested}, among them all of class {unscored[0]!r}, so oob_score_ is NaN. Raise "
            "n_estimators or, if that class has a large weight, score by cross-validation."
        )
        return shares, np.nan
    if (tested < counted).any():
        _checks.warn(
            f"{untested}, so they have no out-of-bag prediction, and in oob_score_ the others of "
            "their class stand for them. Raise n_estimators."
        )
    # Heavy classes are seldom out of bag, and would otherwise count for less than their share.
    return shares, float((right * (counted / np.maximum(tested, 1))).sum() / counted.sum())

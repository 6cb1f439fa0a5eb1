"""The tree that predicts a number."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit._estimator import RegressionData, Regressor
from lecturekit.tree._columns import columns_for
from lecturekit.tree._growth import grow
from lecturekit.tree._model import DecisionTree
from lecturekit.tree._nodes import Tree
from lecturekit.tree._pruning import prune_by_cost
from lecturekit.tree._settings import ADVICE, Settings, as_settings

LARGEST_Y, SMALLEST_SPREAD = 1e150, 1e-150  # their squares must fit float64


@_checks.with_advice(**ADVICE)
@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """A sequence of questions "is xⱼ < t?" that ends in a number: the mean y of a leaf.

    It grows as `DecisionTreeClassifier` does, with the variance of y as the impurity H. That is
    no new idea: Gini is the sum of the variances of the class indicators.

    Parameters
    ----------
    criterion : "squared_error"
        The others are those of `DecisionTreeClassifier`.

    Attributes
    ----------
    tree_ : flat arrays with an entry for each node
        As in `DecisionTreeClassifier`, with each node's ``mean``.

    Examples
    --------
    >>> model = DecisionTreeRegressor(max_depth=1).fit([[1], [2], [6], [8]], [40, 50, 80, 90])
    >>> print(model.to_text(feature_names=["hours"]))
    all objects
    ├─ hours < 4 → 45 (objects: 2)
    └─ hours ≥ 4 → 85 (objects: 2)
    """

    criterion: str = "squared_error"
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    max_features: int | float | str | None = None
    random_state: "int | np.random.Generator | None" = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Grow the tree on ``X`` (N, d) and ``y`` (N,). A row of weight 0 is left out."""
        data, settings, grown = self._grow(X, y, sample_weight)
        self.tree_ = prune_by_cost(grown, settings.ccp_alpha)
        self._remember(data)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """The mean y in each object's leaf, shape (N,)."""
        return self._tree.value.take(self.apply(X))

    def _grow(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[RegressionData, Settings, Tree]:
        data, params = self._training_data(X, y, sample_weight), self.get_params()
        _checks.check_choice(params.pop("criterion"), "criterion", ["squared_error"])
        settings = as_settings(params, data.X.shape)
        if np.abs(data.y).max() > LARGEST_Y or 0 < np.ptp(data.y) < SMALLEST_SPREAD:
            raise ValueError(
                "y is so large or so small that its variance is lost; change its units."
            )
        [tree] = grow(columns_for(data.X, settings), data.y, data.weights[None], settings)
        return data, settings, tree

"""The tree that predicts a class, and what it shares with the tree that predicts a number."""

import copy
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ints
from lecturekit._estimator import Classifier, Estimator, TrainingData
from lecturekit.tree._columns import columns_for
from lecturekit.tree._growth import grow
from lecturekit.tree._nodes import Tree, leaves_of
from lecturekit.tree._pruning import PruningPath, prune_by_cost, prune_on_validation, pruning_path
from lecturekit.tree._settings import ADVICE, Settings, as_settings
from lecturekit.tree._text import rules, tree_text


class DecisionTree(Estimator):
    _allows_nan = True

    criterion: str
    tree_: Tree

    def apply(self, X: ArrayLike) -> Ints:
        """The leaf that each object reaches, as an index into ``tree_``, shape (N,)."""
        return leaves_of(self._tree, self._features_like_training(X))

    def get_depth(self) -> int:
        """The most questions between the root and a leaf."""
        return self._tree.max_depth

    def get_n_leaves(self) -> int:
        """The number of leaves."""
        return self._tree.n_leaves

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the fall in impurity, shape (d,); zeros if there is none."""
        gains = self._tree.importances(self.n_features_in_)
        return gains / (gains.sum() or 1)

    def cost_complexity_pruning_path(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> PruningPath:
        """Every tree that ``ccp_alpha`` can give on this data. The model itself does not change.

        Returns
        -------
        named tuple
            ``ccp_alphas``, rising from 0, are the values at which the tree shrinks;
            ``impurities`` is R(T) and ``n_leaves`` the size of the tree at each, down to the root.
        """
        _, _, grown = self._grow(X, y, sample_weight)
        return pruning_path(grown)

    def to_text(
        self,
        *,
        feature_names: ArrayLike | None = None,
        class_names: ArrayLike | None = None,
        max_depth: int | None = None,
    ) -> str:
        """The tree as text to print, a line for each node. A class comes with its share p.

        ``class_names`` follow the order of ``classes_``. Without ``max_depth`` the text stops at
        200 lines or 20 levels; a last line says where it was cut.
        """
        features, classes = self._feature_names(feature_names), self._class_names(class_names)
        if max_depth is not None:
            max_depth = _checks.check_integer(max_depth, "max_depth", 0)
        return tree_text(self.tree_, features, classes, max_depth)

    def rules_for(self, x: ArrayLike, *, feature_names: ArrayLike | None = None) -> list[str]:
        """The conditions that lead one object, a row of ``X``, from the root to its leaf."""
        features = self._feature_names(feature_names)
        row: Any = x
        if hasattr(row, "iloc") and row.ndim == 1 and row.index.inferred_type == "string":
            row = row.to_frame().T  # a row of a pandas table: match it by name
        elif not hasattr(row, "columns"):
            row = np.atleast_2d(_checks.as_array(row, "x"))
        X = self._features_like_training(row, "x")
        if len(X) != 1:
            raise ValueError(f"x must be one object, but has {len(X)} rows; pass one of them.")
        return rules(self.tree_, X[0], features)

    @property
    def _tree(self) -> Tree:
        self._check_fitted()
        return self.tree_

    def _class_names(self, class_names: ArrayLike | None) -> list[str]:
        """Names to display; a regression tree has none."""
        if not hasattr(self, "classes_"):
            return []
        return _checks.as_class_names(class_names, self.classes_)

    @abstractmethod
    def _grow(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[Any, Settings, Tree]:
        """The checked data and parameters, and the tree before it is pruned."""


def check_tree(model: Any, name: str = "model") -> None:
    if not isinstance(model, DecisionTree):
        kind = f"{type(model).__module__.split('.')[0]}.{type(model).__name__}"
        raise TypeError(
            f"{name} must be a lecturekit.DecisionTreeClassifier or DecisionTreeRegressor, "
            f"got a {kind}."
        )
    model._check_fitted()


@_checks.with_advice(**ADVICE)
@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    """A sequence of questions "is xⱼ < t?" that ends in a class.

    Each node takes the split with the lowest ``G = |L|/|Q|·H(L) + |R|/|Q|·H(R)``, even if it gains
    nothing. Ties go to the lowest feature, then the lowest threshold. Missing values (NaN) go to
    the side that the split learned for them or, if it saw none, to its heavier child.

    Parameters
    ----------
    criterion : "gini", "entropy" (also called "log_loss") or "misclassification"
        The impurity H. Under "misclassification" most splits of noisy data gain nothing, so
        without ``max_depth`` the tree grows very deep, and slowly.
    max_depth : int or None
        The most questions asked of one object: 0 gives a single leaf, and None is no limit.
    min_samples_split : int or float
        The fewest rows that a node needs to be split.
    min_samples_leaf : int or float
        The fewest rows in a leaf. Both limits count rows, not weight; a float is a share of N.
    max_leaf_nodes : int or None
        The most leaves. The leaf whose split lowers R(T) most is always split next.
    min_impurity_decrease : float
        A node is split only if its gain, times its share of all the weight, is at least this.
    ccp_alpha : float
        The price α of a leaf: the grown tree is cut back to minimise ``R(T) + α·leaves``, where
        R(T) is the mean impurity of the leaves, by weight. 0 is no pruning.
    class_weight : None, "balanced" or dict
        A factor for the weight of each class's objects. "balanced" gives the classes equal totals.
    max_features : None, int, float, "sqrt" or "log2"
        How many features each node draws at random: all, a number, a share of d, or that function
        of d. If none of them varies in the node, it draws on. Ties go to the first one drawn.
    random_state : None, int or numpy.random.Generator
        The seed for ``max_features``. Nothing else is random.

    Attributes
    ----------
    classes_ : shape (K,)
        The sorted labels, at most 1,000. A leaf whose classes tie predicts the first.
    tree_ : flat arrays with an entry for each node
        ``feature`` (−1 at a leaf), ``threshold`` (+inf asks only "missing or not"), the children
        ``left`` and ``right`` (−1 at a leaf), ``missing_left``, ``n_rows``, ``n_missing``,
        ``class_weights`` (nodes, K), ``impurity`` and ``depth``. Nodes are numbered depth first
        from the root, 0. scikit-learn's ``children_left``, ``children_right``, ``node_count``,
        ``n_leaves``, ``max_depth``, ``value`` and (``weighted_``) ``n_node_samples`` work too.

    Examples
    --------
    >>> X, y = [[36.6], [36.9], [38.1], [39.0]], ["well", "well", "ill", "ill"]
    >>> model = DecisionTreeClassifier().fit(X, y)
    >>> print(model.to_text(feature_names=["temperature"]))
    all objects
    ├─ temperature < 37.5 → well (p = 1.00, objects: 2)
    └─ temperature ≥ 37.5 → ill (p = 1.00, objects: 2)
    >>> model.rules_for([38.4], feature_names=["temperature"])
    ['temperature ≥ 37.5']
    """

    _fitted_class_weight = None

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    class_weight: str | Mapping[Any, float] | None = None
    max_features: int | float | str | None = None
    random_state: "int | np.random.Generator | None" = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Grow the tree on ``X`` (N, d) and ``y`` (N,). A row of weight 0 is left out."""
        data, settings, grown = self._grow(X, y, sample_weight)
        self.tree_ = prune_by_cost(grown, settings.ccp_alpha)
        self._fitted_class_weight = copy.copy(self.class_weight)
        self._remember(data)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The heaviest class in each object's leaf, shape (N,)."""
        heaviest = self._tree.class_weights.argmax(axis=1)
        return self.classes_[heaviest][self.apply(X)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The shares of the ``classes_`` in each object's leaf, shape (N, K)."""
        return self._tree.shares.take(self.apply(X), axis=0)

    def pruned(
        self, X_val: ArrayLike, y_val: ArrayLike, *, sample_weight: ArrayLike | None = None
    ) -> Self:
        """A new model: the smallest subtree with the fewest errors on the validation data.

        Errors are weighted by ``sample_weight`` and by the ``class_weight`` of the fit. The leaves
        keep the class shares of the training data.
        """
        X = self._features_like_training(X_val, "X_val")
        labels = self._labels_like_training(y_val, "y_val")
        _checks.check_same_length(X_val=X, y_val=labels)
        weights = _checks.as_weights(sample_weight, len(labels))
        # An object of a class that training lacked is an error in every subtree.
        known = np.isin(labels, self.classes_)
        codes = np.searchsorted(self.classes_, labels[known])
        weights = _checks.with_class_weight(
            weights[known], self._fitted_class_weight, self.classes_, codes
        )
        model = copy.deepcopy(self)
        model.tree_ = prune_on_validation(self.tree_, X[known], codes, weights)
        return model

    def _grow(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[TrainingData, Settings, Tree]:
        data = self._training_data(X, y, sample_weight)
        settings = as_settings(self.get_params(), data.X.shape)
        columns = columns_for(data.X, settings, len(data.classes))
        [tree] = grow(columns, data.codes, data.weights[None], settings, len(data.classes))
        return data, settings, tree

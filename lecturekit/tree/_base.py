"""What a tree can tell about itself, whether it predicts a class or a number."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats, Ints
from lecturekit._estimator import Estimator
from lecturekit.tree._fast.route import leaves_of
from lecturekit.tree._nodes import Tree
from lecturekit.tree._pruning import PruningPath, pruning_path
from lecturekit.tree._settings import Settings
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

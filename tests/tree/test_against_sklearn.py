import numpy as np
import pytest
from sklearn import tree

from lecturekit import DecisionTreeClassifier


def noisy_data(n, n_classes, missing=0.0):
    """Values that float32 holds exactly, and random weights, so that no two splits tie."""
    rng = np.random.default_rng(n_classes)
    X = rng.normal(size=(n, 5)).astype(np.float32).astype(float)
    y = (X @ rng.normal(size=(5, n_classes)) + 2 * rng.gumbel(size=(n, n_classes))).argmax(axis=1)
    X[rng.random(X.shape) < missing] = np.nan
    return X, y, rng.uniform(0.5, 2, size=n)


def both(**options):
    return DecisionTreeClassifier(**options), tree.DecisionTreeClassifier(**options, random_state=0)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("n_classes", "missing"), [(2, 0), (4, 0), (3, 0.2)])
@pytest.mark.parametrize(
    "options",
    [
        {"max_depth": 3},
        {"min_samples_leaf": 40},
        {"min_samples_split": 300, "min_samples_leaf": 10},
        {"ccp_alpha": 0.004, "min_samples_leaf": 20},
        {"max_depth": 3, "class_weight": {0: 3, 1: 0.5, 2: 1, 3: 1}},
    ],
    ids=str,
)
def test_the_same_tree(criterion, n_classes, missing, options):
    X, y, w = noisy_data(1500, n_classes, missing)
    ours, peer = (model.fit(X, y, w) for model in both(criterion=criterion, **options))
    splits = peer.tree_.feature >= 0
    assert (ours.get_depth(), ours.get_n_leaves()) == (peer.get_depth(), peer.get_n_leaves())
    np.testing.assert_array_equal(ours.tree_.left, peer.tree_.children_left)
    np.testing.assert_array_equal(ours.tree_.feature[splits], peer.tree_.feature[splits])
    np.testing.assert_allclose(ours.tree_.threshold[splits], peer.tree_.threshold[splits])
    np.testing.assert_allclose(ours.tree_.impurity, peer.tree_.impurity, atol=1e-12)
    np.testing.assert_array_equal(ours.apply(X), peer.apply(X))
    np.testing.assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-12)
    np.testing.assert_allclose(ours.feature_importances_, peer.feature_importances_, atol=1e-12)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_same_tree_on_more_rows_than_one_block(weighted):
    X, y, w = noisy_data(60_000, 3)
    models = both(max_depth=3, class_weight=None if weighted else "balanced")
    ours, peer = (model.fit(X, y, w if weighted else None) for model in models)
    np.testing.assert_array_equal(ours.apply(X), peer.apply(X))
    np.testing.assert_array_equal(ours.predict(X), peer.predict(X))


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_the_same_pruning_path(criterion):
    X, y, w = noisy_data(1500, 4)
    models = both(criterion=criterion, min_samples_leaf=20)
    ours, peer = (model.cost_complexity_pruning_path(X, y, w) for model in models)
    assert len(peer.ccp_alphas) > 20
    np.testing.assert_allclose(ours.ccp_alphas, peer.ccp_alphas, atol=1e-12)
    np.testing.assert_allclose(ours.impurities, peer.impurities, atol=1e-12)

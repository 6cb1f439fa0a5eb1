"""scikit-learn's everyday arguments and attributes mean here what they mean there."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import tree as peer

import lecturekit
from lecturekit import DecisionTreeClassifier, DecisionTreeRegressor, plots, tree

random = np.random.default_rng(0)
X = random.normal(size=(400, 4)).astype(np.float32).astype(float)
NUMBERS = X @ [1, -2, 0.5, 0] + random.normal(size=400)
TARGETS = {
    "DecisionTreeClassifier": np.digitize(NUMBERS, [-1, 1]),
    "DecisionTreeRegressor": NUMBERS,
}
# Uneven, so that no splits tie; with exact sums, or scikit-learn splits pure nodes for rounding.
WEIGHTS = random.integers(512, 2048, size=400) / 1024
kinds = pytest.mark.parametrize("kind", TARGETS)


def twins(kind, **options):
    models = [getattr(part, kind)(random_state=0, **options) for part in (tree, peer)]
    return [model.fit(X, TARGETS[kind], WEIGHTS) for model in models]


@kinds
@pytest.mark.parametrize(
    "options",
    [
        {"max_leaf_nodes": 2},
        {"max_leaf_nodes": 13},
        {"max_leaf_nodes": 9, "max_depth": 4, "min_impurity_decrease": 0.02},
        {"min_impurity_decrease": 0.01, "min_samples_leaf": 8},
        {"min_samples_leaf": 0.051},
        {"min_samples_split": 0.201},
        {"ccp_alpha": 0.02},
    ],
    ids=str,
)
def test_limits(kind, options):
    ours, theirs = twins(kind, **options)
    assert (ours.get_n_leaves(), ours.get_depth()) == (theirs.get_n_leaves(), theirs.get_depth())
    assert_allclose(ours.predict(X), theirs.predict(X))
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    assert_allclose(ours.score(X, TARGETS[kind]), theirs.score(X, TARGETS[kind]))


@kinds
def test_the_attributes_of_the_tree(kind):
    ours, theirs = (model.tree_ for model in twins(kind, max_depth=3))
    names = ["node_count", "n_leaves", "max_depth", "children_left", "children_right", "value"]
    for name in [*names, "n_node_samples", "weighted_n_node_samples", "impurity"]:
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-12, err_msg=name)


def test_log_loss_and_log_probabilities():
    ours, theirs = twins("DecisionTreeClassifier", criterion="log_loss", max_depth=3)
    with np.errstate(divide="ignore"):
        expected = theirs.predict_log_proba(X)
    assert np.isinf(expected).any()
    assert_allclose(ours.predict_log_proba(X), expected)


def test_the_pruning_path_of_a_regression_tree():
    models = twins("DecisionTreeRegressor", max_depth=4)
    ours, theirs = (model.cost_complexity_pruning_path(X, NUMBERS) for model in models)
    assert_allclose(ours.ccp_alphas, theirs.ccp_alphas)
    assert_allclose(ours.impurities, theirs.impurities)


@pytest.mark.parametrize(
    ("options", "y", "message"),
    [
        ({"criterion": "absolute_error"}, [0, 1], "must be one of 'squared_error'"),
        ({}, [0, np.nan], "missing value"),
        ({}, ["a", "b"], "must hold numbers"),
        ({}, [0, 1e200], "change its units"),
        ({}, [0, 1e-200], "change its units"),
    ],
)
def test_what_a_regression_tree_refuses(options, y, message):
    with pytest.raises(ValueError, match=message):
        DecisionTreeRegressor(**options).fit([[0], [1]], y)


def test_close_means_are_written_apart():
    model = DecisionTreeRegressor().fit([[0], [1]], [1700000010, 1700000020])
    assert "x1 < 0.5 → 1700000010 (objects: 1)" in model.to_text()
    assert {"1700000010", "mean 1700000015"} <= {t.get_text() for t in plots.tree(model).texts}
    lecturekit.set_language("ru")
    assert "objects" not in model.to_text()


@kinds
@pytest.mark.parametrize(
    "options",
    [{}, {"max_depth": 1}, {"spacing": 1, "decimals": 4, "show_weights": True}],
    ids=str,
)
def test_export_text(kind, options):
    ours, theirs = twins(kind, max_depth=4, min_samples_leaf=15)
    expected = peer.export_text(theirs, **options).replace("<=", "<").replace("> ", "≥")
    assert tree.export_text(ours, **options) == expected


def test_export_text_names_the_side_of_the_missing_values():
    model = DecisionTreeClassifier().fit([[0], [1], [np.nan]], [0, 1, 0])
    text = tree.export_text(model, feature_names=["dose"], class_names=["no", "yes"])
    assert text.startswith("|--- dose < 0.50 or missing\n|   |--- class: no\n")


def texts(**options):
    model = DecisionTreeClassifier().fit([[0], [1], [2]], [0, 0, 1])
    return [text.get_text() for text in tree.plot_tree(model, **options)]


def test_plot_tree_writes_what_is_asked():
    assert texts()[:6] == ["x1 < 1.5", "2 / 1", "gini = 0.444", "0", "2 / 0", "gini = 0"]
    plt.close()
    options = {"node_ids": True, "proportion": True, "precision": 1, "label": "none"}
    assert texts(**options)[:5] == ["#0", "x1 < 1.5", "67% / 33%", "n = 100%", "0.4"]
    plt.close()
    assert texts(impurity=False, class_names=True)[:3] == ["x1 < 1.5", "2 / 1", "0"]


@pytest.mark.parametrize("filled", [False, True])
def test_plot_tree_draws_in_the_open_figure(filled):
    figure = plt.figure(figsize=(12, 8))
    texts(fontsize=14, filled=filled, rounded=True)
    figure.draw_without_rendering()
    assert_array_equal(plt.get_fignums(), [figure.number])
    assert figure.axes[0].texts[0].get_fontsize() == pytest.approx(14, rel=0.01)
    assert (figure.axes[0].patches[0].get_facecolor()[3] > 0) == filled


@pytest.mark.parametrize("show", [tree.plot_tree, tree.export_text])
def test_only_our_fitted_trees_are_shown(show):
    with pytest.raises(TypeError, match=r"got a sklearn\.DecisionTreeClassifier"):
        show(peer.DecisionTreeClassifier())
    with pytest.raises(ValueError, match="not fitted"):
        show(DecisionTreeRegressor())

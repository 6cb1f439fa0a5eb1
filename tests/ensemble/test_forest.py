import sys
from threading import Thread
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble as peer
from sklearn.base import clone
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from lecturekit import DecisionTreeClassifier, RandomForestClassifier, datasets
from lecturekit.plain import ensembles

X, y = datasets.make_moons(120)


def forest(n_estimators=20, **options):
    return RandomForestClassifier(n_estimators, **{"random_state": 0} | options)


def bags_of(model, X, weights=None):
    """How many times each tree gets each row: with a class for each row, its root shows that."""
    names = [f"row {i:03}" for i in range(len(X))]
    roots = clone(model).set_params(max_depth=0, oob_score=False).fit(X, names, weights)
    return np.array([member.tree_.class_weights[0] for member in roots.estimators_])


def test_on_the_same_bags_it_is_the_plain_forest():
    x = X[:, :1].round(1)  # one feature, so that the draws cannot differ
    model = forest(oob_score=True).fit(x, y)
    rows = [np.arange(len(y)).repeat(bag.astype(int)) for bag in bags_of(model, x)]
    trees = [ensembles.random_tree(x[bag], y[bag], 1, np.random.default_rng(0)) for bag in rows]
    assert_allclose(model.predict_proba(x + 0.01)[:, 1], ensembles.vote(trees, x + 0.01))
    out_of_bag = ensembles.out_of_bag(trees, rows, x)
    assert_allclose(model.oob_decision_function_[:, 1], out_of_bag)
    assert model.oob_score_ == pytest.approx(np.mean((out_of_bag > 0.5) == y))


@pytest.mark.parametrize("k", [1, None])
def test_with_its_own_draws_it_nears_the_plain_forest(k):
    rng, table, labels = np.random.default_rng(0), X[:30], y[:30]
    trees, _ = (
        ensembles.forest(table, labels, 200, k, rng)
        if k
        else ensembles.bagging(table, labels, 200, rng)
    )
    ours = forest(2000, max_features=k).fit(table, labels).predict_proba(X)[:, 1]
    assert np.abs(ours - ensembles.vote(trees, X)).max() < 4 * 0.5 / np.sqrt(200)
    assert np.abs(ours - ensembles.vote(trees, X)).mean() < 0.03


@pytest.mark.parametrize("bootstrap", [True, False])
def test_each_tree_is_the_one_that_its_bag_gives_alone(bootstrap):
    x, labels = np.where(X[:, 1:] > 0.8, np.nan, X[:, 1:]), y + (X[:, 0] > 1)
    limits = {"min_samples_leaf": 2, "max_leaf_nodes": 9, "ccp_alpha": 0.01, "criterion": "entropy"}
    model = forest(5, bootstrap=bootstrap, **limits).fit(x, labels, np.exp(X[:, 0]))
    bags = bags_of(model, x, np.exp(X[:, 0]))
    for member, bag in zip(model.estimators_, bags, strict=True):
        alone = DecisionTreeClassifier(**limits).fit(x, labels, bag)
        np.testing.assert_equal(vars(member.tree_), vars(alone.tree_))
        assert (member.to_text(), member.get_params()["ccp_alpha"]) == (alone.to_text(), 0.01)


def test_a_bag_leaves_out_one_row_in_e_and_follows_the_weights():
    assert np.mean(bags_of(forest(200), X) == 0) == pytest.approx(1 / np.e, abs=0.01)
    bags = bags_of(forest(200, max_samples=0.5), X, np.arange(120) % 3)
    assert_allclose(np.reshape(bags, (-1, 3)).mean(axis=0), [0, 1 / 3, 2 / 3], rtol=0.05)


@pytest.mark.parametrize("name", ["breast_cancer", "penguins", "hypothyroid"])
def test_cross_validated_scores_lie_within_the_spread_of_scikit_learns(name):
    data, folds = (
        getattr(datasets, f"load_{name}")(),
        StratifiedKFold(3, shuffle=True, random_state=0),
    )

    def scores(kind, seed):
        model = kind(30, random_state=seed)
        P = cross_val_predict(model, data.X, data.y, cv=folds, method="predict_proba")
        auc = roc_auc_score(data.y, P[:, 1] if P.shape[1] == 2 else P, multi_class="ovr")
        return log_loss(data.y, 0.98 * P + 0.02 / P.shape[1]), auc  # or one p = 0 decides it all

    ours = np.mean([scores(RandomForestClassifier, seed) for seed in range(8)], axis=0)
    theirs = np.array([scores(peer.RandomForestClassifier, seed) for seed in range(8)])
    assert (np.abs(ours - theirs.mean(axis=0)) <= 2 * theirs.std(axis=0, ddof=1)).all()


def test_the_weights_of_many_trees_do_not_overflow_together():
    assert forest(bootstrap=False).fit(X, y, np.full(120, 1e306)).score(X, y) == 1


def test_importances_agree_with_scikit_learns():
    table = np.c_[X, np.random.default_rng(0).normal(size=(120, 2))]
    theirs = peer.RandomForestClassifier(200, random_state=0).fit(table, y).feature_importances_
    assert_allclose(forest(200).fit(table, y).feature_importances_, theirs, atol=0.03)


def test_rows_that_are_never_out_of_bag():
    x, labels = np.r_[0:10, 100:110][:, None], np.repeat([0, 1], 10)
    with pytest.warns(UserWarning, match="of 20 rows were in every bag"):
        model = forest(1, oob_score=True).fit(x, labels)
    assert model.oob_score_ == 1
    assert_array_equal(np.isnan(model.oob_decision_function_).all(axis=1), bags_of(model, x)[0] > 0)
    assert not hasattr(model.set_params(oob_score=False).fit(x, labels), "oob_score_")
    with pytest.warns(UserWarning, match="1 of 1 rows"):
        assert np.isnan(forest(oob_score=True).fit([[0]], [0]).oob_score_)


def rare_class(n_rare):
    rng = np.random.default_rng(0)
    return rng.normal(size=(1000, 3)), (np.arange(1000) < n_rare).astype(int)


@pytest.mark.parametrize("class_weight", ["balanced", None])
def test_a_class_that_is_in_every_bag_leaves_no_score(class_weight):
    table, labels = rare_class(19)
    weights = None if class_weight else 1 + 50 * labels
    model = forest(50, oob_score=True, class_weight=class_weight)
    with pytest.warns(UserWarning, match="all of class 1, so oob_score_ is NaN"):
        model.fit(table, labels, weights)
    assert np.isnan(model.oob_score_)
    assert_array_equal(np.isnan(model.oob_decision_function_[:, 0]), labels == 1)


def test_a_class_that_is_seldom_out_of_bag_keeps_its_share_of_the_score():
    table, labels = rare_class(100)
    with pytest.warns(UserWarning, match="in every bag"):
        model = forest(30, oob_score=True, class_weight="balanced").fit(table, labels)
    p = model.oob_decision_function_[:, 1]
    rare, common = p[:100][~np.isnan(p[:100])], p[100:]
    assert 0 < len(rare) < 30
    assert model.oob_score_ == pytest.approx(
        0.1 * np.mean(rare > 0.5) + 0.9 * np.mean(common <= 0.5)
    )


def test_a_weight_changes_the_chances_and_not_the_size_of_a_bag():
    weights = np.where(np.arange(120) < 60, 3, 1)
    bags = bags_of(forest(200), X, weights)
    assert set(bags.sum(axis=1)) == {120}
    assert bags[:, :60].sum() / bags[:, 60:].sum() == pytest.approx(3, rel=0.05)
    assert_array_equal(bags_of(forest(2, bootstrap=False), X, weights), [weights, weights])


def test_a_bag_that_lacks_a_class():
    table, labels = pd.DataFrame({"x": range(20)}), ["b"] * 18 + ["c", "a"]
    model = forest().fit(table, labels)
    assert model.classes_.tolist() == ["a", "b", "c"]
    had = bags_of(model, table)[:, 18:] > 0
    assert not had.all()
    assert_allclose(model.predict_proba(table)[[18, 19], [2, 0]], had.mean(axis=0))
    assert {member.predict_proba(table).shape for member in model.estimators_} == {(20, 3)}


@pytest.mark.parametrize("n_jobs", [1, 3, -1, -99])
def test_the_result_is_the_same_at_any_n_jobs(n_jobs):
    table, labels = datasets.make_moons(6000)  # so many rows that the trees grow in three batches
    serial, other = (
        forest(30, max_depth=3, n_jobs=n, oob_score=True).fit(table, labels) for n in (None, n_jobs)
    )
    assert_array_equal(other.predict_proba(X), serial.predict_proba(X))
    assert_array_equal(other.oob_decision_function_, serial.oob_decision_function_)


@pytest.mark.parametrize(("platform", "has_threads"), [("emscripten", False), ("linux", True)])
def test_only_a_browser_gets_no_threads(monkeypatch, platform, has_threads):
    monkeypatch.setattr(sys, "platform", platform)
    with patch.object(Thread, "start", autospec=True, side_effect=Thread.start) as start:
        forest(n_jobs=2).fit(X, y)
    assert start.called == has_threads

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble as peer
from sklearn.metrics import log_loss

from lecturekit import GradientBoostingClassifier, datasets
from lecturekit.plain import ensembles


def table(n_classes, n=300, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 4)).astype(np.float32)
    score = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=n)
    return X, score.argsort().argsort() * n_classes // n, rng.uniform(0.5, 2, n)


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(1, 3), st.sampled_from([0.1, 0.5]))
def test_it_is_the_plain_boosting(seed, depth, nu):
    X, y, _ = table(2, 30, seed)
    X = X.astype(float).round(1)
    model = GradientBoostingClassifier(n_estimators=5, learning_rate=nu, max_depth=depth).fit(X, y)
    plain = ensembles.boosted_proba(*ensembles.boost(X, y, 5, nu, depth), nu, X + 0.01)
    assert_allclose(model.predict_proba(X + 0.01)[:, 1], plain)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    "options", [{}, {"max_leaf_nodes": 5, "max_depth": None, "learning_rate": 0.3}], ids=str
)
def test_it_gives_scikit_learns_probabilities(n_classes, seed, options):
    # Without uneven weights the first residuals take few values, so splits tie, and
    # scikit-learn's own result depends on its seed.
    X, y, w = table(n_classes, seed=seed)
    ours, theirs = (
        kind(n_estimators=40, random_state=0, **options).fit(X, y, w)
        for kind in (GradientBoostingClassifier, peer.GradientBoostingClassifier)
    )
    for method in "predict_proba", "decision_function", "predict":
        assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-6)
        staged = [list(getattr(model, f"staged_{method}")(X)) for model in (ours, theirs)]
        assert_allclose(staged[0], np.squeeze(staged[1]), atol=1e-6)
    assert_allclose(ours.predict_log_proba(X), theirs.predict_log_proba(X), atol=1e-6)
    assert_allclose(ours.estimators_[9, -1].predict(X), theirs.estimators_[9, -1].predict(X))


@pytest.mark.parametrize("n_classes", [2, 3])
def test_without_weights_too_where_no_splits_tie(n_classes):
    X, y, _ = table(n_classes, 2000)
    ours, theirs = (
        kind(n_estimators=20, min_samples_leaf=40).fit(X, y)
        for kind in (
            GradientBoostingClassifier,
            partial(peer.GradientBoostingClassifier, random_state=0),
        )
    )
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)


@pytest.mark.parametrize("options", [{}, {"learning_rate": 5}, {"subsample": 0.5}], ids=str)
@pytest.mark.parametrize("rare", [[1], [1, 2]])
def test_a_newton_step_that_overshoots_is_shortened(options, rare):
    X, y = [[0]] * 998 + [[1]] * (1 + len(rare)), [0] * 999 + rare
    model = GradientBoostingClassifier(random_state=0, **options).fit(X, y)
    assert_allclose(model.predict_proba([[1]]), 1 / (1 + len(rare)), atol=0.05)
    losses = [log_loss(y, P) for P in model.staged_predict_proba(X)]
    assert_allclose(model.train_score_, losses, atol=1e-12)
    assert (np.diff(model.train_score_) <= 0).all()


def test_separable_classes_stay_finite():
    model = GradientBoostingClassifier(learning_rate=10).fit([[0], [1], [np.nan]], [0, 1, 2])
    assert np.isfinite(model.predict_log_proba([[0], [1]])).all()
    assert_allclose(model.predict_proba([[0], [1], [np.nan]]), np.eye(3), atol=1e-12)


def test_weights_are_repeated_rows_in_any_units():
    X, y, _ = table(3, 60)
    counts = np.arange(60) % 3
    model = GradientBoostingClassifier(n_estimators=8)
    repeated = model.fit(X.repeat(counts, axis=0), y.repeat(counts)).predict_proba(X)
    for unit in 1, 1e-300, 1e300:
        assert_allclose(model.fit(X, y, counts * unit).predict_proba(X), repeated)


def test_subsample_grows_each_tree_on_its_share():
    X, y, _ = table(2)
    model = GradientBoostingClassifier(n_estimators=4, subsample=0.3, random_state=0).fit(X, y)
    assert [member.tree_.n_rows[0] for member in model.estimators_.flat] == [90] * 4


def test_early_stopping_stops_near_the_best_stage():
    (X, y), (X_new, y_new) = datasets.make_moons(400), datasets.make_moons(2500, random_state=1)
    options = {"n_estimators": 150, "learning_rate": 0.3, "random_state": 0}
    full = GradientBoostingClassifier(**options).fit(X, y)
    early = GradientBoostingClassifier(n_iter_no_change=5, validation_fraction=0.25, **options)
    losses = [log_loss(y_new, P) for P in full.staged_predict_proba(X_new)]
    assert 5 < early.fit(X, y).n_estimators_ == len(early.estimators_) < 40
    assert early.estimators_[0, 0].tree_.n_rows[0] == 300
    assert log_loss(y_new, early.predict_proba(X_new)) < 1.2 * min(losses) < losses[-1]
    assert early.set_params(tol=10).fit(X, y).n_estimators_ == 6


def test_a_later_learning_rate_does_not_change_the_fit():
    X, y, _ = table(2, 40)
    model = GradientBoostingClassifier(n_estimators=3).fit(X, y)
    before = model.predict_proba(X)
    assert_array_equal(model.set_params(learning_rate=1).predict_proba(X), before)


@pytest.mark.parametrize(("y", "weights"), [([1, 1], None), ([0, 1], [0, 1])])
def test_one_class_is_refused(y, weights):
    with pytest.raises(ValueError, match="only one class"):
        GradientBoostingClassifier().fit([[0], [1]], y, weights)

"""Both solvers reach the optimum, by every route that the shape of the data selects."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturekit import LogisticRegression
from tools.peer import sklearn_logistic


def weights(model):
    return np.append(model.intercept_, model.coef_)


def reference(**params):
    solver = "saga" if params.get("l1_ratio") else "newton-cholesky"
    return sklearn_logistic(solver=solver, tol=1e-12, max_iter=100_000, random_state=0, **params)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(
    ("C", "l1_ratio"), [(np.inf, 0), *((C, r) for C in (0.1, 1, 100) for r in (0, 0.5, 1))]
)
def test_same_optimum_as_scikit_learn(noisy, solver, C, l1_ratio, fit_intercept):
    X, y = noisy(d=6)
    params = {"C": C, "l1_ratio": l1_ratio, "fit_intercept": fit_intercept}
    ours, theirs = LogisticRegression(solver=solver, **params), reference(**params)
    assert_allclose(weights(ours.fit(X, y)), weights(theirs.fit(X, y)), rtol=0, atol=1e-6)
    assert_array_equal(ours.coef_ == 0, theirs.coef_ == 0)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    for method in ["decision_function", "predict_proba", "predict_log_proba"]:
        assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-6)


@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 3, 1: 0.5}])
def test_weights_act_as_in_scikit_learn(noisy, solver, l1_ratio, class_weight):
    X, y = noisy()
    s = np.random.default_rng(0).uniform(0.2, 2, len(y))
    params = {"l1_ratio": l1_ratio, "class_weight": class_weight}
    ours = LogisticRegression(solver=solver, **params).fit(X, y, s)
    assert_allclose(weights(ours), weights(reference(**params).fit(X, y, s)), rtol=0, atol=1e-6)


def test_raw_breast_cancer(cancer, solver):
    ours = LogisticRegression(solver=solver).fit(*cancer)
    assert_allclose(weights(ours), weights(reference().fit(*cancer)), rtol=0, atol=1e-6)


def test_raw_breast_cancer_is_optimal_under_every_penalty(cancer, solver, l1_ratio, imbalance):
    model = LogisticRegression(solver=solver, l1_ratio=l1_ratio).fit(*cancer)
    assert imbalance(model, *cancer) < 1e-7


@pytest.mark.parametrize("shape", [(20, 60), (40, 400), (400, 150)])
def test_many_features(noisy, solver, l1_ratio, shape, imbalance):
    X, y = noisy(*shape)
    model = LogisticRegression(solver=solver, l1_ratio=l1_ratio).fit(X, y)
    assert imbalance(model, X, y) < 1e-6


@pytest.mark.parametrize("C", [1, 1e6])
def test_many_features_that_are_nearly_collinear(noisy, C):
    """A rough step is small here long before the optimum is near."""
    X, y = noisy(600, 120)
    X = X[:, [0]] + X * np.logspace(0, -4, 120)
    ours = LogisticRegression(C=C).fit(X, y)
    assert_allclose(ours.predict_proba(X), reference(C=C).fit(X, y).predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("C", [1, np.inf])
def test_many_rows(noisy, C):
    X, y = noisy(25_000, 5)
    ours = LogisticRegression(C=C).fit(X, y)
    assert_allclose(weights(ours), weights(reference(C=C).fit(X, y)), rtol=0, atol=1e-7)


@pytest.mark.parametrize("C", [1, 30, 1e6])
def test_many_rows_with_a_feature_that_a_sample_misses(noisy, l1_ratio, C, imbalance):
    X, y = noisy(25_000, 5)
    X[:, 4] = 0
    X[1:6, 4], y[1:6] = 1, [1, 1, 1, 1, 0]
    model = LogisticRegression(C=C, l1_ratio=l1_ratio).fit(X, y)
    assert imbalance(model, X, y) < 1e-6
    assert model.n_iter_ < 12


def test_first_weight_leaves_zero_where_its_pull_beats_the_l1_penalty(noisy, solver):
    X, y = noisy()
    critical = 1 / np.abs((y - y.mean()) @ X).max()
    below, above = (
        LogisticRegression(C=critical * factor, l1_ratio=1, solver=solver).fit(X, y)
        for factor in (0.999, 1.001)
    )
    assert np.count_nonzero(below.coef_) == 0
    assert np.count_nonzero(above.coef_) == 1


def test_newton_takes_few_steps(noisy, l1_ratio):
    assert LogisticRegression(l1_ratio=l1_ratio).fit(*noisy()).n_iter_ <= 6

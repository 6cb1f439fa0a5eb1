import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog

from lecturekit import LogisticRegression
from lecturekit.linear import ConvergenceWarning

COMPLETE = np.array([[-2], [-1], [1], [2]]), [0, 0, 1, 1]
PARTIAL = np.array([[0], [0], [0], [1], [1]]), [0, 0, 1, 1, 1]


def fit_separable(X, y, sample_weight=None, **params):
    with pytest.warns(ConvergenceWarning, match="separation.*Use a finite C") as caught:
        model = LogisticRegression(C=np.inf, **params).fit(X, y, sample_weight)
    assert [warning.filename for warning in caught] == [__file__]
    assert np.isfinite(model.summary().weights).all()
    return model


@pytest.mark.parametrize(("X", "y"), [COMPLETE, PARTIAL], ids=["complete", "partial"])
@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (0, 1e-200), (0, 1e200), (1.7e9, 86400)])
def test_separation_is_named_in_any_units(X, y, solver, offset, scale):
    model = fit_separable(offset + scale * X, y, solver=solver, max_iter=100)
    assert_array_equal(model.predict(offset + scale * X)[[0, -1]], [0, 1])


@pytest.mark.parametrize(("X", "y"), [COMPLETE, PARTIAL], ids=["complete", "partial"])
@pytest.mark.parametrize(
    "params", [{"max_iter": 1}, {"tol": 0}, {"solver": "gd", "learning_rate": 0.1, "max_iter": 5}]
)
def test_separation_is_named_wherever_the_solver_stops(X, y, params):
    fit_separable(X, y, **params)


def test_partial_separation_still_fits_the_overlap():
    shares = fit_separable(*PARTIAL).predict_proba([[0], [1]])[:, 1]
    assert_allclose(shares, [1 / 3, 1], atol=1e-9)


def test_penalty_cures_it(solver):
    model = LogisticRegression(solver=solver).fit(*COMPLETE)
    assert_allclose(model.summary().weights, [0, 1.0065943149], atol=1e-9)


@pytest.mark.parametrize("C", [1e6, 1e30, 1e300])
def test_even_a_faint_penalty_has_an_optimum(l1_ratio, C, imbalance):
    X, y = COMPLETE
    assert imbalance(LogisticRegression(C=C, l1_ratio=l1_ratio).fit(X, y), X, y) < 1e-5


def test_more_features_than_rows_are_separable(noisy):
    X, y = noisy(20, 150)
    assert fit_separable(X, y).score(X, y) == 1


def test_breast_cancer_is_separable(cancer):
    assert fit_separable(*cancer).score(*cancer) == 1


def test_rare_category_of_one_class_among_many_rows(noisy):
    X, y = noisy(25_000)
    X[:, 3] = 0
    X[np.flatnonzero(y)[1:3], 3] = 1
    assert_array_equal(np.isinf(fit_separable(X, y).summary().std_errors), [0, 0, 0, 0, 1])


def test_zero_weight_can_make_classes_separable(table_b):
    fit_separable(*table_b, [1, 1, 1, 0, 1, 1, 1, 1])


@pytest.mark.parametrize("overlap", [1e-3, 1e-6, 1e-9])
def test_slightest_overlap_is_no_false_alarm(overlap, imbalance):
    X, y = np.array([[-2], [-1], [overlap], [-overlap], [1], [2]]), [0, 0, 0, 1, 1, 1]
    assert imbalance(LogisticRegression(C=np.inf).fit(X, y), X, y) < 1e-6


def test_line_that_needs_an_intercept_is_no_false_alarm(imbalance):
    X, y = COMPLETE[0] + 3, COMPLETE[1]
    assert imbalance(LogisticRegression(C=np.inf, fit_intercept=False).fit(X, y), X, y) < 1e-6


def test_warning_agrees_with_a_linear_programme():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(200):
        n, d = rng.integers(4, 30), rng.integers(1, 5)
        X = rng.integers(0, rng.integers(2, 5), (n, d))
        y = np.append([0, 1], (X - X.mean(0))[2:] @ rng.normal(size=d) > rng.logistic(size=n - 2))
        Z = (2 * y - 1)[:, None] * np.insert(X, 0, 1, axis=1)
        # The largest total of margins among weights that leave no margin negative.
        separable = -linprog(-Z.sum(0), A_ub=-Z, b_ub=np.zeros(n), bounds=(-1, 1)).fun > 1e-7
        with warnings.catch_warnings(record=True, action="always") as caught:
            LogisticRegression(C=np.inf).fit(X * 10.0 ** rng.integers(-20, 20, d), y)
        assert ["separation" in str(warning.message) for warning in caught] == [True] * int(
            separable
        )
        verdicts.append(separable)
    assert 50 < sum(verdicts) < 150

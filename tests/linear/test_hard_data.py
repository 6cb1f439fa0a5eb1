"""Extreme scales, offsets, outliers, penalties and weights, and columns that repeat."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturekit import LogisticRegression
from lecturekit.linear import ConvergenceWarning

LN3 = np.log(3)
SHARES = np.repeat([0.25, 0.75], 4)
LARGEST = np.finfo(float).max


def fitted_shares(X, y, sample_weight=None, **params):
    return LogisticRegression(**params).fit(X, y, sample_weight).predict_proba(X)[:, 1]


@pytest.mark.parametrize(
    ("low", "high"),
    [
        *[(0, step) for step in (1, -1, 1e-6, 1e-150, 1e-300, 1e6, 1e150, 1e300, LARGEST)],
        (1.7e9, 1.7e9 + 86400),
        (1.7e18, 1.7e18 + 86400e9),
        (1e8, 1e8 + 1),
        (-1e300, -0.999e300),
        (1e-300, 1.001e-300),
        (-LARGEST, LARGEST),
    ],
)
def test_units_and_origin_of_a_feature_change_nothing(table_b, solver, low, high):
    x, y = table_b
    shares = fitted_shares(np.where(x == 0, low, high), y, C=np.inf, solver=solver)
    assert_allclose(shares, SHARES, atol=1e-7)


def test_features_of_wildly_different_scales(noisy, solver):
    X, y = noisy()
    scales = np.array([1e-250, 1e250, 1e-8, 1e8])
    model = LogisticRegression(C=np.inf, solver=solver)
    assert_allclose(model.fit(X * scales, y).coef_ * scales, model.fit(X, y).coef_, atol=1e-7)


@pytest.mark.parametrize("scale", [1e-300, 1e-12, 1e12, 1e300])
def test_penalty_is_in_the_users_units(table_b, solver, l1_ratio, scale):
    """A tiny feature cannot pay for its weight, and a huge one gets it free."""
    x, y = table_b
    shares = fitted_shares(x * scale, y, l1_ratio=l1_ratio, solver=solver)
    assert_allclose(shares, SHARES if scale > 1 else 0.5, atol=1e-7)


def test_offset_goes_into_the_intercept_under_every_penalty(noisy, solver, l1_ratio):
    X, y = noisy()
    model = LogisticRegression(l1_ratio=l1_ratio, solver=solver)
    assert_allclose(model.fit(X + 1e7, y).coef_, model.fit(X, y).coef_, atol=1e-7)


def test_offset_that_swallows_the_scores_warns(table_b, solver):
    x, y = table_b
    with pytest.warns(ConvergenceWarning, match="far from zero.*Subtract its mean"):
        model = LogisticRegression(C=np.inf, solver=solver).fit(1e15 + x, y)
    assert model.coef_[0, 0] == pytest.approx(2 * LN3)


def test_weight_beyond_the_float_range_is_refused(table_b):
    x, y = table_b
    with pytest.raises(ValueError, match="feature so small"):
        LogisticRegression(C=np.inf).fit(x * 1e-320, y)


@pytest.mark.parametrize("outlier", [1e4, 1e12, 1e30])
def test_outlier_on_the_right_side_changes_nothing(noisy, l1_ratio, outlier):
    X, y = noisy()
    model = LogisticRegression(l1_ratio=l1_ratio)
    with_outlier = model.fit(np.vstack([[outlier, 0, 0, 0], X]), np.append(1, y)).coef_
    assert_allclose(with_outlier, model.fit(X, y).coef_, atol=1e-7)


@pytest.mark.parametrize("outlier", [1e200, LARGEST])
def test_outlier_that_hides_the_other_rows_warns(noisy, solver, outlier):
    X, y = noisy()
    model = LogisticRegression(solver=solver, max_iter=200)
    with pytest.warns(ConvergenceWarning, match="extreme values"):
        model.fit(np.vstack([[outlier, 0, 0, 0], X]), np.append(1, y))
    assert np.isfinite(model.coef_).all()


def test_far_objects_get_finite_log_probabilities(table_b):
    model = LogisticRegression(C=np.inf).fit(*table_b)
    X = 0.5 + np.array([[-800], [0], [800]]) / (2 * LN3)
    assert_allclose(model.predict_proba(X)[:, 1], [0, 0.5, 1], atol=1e-9)
    assert_allclose(model.predict_log_proba(X)[:, 1], [-800, -np.log(2), 0], atol=1e-6)


def test_scores_beyond_the_float_range_keep_their_sign(noisy):
    model = LogisticRegression().fit(*noisy(d=2))
    model.coef_ = np.array([[4.0, -2.0]])
    X = LARGEST * np.array([[1, 1], [-1, -1], [0.4, 0.9]])
    assert_array_equal(model.predict_proba(X), [[0, 1], [1, 0], [1, 0]])


def test_repeated_column_shares_the_weight(table_b, solver):
    x, y = table_b
    X = np.hstack([x, x])
    assert_allclose(LogisticRegression(C=np.inf, solver=solver).fit(X, y).coef_, LN3, atol=1e-7)
    assert_allclose(LogisticRegression(solver=solver).fit(X, y).coef_, 0.505240, atol=1e-6)


@pytest.mark.parametrize("C", [1, 1e3, 1e12, 1e50])
def test_collinear_columns_under_every_penalty(noisy, solver, l1_ratio, C, imbalance):
    X, y = noisy()
    X = np.column_stack([X, X[:, 0], -X[:, 1], 1.8 * X[:, 2] + 32])
    model = LogisticRegression(C=C, l1_ratio=l1_ratio, solver=solver).fit(X, y)
    assert imbalance(model, X, y) < 1e-6
    assert np.abs(model.coef_).max() < 3


def test_a_column_for_every_category_gives_each_its_share(solver):
    X, y = np.repeat(np.eye(3), 4, axis=0), [1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0]
    shares = fitted_shares(X, y, C=np.inf, solver=solver)
    assert_allclose(shares, np.repeat([0.25, 0.5, 0.75], 4), atol=1e-7)


@pytest.mark.parametrize("C", [1, np.inf])
@pytest.mark.parametrize("constant", [0, 0.1, -1e300, 1e-300])
def test_constant_column_gets_no_weight(noisy, solver, l1_ratio, C, constant):
    X, y = noisy()
    model = LogisticRegression(C=C, l1_ratio=l1_ratio, solver=solver)
    coef = model.fit(np.insert(X, 0, constant, axis=1), y).coef_[0]
    assert coef[0] == 0
    assert_allclose(coef[1:], model.fit(X, y).coef_[0], atol=1e-7)


@pytest.mark.parametrize("C", [1, np.inf])
def test_only_constant_columns(solver, l1_ratio, C):
    params = {"C": C, "l1_ratio": l1_ratio, "solver": solver}
    assert_allclose(fitted_shares(np.ones((4, 2)), [0, 1, 1, 1], **params), 0.75)
    assert_allclose(fitted_shares(np.zeros((3, 2)), [0, 1, 1], fit_intercept=False, **params), 0.5)


def test_column_of_ones_stands_in_for_the_intercept(table_b, solver):
    x, y = table_b
    model = LogisticRegression(C=np.inf, fit_intercept=False, solver=solver)
    assert_allclose(model.fit(np.insert(x, 0, 1, axis=1), y).coef_, [[-LN3, 2 * LN3]])
    assert model.intercept_ == 0


@pytest.mark.parametrize("C", [5e-324, 1e-300, 1e-12, 1e12, 1e300, LARGEST])
def test_extreme_penalties(noisy, solver, l1_ratio, C):
    X, y = noisy()
    expected = y.mean() if C < 1 else fitted_shares(X, y, C=np.inf)
    assert_allclose(fitted_shares(X, y, C=C, l1_ratio=l1_ratio, solver=solver), expected, atol=1e-7)


@pytest.mark.parametrize("factor", [1e-300, 1e-8, 1e8, 1e300])
def test_scaling_every_weight_is_scaling_c(noisy, solver, l1_ratio, factor):
    X, y = noisy()
    params = {"l1_ratio": l1_ratio, "solver": solver}
    shares = fitted_shares(X, y, np.full(len(y), factor), C=1 / factor, **params)
    assert_allclose(shares, fitted_shares(X, y, **params), atol=1e-8)


@pytest.mark.parametrize("factor", [1e-100, 1e-12, 1e12, 1e100])
def test_extreme_class_weight_only_moves_the_intercept(table_b, factor):
    model = LogisticRegression(C=np.inf, class_weight={1: factor}).fit(*table_b)
    assert_allclose(model.summary().weights, [np.log(factor) - LN3, 2 * LN3], atol=1e-6)


def test_row_of_zero_weight_is_left_out_whatever_it_holds(table_b, solver):
    x, y = table_b
    model = LogisticRegression(C=np.inf, solver=solver)
    model.fit(np.vstack([x, [LARGEST]]), [*y, 0], [1] * 8 + [0])
    assert_allclose(model.summary().weights, [-LN3, 2 * LN3])

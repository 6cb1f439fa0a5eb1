from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lecturekit import LogisticRegression
from lecturekit.linear import ConvergenceWarning


def unpenalised(X, y, sample_weight=None, **params):
    return LogisticRegression(C=np.inf, **params).fit(X, y, sample_weight).summary()


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_two_by_two_table_has_the_closed_form(solver, scale):
    a, b, c, d = counts = [30, 7, 12, 20]
    summary = unpenalised([[0], [0], [scale], [scale]], [0, 1, 0, 1], counts, solver=solver)
    assert_allclose(summary.weights * [1, scale], np.log([b / a, a * d / (b * c)]))
    errors = np.sqrt([1 / a + 1 / b, 1 / a + 1 / b + 1 / c + 1 / d])
    assert_allclose(summary.std_errors * [1, scale], errors)


@pytest.mark.parametrize("fit_intercept", [True, False])
def test_errors_come_from_the_inverse_hessian(noisy, fit_intercept):
    X, y = noisy()
    X = X * [1, 10, 0.1, 3] + [5, -20, 0, 1]
    model = LogisticRegression(C=np.inf, fit_intercept=fit_intercept).fit(X, y)
    A = np.insert(X, 0, 1, axis=1) if fit_intercept else X
    H = A.T @ (model.predict_proba(X).prod(axis=1)[:, None] * A)
    errors = np.sqrt(np.linalg.inv(H).diagonal())
    assert_allclose(model.summary().std_errors, errors if fit_intercept else np.append(0, errors))


def test_only_the_collinear_weights_have_infinite_errors(noisy):
    X, y = noisy()
    expected = np.append(unpenalised(X, y).std_errors[:-1], [np.inf, np.inf])
    summary = unpenalised(np.column_stack([X, 3 * X[:, -1]]), y)
    assert_allclose(summary.std_errors, expected)
    assert "do not determine" in repr(summary)


def test_only_the_separating_weights_have_infinite_errors():
    with pytest.warns(ConvergenceWarning, match="separation"):
        partial = unpenalised([[0], [0], [0], [1], [1]], [0, 0, 1, 1, 1])
    assert_allclose(partial.std_errors, [np.sqrt(1 / 2 + 1 / 1), np.inf])
    with pytest.warns(ConvergenceWarning, match="separation"):
        complete = unpenalised([[-2], [-1], [1], [2]], [0, 0, 1, 1])
    assert_allclose(complete.std_errors, [np.inf, np.inf])


def test_unfinished_fit_has_no_errors(noisy, solver):
    with pytest.warns(ConvergenceWarning, match="did not converge"):
        summary = unpenalised(*noisy(), solver=solver, max_iter=1)
    assert np.isnan(summary.std_errors).all()
    assert "did not converge" in repr(summary)


def test_penalised_fit_has_no_errors(table_b):
    summary = LogisticRegression().fit(*table_b).summary()
    assert summary.std_errors is None
    assert "standard error" not in repr(summary)


def test_text(table_b):
    assert repr(unpenalised(*table_b)).splitlines() == [
        "feature    weight  odds ratio  standard error",
        "intercept  -1.099      0.3333           1.155",
        "x1          2.197           9           1.633",
    ]


def test_odds_ratio_beyond_the_float_range_is_infinite(table_b):
    x, y = table_b
    assert_allclose(unpenalised(x * 1e-6, y).odds_ratios, [1 / 3, np.inf])


def test_names_stay_text(noisy):
    X, y = noisy()
    names = ["<b>", "price $ per $m^2", "возраст", "a &amp; {b}"]
    summary = unpenalised(pd.DataFrame(X, columns=names), y)
    assert summary.names == ["intercept", *names]
    assert all(name in repr(summary) for name in names)
    cells = ElementTree.fromstring(summary._repr_html_()).findall("tbody/tr/th")
    assert ["".join(cell.itertext()) for cell in cells] == summary.names
    assert all(text.count("$") < 2 for cell in cells for text in cell.itertext())


def test_names_can_be_given(table_b):
    model = LogisticRegression().fit(*table_b)
    assert model.summary(["dose"]).names == ["intercept", "dose"]
    with pytest.raises(ValueError, match="feature_names must be a list of 1 names"):
        model.summary(["dose", "age"])

"""Data as users bring it, and their mistakes."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturekit import LogisticRegression
from lecturekit.linear import ConvergenceWarning

WEIGHTS = [-np.log(3), 2 * np.log(3)]


@pytest.mark.parametrize(
    "wrap", [list, np.array, pd.Series, pd.Categorical, pytest.param(pl.Series, id="polars")]
)
@pytest.mark.parametrize(
    "classes", [(0, 1), (1, 2), (-1, 1), (0.0, 1.0), (False, True), ("healthy", "sick")], ids=str
)
def test_every_coding_of_labels_gives_the_same_fit(table_b, classes, wrap):
    x, codes = table_b
    y = wrap([classes[code] for code in codes])
    model = LogisticRegression(C=np.inf).fit(x, y)
    assert_allclose(model.summary().weights, WEIGHTS)
    predicted = model.predict([[0], [1]]).tolist()
    assert [(label, type(label)) for label in predicted] == [(c, type(c)) for c in classes]
    assert model.score(x, y) == 0.75
    assert_allclose(model.margins(x, y), np.log(3) * np.array([1, 1, 1, -1, -1, 1, 1, 1]))


@pytest.mark.parametrize(
    "dtype", ["bool", "int8", "uint8", "uint64", "float16", "float32", "longdouble", "object"]
)
def test_every_type_of_array_gives_the_same_fit(table_b, dtype):
    x, y = table_b
    model = LogisticRegression(C=np.inf).fit(x.astype(dtype), y.astype(dtype)[:, None])
    assert_allclose(model.summary().weights, WEIGHTS, rtol=1e-9)
    assert model.predict_proba(x.astype(dtype)).dtype == np.float64


@pytest.mark.parametrize(
    "column",
    [
        *(
            pd.DataFrame({"dose": [0] * 4 + [1] * 4}, dtype=t)
            for t in ("Int8", "Float32", "boolean")
        ),
        *(pl.DataFrame({"dose": [0] * 4 + [1] * 4}).cast(t) for t in (pl.UInt8, pl.Boolean)),
    ],
)
def test_tables_give_the_same_fit_and_their_names(table_b, column):
    summary = LogisticRegression(C=np.inf).fit(column, table_b[1]).summary()
    assert_allclose(summary.weights, WEIGHTS)
    assert summary.names == ["intercept", "dose"]


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame], ids=["pandas", "polars"])
def test_columns_are_matched_by_name(noisy, table):
    X, y = noisy(d=2)
    age, dose = X.T
    model = LogisticRegression().fit(table({"age": age, "dose": dose}), y)
    assert_allclose(model.predict_proba(table({"dose": dose, "age": age})), model.predict_proba(X))
    with pytest.raises(ValueError, match=r"Missing: \['dose'\]; unexpected: \['mass'\]"):
        model.predict(table({"age": age, "mass": dose}))
    assert model.fit(X, y).summary().names == ["intercept", "x1", "x2"]


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("params", [{}, {"solver": "gd"}, {"solver": "gd", "learning_rate": 0.01}])
def test_inputs_are_only_read(noisy, imbalance, order, params):
    X, y = noisy()
    arguments = np.asarray(X, order=order), y, np.linspace(0.5, 2, len(y))
    for array in arguments:
        array.flags.writeable = False
    assert imbalance(LogisticRegression(**params).fit(*arguments), *arguments) < 1e-7


def test_score_of_zero_predicts_the_positive_class():
    model = LogisticRegression(fit_intercept=False).fit([[-1], [1]], ["no", "yes"])
    assert model.predict([[0], [-1e-300]]).tolist() == ["yes", "no"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("C", value) for value in (0, -1, np.nan, None, "one", True)),
        *(("l1_ratio", value) for value in (-0.1, 1.1, "l1")),
        *(("learning_rate", value) for value in (0, np.inf, "auto")),
        *(("max_iter", value) for value in (0, 1.5)),
        *(("class_weight", value) for value in ("equal", {2: 1}, {1: -1})),
        ("solver", "adam"),
        ("tol", -1),
        ("fit_intercept", "no"),
    ],
)
def test_bad_parameter_is_named(table_b, name, value):
    with pytest.raises((TypeError, ValueError), match=f"^{name}"):
        LogisticRegression(**{name: value}).fit(*table_b)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[0], [1], [2]], [0, 0, 0]), "only one class"),
        (([[0], [1], [2]], [0, 0, 1], [1, 1, 0]), "only one class with a positive weight, 0"),
        (([[0], [1]], [0.5, 1.5]), "y must hold class labels"),
        (([[0], [1]], [0, 1, 1]), "X has 2, y has 3"),
        (([[0], [np.nan]], [0, 1]), "Column 0 of X has a missing value"),
        (([[0], [np.inf]], [0, 1]), "Column 0 of X has an infinity"),
        ((pd.DataFrame({"dose": ["1,5", "2"]}), [0, 1]), "'dose'.*'1,5'.*decimal comma"),
        (([0, 1], [0, 1]), "X must be a table"),
        (([], []), "X is empty"),
        (([[0], [1]], [0, 1], [1, -1]), "sample_weight must not be negative"),
        (([[0], [1]], [0, 1], [0, 0]), "every weight is zero"),
    ],
)
def test_bad_data_is_named_and_leaves_the_earlier_fit(noisy, arguments, message):
    model = LogisticRegression().fit(*noisy())
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match=message):
        model.fit(*arguments)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(
    ("X", "failure"), [([[0], [1]], ConvergenceWarning), ([[0], [1e-320]], ValueError)]
)
def test_failure_after_solving_leaves_the_earlier_fit(noisy, X, failure):
    model = LogisticRegression(C=np.inf).fit(*noisy())
    before = pickle.dumps(model)
    with pytest.raises(failure):
        model.fit(X, ["a", "b"])
    assert pickle.dumps(model) == before


@pytest.mark.parametrize("method", ["predict", "predict_proba", "decision_function", "summary"])
def test_use_before_fit(method):
    with pytest.raises(ValueError, match=r"not fitted yet; call fit\(X, y\)"):
        getattr(LogisticRegression(), method)([[0]])


def test_data_unlike_the_training_data(table_b):
    x, y = table_b
    model = LogisticRegression().fit(x, y)
    with pytest.raises(ValueError, match=r"X has 2 features, but .* is expecting 1"):
        model.predict([[0, 1]])
    for method in (model.score, model.margins):
        with pytest.raises(ValueError, match="labels -1, 1, but the model was fitted on 0, 1"):
            method(x, 2 * y - 1)


@pytest.mark.parametrize(
    ("n_rows", "params", "cure"),
    [
        (2, {"C": np.inf}, "Use a finite C"),
        (2, {"C": np.inf, "solver": "gd"}, "Use a finite C"),
        (2, {"l1_ratio": 0.5}, "Use solver='gd'"),
        (5002, {"l1_ratio": 1}, "Use solver='gd'"),
    ],
)
def test_too_many_features_are_refused_before_solving(monkeypatch, n_rows, params, cure):
    monkeypatch.setattr("lecturekit.linear._model.solve", None)
    X = np.broadcast_to(0.0, (n_rows, 5001))
    with pytest.raises(ValueError, match=f"5,001 features, and the limit is 5,000 .*{cure}"):
        LogisticRegression(**params).fit(X, np.arange(n_rows) % 2)


@pytest.mark.parametrize("params", [{}, {"l1_ratio": 1}, {"l1_ratio": 0.5, "solver": "gd"}])
def test_other_fits_take_more_features(noisy, imbalance, params):
    X, y = noisy(10, 6000)
    model = LogisticRegression(**params).fit(X, y)
    assert imbalance(model, X, y) < 1e-6
    assert_array_equal(model.predict(X), y)

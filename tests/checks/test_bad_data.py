"""Each kind of bad data gets an error that says what is wrong and what to do."""

import io
import pickle
from datetime import date
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

X = pd.DataFrame({"age": [30, 40, 50, 60], "dose": [1.5, 0.5, 2.0, 1.0]})
Y = [0, 0, 1, 1]
BIG = [2**53, 2**53 + 1, 0]
DAYS = [date(2020, 1, day) for day in (1, 2, 3)]


def read(text):
    return pd.read_csv(io.StringIO(text))


def with_dose(values):
    return (pl.DataFrame if isinstance(values, pl.Series) else pd.DataFrame)(
        {"age": [30, 40, 50, 60], "dose": values}
    )


BAD_TABLES = [
    (None, "X is None; pass"),
    ([], "X is empty: it has no rows"),
    (X[:0], "X is empty: it has no rows"),
    (X[[]], "X is empty.*at least one column"),
    (X["age"], r"shape \(4,\). Reshape your data"),
    (pd.Series([1, 2], index=["columns", "rows"]), "Reshape your data"),
    (np.zeros((4, 2, 1)), r"X must be a table .* shape \(4, 2, 1\)"),
    ([[1, 2], [3], [4, 5], [6, 7]], "rows of X differ in length"),
    ("data.csv", "X must be a list, an array or a table, but is 'data.csv'"),
    (Path("data.csv"), "X must be a list, an array or a table, but is a .*Path"),
    (X.to_dict("list"), "but is a dict"),
    (zip(Y, Y, strict=True), "but is a zip"),
    (pl.LazyFrame({"age": Y}), "but is a LazyFrame"),
    (X.to_dict("records"), "X holds records.*pandas.DataFrame"),
    (X.to_records(), "X holds records.*pandas.DataFrame"),
    (sparse.csr_array(X), r"X is sparse.*X\.toarray\(\)"),
    (X.set_axis(["dose", "dose"], axis=1), "several columns named 'dose'; rename"),
    ([[30, 1], [40, "high"], [50, 1], [60, 1]], "Column 1 of X .* text such as 'high'"),
    ([[30, 1], [40, 1], [50, -np.inf], [60, 1]], "Column 1 of X has an infinity .* position 2"),
    ([[value, 0.5] for value in [*BIG, 1]], "Column 0 of X has integers so large.*subtract"),
    (np.array([[value, 0] for value in [*BIG, 1]]), "Column 0 of X has integers so large"),
    ([[np.datetime64(1, "ns"), 0.5]] * 4, "Column 0 of X holds dates"),
    ([[np.complex128(1j), None]] * 4, "Complex data not supported: Column 0 of X"),
]
BAD_COLUMNS = [
    (["low", "high", "low", "low"], "text such as 'low'.*get_dummies"),
    (pd.Categorical(["low", "high", "low", None]), "text such as 'low'.*get_dummies"),
    (pl.Series(["low", "high", "low", None], dtype=pl.Categorical), "'low'.*get_dummies"),
    (["1", None, "1,5", "2"], "'1,5'.*decimal comma.*decimal=','"),
    (pl.Series(["?", "-1 234,5", "1", "2"]), "'-1 234,5'.*decimal comma"),
    (["1", "1,000", "2", "3"], "'1,000'.*thousands=','"),
    (["1", "2", "?", "4"], r"'\?'.*NaN if it marks a missing value"),
    (["1", "2.5", "-3e2", " 4"], r"numbers stored as text.*astype\(float\)"),
    ([1, 2, np.inf, 4], "infinity .* position 2; replace"),
    ([Decimal("1e400")] * 4, "infinity"),
    (pd.Series([10**400] * 4, dtype=object), "too large"),
    (pd.array([*BIG, None], dtype="Int64"), "integers so large"),
    (pl.Series([*BIG, None]), "integers so large"),
    ([*map(Decimal, BIG), None], "integers so large"),
    ([None, *DAYS], "dates or durations; convert"),
    (pd.to_datetime([*DAYS, None]), "dates or durations; convert"),
    (pd.to_datetime([*DAYS, None], utc=True), "dates or durations; convert"),
    (pd.to_timedelta([1, 2, 3, 4], unit="D"), "dates or durations; convert"),
    (pl.Series([*DAYS, None]), "dates or durations; convert"),
    (pd.cut([1, 2, 3, 4], 2), "must hold numbers, but has Interval"),
    (pl.Series([[1, 2], [3], [4], [5]]), "must hold numbers, but has array"),
    (pl.Series([{"a": 1, "b": 2}] * 4), "one value for each object"),
]
MISSING = "y has a missing label .* position 2, 1 in all; drop"
BAD_LABELS = [
    (None, "y is None"),
    ([], "y is empty"),
    ([0, 1, 0], "Lengths differ: X has 4, y has 3"),
    (np.eye(4), r"y must have one value for each object.*\(4, 4\)"),
    ("diagnosis", "y must be a list, an array or a table, but is 'diagnosis'"),
    ({0, 1, 2, 3}, "but is a set"),
    ([0, 1, 2.5, 3], "continuous values such as 2.5.*threshold"),
    ([Decimal("0.5")] * 4, "continuous values such as 0.5"),
    ([0, 1, np.inf, 1], "continuous values such as inf"),
    ([0, 1, np.nan, 1], MISSING),
    ([True, False, None, True], MISSING),
    (["a", "b", " ", "a"], MISSING),
    (["a", "b", np.nan, "a"], MISSING),
    (np.array(["a", "b", np.nan, "a"]), MISSING),
    (np.ma.array(Y, mask=[0, 0, 1, 0]), MISSING),
    (np.ma.array(list("abab"), mask=[0, 0, 1, 0]), MISSING),
    (list(np.ma.array(Y, mask=[0, 0, 1, 0])), MISSING),
    (pd.Series([0, 1, None, 1], dtype="Int64"), MISSING),
    (pd.Series([True, False, None, True], dtype="boolean"), MISSING),
    (pd.Series(["a", "b", None, "a"], dtype="string"), MISSING),
    (pd.Categorical(["a", "b", None, "a"]), MISSING),
    (pl.Series([0, 1, None, 1]), MISSING),
    (pl.Series(["a", "b", None, "a"]), MISSING),
    ([0, 0, 1, "1"], "only whole numbers, only booleans or only words, but has 1 and '1'"),
    ([*DAYS, DAYS[0]], "only whole numbers, only booleans or only words"),
    (["no", "no", "yes", "yes "], "'yes' and 'yes ', which differ only in spaces; strip"),
    ([2**70, 2**70, 2**70 + 2**40, 0], "labels so large"),
]


def assert_refused(model, message, *arguments):
    """The error leaves the earlier fit as it was."""
    before = pickle.dumps(model.fit(X, Y))
    with pytest.raises((ValueError, TypeError), match=message):
        model.fit(*arguments)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(("table", "message"), BAD_TABLES)
def test_bad_table(model, table, message):
    assert_refused(model, message, table, Y)
    with pytest.raises((ValueError, TypeError), match=message):
        model.predict(table)


@pytest.mark.parametrize(("column", "message"), BAD_COLUMNS)
def test_a_bad_column_is_named(model, column, message):
    message = f"Column 'dose' of X.*{message}"
    assert_refused(model, message, with_dose(column), Y)
    with pytest.raises((ValueError, TypeError), match=message):
        model.predict(with_dose(column)[["dose", "age"]])


@pytest.mark.parametrize(("labels", "message"), BAD_LABELS)
def test_bad_labels(model, labels, message):
    assert_refused(model, message, X, labels)


def test_a_file_read_with_the_wrong_separator(model):
    assert_refused(model, "'age;dose'.*'30;1'.*sep=';'", read("age;dose\n30;1\n40;2"), [0, 1])


def test_a_continuous_target_in_whole_numbers(model):
    prices = 1000 * np.arange(50)
    assert_refused(model, "50 classes for 50 objects.*continuous", prices[:, None], prices)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 1], "sample_weight has 2 values for 4 objects"),
        ([1, 1, -1, 1], "sample_weight must not be negative"),
        ([0, 0, 0, 0], "sample_weight every weight is zero"),
        ([1e308] * 4, "sample_weight the total weight overflows; scale"),
        ([1, None, 1, 1], "sample_weight has a missing value"),
        (["1,5"] * 4, "sample_weight must hold numbers.*decimal comma"),
    ],
)
def test_bad_weights(model, weights, message):
    assert_refused(model, message, X, Y, weights)


@pytest.mark.parametrize(
    ("class_weight", "message"),
    [
        ("balance", "class_weight must be None, 'balanced' or a dict"),
        ({"1": 5}, "class_weight names '1', but the labels of y are 0, 1"),
        ({1: -5}, r"class_weight\[1\] must be a number in \[0, inf\)"),
        ({0: 0, 1: 0}, "class_weight every weight is zero"),
        ({1: 1e308}, "class_weight the total weight overflows"),
    ],
)
def test_bad_class_weight(model, class_weight, message):
    with pytest.raises(ValueError, match=message):
        model.set_params(class_weight=class_weight).fit(X, Y)


def test_other_columns_than_in_fit(model):
    model.fit(X, Y)
    with pytest.raises(ValueError, match=r"Missing: \['dose'\]; unexpected: \['Dose'\]"):
        model.predict(X.rename(columns={"dose": "Dose"}))
    with pytest.raises(ValueError, match=r"X has 1 features, but .* is expecting 2"):
        model.predict([[30]])


@pytest.mark.parametrize("labels", [["0", "0", "1", "1"], [2, 2, 3, 3]])
def test_other_labels_than_in_fit(model, labels):
    with pytest.raises(ValueError, match="Code the classes in the same way"):
        model.fit(X, Y).score(X, labels)


@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_predict_before_fit(model, method):
    with pytest.raises(ValueError, match=r"not fitted yet; call fit\(X, y\)"):
        getattr(model, method)(X)

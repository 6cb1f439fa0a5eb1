"""Data as users bring it gives exactly the result of clean data."""

import copy
import enum
import pickle
import re
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturekit import DecisionTreeClassifier, LogisticRegression

RNG = np.random.default_rng(0)
AGE, SMOKER, DOSE = RNG.integers(20, 80, 40), RNG.random(40) < 0.4, RNG.integers(1, 30, 40) / 4
COLUMNS = {"age": AGE, "smoker": SMOKER, "dose": DOSE}
X = np.column_stack(list(COLUMNS.values()))
Y = (AGE / 10 + 2 * SMOKER - DOSE / 2 + RNG.logistic(size=40) > 4).astype(int)
WORDS = np.array(["no", "yes"])[Y]
PANDAS, POLARS = pd.DataFrame(COLUMNS), pl.DataFrame(COLUMNS)


class Answer(str, enum.Enum):  # noqa: UP042  Unlike a StrEnum, it prints as its name.
    NO = "no"
    YES = "yes"


TABLES = {
    "lists": X.tolist(),
    "tuples of mixed types": list(zip(AGE.tolist(), SMOKER.tolist(), DOSE.tolist(), strict=True)),
    "list of arrays": list(X),
    "float16": X.astype(np.float16),
    "float32": X.astype(np.float32),
    "long double": X.astype(np.longdouble),
    "big-endian": X.astype(">f8"),
    "column-major": np.asfortranarray(X),
    "strided": np.repeat(X, 2, axis=1)[:, ::2],
    "objects": X.astype(object),
    "masked, nothing hidden": np.ma.array(X, mask=False),
    "pandas": PANDAS,
    "pandas nullable": PANDAS.convert_dtypes(),
    "pandas categorical": PANDAS.astype("category"),
    "pandas objects": PANDAS.astype(object),
    "pandas decimal": PANDAS.assign(dose=list(map(Decimal, DOSE))),
    "pandas sparse": PANDAS.astype(pd.SparseDtype(float, 0)),
    "pandas, repeated index": PANDAS.set_axis([7] * 40),
    "numbered columns": PANDAS.set_axis([2, 0, 1], axis=1),
    "names that compare equal": PANDAS.set_axis([1, True, "1"], axis=1),
    "two levels of names": pd.concat({"patient": PANDAS}, axis=1),
    "names of attributes": PANDAS.set_axis(["columns", "toarray", "iloc"], axis=1),
    "names like patterns": POLARS.rename({"age": "^.*$", "dose": "*"}),
    "polars": POLARS,
    "polars decimal": POLARS.cast({"dose": pl.Decimal(6, 2), "age": pl.UInt8}),
}
LABELS = {
    "list": Y.tolist(),
    "column": Y[:, None],
    "booleans": Y == 1,
    "floats": Y * 1.0,
    "signs": 2 * Y - 1,
    "big integers": Y + 2**62,
    "decimals": list(map(Decimal, Y.tolist())),
    "words": WORDS.tolist(),
    "variable-width strings": WORDS.astype(np.dtypes.StringDType()),
    "enum": [Answer(word) for word in WORDS],
    "pandas words": pd.Series(WORDS),
    "pandas Int64": pd.Series(Y, dtype="Int64"),
    "pandas boolean": pd.Series(Y, dtype="boolean"),
    "pandas unused category": pd.Categorical(WORDS, ["yes", "maybe", "no"]),
    "pandas table": pd.DataFrame({"ill": WORDS}),
    "polars words": pl.Series(WORDS),
    "polars enum": pl.Series(WORDS, dtype=pl.Enum(["yes", "no"])),
    "polars table": pl.DataFrame({"ill": Y == 1}),
}
GAPS = (RNG.random(X.shape) < 0.2) | np.eye(40, 3, dtype=bool)
WITH_NAN = np.where(GAPS, np.nan, X)
WITH_GAPS = {
    "NaN": WITH_NAN,
    "None": np.where(GAPS, None, X).tolist(),
    "NA": np.where(GAPS, pd.NA, X).tolist(),
    "masked": np.ma.array(X, mask=GAPS),
    "masked objects": np.ma.array(X.astype(object), mask=GAPS),
    "masked infinities": np.ma.masked_invalid(np.where(GAPS, np.inf, X)),
    "list of masked rows": list(np.ma.array(X, mask=GAPS)),
    "pandas nullable": PANDAS.convert_dtypes().mask(GAPS),
    "pandas categorical": PANDAS.astype("category").mask(GAPS),
    "polars": pl.DataFrame(WITH_NAN, list(COLUMNS), nan_to_null=True).cast(
        {"age": pl.Int64, "smoker": pl.Boolean, "dose": pl.Decimal(6, 2)}
    ),
}


def assert_same_fit(model, clean, table=X, clean_table=X):
    assert_allclose(model.predict_proba(table), clean.predict_proba(clean_table), atol=1e-12)
    if isinstance(model, DecisionTreeClassifier):
        assert_array_equal(model.tree_.threshold, clean.tree_.threshold)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_any_table_gives_the_same_fit(model, table):
    assert_same_fit(model.fit(table, Y), type(model)().fit(X, Y), table)


@pytest.mark.parametrize("labels", LABELS.values(), ids=LABELS)
def test_any_labels_give_the_same_fit_and_come_back_as_given(model, labels):
    clean = type(model)().fit(X, Y)
    assert_same_fit(model.fit(X, labels), clean)
    assert model.score(X, labels) == clean.score(X, Y)
    given = np.asarray(labels, dtype=object).ravel()
    assert model.predict(X).tolist() == [given[np.argmax(k == Y)] for k in clean.predict(X)]


@pytest.mark.parametrize("table", WITH_GAPS.values(), ids=WITH_GAPS)
def test_every_kind_of_gap_is_a_missing_value(table):
    clean = DecisionTreeClassifier().fit(WITH_NAN, Y)
    assert_same_fit(DecisionTreeClassifier().fit(table, Y), clean, table, WITH_NAN)
    with pytest.raises(ValueError, match=r"Column (0|'age') of X has a missing value .*position 0"):
        LogisticRegression().fit(table, Y)


def test_rows_match_by_position_not_by_index(model):
    labels = pd.Series(Y, index=PANDAS.index[::-1])
    weights = pd.Series(DOSE, index=PANDAS.index + 5)
    assert_same_fit(model.fit(PANDAS, labels, weights), type(model)().fit(X, Y, DOSE))


@pytest.mark.parametrize("fitted_on", [PANDAS, POLARS])
@pytest.mark.parametrize("given", [PANDAS, POLARS])
def test_columns_match_by_name(model, fitted_on, given):
    model.fit(fitted_on, Y)
    assert model.feature_names_in_.tolist() == ["age", "smoker", "dose"]
    assert_same_fit(model, type(model)().fit(X, Y), given[["dose", "age", "smoker"]])


def test_a_fit_on_an_array_forgets_the_earlier_names(model):
    assert not hasattr(model.fit(PANDAS, Y).fit(X, Y), "feature_names_in_")


@pytest.mark.parametrize("names", [["<b>", "price $ per $m^2", "доза"], [2019, 2020, 2021]])
def test_names_reach_summaries_and_rules(names):
    table = PANDAS.set_axis(names, axis=1)
    shown = [name if isinstance(name, str) else f"column {name}" for name in names]
    assert LogisticRegression().fit(table, Y).summary().names[1:] == shown
    tree = DecisionTreeClassifier().fit(table, Y)
    assert tree.rules_for(X[0])[0].startswith(shown[tree.tree_.feature[0]])


@pytest.mark.parametrize("table", [X, X.tolist(), PANDAS, np.ma.array(X)])
def test_inputs_are_not_modified(model, table):
    inputs = copy.deepcopy((table, Y, DOSE))
    before = pickle.dumps(inputs)
    model.set_params(class_weight="balanced").fit(*inputs).score(*inputs)
    assert pickle.dumps(inputs) == before


def test_a_model_keeps_no_view_of_its_inputs(model):
    table, labels, weights = X.copy(), Y.copy(), DOSE.copy()
    model.fit(table, labels, weights)
    before = pickle.dumps(model)
    table[:], labels[:], weights[:] = 0, 7, 0
    assert pickle.dumps(model) == before


def test_the_examples_in_the_docs_run(capsys):
    page = (Path(__file__).parents[2] / "docs" / "your-data.md").read_text(encoding="utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    *lines, auc = capsys.readouterr().out.splitlines()
    assert any("bill_length_mm <" in line for line in lines)
    assert float(auc) > 0.9

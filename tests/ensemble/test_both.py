import inspect
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble as peer

from lecturekit import GradientBoostingClassifier, RandomForestClassifier, datasets

PENGUINS = datasets.load_penguins()
X, y = PENGUINS.X, np.array(PENGUINS.class_names)[PENGUINS.y]
kinds = pytest.mark.parametrize("kind", [RandomForestClassifier, GradientBoostingClassifier])
SHARED = {"n_estimators": [0, 1.5], "verbose": [-1, "yes"], "max_depth": [-1]}
BAD_OPTIONS = {
    RandomForestClassifier: SHARED
    | {"n_jobs": [0, 1.5], "max_samples": [0, 1.5, 999], "oob_score": [1], "bootstrap": [None]},
    GradientBoostingClassifier: SHARED
    | {"learning_rate": [-1, np.inf], "subsample": [0, 2], "n_iter_no_change": [0, "5"]}
    | {"loss": ["exponential"], "validation_fraction": [1], "tol": [-1]},
}


@kinds
@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame], ids=["pandas", "polars"])
def test_a_table_with_gaps_and_words_gives_what_its_array_gives(kind, make):
    table = make(dict(zip(PENGUINS.feature_names, X.T, strict=True)))
    model = pickle.loads(pickle.dumps(kind(n_estimators=5, random_state=0).fit(table, y)))
    expected = kind(n_estimators=5, random_state=0).fit(X, y).predict_proba(X)
    assert_array_equal(model.predict_proba(table[list(table.columns)[::-1]]), expected)
    assert model.score(table, y) > 0.95
    assert "_mm" in np.ravel(model.estimators_)[0].to_text()


@kinds
@pytest.mark.parametrize("depth", [4, None])
def test_many_rows_get_the_answers_that_few_do(kind, depth):
    model = kind(n_estimators=12, max_depth=depth, random_state=0).fit(
        X[::3], np.random.default_rng(0).integers(2, size=115)
    )
    many = model.predict_proba(np.tile(X, (30, 1)))
    assert_allclose(many, np.tile(model.predict_proba(X), (30, 1)))


@kinds
def test_the_seed_decides(kind):
    a, b, c = (
        kind(n_estimators=3, max_features=1, random_state=seed).fit(X, y).predict_proba(X)
        for seed in (1, 1, 2)
    )
    assert np.array_equal(a, b)
    assert not np.array_equal(a, c)


@kinds
def test_progress(kind, capsys):
    kind(n_estimators=20).fit(X[::9], y[::9])
    assert capsys.readouterr().out == ""
    kind(n_estimators=20, verbose=1).fit(X[::9], y[::9])
    lines = capsys.readouterr().out.splitlines()
    assert (lines[-1], len(lines) <= 10) == ("built: 20 of 20", True)


@kinds
def test_a_bad_option_is_named_and_the_earlier_fit_survives(kind):
    model = kind(n_estimators=2).fit(X, y)
    good, before = model.get_params(), model.predict_proba(X)
    for name, values in BAD_OPTIONS[kind].items():
        for value in values:
            with pytest.raises((ValueError, TypeError), match=name):
                model.set_params(**good | {name: value}).fit(X[:, :1], y)
    assert_array_equal(model.predict_proba(X), before)


@kinds
def test_each_argument_of_scikit_learns_has_its_default_or_advice(kind):
    ours = kind().get_params()
    for name, parameter in inspect.signature(getattr(peer, kind.__name__)).parameters.items():
        if name in ours:
            assert ours[name] == parameter.default
        else:
            with pytest.raises(TypeError, match=f"no parameter '{name}'\\. "):
                kind(**{name: parameter.default})

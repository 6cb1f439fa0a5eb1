import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.metrics import get_scorer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from lecturekit import DecisionTreeClassifier, DecisionTreeRegressor, LogisticRegression
from lecturekit.ensemble import permutation_importance
from lecturekit.ensemble._importance import SCORINGS

random = np.random.default_rng(0)
X = random.normal(size=(300, 3))
y = (X @ [2, 1, 0] + random.normal(size=300) > 0.5) * 1
X.flags.writeable = False


def test_a_shuffled_feature_costs_twice_the_variance_that_it_explains():
    table = random.integers(2, size=(4000, 3))
    numbers = table @ [2.0, 1, 0]
    model = DecisionTreeRegressor().fit(table, numbers)
    found = permutation_importance(model, table, numbers, n_repeats=8, random_state=0)
    assert_allclose(found.importances_mean, [2 * 4 / 5, 2 * 1 / 5, 0], rtol=0.05)
    assert_allclose(found.importances_std, found.importances.std(axis=1))
    assert found.importances.shape == (3, 8)


@pytest.mark.parametrize("name", [*SCORINGS, "neg_log_loss"])
def test_a_name_means_what_it_does_in_scikit_learn(name):
    model = LogisticRegression().fit(X, y)
    options = {"random_state": 0, "n_repeats": 2, "sample_weight": 1 + np.arange(300) % 3}
    ours = permutation_importance(model, X, y, scoring=name, n_jobs=2, **options)
    theirs = permutation_importance(model, X, y, scoring=get_scorer(name), **options)
    assert_allclose(ours.importances, theirs.importances, atol=1e-12)


def test_a_certain_mistake_leaves_the_log_loss_finite():
    model = DecisionTreeClassifier().fit(X, y)
    found = permutation_importance(model, X, y, scoring="neg_log_loss", random_state=0)
    assert np.isfinite(found.importances).all()
    assert found.importances_mean.argmax() == 0


@pytest.mark.parametrize("make", [lambda c: pd.DataFrame(c, index=range(300, 0, -1)), pl.DataFrame])
def test_a_pipeline_gets_its_table_with_words(make):
    table = make({"noise": X[:, 2], "city": np.where(y, "Oslo", "Rome").tolist()})
    encoder = make_column_transformer((OneHotEncoder(), ["city"]), remainder="passthrough")
    model = make_pipeline(encoder, DecisionTreeClassifier()).fit(table, y)
    found = permutation_importance(model, table, y, random_state=0)
    assert_allclose(found.importances_mean, [0, 2 * y.var()], atol=0.04)
    assert_array_equal(model.predict(table), y)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scoring": "auc"}, "must be one of"),
        ({"scoring": "roc_auc"}, "needs two classes"),
        ({"n_repeats": 0}, "n_repeats"),
    ],
)
def test_bad_options(options, message):
    labels = np.arange(300) % 3
    with pytest.raises(ValueError, match=message):
        permutation_importance(
            DecisionTreeClassifier(max_depth=1).fit(X, labels), X, labels, **options
        )

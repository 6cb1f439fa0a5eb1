"""Two-valued columns are counted and not sorted, which must change nothing."""

from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturekit import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    GradientBoostingClassifier,
    RandomForestClassifier,
    datasets,
)
from lecturekit.tree import _columns, engine
from tests.tree.brute_force import CRITERIA, describe, grow

PAIRS = [(0, 1), (1, 0), (-1, 1), (-7.5, -2), (1e9, 1e9 + 1), (0, 1e-300)]
criteria, leaf_sizes = st.sampled_from(CRITERIA), st.sampled_from([1, 2, 5])


@st.composite
def tables(draw, max_rows, max_columns, max_classes):
    """X with none, some or all of its columns two-valued, with gaps and copies; y; weights."""
    n, d = draw(st.integers(4, max_rows)), draw(st.integers(1, max_columns))
    two_valued, rng = (
        draw(st.sampled_from([0.7, 1, 0])),
        np.random.default_rng(draw(st.integers(0))),
    )
    X = rng.integers(8, size=(n, d)).astype(float)
    for j in range(d):
        if rng.random() < two_valued:
            X[:, j] = np.where(rng.random(n) < rng.choice([0, 0.1, 0.5, 0.9]), *rng.choice(PAIRS))
        if rng.random() < 0.2:
            X[rng.random(n) < 0.2, j] = np.nan
        if rng.random() < 0.2:
            X[:, j] = X[:, rng.integers(j + 1)] * rng.choice([1, -1])
    y = rng.permutation(n) % draw(st.integers(2, min(max_classes, n // 2)))
    weights = draw(st.sampled_from([(1,), (1, 2, 3), (0.1, 0.2, 0.3, 0.7)]))
    return X, y, rng.choice(weights, size=n)


@contextmanager
def counting(always):
    """Left alone, a tree counts only where that pays, which on small tables is never."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_columns, "SORTING_COST", 2**40 if always else 0)
        yield


def arrays_of(model):
    members = np.array(getattr(model, "estimators_", [model]), dtype=object)
    return [vars(member.tree_) for member in members.flat]


def assert_same_as_sorted(model, *table):
    counted = arrays_of(model.fit(*table))
    with counting(False):
        np.testing.assert_equal(counted, arrays_of(model.fit(*table)))


def sorted_features(X):
    settings = engine.as_settings(DecisionTreeClassifier().get_params(), X.shape)
    return engine.columns_for(X, settings).sorted_features.tolist()


@settings(max_examples=200)
@given(tables(24, 5, 4), st.sampled_from([*CRITERIA, "squared_error"]), leaf_sizes)
def test_the_tree_equals_brute_force(table, criterion, leaf_size):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    with counting(True):
        model = kind(criterion=criterion, min_samples_leaf=leaf_size).fit(*table)
    assert describe(model.tree_) == grow(*table, criterion, min_samples_leaf=leaf_size)


@given(tables(150, 12, 30), criteria, leaf_sizes, st.sampled_from([None, 1, 3]), st.booleans())
def test_the_forest_is_that_of_sorting(table, criterion, leaf_size, max_features, bootstrap):
    model = RandomForestClassifier(
        3,
        criterion=criterion,
        max_depth=12,
        min_samples_leaf=leaf_size,
        max_features=max_features and min(max_features, table[0].shape[1]),
        bootstrap=bootstrap,
        random_state=0,
    )
    with counting(True):
        assert_same_as_sorted(model, *table)


@given(tables(150, 12, 3), leaf_sizes, st.sampled_from([None, 1]), st.sampled_from([1.0, 0.6]))
def test_boosting_is_that_of_sorting(table, leaf_size, max_features, subsample):
    options = {"min_samples_leaf": leaf_size, "max_features": max_features, "subsample": subsample}
    model = GradientBoostingClassifier(n_estimators=2, random_state=0, **options)
    with counting(True):
        assert_same_as_sorted(model, *table)


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(),
        RandomForestClassifier(3, random_state=0),
        GradientBoostingClassifier(n_estimators=3),
    ],
)
def test_the_flights_get_the_trees_of_sorting(model):
    flights = datasets.load_flights()
    X, y = flights.X[::10], flights.y[::10]
    assert sorted_features(X) == list(range(10))
    assert_same_as_sorted(model, X, y)


@pytest.mark.parametrize("late", [np.nan, 0.5, 2])
def test_a_third_value_in_the_last_row_is_seen(late):
    x = np.append(np.arange(200) % 2, late)
    X, y = np.c_[x == 1, x], np.arange(201) == 200
    with counting(True):
        assert sorted_features(X) == [1]
        assert DecisionTreeClassifier().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    "lay_out",
    [np.asfortranarray, lambda X: X.repeat(2, axis=1)[:, ::2], lambda X: X[::-1].copy()[::-1]],
    ids=["by columns", "with steps", "backwards"],
)
def test_the_layout_in_memory_changes_nothing(lay_out):
    flights = datasets.load_flights()
    X, y = flights.X[::30].copy(), flights.y[::30]
    expected = arrays_of(DecisionTreeClassifier().fit(X, y))
    np.testing.assert_equal(arrays_of(DecisionTreeClassifier().fit(lay_out(X), y)), expected)

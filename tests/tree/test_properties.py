import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturekit import DecisionTreeClassifier
from lecturekit.tree import _columns, _nodes, _scan
from tests.tree.brute_force import CRITERIA, describe, grow, tables

criteria = st.sampled_from(CRITERIA)
limits = st.fixed_dictionaries(
    {
        "max_depth": st.sampled_from([None, 1, 3]),
        "min_samples_split": st.sampled_from([2, 6]),
        "min_samples_leaf": st.sampled_from([1, 2, 4]),
    }
)
# Tenths tie on paper and differ by rounding in floats.
any_tables = tables(weights=[1]) | tables() | tables(weights=(0.1, 0.2, 0.3, 0.7))


@settings(max_examples=300)
@given(any_tables, criteria, limits)
def test_the_whole_tree_equals_brute_force(table, criterion, limits):
    model = DecisionTreeClassifier(criterion=criterion, **limits).fit(*table)
    assert describe(model.tree_) == grow(*table, criterion, **limits)


@given(any_tables, criteria)
def test_blocks_and_pieces_change_nothing(table, criterion):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_columns, "BLOCK_CELLS", 16)
        patch.setattr(_scan, "CUTS_AT_A_TIME", 3)
        patch.setattr(_nodes, "CHUNK_ROWS", 5)
        model = DecisionTreeClassifier(criterion=criterion).fit(*table)
        leaves = model.apply(table[0])
    assert describe(model.tree_) == grow(*table, criterion)
    arrived = np.bincount(leaves, minlength=len(model.tree_.feature))
    np.testing.assert_array_equal(arrived, model.tree_.n_rows * (model.tree_.feature < 0))


@given(any_tables, criteria, st.sampled_from([None, 1]), st.randoms())
def test_row_order_changes_not_one_bit(table, criterion, max_features, random):
    order = random.sample(range(len(table[1])), len(table[1]))
    model = DecisionTreeClassifier(criterion=criterion, max_features=max_features, random_state=0)
    before = model.fit(*table).tree_
    after = model.fit(*(part[order] for part in table)).tree_
    np.testing.assert_equal(vars(after), vars(before))


@given(any_tables, criteria, st.sampled_from([np.exp, np.cbrt, lambda x: 1e-200 * (x - 3)]))
def test_a_monotone_change_of_features_keeps_the_splits(table, criterion, change):
    X, y, w = table
    plain = DecisionTreeClassifier(criterion=criterion).fit(X, y, w)
    changed = DecisionTreeClassifier(criterion=criterion).fit(change(X), y, w)
    np.testing.assert_array_equal(changed.tree_.feature, plain.tree_.feature)
    np.testing.assert_array_equal(changed.apply(change(X)), plain.apply(X))


@given(tables(weights=(0, 1, 2, 5)), criteria, st.sampled_from([None, "balanced"]))
def test_integer_weights_equal_repeated_rows(table, criterion, class_weight):
    X, y, w = table
    w[0] = 1
    model = DecisionTreeClassifier(criterion=criterion, class_weight=class_weight)
    weighted, predicted = model.fit(X, y, w).tree_, model.predict(X)
    repeated = model.fit(X.repeat(w, axis=0), y.repeat(w)).tree_
    for name in "feature", "threshold", "missing_left":
        np.testing.assert_array_equal(getattr(weighted, name), getattr(repeated, name))
    np.testing.assert_allclose(weighted.impurity, repeated.impurity, atol=1e-12)
    np.testing.assert_array_equal(predicted, model.predict(X))


@given(tables(), criteria, st.sampled_from([5e-324, 1e-300, 0.1, 1e300]))
def test_the_scale_of_the_weights_changes_nothing(table, criterion, scale):
    X, y, w = table
    plain = DecisionTreeClassifier(criterion=criterion).fit(X, y, w)
    scaled = DecisionTreeClassifier(criterion=criterion).fit(X, y, w * scale)
    assert describe(scaled.tree_) == describe(plain.tree_)
    np.testing.assert_allclose(scaled.predict_proba(X), plain.predict_proba(X))
    np.testing.assert_allclose(scaled.feature_importances_, plain.feature_importances_)


@given(any_tables, criteria, st.sampled_from([None, 1]))
def test_an_unlimited_tree_leaves_only_equal_rows_mixed(table, criterion, max_features):
    X, y, w = table
    model = DecisionTreeClassifier(criterion=criterion, max_features=max_features, random_state=1)
    leaves = model.fit(X, y, w).apply(X)
    for leaf in set(leaves):
        rows = np.nan_to_num(X[leaves == leaf], nan=-1)
        assert len(set(y[leaves == leaf])) == 1 or (rows == rows[0]).all()

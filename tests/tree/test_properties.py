import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturekit import DecisionTreeClassifier, DecisionTreeRegressor
from lecturekit.tree import _columns, _nodes, _search
from tests.tree.brute_force import CRITERIA, describe, every_split, grow, tables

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


@settings(max_examples=150)
@given(any_tables, limits, st.sampled_from([(0, 1), (1.7e9, 1), (0, 1e-140), (-5, 0.1)]))
def test_the_regression_tree_equals_brute_force_in_any_units(table, limits, units):
    (X, y, w), (zero, unit) = table, units
    model = DecisionTreeRegressor(**limits).fit(X, zero + unit * y, w)
    assert describe(model.tree_) == grow(X, y, w, "squared_error", **limits)
    leaves = model.apply(X)
    means = np.array([np.average(y[leaves == leaf], weights=w[leaves == leaf]) for leaf in leaves])
    np.testing.assert_allclose(model.predict(X), zero + unit * means, rtol=1e-14)


@given(any_tables)
def test_gini_is_twice_the_variance_of_one_indicator(table):
    X, y, w = table
    classes = DecisionTreeClassifier().fit(X, y == 0, w).tree_
    numbers = DecisionTreeRegressor().fit(X, y == 0, w).tree_
    assert describe(classes) == describe(numbers)
    np.testing.assert_allclose(classes.impurity, 2 * numbers.impurity)


@settings(max_examples=150)
@given(tables(weights=[1]) | tables(), st.sampled_from(["gini", "entropy"]), limits)
def test_the_search_for_many_classes_equals_brute_force(table, criterion, limits):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_search, "MANY_CLASSES", 0)
        model = DecisionTreeClassifier(criterion=criterion, **limits).fit(*table)
    assert describe(model.tree_) == grow(*table, criterion, **limits)


@given(any_tables, st.sampled_from(["gini", "squared_error"]), st.sampled_from([63, 0]))
def test_a_node_takes_the_best_split_of_the_feature_that_it_drew(table, criterion, key_bits):
    X, y, w = table
    kind = DecisionTreeClassifier if criterion == "gini" else DecisionTreeRegressor
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_columns, "KEY_BITS", key_bits)
        tree = kind(max_features=1, random_state=0).fit(X, y, w).tree_
    inside = {0: np.arange(len(y))}
    for node in tree.splits:
        rows = inside[node]
        splits = every_split(X[rows][:, [tree.feature[node]]], y[rows], w[rows], criterion)
        _, _, t, _, left = min(splits, key=lambda split: split[0])
        assert (tree.threshold[node], tree.n_rows[tree.left[node]]) == (t, left.sum())
        inside[tree.left[node]], inside[tree.right[node]] = rows[left], rows[~left]


@given(any_tables)
def test_rows_reach_the_same_leaves_in_either_memory_order(table):
    model = DecisionTreeClassifier().fit(*table)
    X = np.vstack([table[0], table[0] + 0.5, table[0][::-1] * [np.nan, 1, 1][: table[0].shape[1]]])
    expected = []
    for x in X:
        node, tree = 0, model.tree_
        while (j := tree.feature[node]) >= 0:
            left = tree.missing_left[node] if np.isnan(x[j]) else x[j] < tree.threshold[node]
            node = (tree.left if left else tree.right)[node]
        expected.append(node)
    assert model.apply(X).tolist() == model.apply(np.asfortranarray(X)).tolist() == expected


@given(any_tables, criteria)
def test_blocks_and_pieces_change_nothing(table, criterion):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_columns, "BLOCK_CELLS", 16)
        patch.setattr(_search, "CUTS_AT_A_TIME", 3)
        patch.setattr(_nodes, "PAIRS_AT_A_TIME", 5)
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

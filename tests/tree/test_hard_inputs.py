import copy
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturekit import DecisionTreeClassifier
from lecturekit.tree import candidate_splits
from tests.tree.brute_force import CRITERIA

NAN, HUGE = np.nan, np.finfo(float).max
finite = st.floats(allow_nan=False, allow_infinity=False)


def column(x):
    return np.reshape(x, (-1, 1))


def fit(x, y, w=None, **options):
    return DecisionTreeClassifier(**options).fit(column(x), y, w)


def assert_separated(a, b):
    model = fit([a, b], [0, 1])
    printed = float(model.rules_for([a])[0].removeprefix("x1 < "))
    for t in model.tree_.threshold[0], printed, candidate_splits([a, b], [0, 1]).thresholds[0]:
        assert a < t <= b
    assert model.predict([[a], [b]]).tolist() == [0, 1]


@pytest.mark.parametrize(
    "x",
    [
        1.7e9 + np.array([0, 10, 20, 30]),
        np.array([1, 2, 3, 4]) * 1e-9,
        np.array([1, 2, 3, 4]) * 5e-324,
        2**53 - np.array([3, 2, 1, 0]),
        2**62 + 1024 * np.arange(4),
        np.array([0, 1, 2, 255], dtype=np.uint8),
        np.array([1, 2, 60000, 65000], dtype=np.float16),
    ],
)
def test_close_values_take_one_split(x):
    model = fit(x, [0, 0, 1, 1])
    assert (model.get_n_leaves(), model.score(column(x), [0, 0, 1, 1])) == (2, 1)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (0.3, 0.1 + 0.2),
        (-HUGE, HUGE),
        (HUGE / 2, HUGE),
        (np.nextafter(HUGE, 0), HUGE),
        (-HUGE, np.nextafter(-HUGE, 0)),
        (0, 5e-324),
        (-5e-324, 0),
        (-5e-324, 5e-324),
    ],
)
def test_thresholds_at_the_ends_of_the_float_range(a, b):
    assert_separated(a, b)


@given(finite.filter(lambda a: a < HUGE), finite)
def test_any_two_floats_are_separated(a, b):
    assert_separated(a, np.nextafter(a, np.inf))
    if a != b:
        assert_separated(min(a, b), max(a, b))


def test_integers_that_floats_would_merge_are_refused():
    with pytest.raises(ValueError, match="cannot tell them apart"):
        fit([2**60, 2**60 + 1], [0, 1])


@pytest.mark.parametrize("criterion", CRITERIA)
def test_zero_gain_does_not_stop_growth(criterion):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    model = DecisionTreeClassifier(criterion=criterion).fit(X, y)
    assert (model.get_n_leaves(), model.score(X, y)) == (4, 1)
    assert model.feature_importances_.tolist() == [0, 1]


@pytest.mark.parametrize("x", [[5, 5, 5], [0.0, -0.0, 0.0], [NAN, NAN, NAN]])
def test_equal_rows_stay_in_one_leaf(x):
    model = fit(x, [0, 1, 1])
    assert (model.get_n_leaves(), model.get_depth()) == (1, 0)
    assert model.feature_importances_.tolist() == [0]
    np.testing.assert_allclose(model.predict_proba([[5], [NAN]]), [[1 / 3, 2 / 3]] * 2)


def test_one_class_and_one_row():
    model = fit([1], ["only"])
    assert model.predict([[9]]).tolist() == ["only"]
    assert model.predict_proba([[9]]).tolist() == [[1]]


def test_a_tree_deeper_than_the_recursion_limit():
    X, y = column(np.arange(1500)), np.arange(1500) % 2
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.get_n_leaves(), model.get_depth()) == (1500, 1499)
    for twin in model, pickle.loads(pickle.dumps(model)), copy.deepcopy(model), model.pruned(X, y):
        assert twin.score(X, y) == 1
    assert len(model.rules_for([1499])) == 1499
    assert len(model.to_text(max_depth=1499).splitlines()) == 2999
    assert model.to_text().splitlines()[-1].startswith("Cut at depth 20 of 1499")
    path = model.cost_complexity_pruning_path(X, y)
    assert fit(X, y, ccp_alpha=path.ccp_alphas[1]).get_n_leaves() == path.n_leaves[1] < 1500


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("light", [1e-12, 1e-30, 5e-324])
@pytest.mark.parametrize("heavy", [1, 1e300])
def test_light_objects_count_beside_heavy_ones(criterion, light, heavy):
    w = [heavy, light, light, light, heavy]
    assert fit(range(5), [0, 0, 0, 1, 1], w, criterion=criterion).tree_.threshold[0] == 2.5
    model = fit(range(5), [0, 1, 2, 1, 0], w, criterion=criterion)
    assert model.predict(column(range(5))).tolist() == [0, 1, 2, 1, 0]
    assert np.isfinite([*model.tree_.impurity, *model.feature_importances_]).all()


def test_float_weights_never_split_a_pure_node():
    rng = np.random.default_rng(0)
    x = rng.normal(size=2000)
    assert fit(x, x > 0, rng.lognormal(sigma=10, size=2000)).get_n_leaves() == 2


def test_ties_go_to_the_lowest_feature_despite_rounding():
    rng = np.random.default_rng(0)
    x, y, w = rng.normal(size=500), rng.integers(3, size=500), rng.random(500)
    model = DecisionTreeClassifier().fit(np.c_[x, -x, 3 * x], y, w)
    assert set(model.tree_.feature) == {-1, 0}


def test_classes_that_tie_but_for_rounding_predict_the_first():
    assert fit([0, 0, 0], ["a", "b", "b"], [0.3, 0.1, 0.2]).predict([[0]]).tolist() == ["a"]


def test_a_row_of_weight_zero_is_left_out_but_its_class_is_known():
    model = fit([1, 2, 5], [0, 2, 1], [1, 0, 1])
    assert (model.tree_.threshold[0], model.tree_.n_rows[0]) == (3, 2)
    assert model.predict_proba([[2]]).tolist() == [[1, 0, 0]]


def test_size_limits_count_rows_not_weight():
    assert fit([1, 2, 3], [0, 1, 1], [9, 9, 9], min_samples_leaf=2).get_n_leaves() == 1
    assert fit([1, 2, 3, 4], [0, 0, 1, 1], [0.01] * 4, min_samples_leaf=2).get_n_leaves() == 2


@pytest.mark.parametrize("label", [0, 1])
def test_missing_values_go_to_the_side_that_was_learned(label):
    model = fit([1, 2, 3, 4, NAN], [0, 0, 1, 1, label])
    assert (model.get_n_leaves(), model.predict([[NAN]])[0]) == (2, label)


def test_being_missing_can_be_the_question():
    model = fit([1, 2, NAN, NAN], [0, 0, 1, 1])
    assert model.tree_.threshold[0] == np.inf
    assert model.predict([[-HUGE], [HUGE], [NAN]]).tolist() == [0, 0, 1]


@pytest.mark.parametrize(("w", "label"), [([1, 1, 1], 1), ([5, 1, 1], 0), ([2, 1, 1], 1)])
def test_a_missing_value_not_seen_in_training_follows_the_heavier_child(w, label):
    assert fit([1, 2, 3], [0, 1, 1], w).predict([[NAN]])[0] == label


def test_a_column_with_no_values_is_never_used():
    model = DecisionTreeClassifier(max_features=1, random_state=0)
    model.fit(np.c_[np.full(8, NAN), np.arange(8)], [0, 1] * 4)
    assert (model.get_n_leaves(), model.feature_importances_.tolist()) == (8, [0, 1])


def test_many_classes_need_no_table_of_rows_by_classes():
    n, n_classes = 20_000, 400
    y = np.arange(n) * n_classes // n
    tracemalloc.start()
    model = fit(np.arange(n), y, criterion="entropy", max_depth=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert model.tree_.impurity[-1] == pytest.approx(np.log2(n_classes / 4))
    assert peak < n * n_classes


def test_too_many_classes_are_refused():
    with pytest.raises(ValueError, match="y has 1,001 classes"):
        fit(range(1001), np.arange(1001))

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn.model_selection import cross_val_score
from sklearn.model_selection import train_test_split as peer_split

from lecturekit import LogisticRegression
from lecturekit.datasets import make_blobs
from lecturekit.model_selection import stratified_folds, train_test_split

Y = np.array([0, 1, 0] * 4)
ROWS = np.arange(12)


@st.composite
def labels(draw, fewest):
    counts = draw(st.lists(st.integers(fewest, 25), min_size=1, max_size=4))
    return np.array(draw(st.permutations(np.repeat(range(len(counts)), counts).tolist())))


@given(labels(fewest=2), st.floats(0.01, 0.85), st.integers(0, 99))
def test_a_split_parts_the_rows_and_keeps_each_share(y, share, seed):
    rows = np.arange(len(y))
    train, test, y_train, y_test = train_test_split(rows, y, test_size=share, random_state=seed)
    assert sorted([*train, *test]) == rows.tolist()
    assert_array_equal(y_train, y[train])
    assert_array_equal(y_test, y[test])
    counts, tested = np.bincount(y), np.bincount(y_test, minlength=y.max() + 1)
    assert abs(len(test) - share * len(y)) <= 2
    if (np.minimum(share, 1 - share) * counts >= 1).all():
        assert (np.abs(tested - share * counts) <= 0.5).all()


@given(labels(fewest=5), st.integers(2, 5), st.integers(0, 99))
def test_folds_test_each_row_once_and_are_even(y, n_splits, seed):
    folds = stratified_folds(y, n_splits, random_state=seed)
    rows = list(range(len(y)))
    assert len(folds) == n_splits
    assert sorted(np.concatenate([test for _, test in folds])) == rows
    assert all(sorted([*train, *test]) == rows for train, test in folds)
    counts = np.array([np.bincount(y[test]) for _, test in folds])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


def test_the_splits_are_those_whose_results_the_notebooks_store():
    train, test, _, _ = train_test_split(ROWS, Y)
    assert (train.tolist(), test.tolist()) == ([8, 5, 3, 6, 1, 4, 10, 11, 0], [7, 2, 9])
    assert [test.tolist() for _, test in stratified_folds(Y, 3)] == [
        [4, 6, 9, 11],
        [0, 2, 8, 10],
        [1, 3, 5, 7],
    ]


def test_every_row_is_equally_likely_to_be_tested():
    tested = np.concatenate([train_test_split(ROWS, Y, random_state=s)[1] for s in range(1000)])
    assert np.bincount(tested) / 1000 == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize("y", [1 - Y, Y == 1, np.array(["well", "ill"])[Y].tolist(), Y[:, None]])
def test_the_names_of_the_classes_change_nothing(y):
    assert_array_equal(train_test_split(ROWS, y)[1], train_test_split(ROWS, Y)[1])
    assert_array_equal(stratified_folds(y, 3)[0][1], stratified_folds(Y, 3)[0][1])


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (pd.DataFrame({"row": ROWS, "name": "a"}, index=ROWS[::-1]), pd.Series(Y, index=ROWS + 3)),
        (pl.DataFrame({"row": ROWS, "name": "a"}), pl.Series(Y)),
    ],
)
def test_tables_stay_tables_and_rows_match_by_position(X, y):
    _, X_test, _, y_test = train_test_split(X, y)
    assert (type(X_test), type(y_test)) == (type(X), type(y))
    assert list(X_test.columns) == ["row", "name"]
    assert X_test["row"].to_list() == train_test_split(ROWS, Y)[1].tolist()
    assert y_test.to_list() == Y[X_test["row"]].tolist()


def test_masks_and_mixed_rows_survive():
    rows = train_test_split(ROWS, Y)[1]
    masked = np.ma.array(ROWS, mask=Y)
    assert train_test_split(masked, Y)[1].tolist() == masked[rows].tolist()
    for mixed in ([[row, "a"] for row in range(12)], [[2**53 + row, 0.5] for row in range(12)]):
        assert train_test_split(mixed, Y)[1].tolist() == [mixed[row] for row in rows]


def test_folds_serve_scikit_learn():
    X, y = make_blobs(60)
    folds = stratified_folds(y, 3)
    by_hand = [LogisticRegression().fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]
    assert cross_val_score(LogisticRegression(), X, y, cv=folds).tolist() == by_hand


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": ROWS[1:]}, "Lengths differ: X has 11, y has 12"),
        ({"X": "data.csv"}, "X must be a list, an array or a table"),
        ({"X": np.float64(1)}, "X must be a list, an array or a table"),
        ({"stratify": ROWS / 7}, "stratify must hold class labels"),
        ({"stratify": [0, 0, 1, 1]}, "X has 12, stratify has 4"),
        ({"stratify": Y, "shuffle": False}, "stratify needs shuffle=True"),
        ({"train_size": 8, "test_size": 8}, "Cannot take 8 training and 8 test rows"),
        ({"test_size": 1, "stratify": Y}, "at least 2 in each part"),
        ({"test_size": 12}, "test_size must be an integer from 1 to 11"),
        ({"y": [*Y[1:], None]}, "y has a missing label"),
        ({"y": [*Y[1:], np.nan]}, "y has a missing label"),
        ({"y": [0] * 11 + [1]}, r"only 1 object\(s\) of class 1"),
        ({"y": [*"aaaaaabbbbbc"]}, r"only 1 object\(s\) of class 'c'"),
        ({"stratify": [*Y[1:], 2]}, r"only 1 object\(s\) of class 2"),
        ({"test_size": 25.0}, r"test_size must be a number in \(0, 1\)"),
        ({"random_state": -1}, "random_state"),
    ],
)
def test_a_bad_split_is_refused(change, message):
    with pytest.raises((ValueError, TypeError), match=message):
        train_test_split(**{"X": ROWS, "y": Y} | change)


@pytest.mark.parametrize(("n_splits", "message"), [(1, "n_splits"), (5, "only 4 .* class 1")])
def test_bad_folds_are_refused(n_splits, message):
    with pytest.raises(ValueError, match=message):
        stratified_folds(Y, n_splits)


@pytest.mark.parametrize("stratified", [False, True])
@pytest.mark.parametrize(
    "sizes",
    [
        {},
        {"test_size": 0.33},
        {"test_size": 7},
        {"train_size": 0.8},
        {"train_size": 3},
        {"train_size": 0.5, "test_size": 0.25},
    ],
)
def test_sizes_are_scikit_learns(sizes, stratified):
    rows, y = np.arange(53), np.repeat([0, 1, 2], [40, 11, 2])
    options = sizes | {"stratify": y if stratified else None}
    parts = train_test_split(rows, -rows, y, random_state=np.random.RandomState(0), **options)
    assert list(map(len, parts)) == list(map(len, peer_split(rows, -rows, y, **options)))
    train, test, *others = parts
    assert not set(train) & set(test)
    for part, expected in zip(others, [-train, -test, y[train], y[test]], strict=True):
        assert part.tolist() == expected.tolist()
    for part in (y[train], y[test]) if stratified else ():
        assert set(part) == {0, 1, 2}
        assert np.abs(np.bincount(part) - np.bincount(y) * len(part) / 53).max() < 1.5


def test_without_shuffling_the_order_stays():
    ours, theirs = (
        f(ROWS, Y, train_size=5, test_size=3, shuffle=False) for f in (train_test_split, peer_split)
    )
    assert [list(part) for part in ours] == [list(part) for part in theirs]


@pytest.mark.parametrize("y", [np.arange(40) / 7, np.arange(40) ** 2, np.ones((40, 2))])
def test_a_quantity_is_split_without_classes(y):
    _, rows, _, y_test = train_test_split(np.arange(40), y)
    assert len(rows) == 10
    assert y_test.tolist() == y[rows].tolist()


def test_a_few_different_numbers_are_a_quantity():
    assert list(map(len, train_test_split(np.eye(5), range(5), test_size=0.33))) == [3, 2, 3, 2]


AGES = np.arange(18, 80)


@pytest.mark.parametrize("dtype", [int, str, object])
@pytest.mark.parametrize(
    ("each", "sizes", "n_test"),
    [
        (4, {"test_size": 0.05}, 13),
        (4, {"test_size": 0.95}, 236),
        (4, {"test_size": 12}, 12),
        (4, {"train_size": 0.95}, 13),
        (6, {"test_size": 0.25}, 93),
        (10, {"test_size": 0.25}, 155),
    ],
)
def test_many_small_classes_do_not_change_the_size(dtype, each, sizes, n_test):
    y = AGES.repeat(each).astype(dtype)
    train, test, _, _ = train_test_split(np.arange(len(y)), y, **sizes)
    assert len(test) == n_test
    assert sorted([*train, *test]) == list(range(len(y)))


def test_many_small_classes_are_dealt_evenly_where_there_is_room():
    y = AGES.repeat(10)
    assert set(np.bincount(train_test_split(y, y)[1])[AGES]) == {2, 3}


def test_rare_ages_are_tested_no_more_often_than_common_ones():
    y = AGES.repeat(np.where(AGES < 60, 40, 2))
    tested = [train_test_split(y, y, test_size=0.05, random_state=s)[1] for s in range(200)]
    assert np.mean(np.concatenate(tested) >= 60) == pytest.approx(np.mean(y >= 60), rel=0.2)


@pytest.mark.parametrize("share", [0.1, 0.25])
def test_a_few_rare_classes_are_on_both_sides(share):
    y = np.repeat(range(7), [900, 600, 2, 2, 2, 2, 2])
    y_train, y_test, _, _ = train_test_split(y, y, test_size=share)
    assert set(y_train) == set(y_test) == set(y)
    assert abs(len(y_test) - share * len(y)) <= 2


@pytest.mark.parametrize("dtype", [int, float, object, "Int64"])
@pytest.mark.parametrize("mean", [0.3, 3, 30])
def test_counts_are_split(mean, dtype):
    for seed in range(20):
        y = pd.Series(np.random.default_rng(seed).poisson(mean, 200), dtype=dtype)
        assert abs(len(train_test_split(y, y, test_size=0.05)[1]) - 10) <= 2

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturekit import DecisionTreeClassifier
from tests.tree.brute_force import CRITERIA, paths, subtrees, tables, total_impurity

criteria, depths = st.sampled_from(CRITERIA), st.sampled_from([2, 4])


def reached(model, X):
    """For each node, which objects pass through it."""
    turns = paths(model.tree_)
    ends = [turns[leaf] for leaf in model.apply(X)]
    return [np.array([end.startswith(turn) for end in ends]) for turn in turns]


def leaf_paths(model):
    return {turn for turn, j in zip(paths(model.tree_), model.tree_.feature, strict=True) if j < 0}


@given(tables(weights=(0.1, 0.2, 1)), criteria, depths)
def test_the_path_is_nested_and_optimal(table, criterion, max_depth):
    X, y, w = table
    options = {"criterion": criterion, "max_depth": max_depth}
    full = DecisionTreeClassifier(**options).fit(X, y, w)
    risk = np.array([float(total_impurity(y[at], w[at], criterion)) for at in reached(full, X)])
    R, size = np.transpose([(risk[s].sum() / w.sum(), len(s)) for s in subtrees(full.tree_)])
    alphas, impurities, n_leaves = full.cost_complexity_pruning_path(X, y, w)

    assert (alphas[0], n_leaves[0], n_leaves[-1]) == (0, full.get_n_leaves(), 1)
    assert all(np.diff(alphas) > 0)
    assert all(np.diff(n_leaves) < 0)
    nodes = set(paths(full.tree_))
    for k, (low, high) in enumerate(pairwise([*alphas, alphas[-1] + 1])):
        for alpha in low, (low + high) / 2:
            pruned = DecisionTreeClassifier(**options, ccp_alpha=alpha).fit(X, y, w)
            cost = R + alpha * size
            assert pruned.get_n_leaves() == n_leaves[k]
            assert impurities[k] + alpha * n_leaves[k] == pytest.approx(cost.min(), abs=1e-12)
            assert set(paths(pruned.tree_)) <= nodes
            nodes = set(paths(pruned.tree_))
        if k > 0:
            assert n_leaves[k] == size[cost <= cost.min() + 1e-12].min()


@given(tables(max_rows=60), criteria, depths)
def test_validation_pruning_gives_the_smallest_best_subtree(table, criterion, max_depth):
    X, y, w = table
    y[1] = y[0]  # the two halves must share a class
    full = DecisionTreeClassifier(criterion=criterion, max_depth=max_depth).fit(X[::2], y[::2])
    X, y, w = X[1::2], y[1::2], w[1::2]
    labels = full.classes_[full.tree_.class_weights.argmax(axis=1)]
    wrong = np.array(
        [w[at & (y != k)].sum() for at, k in zip(reached(full, X), labels, strict=True)]
    )
    best = min(subtrees(full.tree_), key=lambda leaves: (wrong[leaves].sum(), len(leaves)))

    pruned = full.pruned(X, y, sample_weight=w)
    assert leaf_paths(pruned) == {paths(full.tree_)[leaf] for leaf in best}
    assert w[pruned.predict(X) != y].sum() == wrong[best].sum()


def test_a_split_that_gains_nothing_goes_at_any_positive_alpha():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    path = DecisionTreeClassifier(max_depth=1).cost_complexity_pruning_path(X, y)
    assert path.n_leaves.tolist() == [2, 1]
    assert 0 < path.ccp_alphas[1] < 1e-300
    # With the splits below it, the same one is worth keeping.
    path = DecisionTreeClassifier().cost_complexity_pruning_path(X, y)
    np.testing.assert_allclose(path, [[0, 0.5 / 3], [0, 0.5], [4, 1]])


def test_pruning_leaves_the_model_as_it_was():
    X = [[1], [2], [3], [4]]
    model = DecisionTreeClassifier(ccp_alpha=0.01).fit(X, [0, 1, 0, 1])
    before = model.to_text()
    assert model.pruned(X, [0, 0, 0, 0]).get_n_leaves() == 1
    assert model.cost_complexity_pruning_path(X, list("aabb")).n_leaves.tolist() == [2, 1]
    assert model.to_text() == before


def test_validation_errors_carry_the_class_weights_of_the_fit():
    X, y = [[0]] * 20 + [[1]], [0] * 20 + [1]
    X_val, y_val = [[1], [1], [1]], [0, 0, 1]
    plain = DecisionTreeClassifier().fit(X, y)
    weighted = DecisionTreeClassifier(class_weight={1: 5}).fit(X, y).set_params(class_weight=None)
    assert plain.pruned(X_val, y_val).get_n_leaves() == 1
    assert weighted.pruned(X_val, y_val).get_n_leaves() == 2


@pytest.mark.parametrize(
    ("X_val", "y_val", "message"),
    [
        ([[1, 2]], [0], "X_val has 2 features"),
        ([[1], [2]], [0], "X_val has 2, y_val has 1"),
        ([[1], [2]], ["no", "yes"], "y_val has the labels"),
        ([], [], "X_val is empty"),
    ],
)
def test_bad_validation_data(X_val, y_val, message):
    with pytest.raises(ValueError, match=message):
        DecisionTreeClassifier().fit([[1], [2]], [0, 1]).pruned(X_val, y_val)

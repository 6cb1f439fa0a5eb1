"""The estimator grows and prunes the tree that ``plain.trees`` does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturekit import DecisionTreeClassifier, datasets
from lecturekit.plain import trees
from tests.tree.brute_force import CRITERIA, tables

without_gaps = tables(max_rows=40).map(lambda table: (np.nan_to_num(table[0], nan=-1), table[1]))


def as_tuples(model, node=0):
    tree = model.tree_
    if tree.feature[node] < 0:
        return model.classes_[tree.class_weights[node].argmax()]
    children = (as_tuples(model, child) for child in (tree.left[node], tree.right[node]))
    return tree.feature[node], tree.threshold[node], *children


@given(without_gaps, st.sampled_from(CRITERIA), st.sampled_from([0, 1, 3, 99]))
def test_the_same_splits_and_answers(table, criterion, depth):
    X, y = table
    plain = trees.grow(X, y, depth, getattr(trees, criterion))
    model = DecisionTreeClassifier(criterion=criterion, max_depth=depth).fit(X, y)
    assert as_tuples(model) == plain
    assert model.predict(X + 0.5).tolist() == [trees.predict(plain, x) for x in X + 0.5]


@given(without_gaps, st.integers(0, 99))
def test_the_same_pruning(table, seed):
    (X, y), random = table, np.random.default_rng(seed)
    X_val, y_val = X + random.normal(size=X.shape), random.permutation(y)
    pruned = DecisionTreeClassifier().fit(X, y).pruned(X_val, y_val)
    assert as_tuples(pruned) == trees.prune(trees.grow(X, y), X, y, X_val, y_val)


@pytest.mark.parametrize("load", [datasets.load_penguins, datasets.load_hypothyroid])
def test_real_data_with_gaps(load):
    data = load()
    plain = trees.grow(data.X, data.y, depth=2)
    model = DecisionTreeClassifier(max_depth=2).fit(data.X, data.y)
    assert plain[:2] == as_tuples(model)[:2]
    accuracy = 1 - trees.errors(plain, data.X, data.y) / len(data.y)
    assert accuracy == pytest.approx(model.score(data.X, data.y), abs=0.01)

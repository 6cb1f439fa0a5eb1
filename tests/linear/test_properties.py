import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

from lecturekit import LogisticRegression

PENALTIES = st.fixed_dictionaries(
    {
        "C": st.sampled_from([0.05, 1, 20]),
        "l1_ratio": st.sampled_from([0, 0.3, 1]),
        "fit_intercept": st.booleans(),
        "solver": st.sampled_from(["newton", "gd"]),
    }
)


@st.composite
def tables(draw):
    """Few distinct values, so that ties, constant columns and separable classes are common."""
    n, d = draw(st.integers(2, 15)), draw(st.integers(1, 4))
    X = draw(arrays(int, (n, d), elements=st.integers(-6, 6))) / 2
    y = np.append([0, 1], draw(arrays(int, n - 2, elements=st.integers(0, 1))))
    counts = np.append([1, 2], draw(arrays(int, n - 2, elements=st.integers(0, 3))))
    return X, y, counts


def scores(params, X, *training):
    """Scores are unique on the training rows, even where L1 leaves the weights open."""
    return LogisticRegression(**params).fit(*training).decision_function(X)


@settings(max_examples=200)
@given(tables(), PENALTIES)
def test_optimality_conditions(imbalance, table, params):
    assert imbalance(LogisticRegression(**params).fit(*table), *table) < 1e-7


@given(tables(), PENALTIES, st.data())
def test_order_of_rows_and_columns_changes_nothing(table, params, data):
    X, y, _ = table
    rows, columns = (data.draw(st.permutations(range(size))) for size in X.shape)
    shuffled = scores(params, X[:, columns], X[rows][:, columns], y[rows])
    assert_allclose(shuffled, scores(params, X, X, y), atol=1e-6)


@given(tables(), PENALTIES, st.sampled_from([None, "balanced"]))
def test_integer_weights_equal_repeated_rows(table, params, class_weight):
    X, y, counts = table
    params = params | {"class_weight": class_weight}
    repeated = X.repeat(counts, axis=0), y.repeat(counts)
    weighted = scores(params, repeated[0], X, y, counts)
    assert_allclose(weighted, scores(params, repeated[0], *repeated), atol=1e-6)


@given(tables(), PENALTIES)
def test_swapping_the_classes_negates_the_scores(table, params):
    X, y, _ = table
    assert_allclose(scores(params, X, X, 1 - y), -scores(params, X, X, y), atol=1e-6)

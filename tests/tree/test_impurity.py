import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturekit.tree import candidate_splits, entropy, gini, misclassification
from tests.tree.brute_force import CRITERIA, every_split, tables, total_impurity

IMPURITIES = [misclassification, entropy, gini]


@pytest.mark.parametrize("k", [1, 2, 3, 10])
def test_equal_shares_and_pure_nodes(k):
    even, pure = np.full(k, 1 / k), np.eye(k)
    assert [H(even) for H in IMPURITIES] == pytest.approx([1 - 1 / k, np.log2(k), 1 - 1 / k])
    for H in IMPURITIES:
        assert [str(value) for value in H(pure)] == ["0.0"] * k


def test_quinlans_weather():
    overcast, play = [1] * 4 + [0] * 10, [1] * 9 + [0] * 5
    assert entropy([9 / 14, 5 / 14]) == pytest.approx(0.940286, abs=5e-7)
    for criterion, gain in [("entropy", 0.226000), ("gini", 0.102041)]:
        splits = candidate_splits(overcast, play, criterion=criterion)
        assert splits.gain == pytest.approx([gain], abs=5e-7)


def test_error_rate_ties_where_gini_prefers_a_pure_child():
    def G(weights, criterion):
        x, y = [0, 0, 1, 1], [0, 1, 0, 1]
        return candidate_splits(x, y, criterion=criterion, sample_weight=weights).G.item()

    splits = [300, 100, 100, 300], [200, 400, 200, 0]
    assert [G(w, "misclassification") for w in splits] == pytest.approx([0.25, 0.25])
    assert [G(w, "gini") for w in splits] == pytest.approx([0.375, 1 / 3])


@pytest.mark.parametrize("H", IMPURITIES)
@pytest.mark.parametrize(
    ("p", "cause"),
    [
        (0.3, "a share for each class"),
        ([9, 5], r"in \[0, 1\]"),
        ([0.2, 0.3], "sum to 0.5"),
        ([], "sum to 0"),
        ([np.nan, 1], "missing value"),
        (["a", "b"], "text"),
    ],
)
def test_bad_shares(H, p, cause):
    with pytest.raises(ValueError, match=f"^p .*{cause}"):
        H(p)


@given(tables(weights=(0.1, 1, 2.5)), st.sampled_from(CRITERIA))
def test_candidates_equal_brute_force(table, criterion):
    X, y, w = table
    G = {}
    for cost, _, t, _, _ in every_split(X[:, :1], y, w, criterion):
        G[t] = min(float(cost) / w.sum(), G.get(t, np.inf))
    H = float(total_impurity(y, w, criterion)) / w.sum()
    found = candidate_splits(X[:, 0], y, criterion=criterion, sample_weight=w)
    assert found.thresholds.tolist() == list(G)
    np.testing.assert_allclose(found.G, list(G.values()), atol=1e-12)
    np.testing.assert_allclose(found.gain, H - found.G, atol=1e-12)


def test_an_object_of_weight_zero_makes_no_candidate():
    found = candidate_splits([1, 2, 5], ["a", "a", "b"], sample_weight=[1, 0, 1])
    assert found.thresholds.tolist() == [3]


@pytest.mark.parametrize("x", [[5, 5], [np.nan, np.nan]])
def test_a_constant_feature_has_no_candidates(x):
    assert [len(part) for part in candidate_splits(x, [0, 1])] == [0, 0, 0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"x": [1, np.inf]}, "x has an infinity"),
        ({"x": [[1, 2], [3, 4]]}, "x must have one value"),
        ({"y": [0, 1, 1]}, "x has 2, y has 3"),
        ({"y": [0.5, 1]}, "y must hold class labels"),
        ({"criterion": "mse"}, "criterion must be one of"),
        ({"sample_weight": [1, -1]}, "sample_weight must not be negative"),
    ],
)
def test_bad_candidates_input(changes, message):
    with pytest.raises(ValueError, match=message):
        candidate_splits(**{"x": [1, 2], "y": [0, 1]} | changes)

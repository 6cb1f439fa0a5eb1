"""Published values, and examples small enough to work by hand."""

import math

import numpy as np
import pytest

from lecturekit import metrics
from lecturekit.datasets import make_rare_disease


def test_hanley_and_mcneil_1982():
    normal, abnormal = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
    y, rating, counts = np.repeat([0, 1], 5), np.tile([1, 2, 3, 4, 5], 2), normal + abnormal
    patients = np.repeat(y, counts), np.repeat(rating, counts)
    assert metrics.roc_auc_score(*patients) == pytest.approx(0.893171, abs=5e-7)
    assert metrics.roc_auc_score(y, rating, sample_weight=counts) == pytest.approx(
        0.893171, abs=5e-7
    )
    # As pROC 1.19.1 computes it.
    assert metrics.roc_auc_interval(*patients) == pytest.approx((0.832952, 0.953390), abs=5e-7)


@pytest.mark.parametrize(("confidence", "z"), [(0.8, 1.2815515655446), (0.99, 2.5758293035489)])
def test_delong_interval_against_the_table_of_all_pairs(confidence, z):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=90)
    scores = (rng.normal(size=90) + y).round(1)
    pairs = (1 + np.sign(np.subtract.outer(scores[y == 1], scores[y == 0]))) / 2
    variance = sum(v.var(ddof=1) / len(v) for v in (pairs.mean(axis=0), pairs.mean(axis=1)))
    expected = pairs.mean() + z * np.sqrt(variance) * np.array([-1, 1])
    assert metrics.roc_auc_interval(y, scores, confidence=confidence) == pytest.approx(
        expected, abs=1e-12
    )


def test_delong_interval_stays_within_zero_and_one():
    y, scores = [0, 0, 1, 0, 1, 1], np.arange(6.0)
    assert metrics.roc_auc_interval(y, scores)[1] == 1
    assert metrics.roc_auc_interval(y, -scores)[0] == 0


@pytest.mark.parametrize(("scores", "auc"), [([0.1, 0.2, 0.3, 0.4], 1), ([0.3] * 4, 0.5)])
def test_delong_interval_of_zero_width_warns(scores, auc):
    with pytest.warns(UserWarning, match="zero width"):
        assert metrics.roc_auc_interval([0, 0, 1, 1], scores) == (auc, auc)


def test_rare_disease():
    y = make_rare_disease()
    predicted = np.zeros_like(y)
    assert metrics.accuracy_score(y, predicted) == 100_000 / 100_010
    assert metrics.balanced_accuracy_score(y, predicted) == 0.5
    predicted[-1] = 1
    assert metrics.confusion_matrix(y, predicted).tolist() == [[100_000, 0], [9, 1]]
    assert metrics.precision_score(y, predicted) == 1
    assert metrics.recall_score(y, predicted) == 0.1
    assert metrics.f1_score(y, predicted) == 2 / 11
    assert metrics.precision_score(y, predicted, pos_label=0) == 100_000 / 100_009
    assert metrics.recall_score(y, predicted, pos_label=0) == 1


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("weights", [None, [1] * 6])
def test_tied_scores_in_any_order(seed, weights):
    order = np.random.default_rng(seed).permutation(6)
    y, s = np.array([1, 0, 1, 0, 0, 1])[order], np.array([0.7, 0.7, 0.4, 0.4, 0.1, 0.9])[order]
    assert metrics.roc_auc_score(y, s, sample_weight=weights) == pytest.approx(7 / 9, abs=1e-15)
    precision = metrics.average_precision_score(y, s, sample_weight=weights)
    assert precision == pytest.approx(34 / 45, abs=1e-15)
    fpr, tpr, thresholds = metrics.roc_curve(y, s, sample_weight=weights)
    assert fpr.tolist() == [0, 0, 1 / 3, 2 / 3, 1]
    assert tpr.tolist() == [0, 1 / 3, 2 / 3, 1, 1]
    assert thresholds.tolist() == [math.inf, 0.9, 0.7, 0.4, 0.1]


def test_constant_scores():
    y, scores = [0, 0, 0, 1], [0.3] * 4
    assert metrics.roc_auc_score(y, scores) == 0.5
    assert metrics.average_precision_score(y, scores) == 0.25
    assert metrics.best_threshold(y, scores) == math.inf
    assert metrics.best_threshold(y, scores, cost_fn=4) == 0.3


def test_costs_that_differ_only_by_rounding_are_a_tie():
    y, scores = [1, 1, 1, 0], [0.5] * 4
    assert 3 * 0.1 > 0.3
    assert metrics.best_threshold(y, scores, cost_fn=0.1, cost_fp=0.3) == math.inf
    assert metrics.best_threshold(y, scores, cost_fn=0.1 + 1e-11, cost_fp=0.3) == 0.5


def test_a_probability_on_an_edge_goes_to_the_lower_bin():
    p = np.arange(11) / 10
    _, means = metrics.calibration_curve(np.arange(11) % 2, p, n_bins=10)
    assert means.tolist() == [0.05, *p[2:]]


@pytest.mark.parametrize("n_bins", [7, 23, 49, 100])
def test_quantile_edges_do_not_depend_on_rounding(n_bins):
    p = np.linspace(0.1, 0.9, n_bins + 1)
    _, means = metrics.calibration_curve(p > 0.5, p, n_bins=n_bins, strategy="quantile")
    assert means.tolist() == [p[:2].mean(), *p[2:]]

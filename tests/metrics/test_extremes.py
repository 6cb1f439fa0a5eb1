"""Big integers, narrow floats, the ends of the float range, and counts that overflow."""

import math
import sys

import numpy as np
import pytest

from lecturekit import metrics

HUGE, TINY = sys.float_info.max, math.ulp(0)


@pytest.mark.parametrize(
    "scores",
    [
        [-HUGE, -1e308, 1e308, HUGE],
        [-TINY, 0, TINY, 2 * TINY],
        1 + np.arange(4) * math.ulp(1),
        1.7e9 + np.arange(4),
        np.float32([0.1, 0.3, 0.7, 3e38]),
        np.float16([-65504, 0.1, 0.7, 65504]),
        np.int8([-128, -1, 1, 127]),
        np.uint8([0, 1, 200, 255]),
        np.int64([-(2**63), 0, 2**53, 2**63 - 1]),
        np.uint64([0, 2**53, 2**63, 2**64 - 1]),
        [-(10**30), 0, 10**30, 10**40],
    ],
)
@pytest.mark.parametrize("weights", [None, [1, 1, 1, 1]])
def test_only_the_order_of_extreme_scores_matters(scores, weights):
    y = [0, 1, 0, 1]
    assert metrics.roc_auc_score(y, scores, sample_weight=weights) == 0.75
    assert metrics.average_precision_score(y, scores, sample_weight=weights) == pytest.approx(5 / 6)
    threshold = metrics.best_threshold(y, scores, cost_fn=2, sample_weight=weights)
    assert (np.asarray(scores) >= threshold).tolist() == [False, True, True, True]


@pytest.mark.parametrize(
    "scores",
    [np.int64([0, 2**53, 2**53 + 1]), [0.5, 2**53, 2**53 + 1], [-1, 2**63, 2**63 + 1]],
)
def test_integers_that_float64_would_tie_are_refused(scores):
    with pytest.raises(ValueError, match="y_score has integers so large"):
        metrics.roc_auc_score([0, 0, 1], scores)


def test_big_integer_labels_stay_distinct():
    y = np.array([2**53, 2**53 + 1])
    assert metrics.accuracy_score(y, y[::-1].astype(np.uint64)) == 0
    with pytest.raises(ValueError, match="y_pred has labels so large"):
        metrics.accuracy_score(y, y.astype(float))


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, np.float16])
def test_counts_overflow_neither_the_labels_type_nor_int64(dtype):
    counts = [300_000, 100_000, 100_000, 300_000]
    y, predicted = (np.repeat(cells, counts).astype(dtype) for cells in ([0, 0, 1, 1], [0, 1] * 2))
    assert metrics.confusion_matrix(y, predicted).ravel().tolist() == counts
    assert metrics.matthews_corrcoef(y, predicted) == 0.5
    assert metrics.roc_auc_score(y, predicted + 0.5) == 0.75


@pytest.mark.parametrize("unit", [TINY, 1e-300, 0.1, 2**61, 1e300, HUGE / 11, np.uint8(60)])
def test_the_unit_of_weight_changes_nothing(unit):
    y, p = [0, 1, 0, 1, 1], np.array([0.001, 0.002, 0.6, 0.8, 0.7])
    counts = [1, 2, 3, 3, 1]
    weights = np.array([unit * count for count in counts])
    for metric, guess in [
        (metrics.accuracy_score, p > 0.5),
        (metrics.balanced_accuracy_score, p > 0.5),
        (metrics.matthews_corrcoef, p > 0.5),
        (metrics.precision_score, p > 0.5),
        (metrics.f1_score, p > 0.5),
        (metrics.roc_auc_score, p),
        (metrics.average_precision_score, p),
        (metrics.best_threshold, p),
        (metrics.log_loss, p),
        (metrics.brier_score_loss, p),
    ]:
        expected = metric(np.repeat(y, counts), np.repeat(guess, counts))
        assert metric(y, guess, sample_weight=weights) == pytest.approx(expected, abs=1e-14)


def test_a_light_object_beside_heavy_ones_still_counts():
    y, scores = [1, 0, 1], [0.9, 0.5, 0.1]
    assert metrics.best_threshold(y, scores, sample_weight=[1e300, 1e-300, 2e-300]) == 0.1
    assert metrics.best_threshold(y, scores, sample_weight=[1e300, 2e-300, 1e-300]) == 0.9


def test_extreme_costs():
    y, scores = [0, 1, 0, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.9]
    assert metrics.best_threshold(y, scores, cost_fp=TINY, cost_fn=HUGE) == 0.2
    assert metrics.best_threshold(y, scores, cost_fp=HUGE, cost_fn=TINY) == 0.9
    assert metrics.best_threshold(y, scores, cost_fp=HUGE, cost_fn=HUGE) == 0.9


@pytest.mark.parametrize(("beta", "limit"), [(TINY, 0.5), (HUGE, 0.25)])
def test_extreme_beta_gives_precision_or_recall(beta, limit):
    assert metrics.fbeta_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 1], beta=beta) == limit

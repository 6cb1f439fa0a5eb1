"""What must hold on any data, against brute force in exact fractions."""

import math
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lecturekit import metrics

ANY_FLOAT = st.floats(allow_nan=False, allow_infinity=False)
SCORES = st.sampled_from([-1.0, -0.0, 0.0, 0.3, 0.1 + 0.2]) | ANY_FLOAT
PROBABILITIES = st.sampled_from([0.0, 0.25, 0.5, 1.0]) | st.floats(0, 1)
WHOLE_WEIGHTS = st.integers(0, 4)
ANY_WEIGHTS = st.sampled_from([0, 0.1, 1]) | st.floats(0, 1e300)
COSTS = st.sampled_from([0.1, 1, 2, 5]) | st.floats(0, exclude_min=True, allow_infinity=False)

OF_LABELS = [
    metrics.accuracy_score,
    metrics.confusion_matrix,
    partial(metrics.fbeta_score, beta=2),
    partial(metrics.matthews_corrcoef, zero_division=0),
    partial(metrics.precision_score, zero_division=0),
    metrics.balanced_accuracy_score,
    metrics.recall_score,
    metrics.false_positive_rate,
    metrics.f1_score,
]
OF_PROBABILITIES = [
    metrics.roc_auc_score,
    metrics.roc_curve,
    metrics.average_precision_score,
    metrics.precision_recall_curve,
    partial(metrics.best_threshold, cost_fn=3),
    metrics.log_loss,
    metrics.brier_score_loss,
]


@st.composite
def samples(draw, scores, weights):
    """Labels, scores and weights. Each class has an object of positive weight."""
    rows = [(label, draw(scores), draw(weights.filter(bool))) for label in (0, 1)]
    rows += draw(st.lists(st.tuples(st.integers(0, 1), scores, weights), max_size=15))
    return tuple(map(np.array, zip(*draw(st.permutations(rows)), strict=True)))


def every_metric(y, p, weights):
    results = [metric(y, p >= 0.5, sample_weight=weights) for metric in OF_LABELS]
    results += [metric(y, p, sample_weight=weights) for metric in OF_PROBABILITIES]
    return np.hstack([np.hstack(r) if isinstance(r, tuple) else np.ravel(r) for r in results])


def exact_counts(y, scores, weights, threshold):
    """TP, FP, FN and TN."""
    flagged = scores >= threshold
    cells = [(y == truth) & (flagged == flag) for flag in (1, 0) for truth in (1, 0)]
    return [sum(map(Fraction, weights[cell].tolist()), Fraction(0)) for cell in cells]


@given(samples(PROBABILITIES, WHOLE_WEIGHTS), st.randoms(), st.booleans())
def test_row_order_changes_nothing(sample, random, weighted):
    y, p, weights = sample
    order = random.sample(range(len(y)), len(y))
    before = every_metric(y, p, weights if weighted else None)
    after = every_metric(y[order], p[order], weights[order] if weighted else None)
    assert_allclose(after, before, rtol=1e-12, atol=1e-300)


@given(samples(PROBABILITIES, WHOLE_WEIGHTS))
def test_integer_weights_equal_repeated_rows(sample):
    y, p, weights = sample
    repeated = every_metric(np.repeat(y, weights), np.repeat(p, weights), None)
    assert_allclose(every_metric(y, p, weights), repeated, rtol=1e-12, atol=1e-300)


@given(samples(SCORES, ANY_WEIGHTS), st.booleans())
def test_auc_equals_the_pair_count(sample, weighted):
    y, scores, weights = sample
    exact = [Fraction(weight if weighted else 1) for weight in weights.tolist()]
    pairs = [
        (exact[i] * exact[j], Fraction(int(scores[i] > scores[j]) + int(scores[i] >= scores[j]), 2))
        for i in np.flatnonzero(y == 1)
        for j in np.flatnonzero(y == 0)
    ]
    expected = sum(weight * win for weight, win in pairs) / sum(weight for weight, _ in pairs)
    auc = metrics.roc_auc_score(y, scores, sample_weight=weights if weighted else None)
    assert auc == pytest.approx(float(expected), abs=1e-14)
    assert 0 <= auc <= 1


@given(samples(SCORES, ANY_WEIGHTS))
def test_each_point_of_a_curve_is_the_result_of_its_threshold(sample):
    y, scores, weights = sample
    for fpr, tpr, t in zip(*metrics.roc_curve(y, scores, sample_weight=weights), strict=True):
        tp, fp, fn, tn = exact_counts(y, scores, weights, t)
        assert (fpr, tpr) == pytest.approx((fp / (fp + tn), tp / (tp + fn)), abs=1e-14)
    curve = metrics.precision_recall_curve(y, scores, sample_weight=weights)
    for precision, recall, t in zip(*curve, strict=False):
        tp, fp, fn, _ = exact_counts(y, scores, weights, t)
        assert (precision, recall) == pytest.approx((tp / (tp + fp), tp / (tp + fn)), abs=1e-14)


@given(samples(SCORES, ANY_WEIGHTS))
def test_metrics_of_labels_follow_their_formulas_at_any_weights(sample):
    y, scores, weights = sample
    tp, fp, fn, tn = exact_counts(y, scores, weights, 0)
    variances = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    covariance = tp * tn - fp * fn
    mcc = math.sqrt(covariance**2 / variances) * (1 if covariance > 0 else -1) if variances else 0
    for metric, expected in [
        (metrics.accuracy_score, (tp + tn) / (tp + fp + fn + tn)),
        (metrics.balanced_accuracy_score, (tp / (tp + fn) + tn / (tn + fp)) / 2),
        (metrics.f1_score, 2 * tp / (2 * tp + fp + fn)),
        (partial(metrics.matthews_corrcoef, zero_division=0), mcc),
    ]:
        result = metric(y, scores >= 0, sample_weight=weights)
        assert result == pytest.approx(float(expected), abs=1e-14)


@given(samples(SCORES, WHOLE_WEIGHTS), st.integers(0, 4), st.integers(0, 4))
def test_best_threshold_is_the_highest_of_the_cheapest(sample, cost_fp, cost_fn):
    y, scores, weights = sample
    cost_fp += cost_fp == cost_fn == 0

    def cost(threshold):
        _, fp, fn, _ = exact_counts(y, scores, weights, threshold)
        return cost_fp * fp + cost_fn * fn

    expected = min([math.inf, *sorted(scores[weights > 0], reverse=True)], key=cost)
    options = {"cost_fp": cost_fp, "cost_fn": cost_fn, "sample_weight": weights}
    assert metrics.best_threshold(y, scores, **options) == expected


@given(samples(SCORES, ANY_WEIGHTS), COSTS, COSTS)
def test_best_threshold_is_cheapest_at_any_costs_and_weights(sample, cost_fp, cost_fn):
    y, scores, weights = sample

    def cost(threshold):
        _, fp, fn, _ = exact_counts(y, scores, weights, threshold)
        return Fraction(cost_fp) * fp + Fraction(cost_fn) * fn

    best = metrics.best_threshold(
        y, scores, cost_fp=cost_fp, cost_fn=cost_fn, sample_weight=weights
    )
    assert cost(best) <= min(map(cost, [math.inf, *scores])) * Fraction(1 + 2e-12)


@given(samples(SCORES, WHOLE_WEIGHTS))
def test_only_the_order_of_scores_matters(sample):
    y, scores, _ = sample
    ranks = np.unique(scores, return_inverse=True)[1] + 0.5
    for metric in (metrics.roc_auc_score, metrics.average_precision_score):
        assert metric(y, ranks) == metric(y, scores)
    assert metrics.roc_auc_score(y, -scores, pos_label=0) == metrics.roc_auc_score(y, scores)

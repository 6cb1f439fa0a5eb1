"""One class, 0/0, and arguments that leave nothing to compute."""

import math
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_equal

from lecturekit import metrics

UNDEFINED = [
    (metrics.precision_score, [1, 1, 0, 0], [0, 0, 0, 0], "no object is predicted positive"),
    (metrics.recall_score, [0, 0], [0, 1], "no positive object"),
    (metrics.false_positive_rate, [1, 1], [0, 1], "no negative object"),
    (metrics.f1_score, [0, 0], [0, 0], "no object is positive or predicted positive"),
    (partial(metrics.fbeta_score, beta=0), [0, 1], [0, 0], "beta=0"),
    (partial(metrics.fbeta_score, beta=np.inf), [0, 0], [0, 1], "beta=inf"),
    (metrics.matthews_corrcoef, [0, 1], [1, 1], "only one class"),
    (metrics.matthews_corrcoef, ["a", "a"], ["a", "a"], "only one class"),
    (metrics.balanced_accuracy_score, [1, 1], [0, 1], "only one class"),
]
WEIGHTED_RANKS = [
    metrics.roc_curve,
    metrics.roc_auc_score,
    metrics.precision_recall_curve,
    metrics.average_precision_score,
    metrics.best_threshold,
]


@pytest.mark.parametrize(("metric", "y_true", "y_pred", "cause"), UNDEFINED)
def test_zero_over_zero_is_nan_with_a_warning_or_the_chosen_value(metric, y_true, y_pred, cause):
    with pytest.warns(metrics.UndefinedMetricWarning, match=f"{cause}.*zero_division=") as caught:
        assert math.isnan(metric(y_true, y_pred))
    assert [warning.filename for warning in caught] == [__file__]
    for value in (0, 1, 0.25, math.nan, np.float32("nan")):
        assert_equal(metric(y_true, y_pred, zero_division=value), value)


def test_a_model_that_flags_nobody_has_an_f_score_of_zero():
    assert metrics.f1_score([1, 1, 0, 0], [0, 0, 0, 0]) == 0
    assert metrics.fbeta_score([1, 1, 0, 0], [0, 0, 0, 0], beta=1e-300) == 0


@pytest.mark.parametrize("metric", [metrics.recall_score, metrics.balanced_accuracy_score])
def test_a_class_of_weight_zero_is_absent(metric):
    with pytest.warns(metrics.UndefinedMetricWarning):
        assert math.isnan(metric([0, 1], [0, 1], sample_weight=[1, 0]))


@pytest.mark.parametrize("metric", [*WEIGHTED_RANKS, metrics.roc_auc_interval])
@pytest.mark.parametrize("label", [0, 1, -1, True, "cancer"])
def test_one_class_cannot_be_ranked(metric, label):
    with pytest.raises(ValueError, match=f"y_true has only one class, {label!r}"):
        metric([label] * 3, [0.1, 0.2, 0.3])


@pytest.mark.parametrize("metric", WEIGHTED_RANKS)
@pytest.mark.parametrize("weights", [[1, 0], [0, 1]])
def test_weights_that_leave_one_class_cannot_be_ranked(metric, weights):
    with pytest.raises(ValueError, match="sample_weight leaves only one class"):
        metric([0, 1], [0.1, 0.2], sample_weight=weights)


def test_an_interval_needs_two_objects_of_each_class():
    with pytest.raises(ValueError, match="at least two objects of each class"):
        metrics.roc_auc_interval([0, 0, 1], [0.1, 0.2, 0.3])


@pytest.mark.parametrize(
    ("metric", "name", "values"),
    [
        (metrics.precision_score, "zero_division", ["nan", 2, -1, None, True]),
        (metrics.precision_score, "pos_label", [[1], math.nan, 2, "1"]),
        (metrics.fbeta_score, "beta", [-1, math.nan, "2", None, 10**400]),
        (metrics.accuracy_score, "sample_weight", [[1], [0] * 4, [1, 1, 1, -1], [1e308] * 4]),
        (metrics.log_loss, "sample_weight", [[1, 1, 1, None], [np.inf] * 4, "balanced"]),
        (metrics.roc_auc_interval, "confidence", [0, 1, 95]),
        (metrics.best_threshold, "cost_fp", [-1, np.inf, "1"]),
        (partial(metrics.best_threshold, cost_fp=0), "cost_fn", [-1, math.nan, 0]),
        (metrics.calibration_curve, "n_bins", [0, 2.5, 10**9]),
        (metrics.calibration_curve, "strategy", ["equal", None]),
    ],
)
def test_a_bad_option_is_named(metric, name, values):
    for value in values:
        with pytest.raises((ValueError, TypeError), match=name):
            metric([0, 1, 0, 1], [0.0, 1.0, 1.0, 1.0], **{name: value})

import math

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lecturekit import metrics

LOSSES = [metrics.log_loss, metrics.brier_score_loss]
P = np.array([0.25, 0.875, 0.5])
COLUMNS = np.column_stack([1 - P, P])


def test_log_loss_is_not_clipped():
    assert metrics.log_loss([1], [1e-300]) == pytest.approx(300 * math.log(10))
    assert metrics.log_loss([0], [1e-300]) == 1e-300
    assert metrics.log_loss([0, 1], [0.0, 1.0]) == 0
    assert metrics.log_loss([0, 1], [1.0, 1.0]) == math.inf
    assert metrics.log_loss([0, 1], [[0.0, 1.0], [0.0, 1.0]]) == math.inf


def test_an_infinite_loss_counts_unless_its_weight_is_zero():
    assert metrics.log_loss([0, 1], [1.0, 0.5], sample_weight=[0, 1]) == math.log(2)
    assert metrics.log_loss([0, 1], [1.0, 0.5], sample_weight=[1e-300, 1e300]) == math.inf


def test_float32_is_widened_before_any_arithmetic():
    p = np.float32(1e-10)
    assert metrics.brier_score_loss([1], [p]) == (1 - float(p)) ** 2 < 1


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("y", "pos_label"),
    [
        ([0, 1, 1], None),
        ([0, 0, 0], None),
        ([1, 1, 1], 1),
        ([-1, -1, -1], None),
        ([True, True, True], None),
        ([1, 1, 1], 2),
        (["a", "b", "b"], "b"),
        (["a", "a", "a"], "b"),
    ],
)
def test_two_columns_equal_the_second_alone(loss, y, pos_label):
    assert loss(y, COLUMNS, pos_label=pos_label) == pytest.approx(loss(y, P, pos_label=pos_label))


@pytest.mark.parametrize("loss", LOSSES)
def test_pos_label_does_not_reorder_the_columns(loss):
    assert loss(["a", "b", "b"], COLUMNS, pos_label="a") == loss([0, 1, 1], COLUMNS)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("y", "table"),
    [
        ([0, 1, 1], pd.DataFrame({1: P, 0: 1 - P})),
        ([0, 1, 1], pl.DataFrame({"1": P, "0": 1 - P})),
        (["no", "yes", "yes"], pd.DataFrame({"yes": P, "no": 1 - P})),
        ([1, 2, 2], pd.DataFrame(COLUMNS)),
    ],
)
def test_headings_that_are_the_classes_are_matched_by_name(loss, y, table):
    assert loss(y, table) == loss([0, 1, 1], COLUMNS)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("y", "p", "message"),
    [
        ([0, 1, 2], COLUMNS, "has 2 columns, but y_true has the labels 0, 1, 2"),
        ([0, 1, 1], np.full((3, 3), 1 / 3), "has 3 columns"),
        (["a", "a", "a"], COLUMNS, "not evident which column is whose"),
        ([0, 1, 1], COLUMNS / 2, "row 0 adds up to 0.5"),
        ([0, 1], COLUMNS, "Lengths differ"),
        ([0, 1], [[0.5, 0.5], [None, 0.5]], "y_proba has a missing value .* position 1"),
    ],
)
def test_columns_that_do_not_fit_are_refused(loss, y, p, message):
    with pytest.raises(ValueError, match=message):
        loss(y, p)


@pytest.mark.parametrize("metric", [*LOSSES, metrics.calibration_curve])
@pytest.mark.parametrize("value", [-0.3, 1.0000001, 75.0])
def test_scores_and_percentages_are_refused(metric, value):
    with pytest.raises(ValueError, match=rf"probabilities in \[0, 1\], but has {value}"):
        metric([0, 1], [0.5, value])

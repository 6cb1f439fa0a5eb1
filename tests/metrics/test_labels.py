"""Shapes and codings of labels, and labels and scores mistaken for each other."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_equal

from lecturekit import LogisticRegression, metrics

Y = np.array([1, 0, 1, 0, 0, 1, 0])
PREDICTED = np.array([1, 1, 0, 0, 0, 1, 1])
P = np.array([0.75, 0.75, 0.375, 0.375, 0.125, 0.875, 0.5])

SYMMETRIC = [metrics.accuracy_score, metrics.balanced_accuracy_score, metrics.matthews_corrcoef]
ONE_SIDED = [
    metrics.confusion_matrix,
    metrics.precision_score,
    metrics.recall_score,
    metrics.false_positive_rate,
    metrics.f1_score,
    partial(metrics.fbeta_score, beta=2),
]
OF_LABELS = SYMMETRIC + ONE_SIDED
OF_PROBABILITIES = [metrics.log_loss, metrics.brier_score_loss, metrics.calibration_curve]
OF_RANKS = [
    metrics.roc_curve,
    metrics.roc_auc_score,
    metrics.roc_auc_interval,
    metrics.precision_recall_curve,
    metrics.average_precision_score,
    metrics.best_threshold,
]
OF_SCORES = OF_RANKS + OF_PROBABILITIES
ALL = OF_LABELS + OF_SCORES

CONTAINERS = {
    "list": np.ndarray.tolist,
    "tuple": tuple,
    "column": lambda values: values[:, None],
    "float32": lambda values: values.astype(np.float32),
    "float16": lambda values: values.astype(np.float16),
    "objects": lambda values: values.astype(object),
    "masked": lambda values: np.ma.array(values, mask=False),
    "pandas, reversed index": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "pandas nullable": lambda values: pd.Series(values).convert_dtypes(),
    "pandas categorical": lambda values: pd.Series(values, dtype="category"),
    "pandas table": pd.DataFrame,
    "polars": pl.Series,
    "polars decimal": lambda values: pl.Series(values).cast(pl.Decimal(10, 3)),
    "polars table": lambda values: pl.DataFrame({"value": values}),
}


def guess_for(metric):
    return PREDICTED if metric in OF_LABELS else P


def assert_same(result, expected):
    if isinstance(result, metrics.ConfusionMatrix):
        result, expected = result.tolist(), expected.tolist()
    assert_equal(result, expected)


def test_the_lists_hold_every_metric():
    names = {getattr(metric, "func", metric).__name__ for metric in ALL}
    assert names | {"auc", "classification_report"} == {
        name for name in metrics.__all__ if name.islower()
    }


@pytest.mark.parametrize("wrap", CONTAINERS.values(), ids=CONTAINERS)
def test_the_container_changes_nothing(wrap):
    for metric in ALL:
        guess = guess_for(metric)
        for arguments in [(wrap(Y), guess), (Y, wrap(guess)), (wrap(Y), wrap(guess))]:
            assert_same(metric(*arguments), metric(Y, guess))
    weighted = partial(metrics.roc_auc_score, Y, P)
    assert weighted(sample_weight=wrap(P)) == weighted(sample_weight=P)


@pytest.mark.parametrize("metric", ALL)
def test_inputs_are_neither_changed_nor_handed_back(metric):
    y, guess = Y.copy(), guess_for(metric).copy()
    y.flags.writeable = guess.flags.writeable = False
    result = metric(y, guess)
    parts = result if isinstance(result, tuple) else [result]
    assert not any(np.shares_memory(part, guess) for part in parts)


@pytest.mark.parametrize(
    "coding", [[-1, 1], [False, True], [-1.0, 1.0], np.uint8([0, 1]), np.int8([-1, 1])]
)
def test_evident_codings(coding):
    coding = np.asarray(coding)
    for metric in ALL:
        guess = coding[PREDICTED] if metric in OF_LABELS else P
        assert_same(metric(coding[Y], guess), metric(Y, guess_for(metric)))


@pytest.mark.parametrize(
    "coding", [["healthy", "cancer"], ["0", "1"], [1, 2], [2, 1], [-1, 0], [2**62, 2**62 + 1]]
)
def test_other_codings_need_pos_label(coding):
    codes = np.array(coding)
    for metric in SYMMETRIC:
        assert metric(codes[Y], codes[PREDICTED]) == metric(Y, PREDICTED)
    for metric in ONE_SIDED + OF_SCORES:
        guess = codes[PREDICTED] if metric in OF_LABELS else P
        with pytest.raises((ValueError, AttributeError), match="name it with pos_label="):
            _ = metric(codes[Y], guess).tp  # a confusion matrix needs it only for that
        with pytest.raises(ValueError, match="pos_label='other' is not among the labels"):
            metric(codes[Y], guess, pos_label="other")
        assert_same(metric(codes[Y], guess, pos_label=coding[1]), metric(Y, guess_for(metric)))


def test_word_labels_by_hand():
    y = ["cancer", "healthy", "cancer", "healthy"]
    assert metrics.roc_auc_score(y, [0.9, 0.2, 0.6, 0.7], pos_label="cancer") == 0.75


@pytest.mark.parametrize("metric", OF_LABELS)
@pytest.mark.parametrize(
    ("y_true", "y_pred"),
    [
        ([0, 1], [-1, 1]),
        ([-1, 1], [False, True]),
        ([1, 2], [0, 1]),
        ([0, 1], [-1, -1]),
        ([0, 0], [-1, 1]),
        ([0, 0], [-1, -1]),
        (["0", "1"], [0, 1]),
        ([1, 1], ["1", "1"]),
        (["Yes", "No"], ["yes", "no"]),
    ],
)
def test_codings_that_differ_are_refused(metric, y_true, y_pred):
    with pytest.raises(ValueError, match=r"y_true has the labels .* Code the classes in the same"):
        metric(y_true, y_pred)


@pytest.mark.parametrize("metric", [metrics.accuracy_score, metrics.balanced_accuracy_score])
def test_several_classes_shifted_by_one_get_a_warning(metric):
    with pytest.warns(UserWarning, match="coded in the same way") as caught:
        assert metric([1, 2, 3], [0, 1, 2]) == 0
    assert caught[0].filename == __file__
    assert metric([0, 1, 2], [0, 1, 1]) == 2 / 3
    assert metric([0, 1], [1, 0]) == 0


def test_a_stray_space_on_one_side_is_refused():
    with pytest.raises(ValueError, match="differ only in spaces"):
        metrics.accuracy_score(["a", "b", "c"], ["a", "b", "c "])


@pytest.mark.parametrize("metric", [*ONE_SIDED, *OF_SCORES, metrics.matthews_corrcoef])
def test_three_classes_are_refused(metric):
    options = {"pos_label": 1} if metric is metrics.confusion_matrix else {}
    with pytest.raises(ValueError, match="at most two classes, but has 3: 0, 1, 2"):
        metric([0, 1, 2], guess_for(metric)[:3], **options)


@pytest.mark.parametrize("metric", ALL)
def test_bad_columns_are_named(metric):
    guess = guess_for(metric)
    for y_true, other, message in [
        (P, guess, "y_true must hold class labels.*order of the arguments"),
        (Y[1:], guess, r"Lengths differ: y_true has 6, y_\w+ has 7"),
        (Y, guess[:1], r"Lengths differ: y_true has 7, y_\w+ has 1"),
        ([], [], "y_true is empty"),
        (Y, [], r"y_(pred|score|proba?) is empty"),
        (Y, None, r"y_(pred|score|proba?) is None"),
        (Y, 1, r"y_(pred|score|proba?) must have one value for each object"),
        (np.eye(2)[Y], guess, r"y_true must have one value .* shape \(7, 2\)"),
        ([*Y[:-1], None], guess, "y_true has a missing label.*position 6"),
        (Y, [*guess[:-1], np.nan], r"y_(pred|score|proba?) has a missing.*position 6"),
        (Y, [*guess[:-1], np.inf], r"y_(pred|score|proba?) .*inf"),
    ]:
        with pytest.raises(ValueError, match=message):
            metric(y_true, other)


@pytest.mark.parametrize("metric", OF_LABELS)
def test_scores_in_place_of_labels_are_refused(metric):
    with pytest.raises(ValueError, match=r"y_pred must hold class labels.* 0\.75.*threshold"):
        metric(Y, P)


@pytest.mark.parametrize("metric", OF_SCORES)
def test_labels_in_place_of_scores(metric):
    for y_true, labels in [(Y, PREDICTED), (Y, P > 0.4), (Y * 1.0, PREDICTED * 1.0)]:
        with pytest.warns(UserWarning, match="looks like predicted labels") as caught:
            metric(y_true, labels)
        assert caught[0].filename == __file__
    words = np.array(["no", "yes"])
    with pytest.raises(ValueError, match=r"has the label 'yes'.*predict_proba"):
        metric(words[Y], words[PREDICTED], pos_label="yes")


def test_a_deep_trees_probabilities_are_not_taken_for_labels():
    assert metrics.roc_auc_score([0, 0, 1, 1], [0.0, 1.0, 1.0, 1.0]) == 0.75


@pytest.mark.parametrize("metric", [*OF_RANKS, metrics.calibration_curve])
@pytest.mark.parametrize("positive", ["cancer", "healthy"])
def test_two_columns_are_refused_and_the_hint_names_the_right_one(metric, positive):
    y = np.array(["healthy", "cancer"])[Y]
    model = LogisticRegression().fit(P[:, None], y)
    column = model.classes_.tolist().index(positive)
    with pytest.raises(ValueError, match=rf"shape \(7, 2\).*predict_proba\(X\)\[:, {column}\]"):
        metric(y, model.predict_proba(P[:, None]), pos_label=positive)

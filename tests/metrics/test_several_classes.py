"""Several classes, and confusion matrices as arrays, beside scikit-learn."""

import copy
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as peer

from lecturekit import metrics

TRUTH, GUESS = [0, 0, 0, 2, 5], [0, 2, 2, 2, 5]


def sample(seed):
    """Class 3 is never predicted. Odd seeds have words and weights; some name labels."""
    rng = np.random.default_rng(seed)
    names = np.array(list("dbace")) if seed % 2 else np.array([7, 1, 4, -2, 9])
    y, guess = (names[np.append(np.arange(k), rng.integers(k, size=30 - k))] for k in (4, 3))
    labels = [None, names[[3, 0]], names][seed % 3]
    return y, guess, {"labels": labels, "sample_weight": rng.random(30) if seed % 2 else None}


@pytest.mark.parametrize("zero", [0, 1, np.nan])
@pytest.mark.parametrize("seed", range(6))
def test_averages_and_reports(seed, zero):
    y, guess, options = sample(seed)
    options["zero_division"] = zero
    for name in ("precision_score", "recall_score", "f1_score", "fbeta_score"):
        for average in (None, "macro", "micro", "weighted"):
            all_options = options | {"average": average} | ({"beta": 2} if "beta" in name else {})
            assert_allclose(*(getattr(m, name)(y, guess, **all_options) for m in (metrics, peer)))
    ours, theirs = (
        pd.DataFrame(m.classification_report(y, guess, output_dict=True, **options))
        for m in (metrics, peer)
    )
    pd.testing.assert_frame_equal(ours, theirs)


@pytest.mark.parametrize("normalize", [None, "true", "pred", "all"])
@pytest.mark.parametrize("seed", range(6))
def test_confusion_matrices(seed, normalize):
    y, guess, options = sample(seed)
    for pair, given in [((y, guess), options), ((y == y[0], guess == y[0]), {})]:
        both = (m.confusion_matrix(*pair, normalize=normalize, **given) for m in (metrics, peer))
        assert_allclose(*both)


def test_macro_f1_by_hand():
    assert metrics.f1_score(TRUTH, GUESS, average="macro") == pytest.approx(2 / 3)
    with pytest.raises(ValueError, match="Choose average='macro'"):
        metrics.f1_score(TRUTH, GUESS)


def test_a_class_that_is_never_predicted_counts_as_zero_with_a_warning():
    with pytest.warns(metrics.UndefinedMetricWarning, match="with 2 as the positive") as caught:
        assert metrics.precision_score([0, 1, 2], [0, 1, 1], average="macro") == 0.5
    assert caught[0].filename == __file__


def test_a_batch_may_lack_a_class_that_is_predicted():
    with pytest.warns(UserWarning, match="coded in the same way"):
        assert metrics.accuracy_score([0, 2], [0, 1]) == 0.5
    assert metrics.confusion_matrix([1, 2], [0, 1], labels=[0, 1, 2]).trace() == 0


@pytest.mark.parametrize("pair", [(TRUTH, GUESS), ([0, 1, 1], [0, 0, 1]), (["a", "b"], ["b", "b"])])
def test_a_matrix_works_as_an_array(pair):
    cm, array = metrics.confusion_matrix(*pair), peer.confusion_matrix(*pair)
    for use in [
        lambda m: m / m.sum(axis=1)[:, np.newaxis],
        lambda m: 100 * m.astype("float").T,
        lambda m: (m.ravel(), np.ravel(m), m.flatten()),
        lambda m: (m.shape[0], len(m), np.trace(m), np.sum(m), m[1][0], m[1, 1], m.max()),
        lambda m: pd.DataFrame(m > 0).to_numpy() + pd.DataFrame(m).to_numpy(),
        lambda m: np.diag(pickle.loads(pickle.dumps(copy.deepcopy(m)))),
        lambda m: [text.get_text() for text in peer.ConfusionMatrixDisplay(m).plot().text_.flat],
    ]:
        assert_array_equal(use(cm), use(array))
    plt.close("all")
    with pytest.raises(ValueError, match="read-only"):
        np.fill_diagonal(cm, 0)
    cm /= 2
    assert_array_equal(cm, array / 2)


def test_words_show_as_labels_and_tp_asks_for_the_positive_class():
    cm = metrics.confusion_matrix(["ill", "well"], ["ill", "ill"])
    assert str(cm).splitlines()[2].split() == ["Actual:", "well", "1", "0"]
    with pytest.raises(AttributeError, match="name it with pos_label="):
        _ = cm.tp


@pytest.mark.parametrize("labels", [[0, 0], ["0", "2"], [7, 8], []])
def test_bad_labels_are_refused(labels):
    with pytest.raises(ValueError, match=r"^labels "):
        metrics.confusion_matrix(TRUTH, GUESS, labels=labels)


def test_auc_of_a_curve_in_either_direction():
    assert metrics.auc([0, 1, 3], [0, 2, 2]) == metrics.auc([3, 1, 0], [2, 2, 0]) == 5
    with pytest.raises(ValueError, match="use roc_auc_score"):
        metrics.auc([0, 1, 0], [0.1, 0.9, 0.3])


@pytest.mark.parametrize(
    ("y", "rows", "classes", "p_true"),
    [
        ([1, 1], [[0.9, 0.1]] * 2, [1, 2], 0.9),
        ([1, 1], [[0.9, 0.1]] * 2, [-1, 1], 0.1),
        (["a", "b"], [[0.8, 0.1, 0.1], [0.1, 0.8, 0.1]], ["a", "b", "c"], 0.8),
        ([2, 3], [[0.1, 0.8, 0.1], [0.1, 0.1, 0.8]], [1, 2, 3], 0.8),
    ],
)
def test_a_batch_that_lacks_a_class_needs_headings_or_labels(y, rows, classes, p_true):
    table = pd.DataFrame(rows, columns=classes)
    polars = pl.DataFrame(rows, schema=list(map(str, classes)), orient="row")
    for given, labels in [
        (table, None),
        (table.iloc[:, ::-1], None),
        (polars, None),
        (rows, classes),
    ]:
        assert metrics.log_loss(y, given, labels=labels) == pytest.approx(-np.log(p_true))
        expected = peer.brier_score_loss(y, rows, labels=classes)
        assert metrics.brier_score_loss(y, given, labels=labels) == pytest.approx(expected)
    for unnamed in (rows, pd.DataFrame(rows)):
        with pytest.raises(ValueError, match="not evident which column is whose"):
            metrics.log_loss(y, unnamed)


def test_headings_and_labels_must_cover_the_truth():
    table = pd.DataFrame([[0.5, 0.5]] * 2, columns=["b", "c"])
    with pytest.raises(ValueError, match="Give each class one column"):
        metrics.log_loss(["a", "b"], table)
    for labels in (["b", "c"], ["b", "a"]):
        with pytest.raises(ValueError, match=r"Pass model\.classes_"):
            metrics.log_loss(["a", "b"], table.to_numpy(), labels=labels)

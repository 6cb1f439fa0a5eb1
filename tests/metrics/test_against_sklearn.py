"""Every metric against scikit-learn, on data with and without ties and weights."""

from types import SimpleNamespace

import numpy as np
import pytest
import sklearn.calibration
import sklearn.metrics as sk
from numpy.testing import assert_allclose

from lecturekit import metrics


def assert_same(ours, theirs):
    assert np.shape(ours) == np.shape(theirs)
    assert_allclose(ours, theirs, rtol=0, atol=1e-12)


@pytest.fixture(params=["none", "float", "some zero"])
def weights(request):
    rng = np.random.default_rng(1)
    choices = {"none": None, "float": rng.exponential(size=300), "some zero": rng.poisson(1, 300)}
    return choices[request.param]


@pytest.fixture(params=[(0.5, 15), (0.1, 15), (0.3, 1)], ids=["even", "rare", "tied"])
def data(request):
    prevalence, decimals = request.param
    rng = np.random.default_rng(0)
    y = (rng.random(300) < prevalence).astype(int)
    p = (0.06 + 0.88 / (1 + np.exp(rng.normal(size=300) + 1 - 2 * y))).round(decimals)
    return SimpleNamespace(y=y, p=p, predicted=(p >= 0.5).astype(int))


@pytest.mark.parametrize("name", ["accuracy_score", "balanced_accuracy_score", "matthews_corrcoef"])
@pytest.mark.parametrize("flipped", [False, True])
def test_metrics_that_treat_classes_alike(name, flipped, data, weights):
    arguments = data.y, data.predicted ^ flipped
    ours = getattr(metrics, name)(*arguments, sample_weight=weights)
    assert type(ours) is float
    assert_same(ours, getattr(sk, name)(*arguments, sample_weight=weights))


@pytest.mark.parametrize(
    ("name", "options"),
    [("precision_score", {}), ("recall_score", {}), ("f1_score", {})]
    + [("fbeta_score", {"beta": beta}) for beta in (0, 0.5, 2, np.inf)],
)
@pytest.mark.parametrize("pos_label", [0, 1])
def test_metrics_of_the_positive_class(name, options, pos_label, data, weights):
    options = options | {"pos_label": pos_label, "sample_weight": weights}
    ours = getattr(metrics, name)(data.y, data.predicted, **options)
    assert type(ours) is float
    assert_same(ours, getattr(sk, name)(data.y, data.predicted, **options))


def test_confusion_matrix_and_false_positive_rate(data, weights):
    theirs = sk.confusion_matrix(data.y, data.predicted, sample_weight=weights)
    assert_same(metrics.confusion_matrix(data.y, data.predicted, sample_weight=weights), theirs)
    rate = metrics.false_positive_rate(data.y, data.predicted, sample_weight=weights)
    assert_same(rate, theirs[0, 1] / theirs[0].sum())


@pytest.mark.parametrize(
    "name", ["roc_auc_score", "average_precision_score", "log_loss", "brier_score_loss"]
)
def test_metrics_of_scores(name, data, weights):
    ours = getattr(metrics, name)(data.y, data.p, sample_weight=weights)
    assert type(ours) is float
    assert_same(ours, getattr(sk, name)(data.y, data.p, sample_weight=weights))


@pytest.mark.parametrize("name", ["roc_curve", "precision_recall_curve"])
@pytest.mark.parametrize("pos_label", [0, 1])
def test_curves(name, pos_label, data, weights):
    options = {"pos_label": pos_label, "sample_weight": weights}
    ours = getattr(metrics, name)(data.y, data.p, **options)
    theirs = getattr(sk, name)(data.y, data.p, drop_intermediate=False, **options)
    for our_part, their_part in zip(ours, theirs, strict=True):
        assert_same(our_part, their_part)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
@pytest.mark.parametrize("n_bins", [1, 5, 10])
def test_calibration_curve(strategy, n_bins, data):
    options = {"n_bins": n_bins, "strategy": strategy}
    theirs = sklearn.calibration.calibration_curve(data.y, data.p, **options)
    assert_same(metrics.calibration_curve(data.y, data.p, **options), theirs)


@pytest.mark.parametrize("labels", [[0, 1], ["ill", "well"], [3, 7, 5], ["c", "a", "d", "b"]])
def test_a_column_for_each_class(labels, weights):
    rng = np.random.default_rng(2)
    y, p = rng.choice(labels, 300), rng.dirichlet(np.ones(len(labels)), 300)
    predicted = np.sort(labels)[p.argmax(axis=1)]
    for name, guess in [
        ("log_loss", p),
        ("accuracy_score", predicted),
        ("balanced_accuracy_score", predicted),
    ]:
        theirs = getattr(sk, name)(y, guess, sample_weight=weights)
        assert_same(getattr(metrics, name)(y, guess, sample_weight=weights), theirs)
    theirs = sk.brier_score_loss(y, p, sample_weight=weights, pos_label=max(labels))
    assert_same(metrics.brier_score_loss(y, p, sample_weight=weights), theirs)

"""Reading plain.metrics tells the truth about the metrics."""

import inspect
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturekit import datasets, metrics
from lecturekit.plain import logistic
from lecturekit.plain import metrics as plain


def sample(seed):
    if seed == "tumours":
        cancer = datasets.load_breast_cancer()
        return cancer.y, cancer.X[:, 0]
    rng = np.random.default_rng(seed)
    y = np.append([0, 1], rng.random(rng.integers(5, 60)) < 0.4)
    return 2 * y - 1 if seed % 2 else y, (y + rng.normal(size=len(y))).round(seed % 3)


@pytest.mark.parametrize("seed", [*range(30), "tumours"])
def test_the_numbers_are_the_same(seed):
    y, scores = sample(seed)
    y_hat = np.where(scores >= np.median(scores), 1, y.min())
    TP, FP, FN, TN = plain.counts(y, y_hat)
    assert metrics.confusion_matrix(y, y_hat).tolist() == [[TN, FP], [FN, TP]]
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    for ours, public in [
        (plain.accuracy(TP, FP, FN, TN), metrics.accuracy_score(y, y_hat)),
        (plain.precision(TP, FP), metrics.precision_score(y, y_hat)),
        (plain.recall(TP, FN), metrics.recall_score(y, y_hat)),
        (plain.false_positive_rate(FP, TN), metrics.false_positive_rate(y, y_hat)),
        (plain.f_beta(TP, FP, FN), metrics.f1_score(y, y_hat)),
        (plain.f_beta(TP, FP, FN, 2), metrics.fbeta_score(y, y_hat, beta=2)),
        ((*plain.roc_curve(y, scores), plain.thresholds(scores)), metrics.roc_curve(y, scores)),
        (plain.area(*plain.roc_curve(y, scores)), metrics.roc_auc_score(y, scores)),
        (plain.auc(y, scores), metrics.roc_auc_score(y, scores)),
        (plain.precision_recall_curve(y, scores), (precision[-2::-1], recall[-2::-1])),
        (plain.average_precision(y, scores), metrics.average_precision_score(y, scores)),
        (plain.best_threshold(y, scores, 1, 3), metrics.best_threshold(y, scores, cost_fn=3)),
    ]:
        assert_allclose(ours, public, rtol=1e-12)


@pytest.mark.parametrize("module", [logistic, plain])
def test_the_bodies_fit_a_lesson(module):
    code = re.sub(r'(?s)""".*?"""', "", inspect.getsource(module))
    assert [line for line in code.splitlines() if len(line) > 76 and line[0] == " "] == []

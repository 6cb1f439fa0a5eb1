"""A solution is written once, so these hold it to answers that were reached in another way.

answers.json has those of the checkers of version 0.2.0, which were written apart from the
solutions. For functions, the answers in students.toml do the same.
"""

import json
from pathlib import Path

import numpy as np
import pytest
import scipy.special
import sklearn.metrics
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturekit import course, linear, metrics, tree
from lecturekit.exercises.engine import arrays, as_plain, declared, same

ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_bytes())
LIBRARIES = {
    "sigmoid": scipy.special.expit,
    "log-loss": lambda y, scores: -scipy.special.log_expit(y * scores).sum(),
    "gradient": linear.logistic_gradient,
    "confusion": lambda *pair: sklearn.metrics.confusion_matrix(*pair, labels=[1, 0]).T.ravel(),
    "auc": sklearn.metrics.roc_auc_score,
    "roc": lambda y, scores: np.array(metrics.roc_curve(y, scores)[:2]),
    "threshold": lambda y, scores, fp, fn: metrics.best_threshold(
        y, scores, cost_fp=fp, cost_fn=fn
    ),
    "impurities": lambda p: [tree.misclassification(p), tree.entropy(p), tree.gini(p)],
    "prepare": lambda seen, new: (
        make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        .fit(seen[:, None])
        .transform(new[:, None])[:, 0]
    ),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_calculation_gives_the_known_answers(name):
    course.load("homework")
    _, exercise = declared()[name]
    for known in ANSWERS[name]:
        parts = exercise.solve(**arrays(known["given"]))
        assert list(parts) == list(known["parts"])
        for part, value in known["parts"].items():
            assert same(as_plain(parts[part]), value, 1e-8), part


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_function_agrees_with_the_library(name):
    _, exercise = declared()[name]
    for case, expected in exercise._trials:
        output = as_plain(LIBRARIES[name](*case))
        assert exercise.accepts(output, *case) if exercise.accepts else same(output, expected)

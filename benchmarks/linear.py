"""Logistic regression beside scikit-learn's fastest solver that reaches the same weights."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from benchmarks import Row, growth, make_data, peak_memory, race
from benchmarks._measure import Job
from lecturekit import LogisticRegression
from lecturekit._checks import Floats, Ints
from lecturekit.datasets import load_breast_cancer
from tools.peer import HAS_ALPHA, sklearn_logistic

AGREEMENT = 1e-6
TOLERANCES = [10.0**-k for k in range(3, 13)]
# liblinear penalises the intercept, unless its constant feature is made large.
SETTINGS = {"max_iter": 1000, "random_state": 0} | (
    {} if HAS_ALPHA else {"intercept_scaling": 1000}
)
L1_SOLVERS = ["newton-cd", "newton-cd-gram"] if HAS_ALPHA else ["liblinear"]


def rows() -> Iterator[Row]:
    tall, cancer = make_data(100_000, 20), load_breast_cancer()
    # Left out, as they need longer than these to get there: sag and saga, liblinear under L2, and
    # newton-cholesky on a thousand features or more.
    iterative = ["lbfgs", "newton-cg"]
    smooth = [*iterative, "newton-cholesky"]
    yield _race("Logistic L2, 100,000 × 20", *tall, 0, smooth, 1.0)
    yield _race("Logistic L2, raw breast cancer", cancer.X, cancer.y, 0, smooth, 0.5)
    yield _race("Logistic L1, 100,000 × 20", *tall, 1, L1_SOLVERS, 0.5)
    yield _race("Logistic L2, 5,000 × 1,000", *make_data(5000, 1000), 0, iterative, 2.5)
    yield _race("Logistic L2, 200 × 10,000", *make_data(200, 10_000), 0, iterative, 2.5)
    yield _race("Softmax, 20,000 × 20, 5 classes", *_classes(20_000, 20, 5), 0, smooth, 1.5)
    for name, l1_ratio in [("Logistic L2", 0), ("Logistic L1", 1)]:
        yield growth(name, partial(_prepare, l1_ratio), 100_000)
        yield peak_memory(name, _ours(*tall, l1_ratio), tall[0])


def _race(work: str, X: Floats, y: Ints, l1_ratio: float, solvers: list[str], limit: float) -> Row:
    """Each solver runs at the loosest tolerance that brings it to our weights."""
    ours = _ours(X, y, l1_ratio)
    fitted, peers = ours(), {}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for solver in solvers:
            for tol in TOLERANCES:
                peer = sklearn_logistic(l1_ratio=l1_ratio, solver=solver, tol=tol, **SETTINGS)
                if _same_weights(fitted, peer.fit(X, y)):
                    peers[f"{solver}, tol={tol:.0e}"] = partial(peer.fit, X, y)
                    break
        return race(work, ours, peers, same=_same_weights, limit=limit)


def _classes(n_rows: int, n_features: int, n_classes: int) -> tuple[Floats, Ints]:
    """Labels drawn from a softmax model: Gumbel noise on the scores does that."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n_rows, n_features))
    scores = 2 * X @ rng.normal(size=(n_features, n_classes)) / np.sqrt(n_features)
    return X, np.argmax(scores + rng.gumbel(size=scores.shape), axis=1)


def _ours(X: Floats, y: Ints, l1_ratio: float) -> Job:
    return partial(LogisticRegression(l1_ratio=l1_ratio).fit, X, y)


def _prepare(l1_ratio: float, n_rows: int) -> Job:
    return _ours(*make_data(n_rows, 20), l1_ratio)


def _same_weights(ours: Any, theirs: Any) -> bool:
    gaps = np.append(ours.coef_ - theirs.coef_, ours.intercept_ - theirs.intercept_)
    return bool(np.abs(gaps).max() <= AGREEMENT)

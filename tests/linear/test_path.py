"""The path that a solver takes, and what it says when the path ends early."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

from lecturekit import LogisticRegression
from lecturekit.linear import ConvergenceWarning, _fit


def test_history_runs_downhill_from_zero_to_the_model(noisy, solver, l1_ratio):
    X, y = noisy()
    X = 3 * X + 5
    model = LogisticRegression(C=0.5, l1_ratio=l1_ratio, solver=solver).fit(X, y)
    objective, coef, intercept = model.history_
    assert coef.shape == (model.n_iter_ + 1, 4)
    assert not np.append(coef[0], intercept[0]).any()
    assert_array_equal(np.append(intercept[-1], coef[-1]), model.summary().weights)
    losses = np.logaddexp(0, -(2 * y - 1) * (coef @ X.T + intercept[:, None])).sum(axis=1)
    penalties = (l1_ratio * np.abs(coef) + (1 - l1_ratio) * coef**2 / 2).sum(axis=1)
    assert_allclose(objective, losses + penalties / 0.5, rtol=1e-12)
    assert np.diff(objective).max() < 1e-12


@pytest.mark.parametrize("C", [0.1, np.inf])
def test_learning_rate_gives_the_chapters_steps(noisy, l1_ratio, C):
    X, y = noisy()
    model = LogisticRegression(C=C, l1_ratio=l1_ratio, solver="gd", learning_rate=0.01, max_iter=5)
    with pytest.warns(ConvergenceWarning, match="stopped at step 5"):
        model.fit(X, y)
    w, w0 = np.zeros(4), 0
    for step in range(1, 6):
        errors = expit(X @ w + w0) - y
        w, w0 = w - 0.01 * (errors @ X + (1 - l1_ratio) * w / C), w0 - 0.01 * errors.sum()
        w = np.sign(w) * np.maximum(np.abs(w) - 0.01 * l1_ratio / C, 0)
        assert_allclose(model.history_.coef[step], w, atol=1e-14)
        assert model.history_.intercept[step] == pytest.approx(w0)


def test_plain_steps_reach_the_optimum(noisy, l1_ratio, imbalance):
    model = LogisticRegression(C=0.2, l1_ratio=l1_ratio, solver="gd", learning_rate=0.02)
    assert imbalance(model.fit(*noisy()), *noisy()) < 1e-8


@pytest.mark.parametrize("C", [1e-3, 1, np.inf])
@pytest.mark.parametrize("rate", [1, 1e3, 1e100, 1e308])
def test_too_large_a_learning_rate_warns_and_stays_finite(noisy, C, rate):
    X, y = noisy()
    model = LogisticRegression(C=C, solver="gd", learning_rate=rate, max_iter=300)
    with pytest.warns(ConvergenceWarning, match="learning_rate=.* is too large.*Lower it"):
        model.fit(X, y)
    assert all(np.isfinite(part).all() for part in model.history_)
    assert_allclose(model.predict_proba(X).sum(axis=1), 1)


def test_tiny_feature_that_plain_steps_cannot_see_warns(table_b):
    x, y = table_b
    with pytest.warns(ConvergenceWarning, match="stalled.*Standardise"):
        LogisticRegression(C=np.inf, solver="gd", learning_rate=0.1).fit(x * 1e-12, y)


def test_running_out_of_steps_warns(noisy, solver, l1_ratio):
    model = LogisticRegression(l1_ratio=l1_ratio, solver=solver, max_iter=2)
    with pytest.warns(ConvergenceWarning, match="stopped at step 2. Raise max_iter"):
        model.fit(*noisy())
    assert model.n_iter_ == 2


def test_just_enough_steps_do_not_warn(noisy, solver):
    needed = LogisticRegression(solver=solver).fit(*noisy()).n_iter_
    assert LogisticRegression(solver=solver, max_iter=needed).fit(*noisy()).n_iter_ == needed


@pytest.mark.parametrize("tol", [0, 1e-16, 1e-4, 1e-2])
def test_any_tolerance_is_reached_without_a_warning(
    noisy, cancer, solver, l1_ratio, tol, imbalance
):
    X, y = cancer if solver == "newton" else noisy()
    model = LogisticRegression(l1_ratio=l1_ratio, solver=solver, tol=tol, max_iter=200).fit(X, y)
    assert imbalance(model, X, y) < max(30 * tol, 1e-10)


def test_long_history_keeps_the_first_steps_and_the_last(noisy, monkeypatch):
    whole = LogisticRegression(solver="gd").fit(*noisy())
    monkeypatch.setattr(_fit, "HISTORY_ROWS", 4)
    cut = LogisticRegression(solver="gd").fit(*noisy())
    assert cut.n_iter_ == whole.n_iter_
    assert_allclose(cut.history_.coef, whole.history_.coef[[0, 1, 2, -1]])

"""The solvers' own derivatives, against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturekit.linear import _objective
from lecturekit.linear._fit import Problem, as_given, standardised

W = np.array([0.3, -1, 2, 0.5, -0.2])


@pytest.fixture
def problem(noisy):
    X, y = noisy()
    return Problem(
        X * [1, 2, 0.5, 3] + 1, y.astype(int), np.linspace(0.5, 2, len(y)), 0.2, 0.3, True, 2
    )


def differences(function):
    return np.array([(function(W + h) - function(W - h)) / 2e-6 for h in 1e-6 * np.eye(len(W))])


@pytest.mark.parametrize("convert", [as_given, standardised])
def test_objective_is_the_documented_one_in_any_units(problem, convert):
    X, y, s, C, l1, *_ = problem
    loss = s @ np.logaddexp(0, (1 - 2 * y) * (X @ W[1:] + W[0]))
    penalty = l1 * np.abs(W[1:]).sum() + (1 - l1) * (W[1:] ** 2).sum() / 2
    objective, units = convert(problem)
    assert objective.at(units.from_user(W)).value * units.total == pytest.approx(loss + penalty / C)
    assert_allclose(units.to_user(units.from_user(W)), W)


def test_gradient(problem):
    objective, _ = standardised(problem)
    slopes = objective.slopes(W, objective.gradient(objective.at(W)))
    assert_allclose(slopes, differences(lambda w: objective.at(w).value), atol=1e-9)


@pytest.mark.parametrize("block", [35, _objective.BLOCK])
def test_every_form_of_the_hessian(problem, block, monkeypatch):
    monkeypatch.setattr(_objective, "BLOCK", block)
    objective, _ = standardised(problem)
    H = differences(lambda w: objective.gradient(objective.at(w)))
    hessian = objective.hessian(objective.Z @ W)
    assert_allclose(hessian.matrix, H, atol=1e-9)
    assert_allclose(hessian.diagonal(), H.diagonal(), atol=1e-9)
    assert_allclose(hessian.times(W), H @ W, atol=1e-9)
    assert_allclose(hessian.root().T @ hessian.root(), H, atol=1e-9)
    assert_allclose(hessian.solve(H @ W), W, atol=1e-7)

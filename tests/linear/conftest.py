import numpy as np
import pytest
from scipy.special import expit

from lecturekit.datasets import load_breast_cancer


@pytest.fixture(params=["newton", "gd"])
def solver(request):
    return request.param


@pytest.fixture(params=[0, 0.5, 1], ids=["L2", "both", "L1"])
def l1_ratio(request):
    return request.param


@pytest.fixture
def table_b():
    """One in four is positive at x = 0, and three in four at x = 1."""
    return np.repeat([[0.0], [1.0]], 4, axis=0), np.array([0, 0, 0, 1, 0, 1, 1, 1])


@pytest.fixture(scope="session")
def cancer():
    data = load_breast_cancer()
    return data.X, data.y


@pytest.fixture(scope="session")
def noisy():
    """Makes overlapping classes, in which only the first three features matter."""

    def make(n=120, d=4, seed=0):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(n, d))
        return X, (X[:, :3] @ [1.5, -1, 0.3][:d] + 0.4 + rng.logistic(size=n) > 0).astype(int)

    return make


@pytest.fixture(scope="session")
def imbalance():
    """How far a model is from the optimality conditions, as a share of the forces on a weight.

    At the optimum the loss's pull on a weight cancels the penalty's, except that an L1 penalty
    holds a zero weight against any pull up to l1_ratio.
    """

    def measure(model, X, y, sample_weight=1):
        w, l1, signs = model.coef_[0], model.l1_ratio, 2 * np.asarray(y) - 1
        pulls = sample_weight * expit(-signs * (X @ w + model.intercept_))
        slopes = (1 - l1) * w / model.C - (pulls * signs) @ X
        held = np.maximum(np.abs(slopes) - l1 / model.C, 0)
        excess = np.where(w == 0, held, np.abs(slopes + l1 * np.sign(w) / model.C))
        forces = pulls @ np.abs(X) + ((1 - l1) * np.abs(w) + l1) / model.C
        of_intercept = model.fit_intercept * abs(pulls @ signs) / pulls.sum()
        return np.append(excess / np.where(forces > 0, forces, 1), of_intercept).max()

    return measure

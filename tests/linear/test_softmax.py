"""Several classes, and scikit-learn's spellings of the parameters."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits, load_iris

from lecturekit import datasets
from lecturekit.linear import ConvergenceWarning
from lecturekit.linear_model import LogisticRegression
from lecturekit.plain import logistic
from tools.peer import sklearn_logistic

penguins = datasets.load_penguins()
measured = ~np.isnan(penguins.X).any(axis=1)
DATA = {
    "iris": load_iris(return_X_y=True),
    "penguins": (penguins.X[measured], penguins.y[measured]),
    "digits": load_digits(return_X_y=True),
}


def sample(seed, n_classes=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(200, 3))
    return X, np.argmax(X @ rng.normal(size=(3, n_classes)) + rng.gumbel(size=(200, n_classes)), 1)


def steepest_slope(model, X, y):
    """Zero exactly at an optimum, since the objective is convex."""
    W = np.vstack([model.intercept_, model.coef_.T])
    strength = np.append(0, np.full(X.shape[1], 1 / model.C))[:, None]
    l1, l2 = model.l1_ratio * strength, (1 - model.l1_ratio) * strength
    smooth = logistic.softmax_gradient(W, logistic.with_ones(X), y) + l2 * W
    return np.abs(np.where(W == 0, logistic.shrink(smooth, l1), smooth + l1 * np.sign(W))).max()


@pytest.mark.parametrize(("C", "l1_ratio"), [(1, 0), (1e5, 0), (0.02, 1), (0.1, 0.5)])
@pytest.mark.parametrize("name", DATA)
def test_raw_data_sets_reach_the_optimum(name, C, l1_ratio):
    model = LogisticRegression(C=C, l1_ratio=l1_ratio).fit(*DATA[name])
    assert steepest_slope(model, *DATA[name]) < 1e-5
    assert model.intercept_.sum() == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("C", "l1_ratio"), [(np.inf, 0), (1, 0), (0.2, 1), (0.2, 0.5)])
@pytest.mark.parametrize("solver", [{}, {"solver": "gd"}, {"solver": "gd", "learning_rate": 0.01}])
@pytest.mark.parametrize("seed", range(3))
def test_every_solver_takes_every_penalty(seed, solver, C, l1_ratio):
    X, y = sample(seed, 3 + seed)
    model = LogisticRegression(C=C, l1_ratio=l1_ratio, **solver).fit(X, y)
    assert steepest_slope(model, X, y) < 1e-5
    assert model.history_.coef.shape == (model.n_iter_ + 1, 3 + seed, 3)


@pytest.mark.parametrize("options", [{}, {"fit_intercept": False}, {"class_weight": "balanced"}])
def test_against_scikit_learn(options):
    X, codes = sample(0)
    y, weights = np.array(list("dcba"))[codes], np.arange(len(X)) % 3
    ours = LogisticRegression(**options).fit(X, y, weights)
    theirs = sklearn_logistic(solver="newton-cg", tol=1e-12, **options).fit(X, y, weights)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-7)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    for method in ("decision_function", "predict_proba", "predict_log_proba"):
        assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-6)
    assert_array_equal(ours.margins(X, y) > 0, theirs.predict(X) == y)


@pytest.mark.parametrize("name", ["iris", "penguins"])
def test_one_separable_class_is_enough_for_the_warning(name):
    with pytest.warns(ConvergenceWarning, match="separable"):
        LogisticRegression(penalty=None).fit(*DATA[name])


def test_units_and_copied_columns_change_no_probability():
    X, y = sample(1)
    awkward = np.column_stack([X * [1e-6, 1, 86400] + [0, 0, 1.7e9], X[:, 1], np.ones(len(X))])
    plain, hard = (LogisticRegression(C=np.inf).fit(Z, y).predict_proba(Z) for Z in (X, awkward))
    assert_allclose(hard, plain, atol=1e-7)


def test_huge_scores_give_probabilities():
    model = LogisticRegression().fit(*sample(0))
    far = np.full((1, 3), 1.7e308)
    assert model.predict_proba(far).sum() == 1
    assert np.isfinite(model.predict_log_proba(far)).all()


def test_what_several_classes_cannot_do_is_named():
    X, y = sample(0)
    with pytest.raises(ValueError, match="summary is for two classes"):
        LogisticRegression().fit(X, y).summary()
    with pytest.raises(ValueError, match="class 2 of y has no weight"):
        LogisticRegression(class_weight={2: 0}).fit(X, y)
    with pytest.raises(ValueError, match="6,000 weights for 3 classes"):
        LogisticRegression(l1_ratio=1).fit(np.eye(3, 2000), [0, 1, 2])


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"penalty": "l1", "solver": "liblinear", "random_state": 0}, {"l1_ratio": 1}),
        ({"penalty": "l2", "l1_ratio": None, "solver": "lbfgs", "n_jobs": -1}, {}),
        ({"penalty": "elasticnet", "l1_ratio": 0.3, "solver": "saga"}, {"l1_ratio": 0.3}),
        ({"penalty": None}, {"C": np.inf}),
    ],
)
def test_scikit_learns_spellings(theirs, ours):
    X, y = sample(0, 2)
    assert_array_equal(*(LogisticRegression(**p).fit(X, y).coef_ for p in (theirs, ours)))


@pytest.mark.parametrize("params", [{"penalty": None, "C": 2}, {"penalty": "l2", "l1_ratio": 1}])
def test_an_overruled_parameter_gets_a_warning(params):
    with pytest.warns(UserWarning, match="is ignored"):
        LogisticRegression(**params).fit(*sample(0))

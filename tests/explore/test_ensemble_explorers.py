import numpy as np
import pytest
from sklearn import ensemble as peer
from sklearn.metrics import log_loss

from lecturekit import datasets, explore


def test_two_forests_dispute_as_much_as_scikit_learns(reader):
    at, (X, y) = reader("forest"), datasets.make_moons()
    limits = np.transpose([at.scene["panels"][0][side]["limits"] for side in "xy"])
    places = np.random.default_rng(0).uniform(*limits, (2000, 2))
    forest = peer.RandomForestClassifier(300, max_features=1, random_state=0).fit(X, y)
    votes = np.array([tree.predict(places) for tree in forest.estimators_])
    answers = votes[np.random.default_rng(0).integers(300, size=(500, 5))].mean(axis=1) > 0.5
    disputed = [at.number("area disputed by a typical pair") for _ in at.sweep("size")]
    assert disputed[2] == pytest.approx(np.mean(answers[1:] != answers[:-1]), rel=0.25)
    assert disputed == sorted(disputed, reverse=True)


def test_a_bootstrap_sample_is_drawn_as_it_is_counted(reader):
    at, shares = reader("forest"), []
    for _ in at.sweep("size"):
        sizes = np.array(at.marks(1, kind="points")[0]["size"])
        shares.append(at.number("left out of this sample"))
        assert shares[-1] == pytest.approx(np.mean(sizes == 0))
    assert np.mean(shares) == pytest.approx(1 / np.e, abs=0.02)


@pytest.mark.parametrize(("rho", "size"), [(0, 20), (0.35, 5), (1, 100)])
def test_the_variance_of_the_mean_is_that_of_the_covariance_matrix(reader, rho, size):
    at = reader("correlation").set(rho=rho, size=size)
    variance = np.where(np.eye(size), 1, rho).mean()
    assert at["variance of the mean"] == f"{variance:.3f}"
    means = np.array(at.marks(0, shape=3)[0]["at"])[:, 0]
    assert means.var() == pytest.approx(variance, rel=0.6)


@pytest.mark.parametrize(("trees", "rate", "depth"), [(1, 1, 1), (7, 0.35, 2), (20, 0.1, 3)])
def test_boosting_a_moved_point_is_scikit_learns(reader, trees, rate, depth):
    at = (
        reader("boosting")
        .do("move", "drag", point=3, x=4, y=1)
        .set(trees=trees, rate=rate, depth=depth)
    )
    x, y = np.transpose(at.scene["state"]["points"])
    model = peer.GradientBoostingRegressor(
        n_estimators=trees + 1, learning_rate=rate, max_depth=depth
    )
    errors = [np.mean((y - F) ** 2) for F in model.fit(x[:, None], y).staged_predict(x[:, None])]
    shown = [at.number("mean squared error"), at.number("after the next tree")]
    assert shown == pytest.approx(errors[-2:], rel=0.005)


def test_the_losses_of_a_rate_are_scikit_learns_and_a_smaller_rate_needs_more_trees(reader):
    at, (X, y) = (
        reader("learning_rate").set(rate=0.1, size=20),
        datasets.make_moons(150, noise=0.4, random_state=24),
    )
    model = peer.GradientBoostingClassifier(n_estimators=20, max_depth=2).fit(X, y)
    assert at["training log loss"] == f"{log_loss(y, model.predict_proba(X)):.3f}"
    best = [at.number("best number of trees at this rate") for _ in at.sweep("rate")]
    assert best == sorted(set(best))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explore.forest([[0, 0], [1, 1]]), "X and y go together"),
        (lambda: explore.forest(np.eye(3)[:, :2], [0, 1, 2]), "two classes, but has 3"),
        (lambda: explore.forest(np.zeros((5002, 2)), [0, 1] * 2501), "at most 5,000"),
        (lambda: explore.forest(random_state="seed"), "random_state"),
        (lambda: explore.boosting([1, 2], [1]), "x has 2, y has 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()

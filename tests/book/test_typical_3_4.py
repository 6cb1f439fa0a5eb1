"""The experiments of chapter 3.4 come out the same way on other seeds."""

import numpy as np
import pytest

from lecturekit import datasets
from tests.book.typical import OTHER_SEEDS, assert_typical, assert_usual, page
from tools.pages import source, values
from tools.pages.translation import in_language

pytestmark = pytest.mark.slow


def repeat(experiment, seed):
    """The figures of the other seeds, a row for each. Those of the page's seed must be typical."""
    others = np.transpose([experiment(other) for other in OTHER_SEEDS])
    for figure, row in zip(experiment(seed), others, strict=True):
        assert_typical(figure, row)
    return others


def fences(block):
    return [code for _, code in in_language(source.own_blocks("3_4_exercises")[block], "en").fences]


def test_the_threshold_from_costs_beats_a_half_and_one_cut():
    p = page("3_4_conclusion")
    assert np.array_equal(p["three_rules"](5)[1], p["FN"])

    def figures(seed):
        _, fn, fp = p["three_rules"](seed)
        return np.ravel([fn, fp, fp + 4 * fn])

    fn, fp, cost = repeat(figures, 5).reshape(3, 3, -1)
    assert_usual((fn[1] < fn[0]) & (fp[1] > fp[0]))
    assert_usual(cost[1] < cost[0])
    assert_usual(cost[1] < cost[2])
    assert cost[2].mean() < cost[0].mean()


def test_logistic_regression_wins_on_the_tumours():
    p = page("3_4_cross_validation")
    assert np.array_equal(p["on_tumours"](10)["tree"], p["tumours"]["tree"])

    def figures(seed):
        cut, tree, logistic = p["on_tumours"](seed).values()
        return cut.mean(), tree.mean(), logistic.mean(), np.sum(logistic < tree)

    cut, tree, logistic, wins = repeat(figures, 10)
    assert_usual((logistic < 0.65 * tree) & (wins >= 4))
    assert_usual(abs(tree - cut) < 5)


def test_the_thyroid_winner_depends_on_the_logarithm_and_the_metric():
    p = page("3_4_cross_validation")
    assert np.array_equal(p["costs"](p["on_patients"](10)["tree"], 20), p["by_tree"])

    def figures(seed):
        answers = p["on_patients"](seed)
        costs = np.array([p["costs"](folds, 20) for folds in answers.values()])
        others = [p["other_metrics"](answers[name]) for name in p["finalists"]]
        return [*costs.mean(axis=1), np.sum(costs[3] < costs[1]), *np.ravel(others)]

    cut, tree, raw, logged, wins, tree_f1, tree_auc, f1, auc = repeat(figures, 10)
    assert np.all(logged < raw)
    assert_usual(abs(raw - cut) < 8)
    assert_usual(wins < 5)
    assert np.mean(tree < raw) == pytest.approx(3 / 4, abs=0.1)
    assert 0.05 < np.mean(tree < logged) < 0.25  # "now and then"
    assert_usual((tree_f1 > f1) & (tree_auc < auc))


def test_a_line_wins_on_the_diagonal_and_a_tree_on_xor():
    names = values.run_quietly(fences("quiz-diagonal-boundary"), values.practice_namespace())
    for toy, shown, sign in [
        (datasets.make_diagonal, names["on_diagonal"], 1),
        (datasets.make_xor, names["on_xor"], -1),
    ]:
        line, tree = np.transpose([names["trial"](toy, seed) for seed in OTHER_SEEDS])
        assert_typical(shown[0], line)
        assert_typical(shown[1], tree)
        assert_usual(sign * (line - tree) > 0)


def test_the_leak_finds_a_signal_in_any_noise():
    setup, _, solution = fences("exercise-pure-noise")
    assert setup.count("default_rng(0)") == 1

    def accuracies(seed):
        code = [setup.replace("default_rng(0)", f"default_rng({seed})"), solution]
        n = values.run_quietly(code, values.practice_namespace())
        return n["model"].score(n["X_test"][:, n["kept"]], n["y_test"]), n["honest_accuracy"]

    leaky, honest = np.transpose([accuracies(seed) for seed in OTHER_SEEDS])
    assert_typical(accuracies(0)[0], leaky)
    assert_usual(leaky > honest + 0.15)
    # The solution calls its own honest figure lucky, and gives this mean.
    assert honest.mean() == pytest.approx(0.5, abs=0.02)

"""The experiments of chapter 3.1 come out the same way on other seeds."""

import re

import numpy as np
import pytest

from tests.book.typical import OTHER_SEEDS, assert_typical, assert_usual, page
from tools.pages import source, values
from tools.pages.translation import in_language

pytestmark = pytest.mark.slow


def repeat(experiment, shown):
    """The figures of the other seeds, a row for each figure. Those shown must be typical."""
    others = np.transpose([experiment(seed) for seed in OTHER_SEEDS])
    for figure, row in zip(shown, others, strict=True):
        assert_typical(figure, row)
    return others


def test_a_weak_penalty_overfits_the_tumours_and_a_strong_one_underfits():
    p = page("3_1_logistic_regression")

    def figures(*parts):
        fits = p["fit_four"](*parts[0])
        losses = [p["mean_loss"](fit, *part) for part in parts for fit in fits]
        return [*losses, np.sum(fits[-1].coef_ == 0)]

    shown = figures(p["training"], p["validation"])
    others = repeat(lambda seed: figures(*p["split_tumours"](seed)), shown)
    training, validation, zeros = others[:4], others[4:8], others[8]
    assert_usual(training.argmin(axis=0) == 0)
    assert_usual(validation[0] > validation[1])
    assert_usual((training[2] > 2 * training[1]) & (validation[2] > 2 * validation[1]))
    assert_usual(zeros > 0)


def test_the_model_from_nothing_beats_one_threshold():
    p = page("3_1_logistic_regression")

    def errors(seed):
        return list(p["train_and_compare"](*p["split_tumours"](seed))[1].values())

    constant, threshold, ours = repeat(errors, p["wrong"].values())
    assert_usual((ours < threshold) & (threshold < constant))


def test_a_moderate_penalty_beats_almost_none_and_a_straight_line():
    p = page("3_1_choosing_c")
    shown = [*p["old_errors"], *p["new_errors"], *p["new_losses"][1:]]

    def figures(seed):
        old, new, losses = p["three_models"](*p["moons"](seed)[1:])
        return [*old, *new, *losses[1:]]

    _, old_moderate, old_weak, line, moderate, weak, moderate_loss, weak_loss = repeat(
        figures, shown
    )
    assert_usual(old_weak < old_moderate)
    assert_usual((moderate < weak) & (moderate < line))
    assert_usual(weak_loss / moderate_loss > weak / moderate)


def test_the_validation_curve_has_a_wide_valley():
    p = page("3_1_choosing_c")
    curves = np.array([p["losses_by_C"](*p["moons"](seed)[1:])[1] for seed in OTHER_SEEDS])
    least = curves.min(axis=1)
    assert_typical(p["chosen_C"], p["Cs"][curves.argmin(axis=1)])
    assert_typical(min(p["on_validation"]), least)
    assert_usual(np.minimum(curves[:, 0], curves[:, -1]) > 1.5 * least)
    assert_usual(np.sum(curves < 1.15 * least[:, None], axis=1) >= 3)


def test_l1_drops_most_of_the_features_at_little_cost():
    p = page("3_1_l1_zeros")

    def figures(seed):
        kept, wrong = p["compare"](*p["split_tumours"](seed))
        return [kept[1], *wrong]

    kept, l2, l1, threshold = repeat(figures, [p["kept"][1], *p["wrong"]])
    assert np.mean(kept < 15) > 0.7  # "usually drops more than half"
    assert_usual(np.maximum(l1, l2) < threshold)
    # "About three times in four, and usually by only one or two."
    assert np.mean(l2 < l1) == pytest.approx(3 / 4, abs=0.05)
    assert np.median((l1 - l2)[l2 < l1]) <= 2


def test_the_list_that_l1_keeps_depends_on_the_sample():
    p = page("3_1_l1_zeros")

    def kept(training):
        return list(p["fit_each"]([1], 1, *training)[0].coef_[0] != 0)

    shown = kept(p["training"])
    assert_usual([kept(p["split_tumours"](seed)[0]) != shown for seed in OTHER_SEEDS])


def test_l1_draws_the_explorers_boundary_with_few_features():
    p = page("3_1_choosing_c")

    def figures(seed):
        _, training, (X_val, _) = p["moons"](seed)
        l2, l1, crushed = (
            p["LogisticRegression"](C=C, l1_ratio=ratio).fit(*training)
            for C, ratio in [(1, 0), (1, 1), (0.01, 1)]
        )
        same = np.mean(l1.predict(X_val) == l2.predict(X_val))
        return same, np.count_nonzero(l1.coef_), np.count_nonzero(crushed.coef_)

    same, kept, kept_when_crushed = repeat(figures, figures(0))  # the explorer's sample
    assert_usual((same > 0.9) & (kept < 9) & (kept_when_crushed == 0))


def test_softmax_and_one_against_the_rest_differ_in_their_probabilities():
    p = page("3_1_many_classes")

    def figures(wrong, totals):
        return [*wrong, totals.min(), totals.max()]

    softmax, apart, tree, low, high = repeat(
        lambda seed: figures(*p["compare"](*p["split_birds"](seed))),
        figures(p["wrong"], p["totals"]),
    )
    assert_usual(abs(softmax - apart) <= 2)
    assert_usual(softmax < tree)
    assert_usual((low < 0.8) & (high > 1.2))


def solved(exercise, seed):
    """The names that an exercise's set-up and solution leave, on its own split if no seed."""
    block = in_language(source.own_blocks("3_1_exercises")[exercise], "en")
    setup, _, solution = (code for role, code in block.fences if not role)
    if seed is not None:
        setup, splits = re.subn(r"random_state=\d+", f"random_state={seed}", setup)
        assert splits == 1
    return values.run_quietly([setup, solution], values.practice_namespace())


def test_rescaling_a_batch_by_itself_loses_half_of_the_malignant_tumours():
    def shares(seed):
        names = solved("exercise-rescaling", seed)
        return names["flagged"].mean(), names["found"].mean()

    flagged, found = repeat(shares, shares(None))
    assert_usual((flagged < 0.5) & (found > 0.85))


def test_the_training_loss_chooses_a_poor_c():
    def losses(seed):
        names = solved("exercise-choice-of-c", seed)
        return names["best_loss"], names["held_out"][1000]

    best, analysts = repeat(losses, losses(None))
    assert_usual(analysts > 2 * best)

"""The experiments of chapter 4 come out the same way on other seeds."""

import numpy as np
import pytest

from lecturekit import DecisionTreeClassifier, RandomForestClassifier, metrics
from lecturekit.model_selection import stratified_folds
from tests.book.test_typical_3_1 import repeat
from tests.book.typical import assert_usual, page

pytestmark = pytest.mark.slow


def assert_about(share, outcomes):
    """The text says how often the conclusion holds."""
    assert abs(np.mean(outcomes) - share) <= 0.07, np.mean(outcomes)


def test_a_vote_helps_deep_trees_and_hardly_helps_stumps():
    p = page("4_1_random_forests")

    def errors(seed):
        return np.ravel([p["alone_and_together"](p["fifteen"](d, seed)) for d in (1, None)])

    stump, stumps, tree, trees = repeat(errors, np.c_[p["alone"], p["together"]].ravel())
    assert_usual((trees < tree) & (tree < stumps))
    assert_usual(stump - stumps < tree - trees)


def test_fewer_features_make_trees_less_alike_and_in_the_end_worse():
    p = page("4_1_random_forests")

    def figures(seed):
        return np.transpose([p["trees_and_forest"](k, seed) for k in p["ks"]]).ravel()

    single, alike, whole = np.split(repeat(figures, np.r_[p["single"], p["alike"], p["whole"]]), 3)
    assert_usual((alike[0] > alike[1]) & (alike[1] > alike[2]))
    assert_usual(single[2] > 1.15 * single[0])
    assert_about(4 / 5, whole[1] < whole[0])
    assert_about(3 / 4, whole[1] < whole[2])


def test_a_forest_is_steadier_and_more_accurate_than_a_tree():
    p = page("4_1_random_forests")

    def figures(seed):
        return np.ravel([p["changed_and_wrong"](pair) for pair in p["refits"](seed).values()])

    shown = np.c_[p["changed"], p["wrong"]].ravel()
    tree_changed, tree_wrong, changed, wrong = repeat(figures, shown)
    assert_usual(wrong < tree_wrong)
    assert_about(3 / 4, changed < tree_changed)


def test_the_out_of_bag_error_foretells_the_error_on_new_points():
    """The package's forest stands in for the page's, which is the same but slow."""
    p = page("4_1_random_forests")
    new = p["X_new"], p["y_new"]

    def errors(seed):
        old = p["moons"](seed)
        stump = DecisionTreeClassifier(max_depth=1).fit(*old)
        forest = RandomForestClassifier(25, oob_score=True, random_state=seed).fit(*old)
        return 1 - np.r_[stump.score(*new), forest.score(*new), forest.oob_score_]

    stump, fresh, out_of_bag = repeat(errors, list(p["rates"].values())[:3])
    assert_usual(fresh < stump)
    assert 0.02 < np.std(out_of_bag - fresh) < 0.04


def test_shuffling_finds_the_true_order_unless_a_feature_has_a_twin():
    p = page("4_1_importances")

    def figures(seed):
        X, X_val, y, y_val = parts = p["patients"](seed)
        model, (twins, rises) = p["fit_forest"](X, y), p["twin_rises"](*parts)
        held_out = [p["rise"](model, X_val, y_val, [j]) for j in range(3)]
        return np.r_[model.feature_importances_, held_out, rises, twins.feature_importances_[0]]

    before, after = p["model"].feature_importances_, p["twins"].feature_importances_
    others = repeat(figures, np.r_[before, p["held_out"], p["rises"], after[0]])
    impurity, held_out, (first, second, both), (divided,) = np.split(others, [3, 6, 9])
    assert_usual(impurity[2] > impurity[1])
    assert_usual((held_out[0] > held_out[1]) & (held_out[1] > held_out[2]))
    assert_usual((first + second < held_out[0]) & (both > 0.8 * held_out[0]))
    assert_usual(divided < 0.75 * impurity[0])


def test_the_sizes_of_a_tumour_hide_each_other():
    p = page("4_1_importances")
    _, summed, jointly = repeat(p["size_rises"], [p["largest"], p["summed"], p["jointly"]])
    assert_usual(jointly > summed)


def test_boosting_beats_one_threshold_and_then_overfits():
    p = page("4_2_gradient_boosting")
    X_test, y_test = p["X_test"], p["y_test"]

    def figures(seed):
        model = p["boosted"](seed, 80)
        losses = p["loss_by_stage"](model, p["X_val"], p["y_val"])
        stump = DecisionTreeClassifier(max_depth=1).fit(*p["moons"](seed))
        answers = stump.predict(X_test), list(model.staged_predict(X_test))[19]
        return [losses.argmin() + 1, losses.min(), losses[-1], *np.mean(answers != y_test, axis=1)]

    shown = [p["best"], p["on_validation"].min(), p["on_validation"][-1], *p["wrong"]]
    _, least, last, threshold, boosting = repeat(figures, shown)
    assert_usual(last > 1.1 * least)
    assert_usual(boosting < threshold)


def test_xor_needs_a_depth_of_two():
    p = page("4_2_gradient_boosting")
    stumps, deeper = repeat(lambda s: [p["xor_error"](d, s) for d in (1, 2)], p["xor_errors"])
    assert_usual((stumps > 0.35) & (deeper < 0.1))


def test_target_encoding_leaks_unless_it_is_ordered():
    p = page("4_2_libraries")

    def aucs(seed):
        town, y = p["random_towns"](seed)
        return [metrics.roc_auc_score(y, p[f](town, y)) for f in ("town_means", "earlier_means")]

    leaky, honest = repeat(aucs, [p["leaky_auc"], p["honest_auc"]])
    assert_usual((leaky > 0.8) & (abs(honest - 0.5) < 0.05))


@pytest.mark.parametrize(("table", "winner"), [("tumours", 1), ("thyroid", 2), ("penguins", 1)])
def test_the_contest_ranks_the_simple_models_alike_on_other_folds(table, winner):
    """The page counts the ensembles' wins itself: 50 more folds of them would take a minute."""
    p = page("4_2_contest")
    X, y = p[table]
    models = list(p["entrants"](y.max() + 1).values())[:3]

    def scores(seed):
        fold = stratified_folds(y, 5, random_state=seed)[0]
        return [p["one_fold"](model, X, y, *fold)[0] for model in models]

    others = repeat(scores, p[f"on_{table}"][:3].mean(axis=1))
    assert_usual(others.argmin(axis=0) == winner)


def test_boosting_wins_on_other_days_of_the_flights():
    """The two pages boost the same rows, so one fit serves both. A forest would double the time."""
    lesson, contest = page("4_2_gradient_boosting"), page("4_2_contest")
    X, y = contest["flights"], contest["late"]
    assert np.array_equal(lesson["X_flights"], X, equal_nan=True)
    models = contest["entrants"](2)
    assert lesson["many_trees"].get_params() == models["boosting"].get_params()

    def figures(seed):
        tree, boosting, held_out = lesson["fit_to_flights"](seed)
        ours, trees = (model.predict_proba(X[held_out])[:, 1] for model in (boosting, tree))
        ranked = [lesson["hour"][held_out], trees, ours]
        aucs = [metrics.roc_auc_score(y[held_out], scores) for scores in ranked]
        logistic = [
            contest["one_fold"](models["logistic"], inputs, y, ~held_out, held_out)[0]
            for inputs in (contest["with_calendar"], X)
        ]
        return np.r_[aucs, logistic - np.mean((ours - y[held_out]) ** 2)]

    briers = contest["on_flights"].mean(axis=1)
    shown = [lesson["hour_auc"], lesson["tree_auc"], lesson["stage_aucs"][-1]]
    shown += [briers[1] - briers[4], np.mean(contest["unaided"]) - briers[4]]
    hour, tree, boosting, lead, lead_over_unaided = repeat(figures, shown)
    assert_usual((hour < tree) & (tree < boosting))
    assert_usual(lead > 0)
    assert_usual(lead_over_unaided > lead)
    assert lead.mean() / lead_over_unaided.mean() == pytest.approx(0.5, abs=0.1)

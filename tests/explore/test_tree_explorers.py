"""The explorers of section 3.3, driven through their live widgets."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest

from lecturekit import DecisionTreeClassifier, datasets, explore
from lecturekit.model_selection import train_test_split

X, y = datasets.make_moons()
X_VAL, Y_VAL = datasets.make_moons(1000, random_state=1)
OF_A_PLANE = [explore.tree_depth, explore.tree_pruning, explore.tree_instability]


def readings(explorer):
    html = explorer.widget.children[-2].value
    assert "alert" not in html
    lines = [unescape(re.sub("<[^>]*>", "", part)) for part in html.split("</b>")[:-1]]
    return dict(line.strip().split(": ") for line in lines)


def pictures(explorer):
    return tuple(bytes(image.value) for image in explorer.widget.children[-3].children)


def sweep(explorer):
    """The text of each stop of the first slider, with the readings there."""
    slider = explorer.widget.children[0]
    for index in range(len(slider.options)):
        slider.index = index
        yield slider.label, readings(explorer)


def expected(model, train=(X, y), validation=(X_VAL, Y_VAL)):
    model.fit(*train)
    return {
        "leaves": str(model.get_n_leaves()),
        "training error": f"{np.mean(model.predict(train[0]) != train[1]):.1%}",
        "validation error": f"{np.mean(model.predict(validation[0]) != validation[1]):.1%}",
    }


def test_split_search_gives_the_textbook_G():
    x, labels = np.repeat([0, 1, 2], [400, 200, 200]), np.repeat([0, 1, 1, 0], [200, 200, 200, 200])
    stops = dict(sweep(explore.split_search(x, labels)))
    assert list(stops["0.5"].values()) == ["200 / 200", "200 / 200", "1.000", "0.500", "0.500"]
    assert list(stops["1.5"].values()) == ["200 / 400", "200 / 0", "0.689", "0.333", "0.250"]


def test_split_search_starts_at_the_root_of_the_penguins_tree():
    explorer = explore.split_search()
    assert explorer.widget.children[0].label == "206.5"
    assert readings(explorer)["classes in R"] == "2 / 5 / 122"


@pytest.mark.parametrize(("offset", "step"), [(0, 1e-9), (1.7e9, 10), (-5e4, 1)])
def test_split_search_keeps_the_best_of_many_thresholds_at_any_scale(offset, step):
    x = offset + step * np.arange(500)
    explorer = explore.split_search(x, x > x[123])
    slider = explorer.widget.children[0]
    assert len(slider.options) <= 63
    assert x[123] < float(slider.label.replace("−", "-")) < x[124]
    assert readings(explorer)["G, Gini"] == "0.000"


def test_split_search_leaves_out_missing_values_and_keeps_names_as_text():
    x = pd.Series([1, 2, None, 3], name="price $ per $m^", dtype="Int64")
    found = readings(explore.split_search(x, ["<b>", "да $^$", "<b>", "да $^$"]))
    assert (found["classes in L"], found["classes in R"]) == ("1 / 0", "0 / 2")


def test_depth_runs_from_the_root_to_the_full_tree_and_starts_at_the_best():
    explorer = explore.tree_depth()
    start = explorer.widget.children[0].label
    stops = dict(sweep(explorer))
    assert stops == {str(d): expected(DecisionTreeClassifier(max_depth=d)) for d in range(12)}
    assert stops["11"]["training error"] == "0.0%"
    assert start == min(stops, key=lambda depth: stops[depth]["validation error"])


def test_each_alpha_as_shown_gives_its_tree_and_no_tree_is_left_out():
    stops = dict(sweep(explore.tree_pruning()))
    assert stops == {a: expected(DecisionTreeClassifier(ccp_alpha=float(a))) for a in stops}
    path = DecisionTreeClassifier().cost_complexity_pruning_path(X, y)
    assert [int(found["leaves"]) for found in stops.values()] == path.n_leaves.tolist()


@pytest.mark.parametrize("bootstrap", [False, True])
def test_instability_counts_the_answers_that_a_resample_changes(bootstrap):
    explorer, rng = explore.tree_instability(), np.random.default_rng(3)
    explorer.widget.children[0].index = 2
    explorer.widget.children[1].index = int(bootstrap)
    rows = rng.integers(200, size=200) if bootstrap else rng.permutation(200)[20:]
    model = DecisionTreeClassifier().fit(X[rows], y[rows])
    changed = model.predict(X_VAL) != DecisionTreeClassifier().fit(X, y).predict(X_VAL)
    assert readings(explorer) == {
        "objects left out": str(200 - len(set(rows))),
        "leaves": str(model.get_n_leaves()),
        "validation answers changed": f"{changed.mean():.1%}",
        "validation error": f"{np.mean(model.predict(X_VAL) != Y_VAL):.1%}",
    }


def test_a_quarter_of_your_own_data_is_set_aside():
    penguins = datasets.load_penguins().select("body_mass_g", "bill_length_mm")
    a, b, labels_a, labels_b = train_test_split(penguins.X, penguins.y)
    explorer = explore.tree_depth(penguins.X, penguins.y)
    explorer.widget.children[0].index = 2
    model = DecisionTreeClassifier(max_depth=2)
    assert readings(explorer) == expected(model, (a, labels_a), (b, labels_b))


@pytest.mark.parametrize("make", OF_A_PLANE)
def test_the_picture_moves_on_a_table_with_gaps_words_and_awkward_names(make):
    table = pd.DataFrame({"price $ per $m^": 1.7e9 + 1e3 * X[:, 0], "<b>доза": 1e-9 * X[:, 1]})
    table.iloc[::9, 0] = np.nan
    explorer = make(table, np.array(["_да", "$^$"])[y])
    slider, seen = explorer.widget.children[0], set()
    for index in [0, len(slider.options) - 1]:
        slider.index = index
        assert int(readings(explorer)["leaves"]) >= 1
        seen.add(pictures(explorer))
    assert len(seen) == 2


@pytest.mark.parametrize("make", [explore.tree_depth, explore.tree_pruning])
def test_a_deep_tree_gets_a_short_slider_with_both_ends(make):
    x = np.arange(400)
    explorer = make(np.column_stack([x, x]), x % 2)
    slider, errors = explorer.widget.children[0], set()
    assert len(slider.options) <= 25
    for index in [0, len(slider.options) - 1]:
        slider.index = index
        errors.add(readings(explorer)["training error"])
    assert errors == {"0.0%", "50.0%"}


@pytest.mark.parametrize("make", OF_A_PLANE)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X,), "Pass both X and y"),
        ((np.eye(4), [0, 0, 1, 1]), "two features"),
        ((X, np.zeros(200)), "nothing to split"),
        ((np.ones((200, 2)), y), "nothing to split"),
        ((X[:5], ["a", "a", "a", "a", "rare"]), "only 1 object.* 'rare'"),
    ],
)
def test_bad_data_is_named(make, arguments, message):
    with pytest.raises(ValueError, match=message):
        make(*arguments)


def test_split_search_needs_both_x_and_y():
    with pytest.raises(ValueError, match="Pass both x and y"):
        explore.split_search([1, 2])

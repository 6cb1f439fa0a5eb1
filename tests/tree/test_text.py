import numpy as np
import pandas as pd
import pytest

from lecturekit import DecisionTreeClassifier

NAN = np.nan
X = [[2, 5], [2, NAN], [2, NAN], [NAN, 5], [8, 5], [9, NAN], [9, NAN], [9, NAN], [9, NAN]]
y = [0, 1, 1, 0, 2, 2, 2, 2, 0]


@pytest.fixture
def model():
    return DecisionTreeClassifier().fit(pd.DataFrame(X, columns=["age", "dose"]), y)


def test_the_text_shows_missing_values_only_where_they_were_seen(model):
    assert model.to_text(class_names=["cat", "dog", "fox"]).splitlines() == [
        "all objects",
        "├─ age < 5 or missing",
        "│  ├─ dose is known → cat (p = 1.00, objects: 2)",
        "│  └─ dose is missing → dog (p = 1.00, objects: 2)",
        "└─ age ≥ 5",
        "   ├─ age < 8.5 → fox (p = 1.00, objects: 1)",
        "   └─ age ≥ 8.5 → fox (p = 0.75, objects: 4)",
    ]


def test_a_cut_text_says_so(model):
    assert model.to_text(max_depth=0).splitlines() == [
        "all objects … leaves not shown: 4",
        "Cut at depth 0 of 2; raise max_depth to see more.",
    ]


def test_a_huge_tree_is_cut_by_itself():
    rng = np.random.default_rng(0)
    model = DecisionTreeClassifier().fit(rng.random((3000, 3)), rng.integers(2, size=3000))
    *lines, last = model.to_text().splitlines()
    hidden = sum(int(line.split(": ")[-1]) for line in lines if "…" in line)
    assert len(lines) <= 200
    assert last.startswith("Cut at depth")
    assert hidden + sum("→" in line for line in lines) == model.get_n_leaves()


@pytest.mark.parametrize(
    ("a", "b", "shown"),
    [
        (1 / 3, 1, "0.6667"),
        (16.77, 16.82, "16.795"),
        (1.7e9 + 10, 1.7e9 + 20, "1700000015"),
        (2e-9, 3e-9, "2.5e-09"),
        (-1, 1, "0"),
        (0.3, 0.1 + 0.2, "0.30000000000000004"),
    ],
)
def test_thresholds_are_as_short_as_their_neighbours_allow(a, b, shown):
    assert f"x1 < {shown} →" in DecisionTreeClassifier().fit([[a], [b]], [0, 1]).to_text()


def test_a_rule_is_true_of_an_object_close_to_the_threshold():
    model = DecisionTreeClassifier().fit([[1 / 3], [1]], [0, 1])
    assert model.rules_for([0.66668]) == ["x1 ≥ 0.66667"]


def test_rules_take_a_row_in_any_form(model):
    row = pd.Series({"dose": None, "age": 2})
    for x in [2, None], np.array([[2, NAN]]), row, row.to_frame().T, pd.Series([2, NAN]):
        assert model.rules_for(x) == ["age < 5 or missing", "dose is missing"]


def test_rules_explain_a_missing_value_that_the_split_never_saw():
    model = DecisionTreeClassifier().fit([[1], [2]], [0, 1])
    assert model.rules_for([NAN]) == ["x1 is missing (follows the larger branch)"]


def test_a_single_leaf_has_no_rules():
    model = DecisionTreeClassifier().fit([[1]], ["a"])
    assert (model.rules_for([1]), model.to_text()) == ([], "all objects → a (p = 1.00, objects: 1)")


@pytest.mark.parametrize("name", ["<b>", "price $ per $m^2", "возраст", "{name} {0} %s"])
def test_names_stay_text(model, name):
    text = model.to_text(feature_names=[name, "two\nlines"], class_names=[name] * 3)
    assert f"├─ {name} < 5 or missing\n│  ├─ two lines is known → {name} (p" in text


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda model: model.to_text(feature_names=["a"]), "feature_names must be a list of 2"),
        (lambda model: model.to_text(class_names="abc"), "class_names must be a list of 3"),
        (lambda model: model.to_text(max_depth=-1), "max_depth"),
        (lambda model: model.rules_for(X), "x must be one object, but has 9 rows"),
        (lambda model: model.rules_for([1]), "x has 1 features"),
        (lambda model: model.rules_for([1, "high"]), "of x must hold numbers"),
    ],
)
def test_bad_arguments(model, use, message):
    with pytest.raises(ValueError, match=message):
        use(model)

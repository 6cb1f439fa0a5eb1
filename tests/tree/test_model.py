import numpy as np
import pandas as pd
import polars as pl
import pytest

from lecturekit import DecisionTreeClassifier, DecisionTreeRegressor

COLUMNS = {"age": [30, 40, 50, 60], "dose": [2.0, None, 1.0, 9.0]}
X, y = np.array(list(COLUMNS.values()), dtype=float).T, ["no", "yes", "no", "yes"]
BAD_OPTIONS = {
    "criterion": ["Gini", None, ["gini"]],
    "max_depth": [-1, 2.5, "3", True, np.nan],
    "min_samples_split": [1, 1.5, 0.0, None],
    "min_samples_leaf": [0, 1.0, np.nan, None],
    "max_leaf_nodes": [1, 2.5, True],
    "min_impurity_decrease": [-0.1, np.nan, None],
    "ccp_alpha": [-0.1, np.nan, None],
    "class_weight": ["auto", {"maybe": 1}, {"no": -1}, {"no": 0, "yes": 0}, [1, 2]],
    "max_features": [0, 3, 1.5, 0.0, "auto", True, [1]],
    "random_state": [-1, "seed", 0.5],
}


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name, values in BAD_OPTIONS.items() for value in values]
)
def test_a_bad_option_is_named_and_the_earlier_fit_survives(name, value):
    model = DecisionTreeClassifier().fit(pd.DataFrame(COLUMNS), y)
    before = model.to_text()
    with pytest.raises((ValueError, TypeError), match=name):
        model.set_params(**{name: value}).fit(X[::-1], y)
    assert model.to_text() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], []), "X is empty"),
        (([[1], [2]], [0]), "Lengths differ"),
        (([[1], [np.inf]], [0, 1]), "infinity"),
        (([["1,5"], ["2"]], [0, 1]), "decimal comma"),
        (([[1], [2]], [0.5, 1.5]), "continuous"),
        (([[1], [2]], [0, np.nan]), "missing label"),
        (([[1], [2]], [0, 1], [0, 0]), "sample_weight"),
    ],
)
def test_bad_data_is_named_and_the_earlier_fit_survives(arguments, message):
    model = DecisionTreeClassifier().fit(X, y)
    with pytest.raises(ValueError, match=message):
        model.fit(*arguments)
    assert model.predict(X).tolist() == y


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        *((method, [X]) for method in ["predict", "predict_proba", "apply", "rules_for"]),
        *((name, []) for name in ["get_depth", "get_n_leaves", "to_text", "feature_importances_"]),
        ("pruned", [X, y]),
    ],
)
def test_use_before_fit(method, arguments):
    with pytest.raises(ValueError, match="not fitted yet"):
        getattr(DecisionTreeClassifier(), method)(*arguments)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("n_features", [1, 2])
def test_inputs_are_never_written_to(order, n_features):
    table = np.array(X[::-1, :n_features], order=order)
    labels, weights = np.array([0, 1, 0, 1]), np.array([0.5, 2, 1, 3])
    for array in table, labels, weights:
        array.flags.writeable = False
    model = DecisionTreeClassifier(class_weight="balanced").fit(table, labels, weights)
    assert model.pruned(table, labels, sample_weight=weights).score(table, labels) == 1


@pytest.mark.parametrize("labels", [[1, 2], [-1, 1], [False, True], ["нет", "да"], [0.0, 7.0]])
def test_predict_returns_the_callers_labels(labels):
    predicted = DecisionTreeClassifier().fit([[0], [1]], labels).predict([[0], [1]])
    assert repr(predicted.tolist()) == repr(labels)


@pytest.mark.parametrize(
    "table", [pd.DataFrame(COLUMNS), pd.DataFrame(COLUMNS).convert_dtypes(), pl.DataFrame(COLUMNS)]
)
def test_tables_are_matched_by_name_and_name_the_rules(table):
    model = DecisionTreeClassifier().fit(table, y)
    swapped = table[["dose", "age"]]
    assert model.predict(swapped).tolist() == y
    assert model.pruned(swapped, y).rules_for(swapped[1:2]) == ["dose ≥ 5.5 or missing"]
    assert model.to_text() == DecisionTreeClassifier().fit(X, y).to_text(feature_names=[*COLUMNS])
    with pytest.raises(ValueError, match=r"Missing: \['age'\]"):
        model.predict(table[["dose"]])


@pytest.mark.parametrize(
    ("max_features", "drawn"), [(None, 9), (2, 2), (0.5, 4), (0.01, 1), ("sqrt", 3), ("log2", 3)]
)
def test_max_features_draws_that_many(max_features, drawn):
    # Feature j misplaces j objects, so the root takes the lowest one drawn: about (9 − m)/(m + 1).
    labels = np.arange(20) < 10
    table = labels[:, None] & (np.arange(20)[:, None] >= np.arange(9))
    random = np.random.default_rng(0)
    model = DecisionTreeClassifier(max_depth=1, max_features=max_features, random_state=random)
    roots = [model.fit(table, labels).tree_.feature[0] for _ in range(400)]
    assert np.mean(roots) == pytest.approx((9 - drawn) / (drawn + 1), rel=0.14)


def test_drawn_features_that_tie_win_equally_often():
    model = DecisionTreeClassifier(max_features=2, random_state=np.random.default_rng(0))
    roots = [model.fit([[0] * 3, [1] * 3], [0, 1]).tree_.feature[0] for _ in range(300)]
    assert np.bincount(roots) == pytest.approx([100] * 3, abs=25)


@pytest.mark.parametrize("name", ["splitter", "min_weight_fraction_leaf", "monotonic_cst"])
@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_an_argument_that_only_scikit_learn_has_gets_advice(kind, name):
    with pytest.raises(TypeError, match=f"(?i)no parameter '{name}'\\. .*(use|set) "):
        kind(**{name: None})


def test_a_class_unseen_in_fit_is_a_mistake():
    model = DecisionTreeClassifier().fit([[0], [1]], [0, 1])
    assert model.score([[0], [0], [1]], [0, 0, 2]) == pytest.approx(2 / 3)
    assert model.pruned([[0], [0], [1]], [0, 0, 2]).get_n_leaves() == 1


def test_the_seed_decides_the_draws_and_nothing_else():
    rng = np.random.default_rng(0)
    data = rng.integers(3, size=(80, 6)), rng.integers(2, size=80)

    def text(**options):
        return DecisionTreeClassifier(**options).fit(*data).to_text()

    assert text(random_state=1) == text(random_state=2)
    assert text(max_features=2, random_state=1) == text(max_features=2, random_state=1)
    assert text(max_features=2, random_state=1) != text(max_features=2, random_state=2)


def test_balanced_classes_weigh_the_same_at_the_root():
    model = DecisionTreeClassifier(max_depth=0, class_weight="balanced")
    assert model.fit(X, [0, 0, 0, 1]).predict_proba(X[:1]).tolist() == [[0.5, 0.5]]

"""The explorers of chapter 3.1, driven through their live widgets."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics, pipeline, preprocessing

from lecturekit import datasets, explore
from tools.peer import sklearn_logistic

COUGH, ILL = [0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]
CORNERS, SIDES = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 0, 1, 1]
MOONS = datasets.make_moons(30, noise=0.4)


def move(explorer, *texts):
    """Set each control to the position with this text, and return the readings."""
    for control, text in zip(explorer.widget.children, texts, strict=False):
        control.index = [label for label, _ in control.options].index(text)
    return dict(re.findall(r"<span>(.*?): <b>(.*?)</b>", explorer.widget.children[-2].value))


def number(text):
    return float(text.replace("−", "-"))


def pictures(explorer):
    return [bytes(image.value) for image in explorer.widget.children[-3].children]


@pytest.mark.parametrize("name", ["sigmoid", "margins", "gradient_descent", "regularisation"])
def test_both_ends_of_every_control_draw_different_pictures(name):
    explorer = getattr(explore, name)()
    assert explorer.name == name
    for control in explorer.widget.children[:2]:
        start, ends = control.index, []
        for end in (0, len(control.options) - 1):
            control.index = end
            ends.append(pictures(explorer))
        control.index = start
        assert all(first != last for first, last in zip(*ends, strict=True))


def test_sigmoid_reads_the_boundary_the_probability_and_the_errors():
    explorer = explore.sigmoid(COUGH, ILL)  # standardised to −1 and +1
    assert move(explorer, "2", "1") == {
        "boundary": "x = −0.50",
        "probability at x = 0": f"{1 / (1 + np.exp(-1)):.2f}",
        "errors": "2 of 8",
    }
    assert move(explorer, "−2", "1")["errors"] == "6 of 8"
    assert move(explorer, "0", "−3")["boundary"] == "none"


def test_sigmoid_predicts_the_positive_class_at_a_score_of_zero():
    assert move(explore.sigmoid([1, 2, 3], [0, 1, 1]), "0", "0")["errors"] == "1 of 3"


@pytest.mark.parametrize(("angle", "errors"), [(0, 0), (60, 2), (180, 4)])
def test_margins_of_four_corners_match_the_closed_form(angle, errors):
    explorer = explore.margins(CORNERS, SIDES)
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    for length in (0.5, 8):
        M = length * np.array([cos - sin, cos + sin] * 2)
        assert move(explorer, f"{angle}°", str(length)) == {
            "errors": f"{errors} of 4",
            "smallest margin": f"{M.min():.2f}".replace("-", "−"),
            "total loss": f"{np.log(1 + np.exp(-M)).sum():.2f}",
        }


def test_margins_count_an_object_on_the_boundary_as_an_error():
    explorer = explore.margins([[0, -1], [0, 1], [-1, 0], [1, 0]], [0, 1, 0, 1])
    assert move(explorer, "0°", "1")["errors"] == "2 of 4"
    assert move(explorer, "180°", "1")["errors"] == "4 of 4"


def test_the_default_margins_have_a_best_length_inside_the_slider():
    explorer = explore.margins()
    totals = [number(move(explorer, "40°", length)["total loss"]) for length in ("0.5", "2", "8")]
    assert totals[0] > totals[1] < totals[2]


def test_gradient_descent_on_eight_patients_matches_the_closed_form():
    explorer = explore.gradient_descent(COUGH, ILL)
    # At zero the Hessian is 2·I and the gradient is (0, −2); the optimum is (0, ln 3).
    assert move(explorer, "good", "0")["total loss"] == f"{8 * np.log(2):.2f}"
    assert move(explorer, "good", "1")["w₀, w₁"] == "0.00, 1.00"
    assert move(explorer, "small", "1")["w₀, w₁"] == "0.00, 0.10"
    least = f"{-6 * np.log(0.75) - 2 * np.log(0.25):.2f}"
    assert move(explorer, "good", "20") == {
        "η": "0.5",
        "w₀, w₁": f"0.00, {np.log(3):.2f}",
        "total loss": least,
        "minimum": least,
    }


def test_the_three_default_rates_deserve_their_names():
    explorer = explore.gradient_descent()

    def excess(rate):
        readings = [move(explorer, rate, str(step)) for step in range(0, 21, 4)]
        return np.array([number(r["total loss"]) - number(r["minimum"]) for r in readings])

    small, good, large = map(excess, ["small", "good", "too large"])
    assert (np.diff(small) < 0).all()
    assert good[-1] < 0.02 < 5 < small[-1]
    assert (np.diff(large) > 0).any()
    assert large[-1] > small[-1]


@pytest.mark.parametrize(("penalty", "C"), [("L2", 0.1), ("L2", 30), ("L1", 0.3)])
def test_regularisation_agrees_with_scikit_learn(penalty, C):
    held_out = datasets.make_moons(50, noise=0.4, random_state=1)
    options = {"l1_ratio": 1, "solver": "saga", "random_state": 0} if penalty == "L1" else {}
    peer = pipeline.make_pipeline(
        preprocessing.StandardScaler(),
        preprocessing.PolynomialFeatures(6, include_bias=False),
        preprocessing.StandardScaler(),
        sklearn_logistic(C=C, tol=1e-8, max_iter=100_000, **options),
    ).fit(*MOONS)
    readings = move(explore.regularisation(*MOONS, *held_out), penalty, str(C))
    assert readings["weights at zero"] == f"{np.sum(peer[-1].coef_ == 0)} of 27"
    for label, (X, y) in {"training log loss": MOONS, "validation log loss": held_out}.items():
        expected = metrics.log_loss(y, peer.predict_proba(X))
        assert number(readings[label]) == pytest.approx(expected, abs=0.006)


def test_regularisation_takes_two_valued_features_and_no_validation_set():
    readings = move(explore.regularisation(CORNERS, SIDES), "L1", "0.01")
    assert readings == {"weights at zero": "27 of 27", "training log loss": f"{np.log(2):.2f}"}


def test_validation_columns_are_matched_by_name():
    table = pd.DataFrame(MOONS[0], columns=["age", "dose"])
    readings = move(explore.regularisation(table, MOONS[1], table[["dose", "age"]], MOONS[1]))
    assert readings["validation log loss"] == readings["training log loss"]


@pytest.mark.parametrize("name", ["sigmoid", "margins", "gradient_descent", "regularisation"])
def test_units_label_words_and_odd_names_change_no_reading(name):
    X, y = MOONS
    table = pd.DataFrame(X * [86400, 1e-6] + [1.7e9, 0], columns=["цена $ per $m^{2", "<b>"])
    words = np.array(["_a $^{ $", "b <i>"])[y]
    if name in ("sigmoid", "gradient_descent"):
        X, table = X[:, 0], table.iloc[:, 0]
    assert move(getattr(explore, name)(table, words)) == move(getattr(explore, name)(X, y))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explore.sigmoid(COUGH), "y is missing"),
        (lambda: explore.sigmoid(CORNERS, SIDES), "x must have one value for each object"),
        (lambda: explore.sigmoid([1, 1], [0, 1]), "x has a feature that never changes"),
        (lambda: explore.sigmoid([1, 2, 3], [0, 1, 2]), "y must have two classes, but has 3"),
        (lambda: explore.sigmoid([1, 2, 3], [0, 1]), "x has 3, y has 2"),
        (lambda: explore.margins(y=SIDES), "X is missing"),
        (lambda: explore.margins([[0, 1], [np.nan, 2]], [0, 1]), "of X has a missing value"),
        (lambda: explore.margins(np.eye(3), [0, 1, 1]), "X must have two features"),
        (lambda: explore.margins(CORNERS, [1] * 4), "y must have two classes"),
        (lambda: explore.gradient_descent([1, 2, 3], [1, 0, 0]), "x separates the classes"),
        (lambda: explore.gradient_descent([0, 0, 1], [0, 1, 1]), "no minimum to descend to"),
        (lambda: explore.regularisation(*MOONS, CORNERS), "y_val is missing"),
        (lambda: explore.regularisation(X_val=CORNERS, y_val=SIDES), "X_val needs training"),
        (lambda: explore.regularisation(*MOONS, [[1]], [0]), "X_val must have two features"),
        (lambda: explore.regularisation(*MOONS, [[1, 1]], [-1]), "y_val has the labels -1"),
    ],
)
def test_bad_data_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()

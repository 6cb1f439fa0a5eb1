import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.class_weight import compute_sample_weight

from lecturekit import _checks


@pytest.mark.parametrize(
    ("interval", "inside", "outside"),
    [
        ("[0, 1]", [0, 1, np.float32(0.5), Fraction(1, 4)], [-1e-300, 1.1, math.nan]),
        ("(0, 1)", [1e-300], [0, 1]),
        ("(0, inf]", [math.inf, np.int8(3)], [0, -math.inf, 10**400]),
        ("[0, inf)", [0, 1e308], [math.inf]),
    ],
)
def test_the_ends_of_an_interval(interval, inside, outside):
    for value in inside:
        number = _checks.check_number(value, "C", interval)
        assert (type(number), number) == (float, value)
    for value in outside:
        with pytest.raises(ValueError, match=r"^C "):
            _checks.check_number(value, "C", interval)


@pytest.mark.parametrize("value", ["1", None, True, np.True_, [1], 1j])
def test_what_is_not_a_number(value):
    with pytest.raises(TypeError, match="C must be a number"):
        _checks.check_number(value, "C")
    with pytest.raises(TypeError, match="depth must be an integer of at least 0"):
        _checks.check_integer(value, "depth", 0)


def test_integers():
    assert [_checks.check_integer(value, "n", 1, 3) for value in (1, np.uint8(3))] == [1, 3]
    for value, error in [(0, ValueError), (4, ValueError), (2.0, TypeError)]:
        with pytest.raises(error, match=f"n must be an integer from 1 to 3, got {value}"):
            _checks.check_integer(value, "n", 1, 3)


@pytest.mark.parametrize("value", ["Gini", ["gini"], None])
def test_a_bad_choice_lists_the_good_ones(value):
    with pytest.raises(ValueError, match="criterion must be one of 'gini', 'entropy', got"):
        _checks.check_choice(value, "criterion", ("gini", "entropy"))


def test_flags():
    assert _checks.check_flag(np.False_, "flag") is False
    with pytest.raises(TypeError, match="flag must be True or False, got 'False'"):
        _checks.check_flag("False", "flag")


def test_generators():
    assert _checks.as_generator(3).random() == np.random.default_rng(3).random()
    generator = np.random.default_rng(0)
    assert _checks.as_generator(generator) is generator
    with pytest.raises(ValueError, match="random_state must be an integer of at least 0"):
        _checks.as_generator(-1)


def test_names():
    assert _checks.as_names(pd.Index(["a", 2]), "names", 2) == ["a", "2"]
    for names in ("ab", ["a"], {"a", "b"}, [["a"], ["b"]], 2):
        with pytest.raises(ValueError, match="names must be a list of 2 names"):
            _checks.as_names(names, "names", 2)


@pytest.mark.parametrize("class_weight", [None, "balanced", {"b": 3}, {"a": 0, "b": 1, "c": 2.5}])
def test_class_weights_are_those_of_scikit_learn(class_weight):
    y = np.array(list("abbbcc"))
    weights = _checks.with_class_weight(np.ones(6), class_weight, *_checks.encode_labels(y))
    assert weights == pytest.approx(compute_sample_weight(class_weight, y))


def test_balanced_classes_share_the_total_weight_equally():
    classes, codes = _checks.encode_labels(np.array(list("abbc")))
    weights = _checks.with_class_weight(np.array([4.0, 1, 3, 0]) * 2, "balanced", classes, codes)
    assert weights.tolist() == [8, 2, 6, 0]
    weights = _checks.with_class_weight(np.array([2.0, 1, 3, 6]), "balanced", classes, codes)
    assert weights.tolist() == [4, 1, 3, 4]

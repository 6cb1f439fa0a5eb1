"""A pickled model answers as it did when it was stored, and can be fitted again."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lecturekit

HERE = Path(__file__).parent
IN_V1 = [
    *["logistic", "logistic_l1", "logistic_unpenalised", "logistic_unfitted"],
    *["tree_missing", "tree_table", "tree_pruned", "tree_unfitted"],
]
IN_V2 = [
    *["logistic", "logistic_descent", "softmax", "tree", "regressor", "forest", "boosting"],
    *["regressor_unfitted", "forest_unfitted", "boosting_unfitted"],
]


def load(version):
    return pickle.loads((HERE / version / "models.pickle").read_bytes())


def assert_same(found, stored):
    if np.asarray(stored).dtype.kind == "f":
        assert_allclose(found, stored, rtol=0, atol=1e-12)
    else:
        assert_array_equal(found, stored)


def assert_refits_like_a_new_one(model, params, X, y):
    assert model.get_params().items() >= params.items()
    assert type(model).__name__ in repr(model)
    method = "predict_proba" if hasattr(model, "predict_proba") else "predict"
    seed = {"random_state": 0} if "random_state" in params else {}
    refitted, new = model.set_params(**seed).fit(X, y), type(model)(**params | seed).fit(X, y)
    assert_array_equal(getattr(refitted, method)(X), getattr(new, method)(X))


@pytest.mark.parametrize("name", IN_V1)
def test_a_model_pickled_with_0_1_0(name):
    stored = load("v1")[name]
    model = stored["model"]
    for method in stored.keys() & {"predict", "predict_proba", "apply"}:
        assert_same(getattr(model, method)(stored["X"]), stored[method])
    if "to_text" in stored:
        assert model.to_text() == stored["to_text"]
        assert_same(model.feature_importances_, stored["feature_importances_"])
    if "summary" in stored:
        assert repr(model.summary()) == stored["summary"]
    X, y = np.arange(12.0)[:, None], [0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 1]
    assert_refits_like_a_new_one(model, stored["params"], X, y)


@pytest.mark.parametrize("name", IN_V2)
def test_a_model_pickled_with_0_2_0(name):
    stored = load("v2")[name]
    model = stored["model"]
    for attribute, value in stored["attributes"].items():
        assert_same(getattr(model, attribute), value)
    for method, value in stored["answers"].items():
        assert_same(getattr(model, method)(stored["X"]), value)
    for method, text in stored["texts"].items():
        assert str(getattr(model, method)()) == text
    assert_refits_like_a_new_one(model, stored["params"], stored["X"], stored["y"])


def test_every_kind_of_model_is_stored_fitted():
    kinds = {name for name in lecturekit.__all__ if hasattr(getattr(lecturekit, name), "fit")}
    fitted = [stored["model"] for stored in load("v2").values() if stored["answers"]]
    assert {type(model).__name__ for model in fitted} == kinds

"""What users wrote or stored with version 1 still works. The files in v1/ were made at 3a97d55."""

import inspect
import json
import pickle
import zipfile
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import numpy as np
import pytest

from lecturekit import exercises
from lecturekit.publish._execute import execute

V1 = Path(__file__).parent / "v1"
SIGNATURES = json.loads((V1 / "signatures.json").read_text("utf-8"))
NOTEBOOKS = zipfile.Path(V1 / "notebooks.zip")
MODELS = [
    *["logistic", "logistic_l1", "logistic_unpenalised", "logistic_unfitted"],
    *["tree_missing", "tree_table", "tree_pruned", "tree_unfitted"],
]


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_released_name_takes_its_released_arguments(name):
    found = resolve_name(name)
    if SIGNATURES[name] is None:
        return
    signature = inspect.signature(found)
    named = [(key, kind) for key, kind, _ in SIGNATURES[name] if not kind.startswith("VAR")]
    by_position = [key for key, kind in named if kind != "KEYWORD_ONLY"]
    keywords = {key: key for key, kind in named if kind == "KEYWORD_ONLY"}
    signature.bind(**{key: key for key, _ in named})
    bound = signature.bind(*by_position, **keywords).arguments
    assert all(key == value for key, value in bound.items() if isinstance(value, str))
    for key, _, default in SIGNATURES[name]:
        if default is not None and " at 0x" not in default:
            assert repr(signature.parameters[key].default) == default, key


def test_the_exercises_keep_their_names():
    assert set((V1 / "exercises.txt").read_text().split()) <= set(exercises.names())


@pytest.mark.parametrize("name", MODELS)
def test_a_pickled_model_answers_as_it_did_and_can_be_fitted_again(name):
    stored = pickle.loads((V1 / "models.pickle").read_bytes())[name]
    model = stored["model"]
    assert model.get_params().items() >= stored["params"].items()
    if "X" in stored:
        assert np.array_equal(model.predict(stored["X"]), stored["predict"])
        assert np.allclose(model.predict_proba(stored["X"]), stored["predict_proba"], atol=1e-12)
    if "to_text" in stored:
        assert model.to_text() == stored["to_text"]
        assert np.array_equal(model.apply(stored["X"]), stored["apply"])
        assert np.allclose(model.feature_importances_, stored["feature_importances_"])
    if "summary" in stored:
        assert repr(model.summary()) == stored["summary"]
    assert type(model).__name__ in repr(model)
    X, y = np.arange(12.0)[:, None], [0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 1]
    fresh = type(model)(**stored["params"])
    assert np.array_equal(model.fit(X, y).predict_proba(X), fresh.fit(X, y).predict_proba(X))


@pytest.mark.slow
@pytest.mark.parametrize("name", [path.name for path in NOTEBOOKS.iterdir()])
def test_a_notebook_that_a_student_copied_out_still_runs(name):
    notebook = nbformat.reads((NOTEBOOKS / name).read_text("utf-8"), as_version=4)
    execute(notebook, name)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")

"""Both models among scikit-learn's tools, and what the package may import."""

import ast
import inspect
import pickle
import re
import subprocess
import sys
import warnings
from importlib import import_module
from pathlib import Path
from unittest import SkipTest

import numpy as np
import pandas as pd
import pytest
import sklearn.calibration
import sklearn.datasets
import sklearn.linear_model
import sklearn.metrics
import sklearn.model_selection
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context, tree
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import SelectFromModel
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import estimator_checks_generator

import lecturekit
from lecturekit import DecisionTreeClassifier, DecisionTreeRegressor, LogisticRegression, course
from lecturekit._files import PAGES
from lecturekit.ensemble import GradientBoostingClassifier, RandomForestClassifier
from tools.peer import HAS_ALPHA, sklearn_logistic

PACKAGE = Path(lecturekit.__file__).parent
X, y = make_classification(300, 5, n_redundant=0, flip_y=0.1, random_state=0)


@pytest.fixture(params=["linear", "tree"])
def twins(request):
    """Our model, the same one in scikit-learn, and a grid to search."""
    if request.param == "linear":
        peer = sklearn_logistic(C=0.5, solver="newton-cholesky", tol=1e-12)
        return LogisticRegression(C=0.5), peer, {"C": [0.001, 0.1, 10]}
    params = {"max_depth": 2, "min_samples_leaf": 35}  # with these no two splits tie
    peer = tree.DecisionTreeClassifier(**params, random_state=0)
    return DecisionTreeClassifier(**params), peer, {"max_depth": [1, 2]}


def test_clone_keeps_the_parameters_and_drops_the_fit(twins):
    model = twins[0].set_params(class_weight={0: 2}).fit(X, y)
    copy = clone(model)
    assert copy.get_params() == model.get_params()
    assert not hasattr(copy, "classes_")


def test_pickle(twins):
    model = twins[0].fit(X, y)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict_proba(X), model.predict_proba(X))


def test_pipeline_passes_names_on_and_displays(twins):
    ours, theirs = (
        make_pipeline(StandardScaler().set_output(transform="pandas"), model).fit(X, y)
        for model in twins[:2]
    )
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-8)
    assert_array_equal(ours[-1].feature_names_in_, theirs[-1].feature_names_in_)
    assert type(twins[0]).__name__ in ours._repr_html_()


@pytest.mark.parametrize("scoring", [None, "roc_auc", "neg_brier_score"])
def test_cross_val_score(twins, scoring):
    ours, theirs = (cross_val_score(model, X, y, scoring=scoring) for model in twins[:2])
    assert_allclose(ours, theirs, atol=1e-8)


def test_grid_search(twins):
    model, peer, grid = twins
    peer_grid = {"alpha": [1 / C for C in grid["C"]]} if HAS_ALPHA and "C" in grid else grid
    ours, theirs = GridSearchCV(model, grid).fit(X, y), GridSearchCV(peer, peer_grid).fit(X, y)
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    assert ours.best_index_ == theirs.best_index_


@pytest.mark.parametrize("wrap", [OneVsRestClassifier, CalibratedClassifierCV])
def test_wrappers(twins, wrap):
    ours, theirs = (wrap(model).fit(X, y).predict_proba(X) for model in twins[:2])
    assert_allclose(ours, theirs, atol=1e-6)


def test_use_before_fit_is_scikit_learns_error(twins):
    with pytest.raises(NotFittedError, match="call fit"):
        twins[0].predict(X)


def test_metadata_routing(twins):
    weights, scores = 1.0 + np.arange(len(y)) % 3, []
    with config_context(enable_metadata_routing=True):
        for model in twins[:2]:
            plain = make_pipeline(StandardScaler(), model).fit(X, y).score(X, y)
            model.set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
            weighted = cross_val_score(model, X, y, params={"sample_weight": weights})
            scores.append([plain, *weighted])
    assert_allclose(*scores)


def test_numbered_columns_match_by_heading_but_are_no_feature_names(twins):
    table = pd.DataFrame(X)
    ours, theirs = (SelectFromModel(model).fit(table, y).transform(table) for model in twins[:2])
    assert_array_equal(ours, theirs)
    model = twins[0].fit(table, y)
    assert_array_equal(model.predict(table[[4, 3, 2, 1, 0]]), model.predict(X))


def test_advice_on_sparse_input_can_be_followed_in_a_pipeline(twins):
    with pytest.raises(TypeError, match="sparse_output=False"):
        make_pipeline(OneHotEncoder(), twins[0]).fit(X > 0, y)


@pytest.mark.parametrize(
    "part", ["linear_model", "ensemble", "metrics", "model_selection", "datasets"]
)
def test_each_argument_of_scikit_learns_is_taken_or_gets_advice(part):
    module = import_module(f"lecturekit.{part}")
    theirs = vars(sklearn.calibration) | vars(getattr(sklearn, part))
    functions = [name for name in module.__all__ if name in theirs and "Warning" not in name]
    assert functions
    for name in functions:
        ours = getattr(module, name)
        lacking = inspect.signature(theirs[name]).parameters.keys() - {"arrays"}
        for argument in lacking - inspect.signature(ours).parameters.keys():
            with pytest.raises(TypeError, match=rf"{name} has no parameter '{argument}'\. [A-Z]"):
                ours(**{argument: None})


def test_an_argument_without_its_name_gets_the_names():
    with pytest.raises(TypeError, match=r"name of the argument 'l1'; it has .*penalty"):
        LogisticRegression("l1")


def test_set_params_gives_the_same_advice():
    with pytest.raises(ValueError, match="read history_"):
        LogisticRegression().set_params(verbose=1)


def test_repr_shows_what_was_changed():
    assert repr(LogisticRegression(C=2, tol=1e-10)) == "LogisticRegression(C=2)"


def test_unknown_parameter_is_named_and_changes_nothing():
    model = LogisticRegression()
    with pytest.raises(ValueError, match="no parameter 'depth'; it has C, l1_ratio"):
        model.set_params(C=2, depth=3)
    assert model.C == 1


def test_score_takes_a_new_class_but_not_another_coding():
    model = DecisionTreeClassifier().fit([[0], [1]], [0, 1])
    assert model.score([[0], [1], [1]], [0, 1, 2], [1, 2, 1]) == 0.75
    assert model.score([[0], [1]], [0, 2]) == 0.5
    assert model.score([[0], [1]], [2, 2]) == 0
    with pytest.warns(UserWarning, match="Code the classes in the same way"):
        assert model.score([[0], [1]], [1, 2]) == 0
    for recoded in ([-1, 1], [2, 3], ["0", "1"]):
        with pytest.raises(ValueError, match="Code the classes in the same way"):
            model.score([[0], [1]], recoded)


def test_a_stray_space_is_not_a_new_class():
    X, y = [[0], [1], [2], [3]], ["ill", "ill", "well", "well"]
    model = DecisionTreeClassifier().fit(X, y)
    for method in (model.score, model.pruned):
        with pytest.raises(ValueError, match="'ill' and 'ill ', which differ only in spaces"):
            method(X, ["ill", "ill ", "well", "well"])


# Each check that fails: the reason, and how it fails. One that starts to pass fails its test.
BOTH_FAIL = {
    "check_supervised_y_2d": (
        "A y of shape (N, 1) is not ambiguous, so we take it without a warning.",
        (AssertionError, "expected 1 DataConversionWarning"),
    ),
    "check_dtype_object": (
        "A dict in the first cell is refused with our advice on records, not NumPy's TypeError.",
        (ValueError, "holds records"),
    ),
}
EXPECTED_FAILURES = {
    LogisticRegression: BOTH_FAIL,
    DecisionTreeRegressor: BOTH_FAIL,
    GradientBoostingClassifier: BOTH_FAIL,
    RandomForestClassifier: BOTH_FAIL
    | {
        "check_sample_weight_equivalence_on_dense_data": (
            "Weights and repeated rows give different bags, in scikit-learn's forest too.",
            (AssertionError, "not equivalent"),
        )
    },
    DecisionTreeClassifier: BOTH_FAIL
    | {
        "check_class_weight_classifiers": (
            "It needs min_weight_fraction_leaf: with pure leaves, no weight can change a vote.",
            (AssertionError, "^$"),
        )
    },
}
with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Estimator .* does not inherit from")
    CHECKS = [
        (model, check, getattr(check, "func", check).__name__)
        for unchecked in (
            LogisticRegression(),
            LogisticRegression(solver="gd", l1_ratio=0.5),
            DecisionTreeClassifier(),
            DecisionTreeRegressor(),
            GradientBoostingClassifier(n_estimators=5),
            RandomForestClassifier(5),
        )
        for model, check in estimator_checks_generator(unchecked)
    ]


@pytest.mark.parametrize(
    ("model", "check", "name"),
    CHECKS,
    ids=[f"{number}-{model}-{name}" for number, (model, _, name) in enumerate(CHECKS)],
)
def test_estimator_checks(model, check, name, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or the check of that interface skips itself
    if name in EXPECTED_FAILURES[type(model)]:
        _, (error, message) = EXPECTED_FAILURES[type(model)][name]
        with pytest.raises(error, check=lambda raised: re.search(message, str(raised))):
            check(model)
        return
    try:
        check(model)
    except SkipTest as skip:
        pytest.fail(f"{name} did not run: {skip}")


@pytest.mark.parametrize("kind", EXPECTED_FAILURES)
def test_every_expected_failure_is_a_check_that_runs(kind):
    names = {name for model, _, name in CHECKS if type(model) is kind}
    assert names > EXPECTED_FAILURES[kind].keys()


CORE = [
    "plain",
    "_files",
    "course",
    "language",
    "_table",
    "_advice",
    "_checks",
    "_estimator",
    "linear",
    "metrics",
    "tree",
]
CORE += ["datasets", "model_selection", "linear_model", "ensemble", "__init__"]
LAYERS = [*CORE, "scene", "plots", "explore", "exercises", "lab", "_inpage", "_kernels", "publish"]
LAYERS += ["classroom", "cli", "__main__"]


def imports():
    """Each import in the package: the file, its layer, and the imported thing's full name."""
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{path} has a relative import"
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield "/".join(parts), parts[0], (prefix + alias.name).split(".")


def test_a_layer_imports_only_earlier_ones():
    assert {layer for _, layer, _ in imports()} == set(LAYERS)
    for file, layer, name in imports():
        # plot_tree imports the diagram when it is called.
        if name[0] == "lecturekit" and (
            file != "tree/_export" or name[1] not in ("scene", "plots")
        ):
            imported = name[1] if name[1:] and name[1] in LAYERS else "__init__"
            assert LAYERS.index(imported) <= LAYERS.index(layer), f"{file} imports {imported}"


def test_no_part_imports_what_is_private_to_another():
    """The shared _checks, _estimator and _table are parts of their own."""
    offenders = {
        file
        for file, layer, name in imports()
        if name[0] == "lecturekit"
        and name[1:2] not in ([layer], ["_course"])
        and any(word.startswith("_") and word != "_" for word in name[2:])
    }
    assert offenders == set()


@pytest.mark.parametrize("part", course.PARTS)
def test_the_books_code_imports_only_public_names(part):
    """A lecturer's copy of it must go on working with every later release."""
    for path in (PAGES["en"] / part).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("lecturekit"):
                for alias in node.names:
                    dotted = f"{node.module}.{alias.name}"
                    assert not re.search(r"\._\w|\.engine", dotted), f"{path} imports {dotted}"


def test_the_core_imports_only_numpy():
    allowed = {*sys.stdlib_module_names, "numpy", "lecturekit"}
    foreign = {
        (file, name[0])
        for file, layer, name in imports()
        if layer in CORE and name[0] not in allowed
    }
    assert foreign == {("_estimator", "sklearn")}  # in a method that only scikit-learn calls


def test_using_the_core_loads_no_heavy_library():
    program = """
import sys
from lecturekit import DecisionTreeClassifier, LogisticRegression
from lecturekit import datasets, metrics, model_selection
X, X_test, y, y_test = model_selection.train_test_split(*datasets.make_blobs())
for model in (LogisticRegression(), DecisionTreeClassifier()):
    metrics.f1_score(y_test, model.fit(X, y).predict(X_test))
print(*sys.modules)
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=PACKAGE.parent, text=True
    )
    heavy = {"sklearn", "scipy", "pandas", "polars", "matplotlib", "ipywidgets", "IPython"}
    assert (heavy | {"numpy"}) & set(printed.split()) == {"numpy"}


def test_the_package_is_marked_as_typed():
    assert (PACKAGE / "py.typed").is_file()

"""Broken analyses. The notebook runs the broken one; the student mends it."""

from functools import cache
from typing import Any

import numpy as np

from lecturekit.datasets import load_breast_cancer, load_hypothyroid
from lecturekit.exercises import Calculation, Function, Mistake, Slip, like
from lecturekit.language import N_
from lecturekit.linear import LogisticRegression
from lecturekit.metrics import log_loss, recall_score
from lecturekit.model_selection import train_test_split
from lecturekit.tree import DecisionTreeClassifier

from . import draws, ranking
from .counts import SWAPPED
from .draws import Floats, Ints


def _in_units_of(X: Floats, X_new: Floats) -> Floats:
    return (X_new - X.mean(axis=0)) / X.std(axis=0)


def _two_tables(rng: np.random.Generator, size: int) -> tuple[Floats, Floats]:
    """No training column is constant."""
    d = draws.columns(rng, size)
    X_train = rng.permuted(np.cumsum(rng.integers(1, 9, (size, d)), axis=0), axis=0) * 1.0
    return X_train * rng.choice([0.5, -1, 10], d), draws.values(rng, int(rng.integers(1, 5)), d)


RESCALING = Function(
    "rescaling",
    ["X_train", "X_new"],
    _in_units_of,
    [
        (np.array(X_train, dtype=float), np.array(X_new, dtype=float))
        for X_train, X_new in [
            ([[0], [4]], [[6], [8]]),
            ([[0], [4]], [[3]]),
            ([[0, 10], [4, 30]], [[2, 50], [1, 0]]),
            ([[1, 200], [2, 100], [6, 600]], [[3, 300], [9, 0], [-1, 250], [4, 700]]),
        ]
    ],
    [
        Mistake(
            N_("The new rows still set their own scale. Use the training rows' mean and spread."),
            like(lambda X, X_new: _in_units_of(X_new, X_new)),
        ),
        Mistake(
            N_(
                "The new rows help to set the scale. The model knows only the training rows' units."
            ),
            like(lambda X, X_new: _in_units_of(np.vstack([X, X_new]), X_new)),
        ),
        Mistake(
            N_(
                "One mean and one spread serve all the features. Each column needs its own: axis=0."
            ),
            like(lambda X, X_new: (X_new - X.mean()) / X.std()),
        ),
        Mistake(
            N_("This spread divides by N − 1, as with ddof=1. The model's used NumPy's std: N."),
            like(lambda X, X_new: (X_new - X.mean(axis=0)) / X.std(axis=0, ddof=1)),
        ),
    ],
    draw=_two_tables,
    ready_made={"standardise"},
)


@cache
def _losses(on_training_rows: bool) -> dict[float, float]:
    cancer = load_breast_cancer()
    X, X_val, y, y_val = train_test_split(cancer.X, cancer.y, test_size=0.5)
    X, X_val = _in_units_of(X, X), _in_units_of(X, X_val)
    models = {C: LogisticRegression(C=C).fit(X, y) for C in (0.01, 0.1, 1, 10, 100, 1000)}
    if on_training_rows:
        X_val, y_val = X, y
    return {C: log_loss(y_val, model.predict_proba(X_val)) for C, model in models.items()}


def _choice_of_c(on_training_rows: bool = False) -> dict[str, float]:
    losses = _losses(on_training_rows)
    return {"best_C": min(losses, key=losses.__getitem__), "best_loss": min(losses.values())}


CHOICE_OF_C = Calculation(
    "choice-of-c",
    _choice_of_c,
    [
        Slip(
            N_("The training loss always prefers the weakest penalty. Judge on the held-out rows."),
            lambda: _choice_of_c(on_training_rows=True),
        ),
        Slip(
            N_("That is this model's loss on its training rows. Measure it on the held-out ones."),
            lambda: {"best_loss": _losses(on_training_rows=True)[_choice_of_c()["best_C"]]},
        ),
    ],
)


@cache
def _screening() -> tuple[Ints, Floats]:
    """The test patients' labels and risks, from a model of their age and one blood test."""
    thyroid = load_hypothyroid().select("age", "tsh")
    measured = ~np.isnan(thyroid.X).any(axis=1)
    X, X_test, y, y_test = train_test_split(thyroid.X[measured], thyroid.y[measured])
    return y_test, LogisticRegression().fit(X, y).predict_proba(X_test)[:, 1]


def _recall(positive: int = 1, swapped: bool = False) -> dict[str, Any]:
    y, risk = _screening()
    truth, flagged = y == positive, (risk >= 0.5) == positive
    if swapped:
        truth, flagged = flagged, truth
    return {"sick_recall": recall_score(truth, flagged), "n_missed": np.sum(truth & ~flagged)}


WRONG_CLASS = Calculation(
    "high-recall",
    _recall,
    [
        Slip(
            N_("The healthy are still the positive class. The claim is about the sick."),
            lambda: _recall(positive=0),
        ),
        Slip(SWAPPED, lambda: _recall(swapped=True)),
        Slip(
            N_("That is how many of the sick the model finds. Count the rest of them."),
            lambda: {"n_missed": np.sum(_screening()[0]) - _recall()["n_missed"]},
        ),
    ],
)


def _auc(of: Any) -> dict[str, float]:
    y, risk = _screening()
    return {"honest_auc": ranking.pairs_auc(y, of(risk))}


HARD_LABELS = Calculation(
    "low-auc",
    lambda: _auc(np.copy),
    [
        Slip(ranking.HARD_LABELS, lambda: _auc(np.round)),
        Slip(
            N_("This is 1 − AUC. Column 0 of predict_proba is the negative class; take column 1."),
            lambda: _auc(np.negative),
        ),
    ],
)


def _with_copies(X: Floats, y: Ints) -> tuple[Floats, Ints]:
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, 10, 1))
    return X[rows], y[rows]


@cache
def _copied_rows(
    copy_first: bool = False, copy_after: bool = True, on_training_rows: bool = False
) -> dict[str, float]:
    thyroid = load_hypothyroid().select("age", "t3")
    table = thyroid.X, thyroid.y
    X, X_test, y, y_test = train_test_split(*(_with_copies(*table) if copy_first else table))
    tree = DecisionTreeClassifier().fit(*(_with_copies(X, y) if copy_after else (X, y)))
    if on_training_rows:
        X_test, y_test = X, y
    return {"honest_recall": recall_score(y_test, tree.predict(X_test))}


COPIED_ROWS = Calculation(
    "rare-class",
    _copied_rows,
    [
        Slip(
            N_("Copies of the test patients are still among the training rows. Split first."),
            lambda: _copied_rows(copy_first=True, copy_after=False),
        ),
        Slip(
            N_("The leak is gone, but so are the copies. Make them from the training rows."),
            lambda: _copied_rows(copy_after=False),
        ),
        Slip(
            N_("This is the recall on the training rows, which an unlimited tree memorises."),
            lambda: _copied_rows(on_training_rows=True),
        ),
    ],
)


@cache
def _selection_leak(select_first: bool = False) -> dict[str, float]:
    noise, coins = np.random.default_rng(0).normal(size=(200, 5000)), np.arange(200) % 2
    X, X_test, y, y_test = train_test_split(noise, coins, test_size=0.5)
    seen, labels = (noise, coins) if select_first else (X, y)
    gaps = np.abs(seen[labels == 1].mean(axis=0) - seen[labels == 0].mean(axis=0))
    best = np.argsort(gaps)[-30:]
    return {
        "honest_accuracy": LogisticRegression().fit(X[:, best], y).score(X_test[:, best], y_test)
    }


SELECTION_LEAK = Calculation(
    "pure-noise",
    _selection_leak,
    [
        Slip(
            N_("The test rows still help to choose the features. Use the training rows alone."),
            lambda: _selection_leak(select_first=True),
        ),
        Slip(
            N_("One half is the right expectation. Now measure what the mended analysis gives."),
            lambda: {"honest_accuracy": 0.5},
        ),
    ],
)

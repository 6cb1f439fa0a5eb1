"""3.4: comparing models, and trees that work together."""

from functools import cache
from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Function, Mistake, Slip, declare, like
from lecturekit.language import N_
from lecturekit.linear import LogisticRegression, sigmoid
from lecturekit.model_selection import train_test_split
from lecturekit.tree import DecisionTreeClassifier, candidate_splits

from . import draws
from .draws import Floats, Ints, Parts, Rows

P = 0.7


def solve_majority() -> Parts:
    all_right = 0.7**3
    one_wrong = 3 * 0.7**2 * 0.3
    independent = all_right + one_wrong
    identical = 0.7
    return {"independent": independent, "identical": identical}


MAJORITY = Calculation(
    "majority",
    solve_majority,
    [
        Slip(
            N_("That is the chance that all three are right. Two of the three are enough."),
            lambda: {"independent": P**3},
        ),
        Slip(
            N_("Any one of the three trees can be the wrong one, so that case counts three times."),
            lambda: {"independent": P**3 + P**2 * (1 - P)},
        ),
        Slip(
            N_("That is the chance that exactly two are right. Add the case of all three."),
            lambda: {"independent": 3 * P**2 * (1 - P)},
        ),
        Slip(
            N_("That is the chance that at least one is right. A majority needs two."),
            lambda: {"independent": 1 - (1 - P) ** 3},
        ),
        Slip(
            N_("Identical trees are wrong on the same objects, so a vote mends nothing."),
            lambda: {"identical": P**3 + 3 * P**2 * (1 - P)},
        ),
    ],
)

LABELS, SCORES = np.array([1, 1, 0]), np.array([0, 2, 2])


def solve_residuals() -> Parts:
    probabilities = 1 / (1 + np.exp(-np.array([0, 2, 2])))
    residuals = np.array([1, 1, 0]) - probabilities
    return {"residuals": residuals}


RESIDUALS = Calculation(
    "residuals",
    solve_residuals,
    [
        Slip(
            N_("These are the slopes of the loss. Boosting goes the other way, downhill."),
            lambda: {"residuals": sigmoid(SCORES) - LABELS},
        ),
        Slip(
            N_("A score is not a probability. Pass it through the sigmoid before subtracting."),
            lambda: {"residuals": LABELS - SCORES},
        ),
        Slip(
            N_("Label minus probability needs the labels 0 and 1, not −1 and +1."),
            lambda: {"residuals": 2 * LABELS - 1 - sigmoid(SCORES)},
        ),
    ],
)


def _stump(X: Floats, y: Ints) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=1).fit(X, y)


def _fold_scores(X: Floats, y: Ints, fold: Ints, fit_on: Any, score_on: Any) -> list[float]:
    """``fit_on`` and ``score_on`` turn the mask of a fold's rows into the rows to use."""
    parts = [(fit_on(fold == k), score_on(fold == k)) for k in np.unique(fold)]
    return [_stump(X[fit], y[fit]).score(X[scored], y[scored]) for fit, scored in parts]


def cross_validate(X: Floats, y: Ints, fold: Ints) -> list[float]:
    accuracies = []
    for k in np.unique(fold):
        held = fold == k
        tree = DecisionTreeClassifier(max_depth=1)
        tree.fit(X[~held], y[~held])
        accuracies.append(tree.score(X[held], y[held]))
    return accuracies


def _column(*values: float) -> Floats:
    return np.array(values, dtype=float)[:, None]


# No value is midway between two others, so x < t and scikit-learn's x ≤ t agree.
NINE = _column(1, 2, 4, 5, 10, 11, 13, 14, 28), np.array([0, 0, 1, 0, 0, 1, 1, 0, 1])


def _has_one_best_split(X: Floats, y: Ints) -> bool:
    """Then every library grows the same stump."""
    G = np.sort(np.concatenate([candidate_splits(x, y).G for x in X.T]))
    return len(set(y)) == 2 and (len(G) == 1 or G[1] - G[0] > 1e-6)


def _rows(rng: np.random.Generator, size: int) -> tuple[Floats, Ints]:
    """The values are powers of 2, so that none is midway between two others."""
    powers = np.tile(2.0 ** np.arange(size), (1 + (size > 9), 1)).T
    return rng.permuted(powers, axis=0), draws.labels(rng, size)


def _with_folds(rng: np.random.Generator, size: int) -> tuple[Floats, Ints, Ints]:
    while True:
        X, y = _rows(rng, size + 4)
        n_folds = int(rng.integers(2, 3 + size // 3))
        fold = rng.permutation(np.r_[:n_folds, rng.integers(n_folds, size=len(y) - n_folds)])
        if all(_has_one_best_split(X[fold != k], y[fold != k]) for k in range(n_folds)):
            return X, y, fold.astype(int)


def _with_samples(rng: np.random.Generator, size: int) -> tuple[Floats, Ints, Ints, Floats]:
    while True:
        X, y = _rows(rng, size + 2)
        samples = rng.integers(len(y), size=(rng.integers(1, 3 + size // 3), len(y)))
        if all(
            len(set(y[rows])) == 2 and _has_one_best_split(X[rows], y[rows]) for rows in samples
        ):
            return X, y, samples, rng.permutation(X)[:size] + 0.25


CROSS_VALIDATION = Function(
    "cross-validation",
    ["X", "y", "fold"],
    cross_validate,
    [
        (_column(1, 2, 4, 9), np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])),
        (_column(1, 2, 4, 5, 10, 11), np.array([0, 1, 0, 1, 1, 0]), np.array([0, 1, 2, 2, 0, 1])),
        (*NINE, np.array([2, 0, 1, 1, 0, 2, 0, 2, 1])),
    ],
    [
        Mistake(
            N_("The tree is fitted on all the rows, so it has seen the fold that it is scored on."),
            like(lambda X, y, fold: _fold_scores(X, y, fold, np.ones_like, np.copy)),
        ),
        Mistake(
            N_("These are training accuracies. Score each tree on the fold that it did not see."),
            like(lambda X, y, fold: _fold_scores(X, y, fold, np.invert, np.invert)),
        ),
        Mistake(
            N_("The parts have changed places. Fit on the other folds, and score on this one."),
            like(lambda X, y, fold: _fold_scores(X, y, fold, np.copy, np.invert)),
        ),
        Mistake(
            N_("This is the mean. Return each fold's accuracy, so that the spread can be seen."),
            like(lambda X, y, fold: np.mean(cross_validate(X, y, fold))),
        ),
    ],
    draw=_with_folds,
    ready_made={"cross_val_score", "cross_validate"},
)


def bagging(X: Floats, y: Ints, samples: Any, X_new: Floats) -> Floats:
    votes = []
    for rows in samples:
        tree = DecisionTreeClassifier(max_depth=1)
        votes.append(tree.fit(X[rows], y[rows]).predict(X_new))
    return np.mean(votes, axis=0)


def _mean_probability(X: Floats, y: Ints, samples: Any, X_new: Floats) -> Floats:
    each = [_stump(X[rows], y[rows]).predict_proba(X_new)[:, 1] for rows in samples]
    return np.mean(each, axis=0)


def _is_majority(output: list[float], *arguments: Any) -> bool:
    """A tied vote may go either way."""
    share = bagging(*arguments)
    return any(np.array_equal(output, winner) for winner in (share > 0.5, share >= 0.5))


THREE = _column(1, 3, 7), np.array([0, 1, 1])

BAGGING = Function(
    "bagging",
    ["X", "y", "samples", "X_new"],
    bagging,
    [
        (*THREE, np.array([[0, 2, 2]]), _column(3.5, 6)),
        (*THREE, np.array([[0, 2, 2], [0, 0, 1]]), _column(0, 3.5, 6)),
        (
            *NINE,
            np.array(
                [
                    [0, 2, 3, 5, 7, 7, 7, 7, 8],
                    [1, 1, 3, 4, 4, 5, 6, 6, 8],
                    # The last tree is outvoted, so that it cannot be taken for the majority.
                    [0, 1, 2, 2, 2, 2, 3, 4, 5],
                ]
            ),
            _column(0.2, 3.2, 5.2, 9.2, 12.2, 30.2),
        ),
    ],
    [
        Mistake(
            N_("Every tree is fitted on the whole table, so they are all the same tree."),
            like(lambda X, y, samples, X_new: _stump(X, y).predict(X_new)),
        ),
        Mistake(
            N_("Only the last tree votes. Keep the predictions of each one."),
            like(lambda X, y, samples, X_new: bagging(X, y, samples[-1:], X_new)),
        ),
        Mistake(
            N_("These are numbers of votes. Divide them by the number of trees."),
            like(lambda X, y, samples, X_new: bagging(X, y, samples, X_new) * len(samples)),
        ),
        Mistake(
            N_(
                "Repeated rows were dropped. In a bootstrap sample, a row drawn twice counts twice."
            ),
            like(lambda X, y, samples, X_new: bagging(X, y, map(np.unique, samples), X_new)),
        ),
        Mistake(
            N_("This averages probabilities, as a forest does. Here count the votes: use predict."),
            like(_mean_probability),
        ),
        Mistake(
            N_("This is the winning class. Return the share of the votes for class 1."),
            _is_majority,
        ),
    ],
    draw=_with_samples,
)


def _noise() -> Rows:
    return np.random.default_rng(0).normal(size=(200, 5000)), np.arange(200) % 2


def most_different(X: Floats, y: Ints) -> Ints:
    gaps = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    return np.argsort(np.abs(gaps))[-30:]


@cache
def _chosen_on_all_rows() -> Parts:
    X, X_test, y, y_test = train_test_split(*_noise(), test_size=0.5)
    kept = most_different(*_noise())
    model = LogisticRegression().fit(X[:, kept], y)
    return {"honest_accuracy": model.score(X_test[:, kept], y_test)}


@cache
def solve_pure_noise() -> Parts:
    X_train, X_test, y_train, y_test = train_test_split(*_noise(), test_size=0.5)
    # The page shows:
    chosen = most_different(X_train, y_train)
    honest_model = LogisticRegression().fit(X_train[:, chosen], y_train)
    honest_accuracy = honest_model.score(X_test[:, chosen], y_test)
    return {"honest_accuracy": honest_accuracy}


PURE_NOISE = Calculation(
    "pure-noise",
    solve_pure_noise,
    [
        Slip(
            N_("The test rows still help to choose the features. Use the training rows alone."),
            _chosen_on_all_rows,
        ),
        Slip(
            N_("One half is the right expectation. Now measure what the mended analysis gives."),
            lambda: {"honest_accuracy": 0.5},
        ),
    ],
)

# In the order of 3_4_exercises.
declare("3.4", MAJORITY, RESIDUALS, CROSS_VALIDATION, BAGGING, PURE_NOISE)

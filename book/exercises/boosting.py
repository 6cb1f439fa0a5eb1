"""4.2: the steps of gradient boosting, and what the big libraries add."""

import numpy as np

from lecturekit.exercises import Calculation, Function, Mistake, Slip, like
from lecturekit.language import N_
from lecturekit.linear import sigmoid

from . import draws
from .draws import Floats, Ints

BASE_RATE = N_("That is the share of positives. The start is a score: take its log-odds.")
MEAN_RESIDUAL = N_("That is the mean residual. A Newton step divides Σr by Σp(1 − p).")
NO_RATE = N_("The whole step was taken. Multiply it by the learning rate.")
NO_LAMBDA = N_("The penalty is missing: add λ to the sum of p(1 − p).")
NO_PARENT = N_("The split replaces the parent, so subtract what the parent was worth.")

FIRST_SCORE = Calculation(
    "first-score",
    lambda: {"start": np.log(50 / 150), "r_positive": 1 - 50 / 200, "r_negative": -50 / 200},
    [
        Slip(BASE_RATE, lambda: {"start": 50 / 200}),
        Slip(
            N_("The odds divide the positives by the negatives, not by all the objects."),
            lambda: {"start": np.log(50 / 200)},
        ),
        Slip(
            N_("A residual is the label minus the probability, so here it is below zero."),
            lambda: {"r_negative": 50 / 200},
        ),
    ],
)

P = np.array([0.5, 0.8, 0.4])
R, W = np.array([1, 1, 0]) - P, P * (1 - P)
STEP = R.sum() / W.sum()

LEAF_VALUE = Calculation(
    "leaf-value",
    lambda: {"leaf_value": STEP, "p_after": sigmoid(0.5 * STEP)},
    [
        Slip(MEAN_RESIDUAL, lambda: {"leaf_value": R.mean()}),
        Slip(NO_RATE, lambda: {"p_after": sigmoid(STEP)}),
        Slip(
            N_("The step was added to the probability. Add it to the score, then apply σ."),
            lambda: {"p_after": 0.5 + 0.5 * STEP},
        ),
    ],
)


def trees_to_keep(losses: Floats, patience: int) -> int:
    for seen in range(1, len(losses) + 1):
        kept = int(np.argmin(losses[:seen])) + 1
        if seen - kept == patience:
            break
    return kept


def _wobbly_curve(rng: np.random.Generator, size: int) -> tuple[Floats, int]:
    losses = (rng.integers(4, size=size + 2) + np.arange(size + 2, 0, -1) // 2) / 10
    return losses, int(rng.integers(1, 4))


EARLY_STOPPING = Function(
    "early-stopping",
    ["losses", "patience"],
    trees_to_keep,
    [
        (np.array([0.6]), 1),
        (np.array([0.6, 0.4, 0.4, 0.5]), 2),
        (np.array([0.6, 0.4, 0.5, 0.3]), 2),
        (np.array([0.6, 0.4, 0.5, 0.45, 0.3]), 2),
    ],
    [
        Mistake(
            N_("That is the lowest loss of all. Training would have stopped before reaching it."),
            like(lambda losses, patience: np.argmin(losses) + 1),
        ),
        Mistake(
            N_("That is the record's place in the array. The first place stands for one tree."),
            like(lambda losses, patience: trees_to_keep(losses, patience) - 1),
        ),
        Mistake(
            N_("That is where training stops. Keep only the trees up to the last record."),
            like(lambda losses, wait: min(trees_to_keep(losses, wait) + wait, len(losses))),
        ),
    ],
    draw=_wobbly_curve,
)


def _leaf_ratios(top: Floats, bottom: Floats, leaf: Ints) -> Floats:
    same_leaf = leaf[:, None] == leaf
    return np.asarray((same_leaf @ top) / (same_leaf @ bottom))


def one_round(F: Floats, y: Ints, leaf: Ints, nu: float) -> Floats:
    p = sigmoid(F)
    return F + nu * _leaf_ratios(y - p, p * (1 - p), leaf)


def _scores_and_leaves(rng: np.random.Generator, size: int) -> tuple[Floats, Ints, Ints, float]:
    F, leaf = rng.normal(size=size).round(1), rng.integers(2 + size // 3, size=size)
    return F, draws.labels(rng, size), leaf, float(rng.choice([0.1, 0.3, 0.5]))


BOOSTING_ROUND = Function(
    "boosting-round",
    ["F", "y", "leaf", "nu"],
    one_round,
    [(np.zeros(3), np.array([1, 1, 0]), np.array([0, 0, 1]), 0.5)],
    [
        Mistake(
            MEAN_RESIDUAL,
            like(
                lambda F, y, leaf, nu: F + nu * _leaf_ratios(y - sigmoid(F), np.ones(len(F)), leaf)
            ),
        ),
        Mistake(NO_RATE, like(lambda F, y, leaf, nu: one_round(F, y, leaf, 1))),
        Mistake(
            N_("The scores move uphill. A residual is the label minus the probability."),
            like(lambda F, y, leaf, nu: one_round(F, y, leaf, -nu)),
        ),
        Mistake(
            N_("These are the changes. Add them to the old scores."),
            like(lambda F, y, leaf, nu: one_round(F, y, leaf, nu) - F),
        ),
    ],
    draw=_scores_and_leaves,
)


def worth(S: float, W: float, penalty: float = 1) -> float:
    """How far a leaf with these sums lowers the penalised loss."""
    return S**2 / (W + penalty) / 2


CHILDREN, PARENT = worth(3, 2) + worth(-2, 3), worth(1, 5)

SPLIT_GAIN = Calculation(
    "split-gain",
    lambda: {"left_value": 3 / (2 + 1), "split_gain": CHILDREN - PARENT - 0.5},
    [
        Slip(NO_LAMBDA, lambda: {"left_value": 3 / 2}),
        Slip(NO_PARENT, lambda: {"split_gain": CHILDREN - 0.5}),
        Slip(
            N_("The new leaf has a price: subtract γ."), lambda: {"split_gain": CHILDREN - PARENT}
        ),
        Slip(
            N_("The factor of one half is missing."),
            lambda: {"split_gain": 2 * (CHILDREN - PARENT) - 0.5},
        ),
    ],
)


def _codes(y: Ints, prior: float, counted: Ints) -> Floats:
    """Row i of ``counted`` marks the rows that go into its code."""
    return np.asarray((counted @ y + prior) / (counted.sum(axis=1) + 1))


def _categories(rng: np.random.Generator, size: int) -> tuple[Ints, Ints, float]:
    category = rng.integers(2 + size // 4, size=size)
    return category, draws.labels(rng, size), float(rng.choice([0.1, 0.3, 0.5]))


ORDERED_MEANS = Function(
    "ordered-means",
    ["category", "y", "prior"],
    lambda category, y, prior: _codes(y, prior, np.tril(category[:, None] == category, -1)),
    [(np.array([0, 1, 0, 0]), np.array([1, 0, 0, 1]), 0.5)],
    [
        Mistake(
            N_("The row's own label is in its code, which is the leak. Stop one row earlier."),
            like(lambda c, y, prior: _codes(y, prior, np.tril(c[:, None] == c))),
        ),
        Mistake(
            N_("All the rows of the category are counted. Use only the earlier ones."),
            like(lambda c, y, prior: _codes(y, prior, c[:, None] == c)),
        ),
        Mistake(
            N_("Earlier rows of other categories are counted too."),
            like(lambda c, y, prior: _codes(y, prior, np.tri(len(y), k=-1))),
        ),
    ],
    draw=_categories,
)

EXERCISES = (FIRST_SCORE, LEAF_VALUE, EARLY_STOPPING, BOOSTING_ROUND, SPLIT_GAIN, ORDERED_MEANS)

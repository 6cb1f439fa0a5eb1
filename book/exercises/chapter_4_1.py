"""4.1: averaging, the bootstrap, and what a forest relies on."""

import numpy as np

from lecturekit.exercises import Calculation, Function, Mistake, Slip, declare, like
from lecturekit.language import N_

from . import draws
from .draws import Floats, Ints, Parts

INDEPENDENT = N_("That holds for independent trees. Correlated ones keep the term ρv.")
WHOLE_VARIANCE = N_("Only the part (1 − ρ)v is divided by the number of trees.")
ALL_VOTE = N_("All the trees vote here. Leave out those whose bags hold the object.")
WRONG_VOTERS = N_("These are the trees that saw the object. Ask the others.")
LIMIT = N_("1/e is the limit for a large N. Use the exact chance for this N.")
WRONG_SIDE = N_("This uses the chance of being left out, where it needs that of being in the bag.")
POOLED = N_("The leaves were pooled. Each tree counts the same, whatever the size of its leaf.")
VOTES = N_("That is the share of the votes. A forest averages the trees' probabilities.")


def solve_variance_of_mean() -> Parts:
    floor = 0.25 * 2
    above = (1 - 0.25) * 2
    of_ten = floor + above / 10
    n_needed = above / 0.05
    return {"of_ten": of_ten, "floor": floor, "n_needed": n_needed}


VARIANCE_OF_MEAN = Calculation(
    "variance-of-mean",
    solve_variance_of_mean,
    [
        Slip(INDEPENDENT, lambda: {"of_ten": 2 / 10}),
        Slip(WHOLE_VARIANCE, lambda: {"of_ten": 0.25 * 2 + 2 / 10}),
        Slip(WHOLE_VARIANCE, lambda: {"n_needed": 2 / 0.05}),
        Slip(N_("That is ρ alone. The floor is ρ times the variance."), lambda: {"floor": 0.25}),
    ],
)

OUT = (4 / 5) ** 5


def solve_left_out() -> Parts:
    p_out = (4 / 5) ** 5
    n_distinct = 5 * (1 - p_out)
    p_always = (1 - p_out) ** 3
    return {"p_out": p_out, "n_distinct": n_distinct, "p_always": p_always}


LEFT_OUT = Calculation(
    "left-out",
    solve_left_out,
    [
        Slip(LIMIT, lambda: {"p_out": np.exp(-1)}),
        Slip(N_("That is for one draw. All five must miss the object."), lambda: {"p_out": 4 / 5}),
        Slip(WRONG_SIDE, lambda: {"n_distinct": 5 * OUT}),
        Slip(WRONG_SIDE, lambda: {"p_always": OUT**3}),
        Slip(
            N_("That is the chance of being in at least one bag, not in all of them."),
            lambda: {"p_always": 1 - OUT**3},
        ),
    ],
    tolerance=0.003,
)


def unseen_vote(P: Floats, bags: Ints) -> Floats:
    may_vote = np.ones(P.shape, dtype=bool)
    for b, bag in enumerate(bags):
        may_vote[b, bag] = False
    return (P * may_vote).sum(axis=0) / may_vote.sum(axis=0)


def unseen(bags: Ints) -> Ints:
    """For each bag, a mask of the objects that it lacks."""
    return np.array([~np.isin(np.arange(bags.shape[1]), bag) for bag in bags])


def mean_of(P: Floats, voters: Ints) -> Floats:
    return np.asarray((P * voters).sum(axis=0) / np.maximum(voters.sum(axis=0), 1))


def _answers_and_bags(rng: np.random.Generator, size: int) -> tuple[Floats, Ints]:
    """Every object is in some bag and out of another, so that each mistake gives numbers."""
    bags = rng.integers(size, size=(2, size))
    while not (unseen(bags).any(axis=0) & ~unseen(bags).all(axis=0)).all():
        bags = np.r_[bags, rng.integers(size, size=(1, size))]
    return rng.random(bags.shape).round(1), bags


OUT_OF_BAG = Function(
    "out-of-bag",
    ["P", "bags"],
    unseen_vote,
    [(np.array([[0.9, 0.2], [0.6, 0.8], [0.1, 0.4]]), np.array([[0, 0], [1, 1], [0, 0]]))],
    [
        Mistake(
            ALL_VOTE,
            like(lambda P, bags: P.mean(axis=0)),
        ),
        Mistake(
            WRONG_VOTERS,
            like(lambda P, bags: mean_of(P, ~unseen(bags))),
        ),
        Mistake(
            N_("Divide by the number of trees that voted on this object, not by all the trees."),
            like(lambda P, bags: (P * unseen(bags)).mean(axis=0)),
        ),
    ],
    draw=_answers_and_bags,
)

REPLACED = N_("The features of one split are drawn without replacement: none comes twice.")


def solve_feature_draw() -> Parts:
    p_one = 3 / 9
    p_either = 1 - (7 / 9) * (6 / 8) * (5 / 7)
    return {"p_one": p_one, "p_either": p_either}


FEATURE_DRAW = Calculation(
    "feature-draw",
    solve_feature_draw,
    [
        Slip(REPLACED, lambda: {"p_one": 1 - (8 / 9) ** 3}),
        Slip(REPLACED, lambda: {"p_either": 1 - (7 / 9) ** 3}),
        Slip(
            N_("Adding the two chances counts twice the draws that hold both features."),
            lambda: {"p_either": 2 * 3 / 9},
        ),
    ],
    tolerance=0.001,
)

POSITIVES, SIZES = np.array([9, 2, 9]), np.array([10, 5, 20])


def solve_forest_probability() -> Parts:
    in_leaves = np.array([9 / 10, 2 / 5, 9 / 20])
    p_forest = in_leaves.mean()
    share_of_votes = np.mean(in_leaves > 0.5)
    return {"p_forest": p_forest, "share_of_votes": share_of_votes}


FOREST_PROBABILITY = Calculation(
    "forest-probability",
    solve_forest_probability,
    [
        Slip(POOLED, lambda: {"p_forest": POSITIVES.sum() / SIZES.sum()}),
        Slip(VOTES, lambda: {"p_forest": 1 / 3}),
    ],
)


def _errors(w: Floats, X: Floats, y: Ints, order: Ints, moved: Ints) -> Floats:
    """The share of errors for each row of ``moved``, which marks the columns to shuffle."""
    return np.array([np.mean((np.where(row, X[order], X) @ w >= 0) != y) for row in moved])


def importances(w: Floats, X: Floats, y: Ints, order: Ints) -> list[float]:
    def error(rows: Floats) -> float:
        return np.mean((rows @ w >= 0) != y)

    found = []
    for j in range(X.shape[1]):
        mixed = X.copy()
        mixed[:, j] = X[order, j]
        found.append(error(mixed) - error(X))
    return found


def _never_restored(w: Floats, X: Floats, y: Ints, order: Ints) -> Floats:
    return _errors(w, X, y, order, np.tri(len(w))) - np.mean((X @ w >= 0) != y)


def _model_and_order(rng: np.random.Generator, size: int) -> tuple[Floats, Floats, Ints, Ints]:
    """Whole numbers, so that a score of exactly 0 is common and rounding decides nothing."""
    X = rng.integers(-3, 4, (size, 1 + draws.columns(rng, size))).astype(float)
    w = rng.choice([-2.0, -1, 1, 2], X.shape[1])
    return w, X, draws.labels(rng, size), rng.permutation(size)


PERMUTATION = Function(
    "permutation",
    ["w", "X", "y", "order"],
    importances,
    [(np.array([2.0, 1]), np.array([[1.0, 1], [-1, -1]]), np.array([1, 0]), np.array([1, 0]))],
    [
        Mistake(
            N_("The sign is reversed. Take the errors after shuffling minus the errors before."),
            like(lambda *case: np.negative(importances(*case))),
        ),
        Mistake(
            N_("These are the errors after shuffling. Subtract the errors before it."),
            like(lambda w, X, y, order: _errors(w, X, y, order, np.eye(len(w)))),
        ),
        Mistake(
            N_("The earlier columns stay shuffled. Start from a fresh copy for each column."),
            like(_never_restored),
        ),
    ],
    draw=_model_and_order,
    ready_made={"permutation_importance"},
)


# In the order of 4_1_exercises.
declare(
    "4.1", VARIANCE_OF_MEAN, LEFT_OUT, OUT_OF_BAG, FEATURE_DRAW, FOREST_PROBABILITY, PERMUTATION
)

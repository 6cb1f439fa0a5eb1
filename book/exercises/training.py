"""3.1: the gradient, gradient descent and the L1 step."""

import numpy as np

from lecturekit.exercises import Calculation, Function, Mistake, Slip, like
from lecturekit.language import N_
from lecturekit.linear import logistic_gradient, sigmoid
from lecturekit.plain.logistic import shrink

from . import draws
from .draws import Floats, Ints

FLIPPED_SIGN = N_("The gradient's sign is flipped. A gradient points to where the loss grows.")
AVERAGED = N_("The gradient is divided by N. The loss here is a sum, so its gradient is a sum.")
UPHILL = N_("This goes uphill. Descent subtracts the gradient.")
NO_LABEL = N_("The factor y is missing. Each object pulls along its row times its label.")
NO_RATE = N_("The step is the whole gradient. Multiply it by the learning rate.")

# Each is (X, y), with a column of ones for the intercept.
ONE = np.array([[1.0, 2]]), np.array([1])
TWO = np.array([[1.0, 2], [1, -1]]), np.array([1, -1])
THREE = np.array([[1.0, 3], [1, 1], [1, -2]]), np.array([1, 1, -1])
FIVE = (
    np.array([[1, 0.5, -1], [1, 2, 0], [1, -1, 1.5], [1, 0, 3], [1, 1, 1]]),
    np.array([1, -1, -1, 1, -1]),
)


def _first_gradient() -> Floats:
    return logistic_gradient([0, 0], *THREE)


FIRST_STEP = Calculation(
    "first-step",
    lambda: {"first_gradient": _first_gradient(), "new_w": -0.1 * _first_gradient()},
    [
        Slip(FLIPPED_SIGN, lambda: {"first_gradient": -_first_gradient()}),
        Slip(AVERAGED, lambda: {"first_gradient": _first_gradient() / 3}),
        Slip(
            N_("The factor σ(−M) is missing. At a margin of 0 it is one half."),
            lambda: {"first_gradient": 2 * _first_gradient()},
        ),
        Slip(UPHILL, lambda: {"new_w": 0.1 * _first_gradient()}),
        Slip(NO_LABEL, lambda: {"first_gradient": -THREE[0].sum(axis=0) / 2}),
        Slip(NO_RATE, lambda: {"new_w": -_first_gradient()}),
    ],
)

GRADIENT = Function(
    "gradient",
    ["w", "X", "y"],
    logistic_gradient,
    [
        (np.array([0.0, 0]), *ONE),
        (np.array([0.0, 1]), *ONE),
        (np.array([0.5, 1]), *TWO),
        (np.array([1.0, -2]), *THREE),
        (np.array([0.3, -0.7, 1.2]), *FIVE),
    ],
    [
        Mistake(FLIPPED_SIGN, like(lambda w, X, y: -logistic_gradient(w, X, y))),
        Mistake(AVERAGED, like(lambda w, X, y: logistic_gradient(w, X, y) / len(y))),
        Mistake(
            N_(
                "You weigh objects by σ(M). It is σ(−M): the worse the margin, the harder the pull."
            ),
            like(lambda w, X, y: logistic_gradient(-w, X, y)),
        ),
        Mistake(
            N_("The formula with σ(f) − y is for labels 0 and 1. These labels are −1 and +1."),
            like(lambda w, X, y: X.T @ (sigmoid(X @ w) - y)),
        ),
        Mistake(NO_LABEL, like(lambda w, X, y: -X.T @ sigmoid(-y * (X @ w)))),
        Mistake(
            N_("The sigmoid gets the score. It needs the margin: the label times the score."),
            like(lambda w, X, y: -X.T @ (y * sigmoid(-X @ w))),
        ),
    ],
    draw=draws.linear_problem,
    ready_made={"logistic_gradient", "gradient"},
)


def descend(w: Floats, X: Floats, y: Ints, rate: float, n_steps: int) -> Floats:
    for _ in range(n_steps):
        w = w - rate * logistic_gradient(w, X, y)
    return w


DESCENT = Function(
    "descent",
    ["w", "X", "y", "rate", "n_steps"],
    descend,
    [
        (np.array([0.0, 0]), *ONE, 0.5, 1),
        (np.array([0.0, 0]), *ONE, 0.5, 2),
        (np.array([1.0, -1]), *ONE, 0.5, 0),
        (np.array([1.0, -1]), *TWO, 0.1, 3),
        (np.array([0.3, -0.7, 1.2]), *FIVE, 0.05, 40),
    ],
    [
        Mistake(UPHILL, like(lambda w, X, y, rate, n: descend(w, X, y, -rate, n))),
        Mistake(AVERAGED, like(lambda w, X, y, rate, n: descend(w, X, y, rate / len(y), n))),
        Mistake(NO_RATE, like(lambda w, X, y, rate, n: descend(w, X, y, 1, n))),
        Mistake(
            N_("The gradient is computed only once. It changes with w, so it belongs in the loop."),
            like(lambda w, X, y, rate, n: descend(w, X, y, rate * n, 1)),
        ),
        Mistake(
            N_("The loop takes one step too few."),
            like(lambda w, X, y, rate, n: descend(w, X, y, rate, n - 1)),
        ),
        Mistake(
            N_("The loop takes one step too many."),
            like(lambda w, X, y, rate, n: descend(w, X, y, rate, n + 1)),
        ),
        Mistake(
            N_("The descent starts from zero. Start from the w that is passed in."),
            like(lambda w, X, y, rate, n: descend(0 * w, X, y, rate, n)),
        ),
    ],
    draw=lambda rng, size: (
        *draws.linear_problem(rng, size),
        float(rng.choice([0.01, 0.03, 0.07])),
        int(rng.integers(2 * size)),
    ),
)


def _but_intercept(w: Floats, penalised: Floats) -> Floats:
    return np.r_[w[0], penalised[1:]]


def l1_shrink(w: Floats, rate: float, strength: float) -> Floats:
    return _but_intercept(w, shrink(w, rate * strength))


def _only_negatives_wrong(output: list[float], w: Floats, rate: float, strength: float) -> bool:
    right = l1_shrink(w, rate, strength)
    return any(
        np.shape(output) == w.shape and np.allclose(output, _but_intercept(w, wrong))
        for wrong in (np.abs(right), np.maximum(right, 0))
    )


L1_STEP = Function(
    "l1-step",
    ["w", "rate", "strength"],
    l1_shrink,
    [
        (np.array(w, dtype=float), rate, strength)
        for w, rate, strength in [
            ([0, 3], 0.5, 2.0),
            ([0, -3], 0.5, 2.0),
            ([0, 0.4], 0.5, 2.0),
            ([2, 3], 0.5, 2.0),
            ([1, -2], 0.5, 0.0),
            ([-0.1, 0.2, -0.2, 0, 1.5, -0.7], 0.1, 3.0),
        ]
    ],
    [
        Mistake(
            N_("The intercept w[0] is penalised too. Leave it as it is."),
            like(lambda w, rate, strength: shrink(w, rate * strength)),
        ),
        Mistake(
            N_("A small weight jumps over zero. It must stop there: that is why L1 gives zeros."),
            like(lambda w, rate, strength: _but_intercept(w, w - rate * strength * np.sign(w))),
        ),
        Mistake(
            N_("The pull is rate × strength, not the strength alone."),
            like(lambda w, rate, strength: l1_shrink(w, 1, strength)),
        ),
        Mistake(
            N_("Small weights become zero, but the large ones must shrink as well."),
            like(lambda w, rate, strength: _but_intercept(w, w * (abs(w) > rate * strength))),
        ),
        Mistake(
            N_("This is the L2 step, which shrinks by a factor. L1 shrinks by a fixed amount."),
            like(lambda w, rate, strength: _but_intercept(w, w * (1 - rate * strength))),
        ),
        Mistake(
            N_("Negative weights go wrong. They move up towards zero, and keep their sign."),
            _only_negatives_wrong,
        ),
    ],
    draw=lambda rng, size: (draws.values(rng, size), *(rng.integers(1, 30, 2) / 10).tolist()),
    ready_made={"shrink"},
)

EXERCISES = (FIRST_STEP, GRADIENT, DESCENT, L1_STEP)

"""3.1: from a score to a probability and a loss, and the descent of that loss."""

from functools import cache

import numpy as np

from lecturekit import linear, metrics
from lecturekit.datasets import load_breast_cancer
from lecturekit.exercises import Calculation, Function, Mistake, Slip, Symptom, declare, like
from lecturekit.language import N_
from lecturekit.linear import LogisticRegression, logistic_gradient, logit, margin, odds, sigmoid
from lecturekit.model_selection import train_test_split
from lecturekit.plain.logistic import shrink

from . import draws
from .draws import Floats, Ints, Parts, Rows

FLIPPED_EXPONENT = N_("The exponent has the wrong sign: this is σ(−z), which equals 1 − σ(z).")


def solve_odds() -> Parts:
    odds = 0.8 / 0.2
    log_odds = np.log(odds)
    probability = np.exp(-1) / (1 + np.exp(-1))
    return {"odds": odds, "log_odds": log_odds, "probability": probability}


ODDS = Calculation(
    "odds",
    solve_odds,
    [
        Slip(
            N_("These are the odds against. The odds for an event are p / (1 − p)."),
            lambda: {"odds": odds(0.2), "log_odds": logit(0.2)},
        ),
        Slip(
            N_("The log-odds use the natural logarithm, not base 10."),
            lambda: {"log_odds": np.log10(odds(0.8))},
        ),
        Slip(
            N_("That is ln p. The log-odds are the logarithm of the odds, p / (1 − p)."),
            lambda: {"log_odds": np.log(0.8)},
        ),
        Slip(FLIPPED_EXPONENT, lambda: {"probability": sigmoid(1)}),
        Slip(
            N_("e to the power of the score is the odds. One more step gives the probability."),
            lambda: {"probability": np.exp(-1)},
        ),
    ],
    tolerance=0.001,
)

WEIGHTS, INTERCEPT = np.array([3, -4]), 2
LABELS = np.array([1, -1, 1, -1])
SCORES = np.array([[4, 1], [0, 1], [2, 2], [1, 0]]) @ WEIGHTS + INTERCEPT


def solve_margins() -> Parts:
    points = np.array([[4, 1], [0, 1], [2, 2], [1, 0]])
    values = points @ [3, -4] + 2
    margins = values * [1, -1, 1, -1]
    n_errors = np.sum(margins <= 0)
    norm = np.hypot(3, -4)
    distance = margins[0] / norm
    return {"margins": margins, "n_errors": n_errors, "distance": distance}


MARGINS = Calculation(
    "margins",
    solve_margins,
    [
        Slip(
            N_("These are the scores. A margin is the score times the label."),
            lambda: {"margins": SCORES},
        ),
        Slip(
            N_("The intercept is missing from the scores."),
            lambda: {"margins": margin(LABELS, SCORES - INTERCEPT)},
        ),
        Slip(
            N_("The 0/1 loss counts a margin of exactly 0 as an error, whatever the label."),
            lambda: {"n_errors": np.sum(margin(LABELS, SCORES) < 0)},
        ),
        Slip(
            N_("The intercept stays out of the norm: it moves the boundary without turning it."),
            lambda: {"distance": SCORES[0] / np.linalg.norm([*WEIGHTS, INTERCEPT])},
        ),
        Slip(
            N_("That is the margin. To get a distance, divide it by the norm of the weights."),
            lambda: {"distance": SCORES[0]},
        ),
    ],
)


def safe_sigmoid(z: Floats) -> Floats:
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


SIGMOID = Function(
    "sigmoid",
    ["z"],
    safe_sigmoid,
    [
        (np.array(z, dtype=float),)
        for z in ([0], [2], [-2], [-800], [800], [-3, 0.5], [-800, -12, -1, 0, 8, 800])
    ],
    [Mistake(FLIPPED_EXPONENT, like(lambda z: sigmoid(-z)))],
    [
        Symptom(
            N_(
                "Overflow: e to the power 800 is too large for a float, even in a branch of "
                "np.where that is not chosen. Keep every exponent at or below 0."
            ),
            lambda run: run.overflowed,
        )
    ],
    forbids_overflow=True,
    draw=lambda rng, size: (draws.values(rng, size),),
    ready_made={"sigmoid", "expit"},
)


def safe_loss(y: Ints, scores: Floats) -> float:
    M = y * scores
    bend = np.log1p(np.exp(-np.abs(M)))
    return np.sum(np.maximum(-M, 0) + bend)


def _capped(output: float, y: Ints, scores: Floats) -> bool:
    """Right on ordinary margins, and too small, though still large, on a huge negative one."""
    if np.min(y * scores) > -800:
        return like(safe_loss)(output, y, scores)
    return 10 < output < safe_loss(y, scores) - 1


LOG_LOSS = Function(
    "log-loss",
    ["y", "scores"],
    safe_loss,
    [
        (np.array(y), np.array(scores, dtype=float))
        for y, scores in [
            ([1], [0]),
            ([1], [2]),
            ([-1], [2]),
            ([1], [-800]),
            ([1], [800]),
            ([1, -1], [0.5, 3]),
            ([1, -1, -1, 1, -1], [4, -0.5, 800, -2, -800]),
        ]
    ],
    [
        Mistake(
            N_("This is the mean loss. Training minimises the sum; only the metric averages."),
            like(lambda y, scores: safe_loss(y, scores) / len(y)),
        ),
        Mistake(
            N_("The margin has the wrong sign: right answers cost more than wrong ones."),
            like(lambda y, scores: safe_loss(-y, scores)),
        ),
        Mistake(
            N_("This is the log-likelihood. The loss is its negative."),
            like(lambda y, scores: -safe_loss(y, scores)),
        ),
        Mistake(
            N_(
                "The labels are ignored. The loss depends on the margin: the label times the score."
            ),
            like(lambda y, scores: safe_loss(np.abs(y), scores)),
        ),
        Mistake(
            N_("This loss is in base 2. Use the natural logarithm."),
            like(lambda y, scores: safe_loss(y, scores) / np.log(2)),
        ),
        Mistake(
            N_("The loss is capped, as by clipping. It has no limit: a margin of −800 costs 800."),
            _capped,
        ),
    ],
    [
        Symptom(
            N_(
                "Overflow: at a margin of −800 the loss is an ordinary 800, but e to the power 800 "
                "does not fit in a float. Keep every exponent at or below 0."
            ),
            lambda run: run.overflowed,
        ),
        Symptom(
            N_("σ(−800) rounds to 0, and log 0 is infinite. Compute the loss from the margin."),
            lambda run: run.hit_zero,
        ),
    ],
    forbids_overflow=True,
    draw=lambda rng, size: (rng.choice([-1, 1], size), rng.normal(0, 3, size).round(2)),
    ready_made={"logistic_loss", "total_loss", "log_loss", "log_expit"},
)


def solve_odds_ratio() -> Parts:
    odds_ratio = np.exp(0.07 * 10)
    younger_odds = 0.2 / (1 - 0.2)
    older_odds = younger_odds * odds_ratio
    older_risk = older_odds / (1 + older_odds)
    return {"odds_ratio": odds_ratio, "older_risk": older_risk}


ODDS_RATIO = Calculation(
    "odds-ratio",
    solve_odds_ratio,
    [
        Slip(
            N_("That is the odds ratio for one year. The question asks about ten."),
            lambda: {"odds_ratio": np.exp(0.07)},
        ),
        Slip(
            N_("Each year multiplies the odds, so ten years raise the yearly ratio to a power."),
            lambda: {"odds_ratio": 10 * np.exp(0.07)},
        ),
        Slip(
            N_("That is the change in the log-odds. The odds ratio is e to that power."),
            lambda: {"odds_ratio": 0.07 * 10},
        ),
        Slip(
            N_("The ratio is upside down. The older patient's odds go on top."),
            lambda: {"odds_ratio": np.exp(-0.07 * 10)},
        ),
        Slip(
            N_("An odds ratio multiplies the odds, not the probability."),
            lambda: {"older_risk": 0.2 * np.exp(0.07 * 10)},
        ),
        Slip(
            N_("These are the new odds. Turn them back into a probability."),
            lambda: {"older_risk": odds(0.2) * np.exp(0.07 * 10)},
        ),
    ],
    tolerance=0.001,
)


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


def solve_first_step() -> Parts:
    rows = np.array([[1, 3], [1, 1], [1, -2]])
    pull = np.array([1, 1, -1]) @ rows
    first_gradient = -0.5 * pull
    new_w = 0 - 0.1 * first_gradient
    return {"first_gradient": first_gradient, "new_w": new_w}


def _first_gradient() -> Floats:
    return solve_first_step()["first_gradient"]


FIRST_STEP = Calculation(
    "first-step",
    solve_first_step,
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


def loss_gradient(w: Floats, X: Floats, y: Ints) -> Floats:
    M = y * (X @ w)
    return -(y * linear.sigmoid(-M)) @ X


GRADIENT = Function(
    "gradient",
    ["w", "X", "y"],
    loss_gradient,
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


def run_descent(w: Floats, X: Floats, y: Ints, rate: float, n_steps: int) -> Floats:
    for _ in range(n_steps):
        w = w - rate * linear.logistic_gradient(w, X, y)
    return w


DESCENT = Function(
    "descent",
    ["w", "X", "y", "rate", "n_steps"],
    run_descent,
    [
        (np.array([0.0, 0]), *ONE, 0.5, 1),
        (np.array([0.0, 0]), *ONE, 0.5, 2),
        (np.array([1.0, -1]), *ONE, 0.5, 0),
        (np.array([1.0, -1]), *TWO, 0.1, 3),
        (np.array([0.3, -0.7, 1.2]), *FIVE, 0.05, 40),
    ],
    [
        Mistake(UPHILL, like(lambda w, X, y, rate, n: run_descent(w, X, y, -rate, n))),
        Mistake(AVERAGED, like(lambda w, X, y, rate, n: run_descent(w, X, y, rate / len(y), n))),
        Mistake(NO_RATE, like(lambda w, X, y, rate, n: run_descent(w, X, y, 1, n))),
        Mistake(
            N_("The gradient is computed only once. It changes with w, so it belongs in the loop."),
            like(lambda w, X, y, rate, n: run_descent(w, X, y, rate * n, 1)),
        ),
        Mistake(
            N_("The loop takes one step too few."),
            like(lambda w, X, y, rate, n: run_descent(w, X, y, rate, n - 1)),
        ),
        Mistake(
            N_("The loop takes one step too many."),
            like(lambda w, X, y, rate, n: run_descent(w, X, y, rate, n + 1)),
        ),
        Mistake(
            N_("The descent starts from zero. Start from the w that is passed in."),
            like(lambda w, X, y, rate, n: run_descent(0 * w, X, y, rate, n)),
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
    size = np.maximum(np.abs(w) - rate * strength, 0)
    new = np.sign(w) * size
    new[0] = w[0]
    return new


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


def prepare(X_train: Floats, X_new: Floats) -> Floats:
    return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)


def _two_tables(rng: np.random.Generator, size: int) -> tuple[Floats, Floats]:
    """No training column is constant."""
    d = draws.columns(rng, size)
    X_train = rng.permuted(np.cumsum(rng.integers(1, 9, (size, d)), axis=0), axis=0) * 1.0
    return X_train * rng.choice([0.5, -1, 10], d), draws.values(rng, int(rng.integers(1, 5)), d)


RESCALING = Function(
    "rescaling",
    ["X_train", "X_new"],
    prepare,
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
            like(lambda X, X_new: prepare(X_new, X_new)),
        ),
        Mistake(
            N_(
                "The new rows help to set the scale. The model knows only the training rows' units."
            ),
            like(lambda X, X_new: prepare(np.vstack([X, X_new]), X_new)),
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
def _tumour_models() -> tuple[dict[float, LogisticRegression], Rows, Rows]:
    """The statement's models, their training rows and the held-out rows."""
    cancer = load_breast_cancer()
    X, X_val, y, y_val = train_test_split(cancer.X, cancer.y, test_size=0.5)
    X, X_val = prepare(X, X), prepare(X, X_val)
    models = {C: LogisticRegression(C=C).fit(X, y) for C in (0.01, 0.1, 1, 10, 100, 1000)}
    return models, (X, y), (X_val, y_val)


def _training_loss(C: float) -> float:
    models, (X, y), _ = _tumour_models()
    return metrics.log_loss(y, models[C].predict_proba(X))


def solve_choice_of_c() -> Parts:
    models, _, (X_val, y_val) = _tumour_models()
    # The page shows:
    held_out = {
        C: metrics.log_loss(y_val, model.predict_proba(X_val)) for C, model in models.items()
    }
    best_C = min(held_out, key=held_out.get)  # type: ignore[arg-type]
    best_loss = held_out[best_C]
    return {"best_C": best_C, "best_loss": best_loss}


CHOICE_OF_C = Calculation(
    "choice-of-c",
    solve_choice_of_c,
    [
        Slip(
            N_("The training loss always prefers the weakest penalty. Judge on the held-out rows."),
            lambda: {"best_C": 1000, "best_loss": _training_loss(1000)},
        ),
        Slip(
            N_("That is this model's loss on its training rows. Measure it on the held-out ones."),
            lambda: {"best_loss": _training_loss(solve_choice_of_c()["best_C"])},
        ),
    ],
)


# In the order of 3_1_exercises.
declare(
    "3.1",
    ODDS,
    MARGINS,
    SIGMOID,
    LOG_LOSS,
    ODDS_RATIO,
    FIRST_STEP,
    GRADIENT,
    DESCENT,
    L1_STEP,
    RESCALING,
    CHOICE_OF_C,
)

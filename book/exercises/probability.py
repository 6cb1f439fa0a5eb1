"""3.1: from a score to a probability, a margin and a loss."""

import numpy as np

from lecturekit.exercises import (
    Calculation,
    Function,
    Mistake,
    Slip,
    Symptom,
    like,
)
from lecturekit.language import N_
from lecturekit.linear import logistic_loss, logit, margin, odds, sigmoid

from . import draws
from .draws import Floats, Ints

FLIPPED_EXPONENT = N_("The exponent has the wrong sign: this is σ(−z), which equals 1 − σ(z).")

ODDS = Calculation(
    "odds",
    lambda: {"odds": odds(0.8), "log_odds": logit(0.8), "probability": sigmoid(-1)},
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
)

WEIGHTS, INTERCEPT = np.array([3, -4]), 2
LABELS = np.array([1, -1, 1, -1])
SCORES = np.array([[4, 1], [0, 1], [2, 2], [1, 0]]) @ WEIGHTS + INTERCEPT

MARGINS = Calculation(
    "margins",
    lambda: {
        "margins": margin(LABELS, SCORES),
        "n_errors": np.sum(margin(LABELS, SCORES) <= 0),
        "distance": SCORES[0] / np.linalg.norm(WEIGHTS),
    },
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

SIGMOID = Function(
    "sigmoid",
    ["z"],
    sigmoid,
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


def total_loss(y: Ints, scores: Floats) -> float:
    return float(logistic_loss(y * scores).sum())


def _capped(output: float, y: Ints, scores: Floats) -> bool:
    """Right on ordinary margins, and too small, though still large, on a huge negative one."""
    if np.min(y * scores) > -800:
        return like(total_loss)(output, y, scores)
    return 10 < output < total_loss(y, scores) - 1


LOG_LOSS = Function(
    "log-loss",
    ["y", "scores"],
    total_loss,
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
            like(lambda y, scores: total_loss(y, scores) / len(y)),
        ),
        Mistake(
            N_("The margin has the wrong sign: right answers cost more than wrong ones."),
            like(lambda y, scores: total_loss(-y, scores)),
        ),
        Mistake(
            N_("This is the log-likelihood. The loss is its negative."),
            like(lambda y, scores: -total_loss(y, scores)),
        ),
        Mistake(
            N_(
                "The labels are ignored. The loss depends on the margin: the label times the score."
            ),
            like(lambda y, scores: total_loss(np.abs(y), scores)),
        ),
        Mistake(
            N_("This loss is in base 2. Use the natural logarithm."),
            like(lambda y, scores: total_loss(y, scores) / np.log(2)),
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

ODDS_RATIO = Calculation(
    "odds-ratio",
    lambda: {"odds_ratio": np.exp(0.07 * 10), "older_risk": sigmoid(logit(0.2) + 0.07 * 10)},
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
)

EXERCISES = (ODDS, MARGINS, SIGMOID, LOG_LOSS, ODDS_RATIO)

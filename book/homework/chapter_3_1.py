"""Homework for 3.1: each student gets data of their own."""

from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Slip
from lecturekit.language import N_
from lecturekit.linear import logistic_loss

from ..exercises.draws import Floats, Ints


def draw_loan(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "loan_weights": rng.uniform([-2, 0.2, -0.9], [-0.5, 0.9, -0.2]).round(
            2
        ),
        "loan_features": rng.integers(2, 6, 2),
    }


def loan(loan_weights: Floats, loan_features: Ints) -> dict[str, Any]:
    loan_risk = 1 / (
        1 + np.exp(-loan_weights[0] - loan_weights[1:] @ loan_features)
    )
    loan_factor = np.exp(loan_weights[1]) ** 2
    return {"loan_risk": loan_risk, "loan_factor": loan_factor}


LOAN = Calculation(
    "loan",
    loan,
    [
        Slip(
            N_("The intercept is missing from the scores."),
            lambda loan_weights, **rest: loan(loan_weights * [0, 1, 1], **rest),
        ),
        Slip(
            N_(
                "The exponent has the wrong sign: this is σ(−z), which equals 1 − σ(z)."
            ),
            lambda loan_weights, **rest: loan(-loan_weights, **rest),
        ),
        Slip(
            N_(
                "Each unit multiplies the odds again, so the factor is squared, not doubled."
            ),
            lambda loan_weights, **rest: {
                "loan_factor": 2 * np.exp(loan_weights[1])
            },
        ),
        Slip(
            N_(
                "That is what is added to the log-odds. The odds are e to that power."
            ),
            lambda loan_weights, **rest: {"loan_factor": 2 * loan_weights[1]},
        ),
    ],
    draw=draw_loan,
)


def draw_letters(rng: np.random.Generator) -> dict[str, Any]:
    labels = rng.permutation([1, 1, 1, -1, -1, -1])
    margins = rng.uniform(0.2, 3, 6).round(1) * rng.permutation(
        [1, 1, 1, 1, -1, -1]
    )
    return {"letter_scores": labels * margins, "letter_labels": labels}


def letters(letter_scores: Floats, letter_labels: Ints) -> dict[str, Any]:
    letter_margins = letter_labels * letter_scores
    letter_loss = np.sum(np.log(1 + np.exp(-letter_margins)))
    return {"letter_margins": letter_margins, "letter_loss": letter_loss}


LETTERS = Calculation(
    "letters",
    letters,
    [
        Slip(
            N_("These are the scores. A margin is the score times the label."),
            lambda letter_scores, letter_labels: letters(
                letter_scores, letter_labels**2
            ),
        ),
        Slip(
            N_("That is the mean loss. Training adds the losses up."),
            lambda **data: {"letter_loss": letters(**data)["letter_loss"] / 6},
        ),
        Slip(
            N_(
                "The exponent is minus the margin: a large margin must cost little."
            ),
            lambda **data: {
                "letter_loss": logistic_loss(
                    -letters(**data)["letter_margins"]
                ).sum()
            },
        ),
        Slip(
            N_("The loss takes the natural logarithm, not base 10."),
            lambda **data: {
                "letter_loss": letters(**data)["letter_loss"] / np.log(10)
            },
        ),
    ],
    draw=draw_letters,
)


def draw_step(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "step_x": rng.choice([-3, -2, -1, 1, 2, 3, 4], 3, replace=False),
        "step_y": rng.permutation([1, -1, rng.choice([1, -1])]),
        "step_start": (rng.uniform(0.1, 0.9, 2) * rng.choice([-1, 1], 2)).round(
            2
        ),
    }


def step(step_x: Ints, step_y: Ints, step_start: Floats) -> dict[str, Any]:
    pulls = step_y / (
        1 + np.exp(step_y * (step_start[0] + step_start[1] * step_x))
    )
    step_gradient = -np.array([pulls.sum(), pulls @ step_x])
    step_end = step_start - 0.5 * step_gradient
    return {"step_gradient": step_gradient, "step_end": step_end}


STEP = Calculation(
    "step",
    step,
    [
        Slip(
            N_(
                "An object pulls with σ(−M), the probability of the wrong label, not with σ(M)."
            ),
            lambda step_start, **rest: {
                "step_gradient": step(step_start=-step_start, **rest)[
                    "step_gradient"
                ]
            },
        ),
        Slip(
            N_("The gradient has lost its minus sign."),
            lambda **data: {"step_gradient": -step(**data)["step_gradient"]},
        ),
        Slip(
            N_("This step goes uphill. Subtract the gradient."),
            lambda **data: {
                "step_end": 2 * data["step_start"] - step(**data)["step_end"]
            },
        ),
    ],
    draw=draw_step,
)


def draw_fine(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "fine_weights": (
            rng.uniform(0.3, 3, 4) * rng.permutation([1, 1, -1, -1])
        ).round(1),
        "fine_loss": round(rng.uniform(8, 30), 1),
        "fine_c": rng.choice([0.1, 0.2, 0.5, 2, 5]),
    }


def fine(
    fine_weights: Floats, fine_loss: float, fine_c: float
) -> dict[str, Any]:
    ridge_objective = (
        fine_c * fine_loss + fine_weights[1:] @ fine_weights[1:] / 2
    )
    lasso_objective = fine_c * fine_loss + sum(abs(fine_weights[1:]))
    return {
        "ridge_objective": ridge_objective,
        "lasso_objective": lasso_objective,
    }


FINE = Calculation(
    "two-objectives",
    fine,
    [
        Slip(
            N_("The intercept goes free: leave it out of the penalty."),
            lambda fine_weights, **rest: fine(np.r_[0, fine_weights], **rest),
        ),
        Slip(
            N_("C multiplies the loss, not the penalty."),
            lambda fine_weights, fine_loss, fine_c: {
                part: fine_loss + fine_c * penalty
                for part, penalty in fine(fine_weights, 0, 1).items()
            },
        ),
        Slip(
            N_("The L2 penalty is half the sum of the squares."),
            lambda fine_weights, **rest: {
                "ridge_objective": fine(np.sqrt(2) * fine_weights, **rest)[
                    "ridge_objective"
                ]
            },
        ),
    ],
    draw=draw_fine,
)

PROBLEMS = [LOAN, LETTERS, STEP, FINE]

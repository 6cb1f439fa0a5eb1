"""Homework for chapter 4: each student gets data of their own."""

from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Slip
from lecturekit.language import N_
from lecturekit.linear import logistic_loss, sigmoid

from ..exercises.chapter_4_1 import (
    ALL_VOTE,
    INDEPENDENT,
    WHOLE_VARIANCE,
    WRONG_VOTERS,
    mean_of,
    unseen,
)
from ..exercises.chapter_4_2 import BASE_RATE, MEAN_RESIDUAL, NO_RATE
from ..exercises.draws import Floats, Ints


def draw_committee(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "committee_size": int(rng.integers(5, 31)),
        "member_variance": round(rng.uniform(1, 5), 2),
        "member_correlation": round(rng.uniform(0.15, 0.6), 2),
    }


def committee(
    committee_size: int, member_variance: float, member_correlation: float
) -> dict[str, Any]:
    shared = member_correlation * member_variance
    committee_variance = shared + (member_variance - shared) / committee_size
    committee_worth = member_variance / committee_variance
    return {
        "committee_variance": committee_variance,
        "committee_worth": committee_worth,
    }


COMMITTEE = Calculation(
    "committee",
    committee,
    [
        Slip(
            INDEPENDENT,
            lambda **data: committee(**data | {"member_correlation": 0}),
        ),
        Slip(
            WHOLE_VARIANCE,
            lambda committee_size, member_variance, member_correlation: {
                "committee_variance": member_variance
                * (member_correlation + 1 / committee_size)
            },
        ),
    ],
    draw=draw_committee,
)


def draw_jury(rng: np.random.Generator) -> dict[str, Any]:
    while True:
        bags = np.sort(rng.integers(5, size=(4, 5)))
        if set(unseen(bags).sum(axis=0)) <= {1, 2, 3}:
            return {
                "jury_labels": rng.permutation([0, 0, 1, 1, 1]),
                "jury_bags": bags,
                "jury_answers": rng.integers(1, 10, (4, 5)) / 10,
            }


def jury(
    jury_labels: Ints, jury_bags: Ints, jury_answers: Floats
) -> dict[str, Any]:
    may_vote = np.array([[i not in bag for i in range(5)] for bag in jury_bags])
    jury_votes = (jury_answers * may_vote).sum(axis=0) / may_vote.sum(axis=0)
    jury_brier = np.mean((jury_votes - jury_labels) ** 2)
    return {"jury_votes": jury_votes, "jury_brier": jury_brier}


JURY = Calculation(
    "jury",
    jury,
    [
        Slip(
            ALL_VOTE,
            lambda jury_answers, **rest: {
                "jury_votes": jury_answers.mean(axis=0)
            },
        ),
        Slip(
            WRONG_VOTERS,
            lambda jury_answers, jury_bags, **rest: {
                "jury_votes": mean_of(jury_answers, ~unseen(jury_bags))
            },
        ),
        Slip(
            N_(
                "That is the sum of the squares. Divide it by the number of objects."
            ),
            lambda **data: {"jury_brier": 5 * jury(**data)["jury_brier"]},
        ),
    ],
    draw=draw_jury,
)


def draw_first_stump(rng: np.random.Generator) -> dict[str, Any]:
    positives = rng.integers([25, 3], [50, 15])
    return {
        "side_sizes": positives + rng.integers([10, 60], [25, 120]),
        "side_positives": positives,
        "stump_rate": float(rng.choice([0.1, 0.2, 0.3, 0.4, 0.5])),
    }


def first_stump(
    side_sizes: Ints, side_positives: Ints, stump_rate: float
) -> dict[str, Any]:
    base = side_positives.sum() / side_sizes.sum()
    stump_start = np.log(base / (1 - base))
    expected = side_sizes * base
    stump_steps = (side_positives - expected) / (expected * (1 - base))
    stump_risk = 1 / (1 + np.exp(-stump_start - stump_rate * stump_steps[0]))
    return {
        "stump_start": stump_start,
        "stump_steps": stump_steps,
        "stump_risk": stump_risk,
    }


FIRST_STUMP = Calculation(
    "first-stump",
    first_stump,
    [
        Slip(
            BASE_RATE,
            lambda **data: {
                "stump_start": sigmoid(first_stump(**data)["stump_start"])
            },
        ),
        Slip(
            MEAN_RESIDUAL,
            lambda side_sizes, side_positives, **rest: {
                "stump_steps": side_positives / side_sizes
                - side_positives.sum() / side_sizes.sum()
            },
        ),
        Slip(
            NO_RATE,
            lambda stump_rate, **rest: first_stump(stump_rate=1, **rest),
        ),
    ],
    draw=draw_first_stump,
)


def draw_late_leaf(rng: np.random.Generator) -> dict[str, Any]:
    """The scores lean against the commoner label, so the step is far from 0."""
    side = rng.choice([-1, 1])
    return {
        "late_labels": (1 + side * rng.permutation([1, 1, 1, -1])) // 2,
        "late_scores": side * rng.uniform(-1.8, 0.4, 4).round(2),
    }


def late_leaf(late_labels: Ints, late_scores: Floats) -> dict[str, Any]:
    chances = 1 / (1 + np.exp(-late_scores))
    late_step = np.sum(late_labels - chances) / np.sum(chances * (1 - chances))
    both = np.array([late_scores, late_scores + 0.5 * late_step])
    before, after = np.sum(
        np.log(1 + np.exp(both)) - late_labels * both, axis=1
    )
    late_saving = before - after
    return {"late_step": late_step, "late_saving": late_saving}


def _whole_step(late_labels: Ints, late_scores: Floats) -> dict[str, Any]:
    signs, step = (
        2 * late_labels - 1,
        late_leaf(late_labels, late_scores)["late_step"],
    )
    saved = logistic_loss(signs * late_scores) - logistic_loss(
        signs * (late_scores + step)
    )
    return {"late_saving": saved.sum()}


LATE_LEAF = Calculation(
    "late-leaf",
    late_leaf,
    [
        Slip(
            MEAN_RESIDUAL,
            lambda late_labels, late_scores: {
                "late_step": np.mean(late_labels - sigmoid(late_scores))
            },
        ),
        Slip(NO_RATE, _whole_step),
        Slip(
            N_("That is the mean loss. Training adds the losses up."),
            lambda **data: {
                "late_saving": late_leaf(**data)["late_saving"] / 4
            },
        ),
    ],
    draw=draw_late_leaf,
)

FORESTS, BOOSTING = (COMMITTEE, JURY), (FIRST_STUMP, LATE_LEAF)

"""Homework for 3.4: each student gets data of their own."""

from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Slip
from lecturekit.language import N_
from lecturekit.linear import logistic_loss

from ..exercises.chapter_3_2 import SWAPPED
from ..exercises.draws import Floats, Ints


def draw_email(rng: np.random.Generator) -> dict[str, Any]:
    """The score stays away from 0, where the label would not matter."""
    weights = rng.choice([-1, 1], 3) * rng.integers(3, 16, 3) / 10
    features = rng.integers(20, 200, 3) / 100
    score = rng.choice([-1, 1]) * rng.uniform(0.4, 2.5)
    return {
        "email_weights": weights,
        "email_features": features,
        "email_intercept": round(score - weights @ features, 2) or 0.1,
    }


def email(
    email_weights: Floats, email_features: Floats, email_intercept: float
) -> dict[str, Any]:
    score = email_weights @ email_features + email_intercept
    email_probability = 1 / (1 + np.exp(-score))
    email_margin = -score
    email_loss = np.log(1 + np.exp(-email_margin))
    return {
        "email_probability": email_probability,
        "email_margin": email_margin,
        "email_loss": email_loss,
    }


def _as_if_spam(**data: Any) -> dict[str, Any]:
    margin = -email(**data)["email_margin"]
    return {"email_margin": margin, "email_loss": logistic_loss(margin)}


EMAIL = Calculation(
    "email",
    email,
    [
        Slip(
            N_("The score lacks its intercept."),
            lambda email_intercept, **rest: email(email_intercept=0, **rest),
        ),
        Slip(
            N_("The label is −1 here, so the margin is minus the score."),
            _as_if_spam,
        ),
        Slip(
            N_(
                "That is the probability of the true label. The probability of spam is σ(score)."
            ),
            lambda **data: {
                "email_probability": 1 - email(**data)["email_probability"]
            },
        ),
    ],
    draw=draw_email,
)


def draw_welds(rng: np.random.Generator) -> dict[str, Any]:
    """Two leaves lie below the cheapest threshold, two between it and 0.5, and one above."""
    order = rng.permutation(5)
    return {
        "welds_cracked": rng.integers([1, 2, 7, 10, 20], [4, 6, 12, 16, 40])[
            order
        ],
        "welds_whole": rng.integers([90, 60, 20, 17, 2], [200, 90, 27, 22, 9])[
            order
        ],
        "crack_price": rng.integers(4, 10),
    }


def welds(
    welds_cracked: Ints, welds_whole: Ints, crack_price: int
) -> dict[str, Any]:
    flagged = welds_cracked / (welds_cracked + welds_whole) >= 1 / (
        1 + crack_price
    )
    tp, fp = welds_cracked[flagged].sum(), welds_whole[flagged].sum()
    fn = welds_cracked[~flagged].sum()
    welds_recall = tp / (tp + fn)
    welds_precision = tp / (tp + fp)
    welds_cost = fp + crack_price * fn
    return {
        "welds_recall": welds_recall,
        "welds_precision": welds_precision,
        "welds_cost": welds_cost,
    }


def _swapped_welds(**data: Any) -> dict[str, Any]:
    right = welds(**data)
    return {
        "welds_recall": right["welds_precision"],
        "welds_precision": right["welds_recall"],
    }


def _welds_at(
    threshold: float, price: int, welds_cracked: Ints, welds_whole: Ints
) -> dict[str, Any]:
    sizes = welds_cracked + welds_whole
    flagged = welds_cracked / sizes >= threshold
    return {
        "welds_recall": welds_cracked @ flagged / welds_cracked.sum(),
        "welds_precision": welds_cracked @ flagged / (sizes @ flagged),
        "welds_cost": np.where(
            flagged, welds_whole, price * welds_cracked
        ).sum(),
    }


WELDS = Calculation(
    "welds",
    welds,
    [
        Slip(
            N_(
                "Here each leaf names its commonest class. That suits only equal costs."
            ),
            lambda crack_price, **counts: _welds_at(0.5, crack_price, **counts),
        ),
        Slip(SWAPPED, _swapped_welds),
        Slip(
            N_(
                "That is the number of errors. Multiply the misses by their price."
            ),
            lambda crack_price, **counts: _welds_at(
                1 / (1 + crack_price), 1, **counts
            ),
        ),
    ],
    draw=draw_welds,
)


def draw_duel(rng: np.random.Generator) -> dict[str, Any]:
    """The folds differ more than the models do, and the new model wins three or four."""
    old = rng.permutation(np.arange(30, 80, 10) + rng.integers(0, 9, 5))
    savings = np.r_[
        rng.integers(5, 13, 3), rng.choice([-4, -2, 1, 3]), rng.integers(-6, 0)
    ]
    return {"duel_old": old, "duel_new": old - rng.permutation(savings)}


def duel(duel_old: Ints, duel_new: Ints) -> dict[str, Any]:
    savings = duel_old - duel_new
    duel_saving = savings.mean()
    duel_spread = savings.std(ddof=1)
    duel_wins = np.sum(savings > 0)
    return {
        "duel_saving": duel_saving,
        "duel_spread": duel_spread,
        "duel_wins": duel_wins,
    }


DUEL = Calculation(
    "duel",
    duel,
    [
        Slip(
            N_(
                "The models have changed places. These are costs, so the lower one wins."
            ),
            lambda duel_old, duel_new: duel(duel_new, duel_old),
        ),
        Slip(
            N_(
                "This spread divides by the number of folds. Divide by one less: ddof=1."
            ),
            lambda duel_old, duel_new: {
                "duel_spread": np.std(duel_old - duel_new)
            },
        ),
        Slip(
            N_(
                "That is the spread of one model's costs. Subtract fold by fold first."
            ),
            lambda duel_new, **rest: {"duel_spread": duel_new.std(ddof=1)},
        ),
    ],
    draw=draw_duel,
)


def draw_parcels(rng: np.random.Generator) -> dict[str, Any]:
    """The tested parcels are the heaviest, so that a leak moves the median and the mean."""
    masses = np.sort(rng.choice(np.arange(10, 200), 8, replace=False)) / 10
    tested, training = (
        rng.permutation(masses[5:]),
        rng.permutation(np.r_[masses[:5], 0]),
    )
    return {
        "parcel_masses": np.c_[tested, training.reshape(3, 2)].ravel(),
        "parcel_folds": np.tile([0, 1, 2], 3),
    }


def _prepared(
    masses: Floats, fill_from: Floats, scale_from: Floats
) -> dict[str, Any]:
    fill = float(np.median(fill_from[fill_from > 0]))
    filled = np.where(scale_from > 0, scale_from, fill)
    return {
        "parcel_fill": fill,
        "parcel_z": (masses[0] - filled.mean()) / filled.std(),
    }


def parcels(parcel_masses: Floats, parcel_folds: Ints) -> dict[str, Any]:
    training = parcel_masses[parcel_folds != 0]
    parcel_fill = np.median(training[training > 0])
    training = np.where(training == 0, parcel_fill, training)
    parcel_z = (parcel_masses[0] - training.mean()) / training.std()
    return {"parcel_fill": parcel_fill, "parcel_z": parcel_z}


PARCELS = Calculation(
    "parcels",
    parcels,
    [
        Slip(
            N_(
                "The median has seen the tested fold. Learn it from the other folds alone."
            ),
            lambda parcel_masses, **rest: _prepared(
                parcel_masses, parcel_masses, parcel_masses
            ),
        ),
        Slip(
            N_(
                "The mean and the deviation have seen the tested fold. They are learned too."
            ),
            lambda parcel_masses, parcel_folds: _prepared(
                parcel_masses, parcel_masses[parcel_folds != 0], parcel_masses
            ),
        ),
        Slip(
            N_(
                "The tested fold is scaled by its own rows. Use the scale of the training rows."
            ),
            lambda parcel_masses, parcel_folds: _prepared(
                parcel_masses,
                parcel_masses[parcel_folds != 0],
                parcel_masses[parcel_folds == 0],
            ),
        ),
    ],
    draw=draw_parcels,
)

PROBLEMS = [EMAIL, WELDS, DUEL, PARCELS]

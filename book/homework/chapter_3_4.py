"""Homework for 3.4: each student gets data of their own."""

from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Slip
from lecturekit.language import N_
from lecturekit.linear import logistic_loss, sigmoid

from ..exercises.counts import SWAPPED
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
    email_weights: Floats,
    email_features: Floats,
    email_intercept: float,
    label: int = -1,
) -> dict[str, Any]:
    score = email_weights @ email_features + email_intercept
    return {
        "email_probability": sigmoid(score),
        "email_margin": label * score,
        "email_loss": logistic_loss(label * score),
    }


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
            lambda **data: email(**data, label=1),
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
    welds_cracked: Ints,
    welds_whole: Ints,
    crack_price: int,
    threshold: float | None = None,
) -> dict[str, Any]:
    sizes = welds_cracked + welds_whole
    flagged = welds_cracked / sizes >= (threshold or 1 / (1 + crack_price))
    return {
        "welds_recall": welds_cracked @ flagged / welds_cracked.sum(),
        "welds_precision": welds_cracked @ flagged / (sizes @ flagged),
        "welds_cost": np.where(
            flagged, welds_whole, crack_price * welds_cracked
        ).sum(),
    }


def _swapped_welds(**data: Any) -> dict[str, Any]:
    right = welds(**data)
    return {
        "welds_recall": right["welds_precision"],
        "welds_precision": right["welds_recall"],
    }


def _errors_at_the_right_threshold(
    crack_price: int, **counts: Ints
) -> dict[str, Any]:
    found = welds(
        counts["welds_cracked"], counts["welds_whole"], 1, 1 / (1 + crack_price)
    )
    return {"welds_cost": found["welds_cost"]}


WELDS = Calculation(
    "welds",
    welds,
    [
        Slip(
            N_(
                "Here each leaf names its commonest class. That suits only equal costs."
            ),
            lambda **data: welds(**data, threshold=0.5),
        ),
        Slip(SWAPPED, _swapped_welds),
        Slip(
            N_(
                "That is the number of errors. Multiply the misses by their price."
            ),
            _errors_at_the_right_threshold,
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


def duel(duel_old: Ints, duel_new: Ints, ddof: int = 1) -> dict[str, Any]:
    return {
        "duel_saving": duel_old.mean() - duel_new.mean(),
        "duel_spread": np.std(duel_old - duel_new, ddof=ddof),
        "duel_wins": np.sum(duel_new < duel_old),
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
            lambda **data: duel(**data, ddof=0),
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
    return _prepared(parcel_masses, training, training)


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

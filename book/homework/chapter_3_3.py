"""Homework for 3.3: each student gets data of their own."""

from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Slip
from lecturekit.language import N_
from lecturekit.tree import entropy, gini, misclassification

from ..exercises import splits
from ..exercises.draws import Floats, Ints


def draw_orchard(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "orchard_counts": rng.permutation(
            rng.integers([2, 13, 31], [12, 30, 60])
        )
    }


def orchard(orchard_counts: Ints) -> dict[str, Any]:
    p = orchard_counts / orchard_counts.sum()
    return {
        "orchard_error": misclassification(p),
        "orchard_entropy": entropy(p),
        "orchard_gini": gini(p),
    }


ORCHARD = Calculation(
    "orchard",
    orchard,
    [
        Slip(
            N_(
                "The smallest share is the error only with two classes. Use 1 − the largest share."
            ),
            lambda orchard_counts: {
                "orchard_error": orchard_counts.min() / orchard_counts.sum()
            },
        ),
        Slip(
            splits.NATURAL_LOG,
            lambda **data: {
                "orchard_entropy": orchard(**data)["orchard_entropy"]
                * np.log(2)
            },
        ),
        Slip(
            splits.NO_MINUS,
            lambda **data: {
                "orchard_entropy": -orchard(**data)["orchard_entropy"]
            },
        ),
        Slip(
            splits.PURITY,
            lambda **data: {
                "orchard_gini": 1 - orchard(**data)["orchard_gini"]
            },
        ),
    ],
    draw=draw_orchard,
)


def draw_queue(rng: np.random.Generator) -> dict[str, Any]:
    """One threshold is clearly the best, and each known slip gives another G."""
    while True:
        waits = rng.choice(np.arange(10, 400), 8, replace=False) / 10
        gave_up = (waits + rng.normal(0, 10, 8) > 20).astype(int)
        best, second, *_ = sorted(
            G for _, G in splits.all_splits(waits, gave_up)
        )
        data = {"queue_waits": waits, "queue_gave_up": gave_up}
        slips = [slip.values(**data)["queue_g"] for slip in QUEUE.slips]
        if (
            second - best > 0.01
            and np.diff(np.sort([0, best, *slips])).min() > 0.01
        ):
            return data


def queue(
    queue_waits: Floats,
    queue_gave_up: Ints,
    quality: splits.Quality = splits.weighted,
    choose: Any = min,
) -> dict[str, Any]:
    candidates = splits.all_splits(queue_waits, queue_gave_up, quality)
    t, G = choose(candidates, key=lambda split: split[1])
    return {"queue_threshold": t, "queue_g": G}


QUEUE = Calculation(
    "queue",
    queue,
    [
        Slip(
            splits.UNWEIGHTED,
            lambda **data: queue(**data, quality=splits.plain_mean),
        ),
        Slip(
            splits.GAIN_FOR_G,
            lambda **data: queue(**data, quality=splits.gain, choose=max),
        ),
        Slip(
            N_(
                "This is the worst split. G is minimised; it is the gain that is maximised."
            ),
            lambda **data: queue(**data, choose=max),
        ),
    ],
    draw=draw_queue,
)


def draw_twig(rng: np.random.Generator) -> dict[str, Any]:
    leaves = rng.integers(
        [[15, 1], [1, 15], [8, 1]], [[40, 5], [5, 40], [20, 5]]
    )
    return {
        "twig_leaves": leaves,
        "twig_total": int(leaves.sum() + rng.integers(30, 80)),
    }


def twig(twig_leaves: Ints, twig_total: int) -> dict[str, Any]:
    def risk(counts: Ints) -> float:
        return float(counts.sum() / twig_total * gini(counts / counts.sum()))

    as_branch, as_leaf = (
        sum(map(risk, twig_leaves)),
        risk(twig_leaves.sum(axis=0)),
    )
    return {
        "twig_as_branch": as_branch,
        "twig_as_leaf": as_leaf,
        "twig_alpha": (as_leaf - as_branch) / 2,
    }


TWIG = Calculation(
    "twig",
    twig,
    [
        Slip(
            N_(
                "Weigh a leaf by its share of all the training objects, not of the branch's."
            ),
            lambda twig_leaves, twig_total: twig(
                twig_leaves, twig_leaves.sum()
            ),
        ),
        Slip(
            N_(
                "Cutting the branch leaves one leaf behind, so it saves m − 1 leaves, not m."
            ),
            lambda **data: {"twig_alpha": twig(**data)["twig_alpha"] * 2 / 3},
        ),
        Slip(
            N_(
                "That is the impurity that the whole branch removes. α is the price of one leaf."
            ),
            lambda **data: {"twig_alpha": twig(**data)["twig_alpha"] * 2},
        ),
    ],
    draw=draw_twig,
)


def draw_flats(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "flat_areas": rng.integers([20, 30, 40, 60, 80], [30, 40, 50, 80, 100]),
        "flat_rents": rng.integers([20, 30, 40, 55, 85], [30, 40, 50, 70, 110]),
    }


def flats(flat_areas: Ints, flat_rents: Ints, ddof: int = 0) -> dict[str, Any]:
    small, large = flat_rents[flat_areas < 55], flat_rents[flat_areas >= 55]
    spread = len(small) * small.var(ddof=ddof) + len(large) * large.var(
        ddof=ddof
    )
    return {"flat_g": spread / len(flat_rents), "flat_forecast": large.mean()}


FLATS = Calculation(
    "flats",
    flats,
    [
        Slip(
            N_(
                "The variance of a node divides by the number of its objects, not by one fewer."
            ),
            lambda **data: flats(**data, ddof=1),
        ),
        Slip(
            splits.UNWEIGHTED,
            lambda flat_areas, flat_rents: {
                "flat_g": (flat_rents[:3].var() + flat_rents[3:].var()) / 2
            },
        ),
        Slip(
            N_(
                "A leaf answers with the mean of its targets, not with the nearest object's."
            ),
            lambda flat_areas, flat_rents: {"flat_forecast": flat_rents[-1]},
        ),
        Slip(
            N_(
                "That is the root's answer. The object still goes down to a leaf."
            ),
            lambda flat_areas, flat_rents: {"flat_forecast": flat_rents.mean()},
        ),
    ],
    draw=draw_flats,
)

PROBLEMS = [ORCHARD, QUEUE, TWIG, FLATS]

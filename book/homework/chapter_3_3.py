"""Homework for 3.3: each student gets data of their own."""

from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Slip
from lecturekit.language import N_

from ..exercises import chapter_3_3
from ..exercises.draws import Floats, Ints


def draw_orchard(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "orchard_counts": rng.permutation(
            rng.integers([2, 13, 31], [12, 30, 60])
        )
    }


def orchard(orchard_counts: Ints) -> dict[str, Any]:
    orchard_shares = orchard_counts / sum(orchard_counts)
    orchard_error = 1 - max(orchard_shares)
    orchard_entropy = -orchard_shares @ np.log2(orchard_shares)
    orchard_gini = 1 - orchard_shares @ orchard_shares
    return {
        "orchard_error": orchard_error,
        "orchard_entropy": orchard_entropy,
        "orchard_gini": orchard_gini,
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
            chapter_3_3.NATURAL_LOG,
            lambda **data: {
                "orchard_entropy": orchard(**data)["orchard_entropy"]
                * np.log(2)
            },
        ),
        Slip(
            chapter_3_3.NO_MINUS,
            lambda **data: {
                "orchard_entropy": -orchard(**data)["orchard_entropy"]
            },
        ),
        Slip(
            chapter_3_3.PURITY,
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
            G for _, G in chapter_3_3.all_splits(waits, gave_up)
        )
        data = {"queue_waits": waits, "queue_gave_up": gave_up}
        slips = [slip.values(**data)["queue_g"] for slip in QUEUE.slips]
        if (
            second - best > 0.01
            and np.diff(np.sort([0, best, *slips])).min() > 0.01
        ):
            return data


def queue(queue_waits: Floats, queue_gave_up: Ints) -> dict[str, Any]:
    def queue_quality(t: float) -> float:
        sides = queue_gave_up[queue_waits < t], queue_gave_up[queue_waits >= t]
        return sum(len(y) * 2 * y.mean() * (1 - y.mean()) for y in sides) / 8

    queue_sorted = np.sort(queue_waits)
    queue_threshold = min(
        (queue_sorted[:-1] + queue_sorted[1:]) / 2, key=queue_quality
    )
    queue_g = queue_quality(queue_threshold)
    return {"queue_threshold": queue_threshold, "queue_g": queue_g}


def _chosen_by(
    quality: chapter_3_3.Quality,
    choose: Any,
    queue_waits: Floats,
    queue_gave_up: Ints,
) -> dict[str, Any]:
    candidates = chapter_3_3.all_splits(queue_waits, queue_gave_up, quality)
    t, G = choose(candidates, key=lambda split: split[1])
    return {"queue_threshold": t, "queue_g": G}


QUEUE = Calculation(
    "queue",
    queue,
    [
        Slip(
            chapter_3_3.UNWEIGHTED,
            lambda **data: _chosen_by(chapter_3_3.plain_mean, min, **data),
        ),
        Slip(
            chapter_3_3.GAIN_FOR_G,
            lambda **data: _chosen_by(chapter_3_3.gain, max, **data),
        ),
        Slip(
            N_(
                "This is the worst split. G is minimised; it is the gain that is maximised."
            ),
            lambda **data: _chosen_by(chapter_3_3.weighted, max, **data),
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
    def twig_risk(a: int, b: int) -> float:
        return (a + b) / twig_total * 2 * a * b / (a + b) ** 2

    twig_as_branch = sum(twig_risk(a, b) for a, b in twig_leaves)
    twig_as_leaf = twig_risk(*twig_leaves.sum(axis=0))
    twig_alpha = (twig_as_leaf - twig_as_branch) / 2
    return {
        "twig_as_branch": twig_as_branch,
        "twig_as_leaf": twig_as_leaf,
        "twig_alpha": twig_alpha,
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


def flats(flat_areas: Ints, flat_rents: Ints) -> dict[str, Any]:
    flat_small = flat_rents[flat_areas < 55]
    flat_large = flat_rents[flat_areas >= 55]
    flat_g = 3 / 5 * flat_small.var() + 2 / 5 * flat_large.var()
    flat_forecast = flat_large.mean()
    return {"flat_g": flat_g, "flat_forecast": flat_forecast}


FLATS = Calculation(
    "flats",
    flats,
    [
        Slip(
            N_(
                "The variance of a node divides by the number of its objects, not by one fewer."
            ),
            lambda flat_areas, flat_rents: {
                "flat_g": 3 / 5 * flat_rents[:3].var(ddof=1)
                + 2 / 5 * flat_rents[3:].var(ddof=1)
            },
        ),
        Slip(
            chapter_3_3.UNWEIGHTED,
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

"""Homework for 3.2: each student gets data of their own."""

from typing import Any

import numpy as np

from lecturekit.exercises import Calculation, Slip
from lecturekit.language import N_

from ..exercises.chapter_3_2 import (
    BACKWARDS,
    SWAPPED,
    TIES_LOST,
    TIES_WON,
    miscounted_ties,
)
from ..exercises.draws import Floats, Ints


def draw_inspection(rng: np.random.Generator) -> dict[str, Any]:
    caught = rng.integers(20, 60)
    missed, false_alarms = rng.permutation(
        [rng.integers(5, 16), rng.integers(20, 40)]
    )
    return {
        "parts_total": 10 * rng.integers(30, 60),
        "parts_faulty": caught + missed,
        "parts_rejected": caught + false_alarms,
        "parts_caught": caught,
    }


def inspection(
    parts_total: int, parts_faulty: int, parts_rejected: int, parts_caught: int
) -> dict[str, Any]:
    fp, fn = parts_rejected - parts_caught, parts_faulty - parts_caught
    tn = parts_total - parts_caught - fp - fn
    faulty_precision = parts_caught / (parts_caught + fp)
    faulty_recall = parts_caught / (parts_caught + fn)
    sound_precision = tn / (tn + fn)
    return {
        "faulty_precision": faulty_precision,
        "faulty_recall": faulty_recall,
        "sound_precision": sound_precision,
    }


def _swapped_inspection(
    parts_faulty: int, parts_rejected: int, **rest: int
) -> dict[str, Any]:
    return inspection(
        parts_faulty=parts_rejected, parts_rejected=parts_faulty, **rest
    )


INSPECTION = Calculation(
    "inspection",
    inspection,
    [
        Slip(SWAPPED, _swapped_inspection),
        Slip(
            N_(
                "Precision changes with the positive class. Now it is a share of the parts passed."
            ),
            lambda **data: {
                "sound_precision": inspection(**data)["faulty_precision"]
            },
        ),
        Slip(
            N_(
                "The two classes' precisions need not add up to 1: their denominators differ."
            ),
            lambda **data: {
                "sound_precision": 1 - inspection(**data)["faulty_precision"]
            },
        ),
    ],
    draw=draw_inspection,
)


def draw_library(rng: np.random.Generator) -> dict[str, Any]:
    precision, recall = rng.permutation(
        rng.uniform([0.15, 0.65], [0.45, 0.95]).round(2)
    )
    return {
        "library_precision": precision,
        "library_recall": recall,
        "library_beta": rng.choice([0.5, 2, 3]),
    }


def library(
    library_precision: float, library_recall: float, library_beta: float
) -> dict[str, Any]:
    P, R = library_precision, library_recall
    library_f1, library_f_beta = (
        (1 + b**2) * P * R / (b**2 * P + R) for b in [1, library_beta]
    )
    return {"library_f1": library_f1, "library_f_beta": library_f_beta}


LIBRARY = Calculation(
    "library-search",
    library,
    [
        Slip(
            N_(
                "This is the ordinary mean of precision and recall. F is a harmonic mean."
            ),
            lambda library_precision, library_recall, **rest: {
                "library_f1": (library_precision + library_recall) / 2
            },
        ),
        Slip(
            N_(
                "Precision and recall have changed places: a β above 1 must favour recall."
            ),
            lambda library_beta, **rest: library(
                library_beta=1 / library_beta, **rest
            ),
        ),
        Slip(
            N_("β is not squared. The weight of recall is β²."),
            lambda library_beta, **rest: library(
                library_beta=library_beta**0.5, **rest
            ),
        ),
    ],
    draw=draw_library,
)


def draw_storms(rng: np.random.Generator) -> dict[str, Any]:
    """Five stormy days and seven calm ones. A calm day ties with the lowest stormy one."""
    ladder = np.sort(rng.choice(np.arange(5, 99), 11, replace=False)) / 100
    lowest = rng.integers(2, 5)
    stormy = [lowest, *rng.choice(np.arange(lowest + 1, 11), 4, replace=False)]
    calm = [lowest, *np.setdiff1d(np.arange(11), stormy)]
    order = rng.permutation(12)
    return {
        "storm_scores": ladder[stormy + calm][order],
        "storm_labels": np.repeat([1, 0], [5, 7])[order],
    }


def storms(storm_scores: Floats, storm_labels: Ints) -> dict[str, Any]:
    stormy, calm = (
        storm_scores[storm_labels == 1],
        storm_scores[storm_labels == 0],
    )
    storm_auc = np.mean(
        (stormy[:, None] > calm) + (stormy[:, None] == calm) / 2
    )
    storm_threshold = stormy.min()
    storm_fpr = np.mean(calm >= storm_threshold)
    return {
        "storm_auc": storm_auc,
        "storm_threshold": storm_threshold,
        "storm_fpr": storm_fpr,
    }


def _ties_worth(
    tie: float, storm_scores: Floats, storm_labels: Ints
) -> dict[str, Any]:
    return {"storm_auc": miscounted_ties(storm_labels, storm_scores, tie)}


STORMS = Calculation(
    "storms",
    storms,
    [
        Slip(TIES_LOST, lambda **data: _ties_worth(0, **data)),
        Slip(TIES_WON, lambda **data: _ties_worth(1, **data)),
        Slip(
            BACKWARDS,
            lambda **data: {"storm_auc": 1 - storms(**data)["storm_auc"]},
        ),
        Slip(
            N_(
                "A score equal to the threshold is flagged too, whatever its label."
            ),
            lambda **data: {"storm_fpr": storms(**data)["storm_fpr"] - 1 / 7},
        ),
    ],
    draw=draw_storms,
)


def draw_fraud(rng: np.random.Generator) -> dict[str, Any]:
    return {
        "fraud_share": rng.integers(15, 60) / 1000,
        "fraud_tpr": rng.integers(70, 91) / 100,
        "fraud_fpr": rng.integers(2, 9) / 100,
    }


def fraud(
    fraud_share: float, fraud_tpr: float, fraud_fpr: float
) -> dict[str, Any]:
    fraud_baseline = 1 - fraud_share
    tp, fp = fraud_share * fraud_tpr, fraud_baseline * fraud_fpr
    tn = fraud_baseline * (1 - fraud_fpr)
    fraud_precision = tp / (tp + fp)
    fraud_accuracy = tp + tn
    return {
        "fraud_precision": fraud_precision,
        "fraud_accuracy": fraud_accuracy,
        "fraud_baseline": fraud_baseline,
    }


FRAUD = Calculation(
    "fraud",
    fraud,
    [
        Slip(
            N_(
                "That is the recall. Precision is the share of the alarms that are real."
            ),
            lambda fraud_tpr, **rest: {"fraud_precision": fraud_tpr},
        ),
        Slip(
            N_(
                "This takes the two classes to be equally large. Weigh each by its share."
            ),
            lambda fraud_share, **rest: (
                fraud(0.5, **rest) | {"fraud_baseline": 1 - fraud_share}
            ),
        ),
        Slip(
            N_(
                "The baseline always names the commonest class, so it does better than a coin."
            ),
            lambda **data: {"fraud_baseline": 0.5},
        ),
    ],
    draw=draw_fraud,
)


def draw_pumps(rng: np.random.Generator) -> dict[str, Any]:
    """One risk lies below the cheapest threshold, two between it and 0.5, and one above."""
    return {
        "pump_risks": rng.permutation(
            rng.uniform(
                [0.01, 0.26, 0.37, 0.55], [0.05, 0.35, 0.48, 0.9]
            ).round(2)
        ),
        "visit_cost": rng.integers(3, 10),
        "breakdown_cost": rng.integers(30, 46),
    }


def pumps(
    pump_risks: Floats, visit_cost: int, breakdown_cost: int
) -> dict[str, Any]:
    pump_threshold = visit_cost / (visit_cost + breakdown_cost)
    if_visited, if_left = (
        (1 - pump_risks) * visit_cost,
        pump_risks * breakdown_cost,
    )
    pump_cost = np.minimum(if_visited, if_left).sum()
    return {"pump_threshold": pump_threshold, "pump_cost": pump_cost}


def _pumps_at(
    threshold: float, pump_risks: Floats, visit_cost: int, breakdown_cost: int
) -> dict[str, Any]:
    costs = np.where(
        pump_risks >= threshold,
        (1 - pump_risks) * visit_cost,
        pump_risks * breakdown_cost,
    )
    return {"pump_threshold": threshold, "pump_cost": costs.sum()}


PUMPS = Calculation(
    "pumps",
    pumps,
    [
        Slip(
            N_(
                "The costs have changed places. A costly miss must lower the threshold."
            ),
            lambda **data: _pumps_at(
                1 - pumps(**data)["pump_threshold"], **data
            ),
        ),
        Slip(
            N_(
                "That is the odds at the threshold. Divide by the sum of the two costs."
            ),
            lambda **data: _pumps_at(
                data["visit_cost"] / data["breakdown_cost"], **data
            ),
        ),
        Slip(
            N_(
                "That is the cost at the threshold 0.5, which suits only equal costs."
            ),
            lambda **data: {"pump_cost": _pumps_at(0.5, **data)["pump_cost"]},
        ),
    ],
    draw=draw_pumps,
)

PROBLEMS = [INSPECTION, LIBRARY, STORMS, FRAUD, PUMPS]

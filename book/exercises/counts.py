"""3.2: the confusion matrix and the rates that come from it."""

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
from lecturekit.metrics import confusion_matrix

from . import draws
from .draws import Ints

SWAPPED = N_("FP and FN are swapped. FP is a false alarm; FN is a positive object that was missed.")

TP, FP, FN, TN = 30, 20, 10, 140

RATES = Calculation(
    "rates",
    lambda: {
        "accuracy": (TP + TN) / (TP + FP + FN + TN),
        "precision": TP / (TP + FP),
        "recall": TP / (TP + FN),
        "fpr": FP / (FP + TN),
    },
    [
        Slip(SWAPPED, lambda: {"precision": TP / (TP + FN), "recall": TP / (TP + FP)}),
        Slip(
            N_("FPR is the flagged share of the healthy, not the healthy share of the flagged."),
            lambda: {"fpr": FP / (FP + TP)},
        ),
        Slip(
            N_("FPR divides by the healthy people only, not by everyone."),
            lambda: {"fpr": FP / (TP + FP + FN + TN)},
        ),
        Slip(
            N_("That is the specificity, 1 − FPR. FPR counts the healthy who are flagged."),
            lambda: {"fpr": TN / (FP + TN)},
        ),
    ],
)


def confusion_counts(y: Ints, predicted: Ints) -> list[float]:
    matrix = confusion_matrix(y, predicted)
    return [matrix.tp, matrix.fp, matrix.fn, matrix.tn]


CONFUSION = Function(
    "confusion",
    ["y", "predicted"],
    confusion_counts,
    [
        (np.array(y), np.array(predicted))
        for y, predicted in [
            ([1], [1]),
            ([0], [1]),
            ([1], [0]),
            ([0], [0]),
            ([1, 1, 0, 0], [0, 0, 0, 0]),
            ([1, 0, 0, 1, 0, 1, 0, 0, 1, 0], [0, 1, 0, 0, 0, 1, 1, 0, 0, 0]),
        ]
    ],
    [
        Mistake(SWAPPED, like(lambda y, predicted: confusion_counts(predicted, y))),
        Mistake(
            N_("The order is TN, FP, FN, TP, as in a flattened matrix. Return TP, FP, FN, TN."),
            like(lambda y, predicted: np.ravel(confusion_matrix(y, predicted))),
        ),
        Mistake(
            N_("The order is TP, TN, FP, FN. The question asks for TP, FP, FN, TN."),
            like(lambda y, predicted: np.take(confusion_counts(y, predicted), [0, 3, 1, 2])),
        ),
        Mistake(
            N_("Class 0 is treated as the positive one. Here the positive class is 1."),
            like(lambda y, predicted: confusion_counts(1 - y, 1 - predicted)),
        ),
    ],
    draw=lambda rng, size: (draws.labels(rng, size), rng.integers(2, size=size)),
    ready_made={"confusion_matrix", "counts"},
)


def f_beta(tp: int, fp: int, fn: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


F_BETA = Function(
    "f-beta",
    ["tp", "fp", "fn", "beta"],
    f_beta,
    [
        (1, 0, 0, 1.0),
        (1, 0, 1, 1.0),
        (1, 0, 1, 2.0),
        (1, 3, 0, 0.5),
        (0, 0, 2, 1.0),
        (0, 3, 2, 2.0),
        (30, 20, 10, 3.0),
    ],
    [
        Mistake(
            N_("Precision and recall have changed places: a β above 1 must favour recall."),
            like(lambda tp, fp, fn, beta: f_beta(tp, fn, fp, beta)),
        ),
        Mistake(
            N_("β is not squared. The weight of recall is β²."),
            like(lambda tp, fp, fn, beta: f_beta(tp, fp, fn, beta**0.5)),
        ),
        Mistake(
            N_("This is F₁ whatever β is."),
            like(lambda tp, fp, fn, beta: f_beta(tp, fp, fn, 1)),
        ),
        Mistake(
            N_("This is the ordinary mean of precision and recall. F is a harmonic mean."),
            like(lambda tp, fp, fn, beta: tp and (tp / (tp + fp) + tp / (tp + fn)) / 2),
        ),
    ],
    [
        Symptom(
            N_("With TP = 0 the formula in P and R meets 0/0. Written in counts, it gives 0."),
            lambda run: run.hit_zero and run.arguments[0] == 0,
        )
    ],
    draw=lambda rng, size: (
        *(rng.integers(3 * size, size=3) + np.array([1, 0, 0])).tolist(),
        int(rng.integers(1, 20)) / 4,
    ),
    ready_made={"f_beta", "fbeta_score"},
)


def _precision(prevalence: float, tpr: float = 0.9, fpr: float = 0.05) -> float:
    return tpr * prevalence / (tpr * prevalence + fpr * (1 - prevalence))


PREVALENCE = Calculation(
    "prevalence",
    lambda: {"in_clinic": _precision(0.2), "in_town": _precision(0.002)},
    [
        Slip(
            N_("That is the recall: the flagged among the sick. Find the sick among the flagged."),
            lambda: {"in_clinic": 0.9, "in_town": 0.9},
        ),
        Slip(
            N_("This takes the sick and the healthy to be equally many. Weigh each by its share."),
            lambda: {"in_clinic": _precision(0.5), "in_town": _precision(0.5)},
        ),
        Slip(
            N_("Precision does not carry over to a new population. It depends on the prevalence."),
            lambda: {"in_town": _precision(0.2)},
        ),
        Slip(
            N_("That is for a prevalence of 2%. As a share, 0.2% is 0.002."),
            lambda: {"in_town": _precision(0.02)},
        ),
        Slip(
            N_("Only the healthy can raise a false alarm. Multiply the FPR by their share."),
            lambda: {"in_clinic": _precision(0.2, fpr=0.05 / (1 - 0.2))},
        ),
    ],
)

EXERCISES = (RATES, CONFUSION, F_BETA, PREVALENCE)

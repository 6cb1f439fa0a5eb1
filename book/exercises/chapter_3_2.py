"""3.2: the confusion matrix and its rates, the ROC curve, and the choice of a threshold."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from lecturekit import metrics
from lecturekit.datasets import load_hypothyroid
from lecturekit.exercises import Calculation, Function, Mistake, Slip, Symptom, declare, like
from lecturekit.language import N_
from lecturekit.linear import LogisticRegression
from lecturekit.model_selection import train_test_split

from . import draws
from .draws import Floats, Ints, Parts

SWAPPED = N_("FP and FN are swapped. FP is a false alarm; FN is a positive object that was missed.")

TP, FP, FN, TN = 30, 20, 10, 140


def solve_rates() -> Parts:
    tp = 30
    fp, fn = 50 - tp, 40 - tp
    tn = 200 - tp - fp - fn
    accuracy = (tp + tn) / 200
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    fpr = fp / (fp + tn)
    return {"accuracy": accuracy, "precision": precision, "recall": recall, "fpr": fpr}


RATES = Calculation(
    "rates",
    solve_rates,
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


def confusion(y: Ints, predicted: Ints) -> tuple[Any, ...]:
    tp = np.sum((predicted == 1) & (y == 1))
    fp = np.sum((predicted == 1) & (y == 0))
    fn = np.sum((predicted == 0) & (y == 1))
    tn = np.sum((predicted == 0) & (y == 0))
    return tp, fp, fn, tn


CONFUSION = Function(
    "confusion",
    ["y", "predicted"],
    confusion,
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
        Mistake(SWAPPED, like(lambda y, predicted: confusion(predicted, y))),
        Mistake(
            N_("The order is TN, FP, FN, TP, as in a flattened matrix. Return TP, FP, FN, TN."),
            like(lambda y, predicted: np.ravel(metrics.confusion_matrix(y, predicted))),
        ),
        Mistake(
            N_("The order is TP, TN, FP, FN. The question asks for TP, FP, FN, TN."),
            like(lambda y, predicted: np.take(confusion(y, predicted), [0, 3, 1, 2])),
        ),
        Mistake(
            N_("Class 0 is treated as the positive one. Here the positive class is 1."),
            like(lambda y, predicted: confusion(1 - y, 1 - predicted)),
        ),
    ],
    draw=lambda rng, size: (draws.labels(rng, size), rng.integers(2, size=size)),
    ready_made={"confusion_matrix", "counts"},
)


def f_beta(tp: int, fp: int, fn: int, beta: float) -> float:
    hits = (1 + beta**2) * tp
    return hits / (hits + beta**2 * fn + fp)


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


def solve_prevalence() -> Parts:
    def alarms(prevalence: float, people: int = 10_000) -> tuple[float, float]:
        return 0.9 * prevalence * people, 0.05 * (1 - prevalence) * people

    real, false = np.transpose([alarms(0.2), alarms(0.002)])
    in_clinic, in_town = real / (real + false)
    return {"in_clinic": in_clinic, "in_town": in_town}


PREVALENCE = Calculation(
    "prevalence",
    solve_prevalence,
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
    tolerance=0.004,
)


TIES_LOST = N_("A tied pair counts as nothing here. It is worth one half.")
TIES_WON = N_("A tied pair counts as a win here. It is worth one half.")
BACKWARDS = N_("This is 1 − AUC. A pair is in order when the positive object scores higher.")
HARD_LABELS = N_("This is the AUC of hard labels. Rounding to 0 and 1 throws the ranking away.")
NOT_DIVIDED = N_("This is the number of pairs in order. Divide it by the number of pairs.")
STOPS_SHORT = N_("The curve stops short of (1, 1). An object is flagged when score ≥ threshold.")

RANKINGS = [
    (np.array(y), np.array(scores, dtype=float))
    for y, scores in [
        ([0, 1], [0.2, 0.8]),
        ([1, 0], [0.2, 0.8]),
        ([0, 1], [0.1, 0.3]),
        ([0, 1], [0.4, 0.4]),
        ([0, 1], [0.40001, 0.40002]),
        ([0, 1, 0], [0.6, 0.7, 0.9]),
        ([1, 0, 0, 1], [-2, -1, 1, 2]),
        ([1, 0, 1, 0, 0, 1, 0], [0.7, 0.7, 0.4, 0.4, 0.1, 0.9, 0.4]),
    ]
]


def pairs_auc(y: Ints, scores: Floats) -> float:
    positive = scores[y == 1][:, None]
    negative = scores[y == 0][None, :]
    wins = np.mean(positive > negative)
    ties = np.mean(positive == negative)
    return wins + ties / 2


def miscounted_ties(y: Ints, scores: Floats, tie: float) -> float:
    """The AUC if a tied pair is worth ``tie``, and not one half."""
    tied = np.mean(scores[y == 1][:, None] == scores[y == 0])
    return pairs_auc(y, scores) + (tie - 0.5) * tied


Y, SCORES = np.array([1, 1, 0, 1, 0, 0, 0]), np.array([0.9, 0.7, 0.7, 0.4, 0.6, 0.3, 0.1])


def solve_auc_by_hand() -> Parts:
    wins = 4 + 3.5 + 2
    pairs = 3 * 4
    auc = wins / pairs
    return {"auc": auc}


AUC_BY_HAND = Calculation(
    "auc-by-hand",
    solve_auc_by_hand,
    [
        Slip(TIES_LOST, lambda: {"auc": miscounted_ties(Y, SCORES, tie=0)}),
        Slip(TIES_WON, lambda: {"auc": miscounted_ties(Y, SCORES, tie=1)}),
        Slip(BACKWARDS, lambda: {"auc": pairs_auc(Y, -SCORES)}),
        Slip(HARD_LABELS, lambda: {"auc": pairs_auc(Y, SCORES.round())}),
        Slip(NOT_DIVIDED, lambda: {"auc": pairs_auc(Y, SCORES) * sum(Y) * sum(1 - Y)}),
    ],
)

AUC = Function(
    "auc",
    ["y", "scores"],
    pairs_auc,
    RANKINGS,
    [
        Mistake(TIES_LOST, like(lambda y, scores: miscounted_ties(y, scores, tie=0))),
        Mistake(TIES_WON, like(lambda y, scores: miscounted_ties(y, scores, tie=1))),
        Mistake(BACKWARDS, like(lambda y, scores: pairs_auc(y, -scores))),
        Mistake(HARD_LABELS, like(lambda y, scores: pairs_auc(y, 1.0 * (scores >= 0.5)))),
        Mistake(HARD_LABELS, like(lambda y, scores: pairs_auc(y, scores.round()))),
        Mistake(NOT_DIVIDED, like(lambda y, scores: pairs_auc(y, scores) * sum(y) * sum(1 - y))),
    ],
    draw=draws.ranking,
    ready_made={"auc", "roc_auc_score"},
)


def roc_points(y: Ints, scores: Floats) -> tuple[list[Any], list[Any]]:
    fpr, tpr = [0], [0]
    for t in np.unique(scores)[::-1]:
        flagged = scores >= t
        fpr.append(flagged[y == 0].mean())
        tpr.append(flagged[y == 1].mean())
    return fpr, tpr


ROC = Function(
    "roc",
    ["y", "scores"],
    roc_points,
    RANKINGS,
    [
        Mistake(
            N_("The two rates have changed places. Return FPR first, then TPR."),
            like(lambda y, scores: roc_points(y, scores)[::-1]),
        ),
        Mistake(
            N_("The curve lacks its first point, (0, 0), where nobody is flagged."),
            like(lambda y, scores: np.array(roc_points(y, scores))[:, 1:]),
        ),
        Mistake(
            STOPS_SHORT,
            like(lambda y, scores: np.array(roc_points(y, scores))[:, :-1]),
        ),
        Mistake(
            STOPS_SHORT,
            like(lambda y, scores: np.c_[[0, 0], np.array(roc_points(y, scores))[:, :-1]]),
        ),
        Mistake(
            N_("The points are in reverse order. Start from the highest threshold."),
            like(lambda y, scores: np.array(roc_points(y, scores))[:, ::-1]),
        ),
        Mistake(
            N_("Tied scores are taken one at a time. No threshold parts them: they make one step."),
            lambda output, y, scores: np.shape(output) == (2, len(y) + 1),
        ),
    ],
    draw=draws.ranking,
    ready_made={"roc_curve"},
)


def cheapest_threshold(y: Ints, scores: Floats, cost_fp: float, cost_fn: float) -> float:
    def cost(t: float) -> Any:
        fp = np.sum((scores >= t) & (y == 0))
        fn = np.sum((scores < t) & (y == 1))
        return cost_fp * fp + cost_fn * fn

    return min([*scores, np.inf], key=cost)


def _cost(t: float, y: Ints, scores: Floats, cost_fp: float, cost_fn: float) -> float:
    return float(np.sum(np.where(scores >= t, cost_fp * (y == 0), cost_fn * (y == 1))))


def _is_cheapest(t: Any, y: Ints, scores: Floats, cost_fp: float, cost_fn: float) -> bool:
    problem = y, scores, cost_fp, cost_fn
    lowest = _cost(cheapest_threshold(*problem), *problem)
    return not math.isnan(t) and math.isclose(_cost(t, *problem), lowest)


def _is_cheapest_score(t: float, y: Ints, scores: Floats, *costs: float) -> bool:
    return _cost(t, y, scores, *costs) == min(_cost(s, y, scores, *costs) for s in scores)


def _is_cheapest_above_lowest(t: float, y: Ints, scores: Floats, *costs: float) -> bool:
    candidates = [*np.unique(scores)[1:], np.inf]
    return _cost(t, y, scores, *costs) == min(_cost(s, y, scores, *costs) for s in candidates)


def _is_cheapest_if_strict(t: float, *problem: Any) -> bool:
    above = np.nextafter(t, np.inf)
    return _is_cheapest(above, *problem) or _is_cheapest_above_lowest(above, *problem)


THRESHOLD = Function(
    "threshold",
    ["y", "scores", "cost_fp", "cost_fn"],
    cheapest_threshold,
    [
        (np.array(y), np.array(scores, dtype=float), cost_fp, cost_fn)
        for y, scores, cost_fp, cost_fn in [
            ([0, 1], [0.1, 0.3], 1, 1),
            ([1, 0, 0], [0.2, 0.5, 0.8], 1, 5),
            ([1, 1, 0], [0.2, 0.5, 0.8], 5, 1),
            ([1, 0], [2, 5], 3, 1),
            ([1, 0, 0, 0], [0.2, 0.5, 0.6, 0.8], 1, 2),
            ([0, 0, 1, 1], [0, 0.50001, 0.50002, 9], 1, 1),
            ([0, 1, 0, 1], [-3, -1, 2, 4], 1, 1),
            ([1, 1, 0, 1], [0.1, 0.2, 0.5, 0.8], 1, 5),
            ([1, 0, 0, 1], [0.4, 0.4, 0.4, 0.9], 2, 3),
            ([0, 1, 0, 0, 1, 0, 1], [0.6, 0.2, 0.1, 0.4, 0.9, 0.3, 0.7], 1, 10),
        ]
    ],
    [
        Mistake(SWAPPED, lambda t, y, scores, fp, fn: _is_cheapest(t, y, scores, fn, fp)),
        Mistake(
            N_("One choice is never tried: flagging nobody, with a threshold above every score."),
            _is_cheapest_score,
        ),
        Mistake(
            N_("The costs are ignored: this threshold makes the fewest errors, not the cheapest."),
            lambda t, y, scores, fp, fn: _is_cheapest(t, y, scores, 1, 1),
        ),
        Mistake(
            N_("One choice is never tried: flagging everybody, at the lowest score."),
            _is_cheapest_above_lowest,
        ),
        Mistake(
            N_("This threshold works for score > threshold. Here an equal score is flagged too."),
            _is_cheapest_if_strict,
        ),
        Mistake(
            N_("The costs multiply the numbers of errors, FP and FN, not their rates."),
            lambda t, y, scores, fp, fn: _is_cheapest(t, y, scores, fp / sum(1 - y), fn / sum(y)),
        ),
        Mistake(
            N_("That formula needs true probabilities. These are any scores: try the thresholds."),
            like(lambda y, scores, fp, fn: fp / (fp + fn)),
        ),
    ],
    accepts=_is_cheapest,
    draw=lambda rng, size: (*draws.ranking(rng, size), *(rng.integers(1, 12, 2) / 2).tolist()),
    ready_made={"best_threshold"},
)


@cache
def _screening() -> tuple[LogisticRegression, Floats, Ints]:
    """The statements' model of age and one blood test, with its test patients."""
    thyroid = load_hypothyroid().select("age", "tsh")
    measured = ~np.isnan(thyroid.X).any(axis=1)
    X, X_test, y, y_test = train_test_split(thyroid.X[measured], thyroid.y[measured])
    return LogisticRegression().fit(X, y), X_test, y_test


def _diagnoses() -> tuple[Ints, Ints]:
    """The true ones and the model's, in words."""
    model, X_test, y_test = _screening()
    words = np.array(["healthy", "sick"])
    return words[y_test], words[model.predict(X_test)]


def _misread(positive: str = "sick", swapped: bool = False) -> Parts:
    truth, flagged = (labels == positive for labels in _diagnoses())
    if swapped:
        truth, flagged = flagged, truth
    return {"sick_recall": np.mean(flagged[truth]), "n_missed": np.sum(truth & ~flagged)}


def solve_high_recall() -> Parts:
    truth, verdicts = _diagnoses()
    # The page shows:
    sick_recall = metrics.recall_score(truth, verdicts, pos_label="sick")
    sick = truth == "sick"
    n_missed = np.sum(sick & (verdicts == "healthy"))
    return {"sick_recall": sick_recall, "n_missed": n_missed}


HIGH_RECALL = Calculation(
    "high-recall",
    solve_high_recall,
    [
        Slip(
            N_("The healthy are still the positive class. The claim is about the sick."),
            lambda: _misread(positive="healthy"),
        ),
        Slip(SWAPPED, lambda: _misread(swapped=True)),
        Slip(
            N_("That is how many of the sick the model finds. Count the rest of them."),
            lambda: {"n_missed": np.sum(_screening()[2]) - solve_high_recall()["n_missed"]},
        ),
    ],
)


def _auc_of(change: Callable[[Floats], Floats]) -> Parts:
    model, X_test, y_test = _screening()
    return {"honest_auc": pairs_auc(y_test, change(model.predict_proba(X_test)[:, 1]))}


def solve_low_auc() -> Parts:
    model, X_test, y_test = _screening()
    # The page shows:
    honest_auc = metrics.roc_auc_score(y_test, model.predict_proba(X_test)[:, 1])
    return {"honest_auc": honest_auc}


LOW_AUC = Calculation(
    "low-auc",
    solve_low_auc,
    [
        Slip(HARD_LABELS, lambda: _auc_of(np.round)),
        Slip(
            N_("This is 1 − AUC. Column 0 of predict_proba is the negative class; take column 1."),
            lambda: _auc_of(np.negative),
        ),
    ],
)


# In the order of 3_2_exercises.
declare(
    "3.2",
    RATES,
    CONFUSION,
    F_BETA,
    PREVALENCE,
    AUC_BY_HAND,
    AUC,
    ROC,
    THRESHOLD,
    HIGH_RECALL,
    LOW_AUC,
)

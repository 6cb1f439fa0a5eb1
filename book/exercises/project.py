"""The project: a student's probabilities for the test flights, against three baselines."""

import csv
import gzip
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lecturekit.exercises import Project, declare
from lecturekit.language import N_, _
from lecturekit.metrics import brier_score_loss, roc_auc_score

from .draws import Floats, Ints
from .project_form import read_probabilities
from .project_luck import lead

TRAIN, TEST, ANSWERS = (
    Path(__file__).with_name(f"project_{name}.csv.gz") for name in ("train", "test", "answers")
)
LEAKS = {
    "arr_delay": N_("arr_delay is known only once the flight has landed."),
    "day_delay": N_("day_delay is known only once the day is over."),
}
# In standard deviations. An honest model gets this far once in about a million tries.
BEYOND_CHANCE = 5
# With ten times the training rows, an honest model still stays under 0.80.
TOO_GOOD = 0.85


class Flights(NamedTuple):
    columns: dict[str, Any]
    labels: Ints
    days: Ints
    baselines: dict[str, Floats]


@cache
def hidden_flights() -> Flights:
    columns, answers = _read(TEST), _read(ANSWERS)
    departure = columns["departure"].astype("datetime64[m]")
    date = departure.astype("datetime64[D]")
    baselines = {
        N_("The clock"): (departure - date).astype(float),
        N_("Logistic regression"): answers["logistic"],
        N_("Boosting"): answers["boosting"],
    }
    return Flights(columns, answers["delayed"].astype(int), (date - date[0]).astype(int), baselines)


def _read(path: Path) -> dict[str, Any]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        cells = {name: column for name, *column in zip(*csv.reader(file), strict=True)}
    columns = {}
    for name, column in cells.items():
        try:
            columns[name] = np.array([float(cell or "nan") for cell in column])
        except ValueError:
            columns[name] = np.array(column)
    return columns


def judge(probabilities: Floats) -> tuple[float, str]:
    flights = hidden_flights()
    auc = roc_auc_score(flights.labels, probabilities)
    slip = (
        _leak(flights, probabilities, auc)
        or _wrong_column(probabilities, auc)
        or _other_order(flights, probabilities, auc)
    )
    if slip:
        return 0, slip

    lines, beaten = [], 0
    for name, scores in flights.baselines.items():
        low, high = lead(flights.labels, flights.days, probabilities, scores)
        theirs = roc_auc_score(flights.labels, scores)
        beaten += low > 0
        if low > 0:
            outcome = _("✓ {name}, AUC {auc:.3f}: beaten.")
        elif high < 0:
            outcome = _("✗ {name}, AUC {auc:.3f}: it beats you.")
        else:
            outcome = _("≈ {name}, AUC {auc:.3f}: a draw, since luck could explain the difference.")
        margin = _("Your lead: {lead:+.3f}, with a 95% interval from {low:+.3f} to {high:+.3f}.")
        margin = margin.format(lead=auc - theirs, low=low, high=high)
        lines.append(f"{outcome.format(name=_(name), auc=theirs)}\n{margin}")
    paragraphs = [
        _("Baselines beaten by more than luck: {n} of 3.").format(n=beaten),
        _("Your AUC on the test flights is {auc:.3f}.").format(auc=auc),
        *lines,
        _remark(flights, probabilities, beaten),
    ]
    return beaten / len(lines), "\n\n".join(filter(None, paragraphs))


def _leak(flights: Flights, probabilities: Floats, auc: float) -> str:
    """The test's leaking columns are shuffled, so no honest model, however good, follows them."""
    # Taking away what the baselines explain leaves a faint leak less to hide behind.
    known = np.column_stack([_ranks(scores) for scores in flights.baselines.values()])
    ranks = _ranks(probabilities)
    rest = ranks - known @ np.linalg.lstsq(known, ranks)[0]
    found = []
    for name, reason in LEAKS.items():
        column = _ranks(flights.columns[name])
        spread_by_chance = np.linalg.norm(rest) * column.std()
        if abs(rest @ column) > BEYOND_CHANCE * spread_by_chance + 1e-6:
            found.append(_(reason))
    if found:
        opening = _("A leak: your probabilities follow what nobody knows two hours ahead.")
        advice = _("Leave out every such column, and each feature made from one. Then fit again.")
        return f"{opening} {' '.join(found)}\n\n{advice}"
    if max(auc, 1 - auc) > TOO_GOOD:
        opening = _("A leak: these probabilities are too good to be a forecast.")
        reason = _(
            "What is known two hours ahead gives an AUC of about 0.8 at best. The outcomes of the "
            "test flights have got into your answer."
        )
        return f"{opening}\n\n{reason}"
    return ""


def _wrong_column(probabilities: Floats, auc: float) -> str:
    if auc > 0.45 or probabilities.mean() < 0.5:
        return ""
    opening = _("These look like the probabilities of leaving on time.")
    advice = _(
        "Their mean is {mean:.2f}, and their AUC is {auc:.3f}, below one half. Take the other "
        "column of predict_proba, [:, 1], and see that your target is 1 for a delay."
    )
    return f"{opening}\n\n{advice.format(mean=probabilities.mean(), auc=auc)}"


def _other_order(flights: Flights, probabilities: Floats, auc: float) -> str:
    """Undoes each sorting that a student may have done, and sees if the answer comes right."""
    if auc > 0.6:
        return ""
    columns = flights.columns | {"hour": next(iter(flights.baselines.values()))}
    tries = {}
    for name, column in columns.items():
        ranks = _ranks(column)
        # An answer that merely rises with the date would come out as good as the column itself.
        alone = 0.5 + abs(roc_auc_score(flights.labels, ranks) - 0.5)
        for order in (np.argsort(ranks, kind="stable"), np.argsort(-ranks, kind="stable")):
            restored = roc_auc_score(flights.labels, probabilities[np.argsort(order)])
            if restored > max(0.7, alone + 0.02):
                tries[name] = restored
    if not tries:
        return ""
    best = max(tries, key=tries.__getitem__)
    opening = _("The rows seem to be sorted by {column}.").format(column=best)
    advice = _(
        "Keep the order that the table test had when you read it: .sort_index() restores it."
    )
    return f"{opening}\n\n{advice}"


def _remark(flights: Flights, probabilities: Floats, beaten: int) -> str:
    if not beaten:
        return _(
            "If your own validation promised much more, look at the order of the rows. Sorting, "
            "shuffling, merging or grouping test can part a flight from its probability."
        )
    share = flights.labels.mean()
    if brier_score_loss(flights.labels, probabilities) > share * (1 - share):
        message = _(
            "AUC sees only the order. As probabilities, yours have a worse Brier score than one "
            "constant for all: their mean is {mean:.2f}, and the share delayed is {share:.2f}. "
            "Class weights, resampling and overfitting can each do that."
        )
        return message.format(mean=probabilities.mean(), share=share)
    return ""


def _ranks(values: Any) -> Floats:
    """Centred on 0. Equal values share a rank."""
    _distinct, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((np.cumsum(counts) - counts / 2) / len(values) - 0.5)[place]


declare("5", Project("project", [TRAIN, TEST], read_probabilities, judge))

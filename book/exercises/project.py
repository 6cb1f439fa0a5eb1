"""The project: a student's probabilities for the test flights, against three baselines."""

import numpy as np

from lecturekit.exercises import Project, declare
from lecturekit.language import _
from lecturekit.metrics import brier_score_loss, roc_auc_score

from .draws import Floats
from .project_flights import TEST, TRAIN, Flights, hidden_flights, ranks
from .project_form import read_probabilities
from .project_leaks import leak_in
from .project_luck import lead


def judge(probabilities: Floats) -> tuple[float, str]:
    flights = hidden_flights()
    auc = roc_auc_score(flights.labels, probabilities)
    slip = (
        leak_in(probabilities, auc)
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
        margin = _("Your lead: {lead}, with a 95% interval from {low} to {high}.")
        margin = margin.format(lead=_signed(auc - theirs), low=_signed(low), high=_signed(high))
        lines.append(f"{outcome.format(name=_(name), auc=theirs)}\n{margin}")
    paragraphs = [
        _("Baselines beaten by more than luck: {n} of 3.").format(n=beaten),
        _("Your AUC on the test flights is {auc:.3f}.").format(auc=auc),
        *lines,
        _remark(flights, probabilities, beaten),
    ]
    return beaten / len(lines), "\n\n".join(filter(None, paragraphs))


def _signed(lead: float) -> str:
    """With a fourth place where three would hide on which side of zero it lies."""
    places = 4 if 0 < abs(lead) < 0.0005 else 3
    return f"{lead:+.{places}f}".replace("-", "−")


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
    columns = flights.columns | {"hour": flights.hours}
    tries = {}
    for name, column in columns.items():
        ranked = ranks(column)
        # An answer that merely rises with the date would come out as good as the column itself.
        alone = 0.5 + abs(roc_auc_score(flights.labels, ranked) - 0.5)
        for order in (np.argsort(ranked, kind="stable"), np.argsort(-ranked, kind="stable")):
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


declare("5", Project("project", [TRAIN, TEST], read_probabilities, judge))

"""Whether the project's probabilities rest on what is not known at the forecast."""

from functools import cache

import numpy as np

from lecturekit.language import N_, _

from .draws import Floats
from .project_flights import Flights, hidden_flights, ranks

LEAKS = {
    "arr_delay": N_("arr_delay is known only once the flight has landed."),
    "day_delay": N_("day_delay is known only once the day is over."),
}
LATER_ROWS = N_(
    "A feature uses the rows of later flights, as a mean over the whole day or a centred window "
    "does."
)
# The test's LEAKS are shuffled, so an honest model, however good, follows them only by chance:
# by this many standard deviations, about once in a million tries.
BEYOND_CHANCE = 5
# These two limits are set well above what honest models reach; docs/exercises.md has the figures.
FORESIGHT, TOO_GOOD = 0.35, 0.85


def leak_in(probabilities: Floats, auc: float) -> str:
    """What to tell the student, or nothing."""
    flights = hidden_flights()
    # Taking away what is known anyway leaves a faint leak less to hide behind.
    rest = _unexplained(probabilities)
    by_chance = BEYOND_CHANCE / np.sqrt(len(rest))
    found = [
        _(reason)
        for name, reason in LEAKS.items()
        if abs(_correlation(rest, ranks(flights.columns[name]))) > by_chance
    ]
    if _correlation(rest, _unexplained(_late_share(flights, 0, 6))) > FORESIGHT:
        found.append(_(LATER_ROWS))
    if max(auc, 1 - auc) > TOO_GOOD:
        opening = _("A leak: these probabilities are too good to be a forecast.")
        reason = _(
            "What is known two hours ahead gives an AUC of about 0.8 at best. The outcomes of the "
            "test flights have got into your answer."
        )
        return f"{opening}\n\n{reason}"
    if found:
        opening = _("A leak: your probabilities follow what nobody knows two hours ahead.")
        advice = _("Leave that out, with each feature made from it. Then fit again.")
        return f"{opening} {' '.join(found)}\n\n{advice}"
    return ""


def _unexplained(values: Floats) -> Floats:
    """What is left of their ranks after a regression on what is known at the forecast."""
    ranked, known = ranks(values), _known()
    return ranked - known @ (known.T @ ranked)


@cache
def _known() -> Floats:
    """As orthonormal columns."""
    flights = hidden_flights()
    numbers = [
        *flights.baselines.values(),
        *(flights.columns[name] for name in ("humid", "wind_speed", "precip", "visib")),
        *(_late_share(flights, -hours, 0) for hours in (0.01, 1, 3, 12, 48)),
    ]
    groups = [flights.columns["origin"], flights.hours // 1, flights.days // 7]
    one_hot = [group[:, None] == np.unique(group) for group in groups]
    basis, sizes, _rest = np.linalg.svd(np.column_stack([*map(ranks, numbers), *one_hot]), False)
    return basis[:, sizes > 1e-6]


def _late_share(flights: Flights, start: float, end: float) -> Floats:
    """At each flight's airport, by the rows that are from ``start`` to ``end`` hours after it."""
    shares = np.zeros(len(flights.days))
    for airport in np.unique(flights.columns["origin"]):
        rows = flights.columns["origin"] == airport
        times = (24 * flights.days + flights.hours)[rows]
        first, last = np.searchsorted(times, [times + start, times + end], "right")
        late = np.r_[0, flights.columns["airport_late"][rows].cumsum()]
        due = np.r_[0, flights.columns["airport_due"][rows].cumsum()]
        # With few flights to go by, the share is near the usual fifth.
        shares[rows] = (late[last] - late[first] + 2) / (due[last] - due[first] + 10)
    return shares


def _correlation(first: Floats, second: Floats) -> float:
    """Of two centred columns. It is 0 if one of them is only rounding error."""
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))

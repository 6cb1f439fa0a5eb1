"""How much of a difference between two AUCs could be the luck of the test's days."""

from functools import cache

import numpy as np

from .draws import Floats, Ints

RESAMPLES, LEVEL = 2000, 0.95


def lead(labels: Ints, days: Ints, scores: Floats, rival: Floats) -> tuple[float, float]:
    """An interval for the AUC of ``scores`` less that of ``rival``. Days count from 0.

    Flights of one day share their troubles, so the bootstrap draws whole days.
    """
    times_drawn = _times_drawn(int(days.max()) + 1, RESAMPLES)
    # A pair of flights comes up as often as the product of their days' counts.
    gained = _pairs_won(labels, days, scores) - _pairs_won(labels, days, rival)
    gains = np.sum(times_drawn @ gained * times_drawn, axis=1)
    positives = times_drawn @ np.bincount(days, labels)
    negatives = times_drawn @ np.bincount(days, 1 - labels)
    low, high = np.quantile(gains / (positives * negatives), [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)


@cache
def _times_drawn(n_days: int, resamples: int) -> Floats:
    """Seeded, so that an answer always gets the same verdict."""
    rng = np.random.default_rng(0)
    return rng.multinomial(n_days, np.full(n_days, 1 / n_days), resamples).astype(float)


def _pairs_won(labels: Ints, days: Ints, scores: Floats) -> Floats:
    """At [d, e], the pairs in which a positive of day e is above a negative of day d."""
    n_days = int(days.max()) + 1
    order = np.argsort(scores)
    labels, days, scores = labels[order], days[order], scores[order]
    positives, their_days = scores[labels == 1], days[labels == 1]
    won = np.zeros((n_days, n_days))
    for day in range(n_days):
        negatives = scores[(labels == 0) & (days == day)]
        below = np.searchsorted(negatives, positives, "left")
        not_above = np.searchsorted(negatives, positives, "right")
        won[day] = np.bincount(their_days, (below + not_above) / 2, n_days)
    return won

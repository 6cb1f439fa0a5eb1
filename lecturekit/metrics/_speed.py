"""What exists only for speed: one sort in place of a count for every threshold or every pair."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ranking


class Tally(NamedTuple):
    """The distinct scores from the highest down, and the count or weight of each class at each."""

    scores: Floats
    positives: NDArray[Any]
    negatives: NDArray[Any]


def tally(ranking: Ranking) -> Tally:
    is_positive, scores, weights = ranking
    positives: NDArray[Any]  # counts, or sums of weights
    negatives: NDArray[Any]
    if weights is None:
        # Sorting the values is several times faster than finding the order that sorts them.
        distinct, sizes = np.unique(scores, return_counts=True)
        places = np.searchsorted(distinct, np.sort(scores.compress(is_positive)))
        positives = np.bincount(places, minlength=len(distinct))
        negatives = sizes - positives
    else:
        distinct, places = np.unique(scores, return_inverse=True)
        positives = np.bincount(places, weights * is_positive)
        negatives = np.bincount(places, weights * ~is_positive)
    return Tally(distinct[::-1], positives[::-1], negatives[::-1])


def running_total(counts: NDArray[Any]) -> Floats:
    """From 0 on. Of a tally's positives it is TP at each threshold, +inf first; likewise FP."""
    totals = np.zeros(len(counts) + 1)
    np.cumsum(counts, out=totals[1:])
    return totals


def sorted_scores(ranking: Ranking) -> tuple[Floats, Floats]:
    scores, is_positive = ranking.scores, ranking.is_positive
    return np.sort(scores.compress(is_positive)), np.sort(scores.compress(~is_positive))


def wins(scores: Floats, sorted_rivals: Floats) -> Floats:
    """How many rivals each score beats, a tie counting as one half."""
    below = np.searchsorted(sorted_rivals, scores, side="left")
    below_or_tied = np.searchsorted(sorted_rivals, scores, side="right")
    return (below + below_or_tied) / 2

"""The kinds of measurement. Each gives one row of the table."""

import time
import tracemalloc
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from lecturekit._checks import Floats

Job = Callable[[], Any]

FEWEST_ROUNDS = 3
MOST_ROUNDS = 200
BUDGET = 2.0  # seconds; quick jobs get more rounds
LONG_RUN = 0.2  # seconds
GROWTH_LIMIT = 15
MEMORY_LIMIT = 4


class Row(NamedTuple):
    """A measured value, and the most that it may be."""

    work: str
    value: float
    limit: float
    unit: str = "×"
    details: str = ""

    @property
    def met(self) -> bool:
        return self.value <= self.limit


def race(
    work: str,
    ours: Job,
    peers: Mapping[str, Job],
    *,
    same: Callable[[Any, Any], bool],
    limit: float,
) -> Row:
    """Our time over that of the fastest peer for which ``same(our result, its result)`` holds.

    ``peers`` maps a description of each of scikit-learn's settings to the job that runs it.
    """
    result, our_first_time = _run_once(ours)
    first_times = {}
    for name, peer in peers.items():
        theirs, seconds = _run_once(peer)
        if same(result, theirs):
            first_times[name] = seconds
    if not first_times:
        raise RuntimeError(f"{work}: none of {list(peers)} reaches our result.")
    # One run is noisy, so every peer that came near the fastest goes on to the race.
    close = [name for name in first_times if first_times[name] <= 3 * min(first_times.values())]
    timers = [_timer(ours), *(_timer(peers[name]) for name in close)]
    first_round = [our_first_time, *(first_times[name] for name in close)]
    # A long run is timed well at once, so the check of the results counts as a round.
    is_long = min(first_round) >= LONG_RUN
    our_time, *times = best_times(*timers, first_round=first_round if is_long else None)
    peer_time, name = min(zip(times, close, strict=True))
    details = f"{_show(our_time)} against {_show(peer_time)} ({name})"
    return Row(work, our_time / peer_time, limit, details=details)


def growth(work: str, prepare: Callable[[int], Job], n_rows: int) -> Row:
    """How many times longer ``prepare(10 * n_rows)()`` takes than ``prepare(n_rows)()``."""
    small, large = best_times(_timer(prepare(n_rows)), _timer(prepare(10 * n_rows)))
    work = f"{work}: time at {10 * n_rows:,} rows ÷ at {n_rows:,}"
    return Row(work, large / small, GROWTH_LIMIT, details=f"{_show(large)} against {_show(small)}")


def memory_growth(work: str, prepare: Callable[[int], Job], n_rows: int) -> Row:
    """The same for the peak memory."""
    small, large = _peak_bytes(prepare(n_rows)), _peak_bytes(prepare(10 * n_rows))
    work = f"{work}: peak memory at {10 * n_rows:,} rows ÷ at {n_rows:,}"
    details = f"{large / 1e6:.0f} MB against {small / 1e6:.1f} MB"
    return Row(work, large / small, GROWTH_LIMIT, details=details)


def peak_memory(work: str, job: Job, X: Floats) -> Row:
    """The most memory that the job holds at once, beyond its input, over the size of X."""
    peak = _peak_bytes(job)
    details = f"{peak / 1e6:.1f} MB against {X.nbytes / 1e6:.1f} MB"
    return Row(f"{work}: peak memory ÷ size of X", peak / X.nbytes, MEMORY_LIMIT, details=details)


def best_times(*timers: Callable[[], float], first_round: list[float] | None = None) -> list[float]:
    """The least seconds that each timer reports. They take turns, so a busy spell slows all."""
    rounds = [first_round] if first_round else []
    while len(rounds) < FEWEST_ROUNDS or (
        len(rounds) < MOST_ROUNDS and sum(map(sum, rounds)) < BUDGET
    ):
        rounds.append([timer() for timer in timers])
    return [min(times) for times in zip(*rounds, strict=True)]


def _peak_bytes(job: Job) -> int:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _run_once(job: Job) -> tuple[Any, float]:
    start = time.process_time()
    result = job()
    return result, time.process_time() - start


def _timer(job: Job) -> Callable[[], float]:
    return partial(_processor_seconds, job)


def _processor_seconds(job: Job) -> float:
    """Unlike the time on the wall, it leaves out what other programs do meanwhile."""
    start, calls = time.process_time(), 0
    while (seconds := time.process_time() - start) < 0.02:  # some clocks tick only every 16 ms
        job()
        calls += 1
    return seconds / calls


def _show(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"

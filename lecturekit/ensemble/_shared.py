"""What the ensembles have in common: their trees as models, threads, and progress."""

import copy
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from lecturekit import _checks
from lecturekit._estimator import Estimator, TrainingData
from lecturekit.language import _
from lecturekit.tree import engine

Model = TypeVar("Model", bound=engine.DecisionTree)
Result = TypeVar("Result")

ADVICE = engine.ADVICE | {"warm_start": "Fit again with a larger n_estimators."}


def as_models(
    trees: Iterable[engine.Tree], kind: type[Model], ensemble: Estimator, data: TrainingData
) -> list[Model]:
    """Each tree as a fitted model, with the ensemble's limits, features and classes."""
    blank = kind()
    names = (blank.get_params().keys() & ensemble.get_params()) - {"class_weight", "random_state"}
    blank.set_params(**{name: getattr(ensemble, name) for name in names})
    blank._remember(data)
    models = []
    for tree in trees:
        models.append(copy.copy(blank))
        models[-1].tree_ = tree
    return models


def in_threads(
    work: Callable[[Any], Result], tasks: Iterable[Any], n_jobs: Any
) -> Iterator[Result]:
    """The results in the order of the tasks. −1 is a thread for each core, −2 one fewer, …"""
    threads = 1 if n_jobs is None else _checks.check_integer(n_jobs, "n_jobs", -sys.maxsize)
    if threads == 0:
        raise ValueError("n_jobs must not be 0; pass 1, or -1 for all the cores.")
    if threads < 0:
        threads += (os.cpu_count() or 1) + 1
    if threads <= 1 or sys.platform == "emscripten":  # a browser has no threads
        yield from map(work, tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(work, tasks)


class Progress:
    """With ``verbose``, it prints a line at every tenth of the way."""

    def __init__(self, verbose: Any, total: int) -> None:
        if not isinstance(verbose, bool):
            _checks.check_integer(verbose, "verbose", 0)
        self.is_on, self.total, self.tenths = bool(verbose), total, 0

    def reach(self, done: int) -> None:
        if self.is_on and 10 * done // self.total > self.tenths:
            self.tenths = 10 * done // self.total
            print(_("built: {done} of {total}").format(done=done, total=self.total), flush=True)

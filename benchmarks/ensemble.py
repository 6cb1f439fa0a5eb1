"""The forest and boosting beside scikit-learn's, with the same settings on the same data."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import ensemble

from benchmarks import Row, growth, make_data, peak_memory, race
from benchmarks._measure import GROWTH_LIMIT, Job
from lecturekit import GradientBoostingClassifier, RandomForestClassifier, datasets
from lecturekit._checks import Floats, Ints

KINDS = {"Forest": RandomForestClassifier, "Boosting": GradientBoostingClassifier}
TREES = 30  # on large data; the time of either side is in proportion to it


def rows() -> Iterator[Row]:
    X, y = make_data(20_000, 20)
    cancer = datasets.load_breast_cancer()
    yield from _races("Forest", "20,000 × 20", X, y, TREES, 1, 2)
    yield from _races("Forest", "5,000 × 100", *make_data(5000, 100), TREES, 1, 2)
    yield from _races("Forest", "breast cancer", cancer.X, cancer.y, 100, 0.5, 2)
    yield from _races("Boosting", "20,000 × 20", X, y, TREES, 0.4, 2)
    yield from _races("Boosting", "breast cancer", cancer.X, cancer.y, 100, 1, 2)
    yield _race_histograms(X, y)
    for name in KINDS:
        prepare = partial(_prepare, name)
        yield growth(f"{name} fit", prepare, 20_000)
        small, large = (peak_memory(name, prepare(n), X).value for n in (20_000, 200_000))
        details = f"{large * X.nbytes / 1e6:.0f} MB against {small * X.nbytes / 1e6:.1f} MB"
        work = f"{name} fit: peak memory at 200,000 rows ÷ at 20,000"
        yield Row(work, large / small, GROWTH_LIMIT, details=details)


def _races(
    name: str, data: str, X: Floats, y: Ints, n_trees: int, to_fit: float, to_predict: float
) -> Iterator[Row]:
    kinds = KINDS[name], getattr(ensemble, KINDS[name].__name__)
    models = [kind(n_estimators=n_trees, random_state=0) for kind in kinds]

    def same(ours: Any, theirs: Any) -> bool:
        """The draws differ, so the ensembles agree in fit and size, not in full."""
        leaves = [
            sum(tree.get_n_leaves() for tree in np.array(model.estimators_, dtype=object).flat)
            for model in (ours, theirs)
        ]
        return abs(leaves[0] / leaves[1] - 1) <= 0.05 and _same_accuracy(X, y, ours, theirs)

    ours, peer = (partial(model.fit, X, y) for model in models)
    yield race(f"{name} fit, {data}", ours, {"default": peer}, same=same, limit=to_fit)
    ours, peer = (partial(model.predict_proba, X) for model in models)
    yield race(f"{name} predict, {data}", ours, {"default": peer}, same=_close, limit=to_predict)


def _race_histograms(X: Floats, y: Ints) -> Row:
    """Another algorithm, which tries only 255 thresholds for each feature."""
    ours = GradientBoostingClassifier()
    peer = ensemble.HistGradientBoostingClassifier(max_depth=3, early_stopping=False)
    peers = {"HistGradientBoostingClassifier": partial(peer.fit, X, y)}
    work, same = "Boosting fit beside histograms, 20,000 × 20", partial(_same_accuracy, X, y)
    return race(work, partial(ours.fit, X, y), peers, same=same, limit=20)


def _same_accuracy(X: Floats, y: Ints, ours: Any, theirs: Any) -> bool:
    return bool(abs(ours.score(X, y) - theirs.score(X, y)) <= 0.01)


def _close(ours: Floats, theirs: Floats) -> bool:
    return bool(np.abs(ours - theirs).mean() <= 0.15)


def _prepare(name: str, n_rows: int) -> Job:
    return partial(KINDS[name](n_estimators=6, random_state=0).fit, *make_data(n_rows, 20))

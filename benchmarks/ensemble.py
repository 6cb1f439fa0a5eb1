"""The forest and boosting beside scikit-learn's, with the same settings on the same data."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.datasets import make_classification

from benchmarks import Row, filled, flights, growth, like_flights, make_data, memory_growth, race
from benchmarks._measure import Job
from lecturekit import GradientBoostingClassifier, RandomForestClassifier, datasets
from lecturekit._checks import Floats, Ints

KINDS = {"Forest": RandomForestClassifier, "Boosting": GradientBoostingClassifier}
TREES = 30  # on large data; the time of either side is in proportion to it


def rows() -> Iterator[Row]:
    X, y = flights()
    yield from _races("Forest", "flights", X, y, TREES, 3, 2)
    yield from _races("Forest", "flights, gaps filled", filled(X), y, TREES, 3, 2)
    yield from _races("Boosting", "flights", X, y, TREES, 0.5, 2)
    yield from _races("Boosting", "flights, gaps filled", filled(X), y, TREES, 0.5, 2)
    yield _race_histograms("flights", X, y, 1.5)
    yield _race_histograms("flights, gaps filled", filled(X), y, 1.5)
    for shape in (20_000, 20), (5000, 100):
        X, y = make_classification(*shape, random_state=0)
        data = f"make_classification, {shape[0]:,} × {shape[1]}"
        yield from _races("Forest", data, X, y, TREES, 1, 2)
    X, y = make_data(20_000, 20)
    cancer = datasets.load_breast_cancer()
    yield from _races("Forest", "20,000 × 20", X, y, TREES, 1, 2)
    yield from _races("Forest", "5,000 × 100", *make_data(5000, 100), TREES, 1, 2)
    yield from _races("Forest", "breast cancer", cancer.X, cancer.y, 100, 0.5, 2)
    yield from _races("Boosting", "20,000 × 20", X, y, TREES, 0.4, 2)
    yield from _races("Boosting", "breast cancer", cancer.X, cancer.y, 100, 1, 2)
    yield _race_histograms("20,000 × 20", X, y, 20)
    for name in KINDS:
        for work, prepare in ("fit", _prepare), ("fit, like the flights", _prepare_flights):
            yield growth(f"{name} {work}", partial(prepare, name), 20_000)
            yield memory_growth(f"{name} {work}", partial(prepare, name), 20_000)


def _races(
    name: str, data: str, X: Floats, y: Ints, n_trees: int, to_fit: float, to_predict: float
) -> Iterator[Row]:
    kinds = KINDS[name], getattr(ensemble, KINDS[name].__name__)
    models = [kind(n_estimators=n_trees, random_state=0) for kind in kinds]
    tables = X, filled(X) if name == "Boosting" else X  # scikit-learn's boosting takes no gaps

    def same(ours: Any, theirs: Any) -> bool:
        """The draws differ, so the ensembles agree in fit and size, not in full."""
        leaves = [
            sum(tree.get_n_leaves() for tree in np.array(model.estimators_, dtype=object).flat)
            for model in (ours, theirs)
        ]
        gap = ours.score(tables[0], y) - theirs.score(tables[1], y)
        return bool(abs(leaves[0] / leaves[1] - 1) <= 0.05 and abs(gap) <= 0.01)

    ours, peer = (partial(model.fit, X, y) for model, X in zip(models, tables, strict=True))
    yield race(f"{name} fit, {data}", ours, {"default": peer}, same=same, limit=to_fit)
    ours, peer = (partial(model.predict_proba, X) for model, X in zip(models, tables, strict=True))
    yield race(f"{name} predict, {data}", ours, {"default": peer}, same=_close, limit=to_predict)


def _race_histograms(data: str, X: Floats, y: Ints, limit: float) -> Row:
    """Another algorithm, which tries only 255 thresholds for each feature."""
    ours = GradientBoostingClassifier()
    peer = ensemble.HistGradientBoostingClassifier(max_depth=3, early_stopping=False)
    peers = {"HistGradientBoostingClassifier": partial(peer.fit, X, y)}
    work, same = f"Boosting fit beside histograms, {data}", partial(_same_accuracy, X, y)
    return race(work, partial(ours.fit, X, y), peers, same=same, limit=limit)


def _same_accuracy(X: Floats, y: Ints, ours: Any, theirs: Any) -> bool:
    return bool(abs(ours.score(X, y) - theirs.score(X, y)) <= 0.01)


def _close(ours: Floats, theirs: Floats) -> bool:
    return bool(np.abs(ours - theirs).mean() <= 0.15)


def _prepare(name: str, n_rows: int) -> Job:
    return partial(KINDS[name](n_estimators=6, random_state=0).fit, *make_data(n_rows, 20))


def _prepare_flights(name: str, n_rows: int) -> Job:
    return partial(KINDS[name](n_estimators=6, random_state=0).fit, *like_flights(n_rows))

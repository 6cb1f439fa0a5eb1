"""The decision tree beside scikit-learn's, grown to the same depth on the same data."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import tree
from sklearn.datasets import make_classification

from benchmarks import (
    Row,
    filled,
    flights,
    growth,
    like_flights,
    make_data,
    memory_growth,
    peak_memory,
    race,
)
from benchmarks._measure import Job
from lecturekit import DecisionTreeClassifier, DecisionTreeRegressor
from lecturekit._checks import Floats, Ints

DEPTHS = {"depth 8": 8, "unlimited": None}


def rows() -> Iterator[Row]:
    X, y = flights()
    yield _race_fit("Tree fit, flights", X, y, None, 2)
    yield _race_fit("Tree fit, flights, gaps filled", filled(X), y, None, 2)
    X, y = make_data(100_000, 20)
    for name, depth in DEPTHS.items():
        yield _race_fit(f"Tree fit, 100,000 × 20, {name}", X, y, depth, 0.4)
    for name, depth in DEPTHS.items():
        yield _race_fit(f"Tree fit, features rounded to integers, {name}", X.round(), y, depth, 1.5)
    yield _race_fit("Tree fit, 1,000 × 20", *make_data(1000, 20), None, 1.2)
    for shape in (100_000, 20), (20_000, 100), (1000, 20):
        work = f'Tree fit, max_features="sqrt", {shape[0]:,} × {shape[1]}'
        limit = 1.2 if shape[0] > 1000 else 6
        yield _race_fit(work, *make_data(*shape), None, limit, max_features="sqrt", random_state=0)
    for n_rows in 20_000, 5000:
        work = f'Tree fit, max_features="sqrt", make_classification, {n_rows:,} × 100'
        table, labels = make_classification(n_rows, 100, random_state=0)
        yield _race_fit(work, table, labels, None, 1.2, max_features="sqrt", random_state=0)
    score = X @ np.linspace(0, 1, 20) + np.random.default_rng(1).normal(size=len(X))
    hundred = score[:20_000].argsort().argsort() // 200
    for criterion in "gini", "entropy":
        work = f"Tree fit, 20,000 × 20, 100 classes, {criterion}"
        yield _race_fit(work, X[:20_000], hundred, None, 3, criterion=criterion)
    work, weights = "Tree fit, 2,000 × 20, 100 classes, uneven weights", np.exp(X[-2000:, 0] / 4)
    yield _race_fit(work, X[:2000], hundred[:2000], None, 15, weights)
    yield _race_fit("Regression tree fit, 100,000 × 20, depth 8", X, score, 8, 0.5)
    many, _ = make_data(1_000_000, 20)
    for name, depth in DEPTHS.items():
        ours, peer = (partial(model.fit(X, y).predict, many) for model in _models(depth))
        work = f"Tree predict, a million rows, {name}"
        yield race(work, ours, {"default": peer}, same=_mostly_equal, limit=1.5)
    for name, depth in DEPTHS.items():
        yield growth(f"Tree fit, {name}", partial(_prepare, depth), 100_000)
        yield peak_memory(f"Tree fit, {name}", _prepare(depth, len(X)), X)
    work = "Tree fit, like the flights"
    yield growth(work, _prepare_flights, 20_000)
    yield memory_growth(work, _prepare_flights, 20_000)
    yield peak_memory(work, _prepare_flights(20_000), like_flights(20_000)[0])


def _models(depth: int | None, *, numbers: bool = False, **options: Any) -> tuple[Any, Any]:
    ours = DecisionTreeRegressor if numbers else DecisionTreeClassifier
    peer = getattr(tree, ours.__name__)(max_depth=depth, **options | {"random_state": 0})
    return ours(max_depth=depth, **options), peer


def _race_fit(
    work: str,
    X: Floats,
    y: Ints | Floats,
    depth: int | None,
    limit: float,
    weights: Floats | None = None,
    **options: Any,
) -> Row:
    def same(ours: Any, theirs: Any) -> bool:
        """scikit-learn breaks ties at random, so the trees agree in fit and size, not in full."""
        spread = 0.15 if "max_features" in options else 0.05
        return bool(
            abs(ours.score(X, y) - theirs.score(X, y)) <= 1e-3
            and abs(ours.get_n_leaves() / theirs.get_n_leaves() - 1) <= spread
        )

    models = _models(depth, numbers=y.dtype.kind == "f", **options)
    ours, peer = (partial(model.fit, X, y, weights) for model in models)
    return race(work, ours, {"default": peer}, same=same, limit=limit)


def _mostly_equal(ours: Ints, theirs: Ints) -> bool:
    """Ties in the smallest nodes, broken differently, change a few answers on new rows."""
    return bool(np.mean(ours == theirs) >= 0.9)


def _prepare(depth: int | None, n_rows: int) -> Job:
    return partial(DecisionTreeClassifier(max_depth=depth).fit, *make_data(n_rows, 20))


def _prepare_flights(n_rows: int) -> Job:
    return partial(DecisionTreeClassifier().fit, *like_flights(n_rows))

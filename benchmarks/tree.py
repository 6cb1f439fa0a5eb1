"""The decision tree beside scikit-learn's, grown to the same depth on the same data."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import tree

from benchmarks import Row, growth, make_data, peak_memory, race
from benchmarks._measure import Job
from lecturekit import DecisionTreeClassifier
from lecturekit._checks import Floats, Ints

DEPTHS = {"depth 8": 8, "unlimited": None}


def rows() -> Iterator[Row]:
    X, y = make_data(100_000, 20)
    for name, depth in DEPTHS.items():
        yield _race_fit(f"Tree fit, 100,000 × 20, {name}", X, y, depth, 0.4)
    for name, depth in DEPTHS.items():
        yield _race_fit(f"Tree fit, features rounded to integers, {name}", X.round(), y, depth, 1.5)
    yield _race_fit("Tree fit, 1,000 × 20", *make_data(1000, 20), None, 1.2)
    many, _ = make_data(1_000_000, 20)
    for name, depth in DEPTHS.items():
        ours, peer = (partial(model.fit(X, y).predict, many) for model in _models(depth))
        work = f"Tree predict, a million rows, {name}"
        yield race(work, ours, {"default": peer}, same=_mostly_equal, limit=1.5)
    for name, depth in DEPTHS.items():
        yield growth(f"Tree fit, {name}", partial(_prepare, depth), 100_000)
        yield peak_memory(f"Tree fit, {name}", _prepare(depth, len(X)), X)


def _models(depth: int | None) -> tuple[Any, Any]:
    peer = tree.DecisionTreeClassifier(max_depth=depth, random_state=0)
    return DecisionTreeClassifier(max_depth=depth), peer


def _race_fit(work: str, X: Floats, y: Ints, depth: int | None, limit: float) -> Row:
    def same(ours: Any, theirs: Any) -> bool:
        """scikit-learn breaks ties at random, so the trees agree in fit and size, not in full."""
        return bool(
            abs(ours.score(X, y) - theirs.score(X, y)) <= 1e-3
            and abs(ours.get_n_leaves() / theirs.get_n_leaves() - 1) <= 0.05
        )

    ours, peer = (partial(model.fit, X, y) for model in _models(depth))
    return race(work, ours, {"default": peer}, same=same, limit=limit)


def _mostly_equal(ours: Ints, theirs: Ints) -> bool:
    """Ties in the smallest nodes, broken differently, change a few answers on new rows."""
    return bool(np.mean(ours == theirs) >= 0.9)


def _prepare(depth: int | None, n_rows: int) -> Job:
    return partial(DecisionTreeClassifier(max_depth=depth).fit, *make_data(n_rows, 20))

"""Growing a tree from the root down."""

from collections import deque
from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._impurity import Criterion
from lecturekit.tree._nodes import AT_A_LEAF, TIE, Tree
from lecturekit.tree._split import best_split, between, costs


class Settings(NamedTuple):
    criterion: Criterion
    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    max_features: int
    random: "np.random.Generator"


def grow(X: Floats, codes: Ints, weights: Floats, n_classes: int, settings: Settings) -> Tree:
    if not weights.all():
        X, codes, weights = X[weights > 0], codes[weights > 0], weights[weights > 0]
    d = X.shape[1]
    scaled = weights / weights.max()
    queue, nodes, count = deque([(np.argsort(X.T, axis=1), 0)]), [], 1
    goes_left = np.zeros(len(X), dtype=bool)
    while queue:
        order, depth = queue.popleft()
        rows = order[0]
        totals = np.bincount(codes[rows], weights[rows], n_classes)
        totals[totals >= totals.max() * (1 - TIE)] = totals.max()
        node = AT_A_LEAF | {
            "n_rows": len(rows),
            "class_weights": totals,
            "depth": depth,
            "impurity": settings.criterion(totals / totals.sum()),
        }
        nodes.append(node)
        if (
            np.count_nonzero(totals) < 2
            or depth >= settings.max_depth
            or len(rows) < max(settings.min_samples_split, 2 * settings.min_samples_leaf)
        ):
            continue
        features = np.arange(d)
        values = X[order, features[:, None]]
        if settings.max_features < d:
            varies = (values[:, 0] != values[:, -1]) & ~np.isnan(values[:, 0])
            drawn = np.argsort(settings.random.random(d))
            features = np.sort(drawn[varies[drawn]][: settings.max_features])
        if not len(features):
            continue
        tried, values = order[features], values[features]
        cost = costs(
            values, codes[tried], scaled[tried], settings.criterion, settings.min_samples_leaf
        )
        if (split := best_split(values, cost, features)) is None:
            continue
        x = X[rows, split.feature]
        goes_left[rows] = left = (x <= split.below) | (np.isnan(x) & split.missing_left)
        node |= split._asdict() | {"left": count, "right": count + 1}
        node["threshold"] = between(np.array(split.below), np.array(split.above))
        node["n_missing"] = np.isnan(x).sum()
        if not node["n_missing"]:
            w = weights[rows]
            node["missing_left"] = w[left].sum() * (1 - TIE) > w[~left].sum()
        count += 2
        flags = goes_left[order]
        queue += [(order[side].reshape(d, -1), depth + 1) for side in (flags, ~flags)]
    tree = Tree(**{name: np.array([node[name] for node in nodes]) for name in nodes[0]})
    return tree.cut(tree.feature < 0)

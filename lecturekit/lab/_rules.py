"""A fitted tree as rules in words."""

import numpy as np
import pandas as pd

from lecturekit._table import Table, table
from lecturekit.language import _
from lecturekit.tree import DecisionTreeClassifier


def rules(tree: DecisionTreeClassifier, names: list[str], X: pd.DataFrame, most: int = 8) -> Table:
    """The leaves with the most positives, the purest first, each as its conditions.

    ``names`` are the columns that the tree was fitted on. Among them, ``"sex = F"`` stands for a
    value of a category of ``X``, and reads as "sex is F" or "sex is not F".
    """
    categories = {
        f"{name} = {value}": (name, value)
        for name in X.select_dtypes(exclude="number")
        for value in X[name].unique()
    }
    nodes = tree.tree_
    paths: dict[int | np.integer, list[str]] = {0: []}
    for node in nodes.splits:
        name, value = categories.get(names[nodes.feature[node]], (names[nodes.feature[node]], None))
        if np.isinf(nodes.threshold[node]) or (value and pd.isna(value)):
            sides = [_("{name} is known"), _("{name} is missing")]
        else:
            by_value = [_("{name} is not {value}"), _("{name} is {value}")]
            sides = by_value if value else ["{name} < {value}", "{name} ≥ {value}"]
            if nodes.n_missing[node]:
                sides[0 if nodes.missing_left[node] else 1] += " " + _("(or missing)")
        value = value or f"{nodes.threshold[node]:.8g}"
        for child, side in zip((nodes.left[node], nodes.right[node]), sides, strict=True):
            paths[child] = [*paths[node], side.format(name=name, value=value)]
    leaves = np.flatnonzero(nodes.feature < 0)
    leaves = leaves[np.argsort(-nodes.class_weights[leaves, 1], kind="stable")][:most]
    leaves = leaves[np.argsort(-nodes.shares[leaves, 1], kind="stable")]
    columns = {
        _("if"): ["; ".join(paths[leaf]) or _("always") for leaf in leaves],
        _("rows"): nodes.n_rows[leaves],
        _("positives"): nodes.shares[leaves, 1],
    }
    return table(columns, [0, 0, ".0%"])

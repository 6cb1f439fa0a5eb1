"""A tree in words."""

import math

import numpy as np

from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.tree._nodes import RegressionTree, Tree

MAX_LINES = 200
MAX_LEVELS = 20


def tree_text(tree: Tree, features: list[str], classes: list[str], max_depth: int | None) -> str:
    """One line for each node, down to ``max_depth`` or as far as stays readable."""
    if max_depth is None:
        lines_so_far = np.bincount(tree.depth).cumsum()
        max_depth = min(int((lines_so_far <= MAX_LINES).sum()) - 1, MAX_LEVELS)
    n_leaves, shares = tree.sum_below((tree.feature < 0).astype(float)), tree.shares
    lines, stack = [], [(0, _("all objects"), "")]
    while stack:
        node, line, indent = stack.pop()
        if tree.feature[node] < 0 and isinstance(tree, RegressionTree):
            answer = _("{mean} (objects: {n})")
            line += " → " + answer.format(mean=mean_text(tree, node), n=tree.n_rows[node])
        elif tree.feature[node] < 0:
            line += " → " + _("{label} (p = {share}, objects: {n})").format(
                label=one_line(classes[shares[node].argmax()]),
                share=f"{shares[node].max():.2f}",
                n=tree.n_rows[node],
            )
        elif tree.depth[node] == max_depth:
            line += " … " + _("leaves not shown: {n}").format(n=int(n_leaves[node]))
        else:
            left, right = conditions(tree, node, features, threshold_text(tree, node))
            stack.append((tree.right[node], f"{indent}└─ {right}", f"{indent}   "))
            stack.append((tree.left[node], f"{indent}├─ {left}", f"{indent}│  "))
        lines.append(line)
    if max_depth < tree.max_depth:
        note = _("Cut at depth {shown} of {depth}; raise max_depth to see more.")
        lines.append(note.format(shown=max_depth, depth=tree.max_depth))
    return "\n".join(lines)


def rules(tree: Tree, x: Floats, features: list[str]) -> list[str]:
    """The conditions that the object ``x`` meets, from the root to its leaf."""
    met, node = [], 0
    while (j := tree.feature[node]) >= 0:
        goes_right = tree.goes_right(np.array(node), x[j])
        if np.isnan(x[j]) and tree.n_missing[node] == 0:
            rule = _("{name} is missing (follows the larger branch)")
            met.append(rule.format(name=one_line(features[j])))
        else:
            left, right = conditions(tree, node, features, threshold_text(tree, node, x[j]))
            met.append(right if goes_right else left)
        node = tree.right[node] if goes_right else tree.left[node]
    return met


def conditions(tree: Tree, node: int, features: list[str], threshold: str) -> tuple[str, str]:
    """What sends an object to the left child, and to the right one."""
    name = one_line(features[tree.feature[node]])
    if tree.threshold[node] == np.inf:
        return _("{name} is known").format(name=name), _("{name} is missing").format(name=name)
    left, right = f"{name} < {threshold}", f"{name} ≥ {threshold}"
    if tree.n_missing[node] == 0:
        return left, right
    or_missing = _("{condition} or missing")
    if tree.missing_left[node]:
        return or_missing.format(condition=left), right
    return left, or_missing.format(condition=right)


def threshold_text(tree: Tree, node: int, x: float = math.nan) -> str:
    """Four digits, or more until the threshold stays mid-gap and keeps ``x`` on its side."""
    exact, below, above = (float(a[node]) for a in (tree.threshold, tree.below, tree.above))
    return _shortest(exact, above / 20 - below / 20, x)


def mean_text(tree: RegressionTree, node: int) -> str:
    """Four digits, or more until the rounding is small beside the spread of y."""
    return _shortest(float(tree.mean[node]), tree.spread[0] / 1000)


def _shortest(exact: float, error: float, x: float = math.nan) -> str:
    for digits in range(4, 18):
        short = float(f"{exact:.{digits}g}")
        if abs(short - exact) <= error and (x < short) == (x < exact):
            break
    return repr(short + 0.0).removesuffix(".0")


def one_line(name: str) -> str:
    return " ".join(name.splitlines())

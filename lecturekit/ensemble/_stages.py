"""One stage of boosting: the residuals, a tree for them, and a Newton step in each leaf.

The scores F have a column for each object. Two classes need one row, the log-odds of the second;
more classes have a row each, and softmax turns them into probabilities.
"""

from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree import engine

LONGEST_STEP = 1e6  # where p(1 − p) has rounded to 0
MOST_HALVINGS = 60


class Sample(NamedTuple):
    X: Floats
    codes: Ints
    weights: Floats

    def take(self, rows: Ints) -> "Sample":
        return Sample(np.asfortranarray(self.X[rows]), self.codes[rows], self.weights[rows])

    def losses(self, F: Floats) -> Floats:
        """Each object's part in the mean log loss."""
        own = log_probabilities(F)[self.codes, np.arange(len(self.codes))]
        return -own * (self.weights / self.weights.sum())


def log_probabilities(F: Floats) -> Floats:
    """Shape (K, N)."""
    scores = np.vstack([np.zeros_like(F), F]) if len(F) == 1 else F
    scores = scores - scores.max(axis=0)
    return scores - np.log(np.exp(scores).sum(axis=0))


def first_scores(sample: Sample, n_classes: int) -> Floats:
    """F₀, as a column: the scores that give every object the base rates."""
    rates = np.bincount(sample.codes, sample.weights, n_classes) / sample.weights.sum()
    logs = np.log(np.maximum(rates, np.finfo(float).eps))[:, None]
    return logs[1:] - logs[0] if n_classes == 2 else logs - logs.mean()


def next_stage(
    sample: Sample,
    columns: engine.Columns,
    F: Floats,
    bag: Floats,
    rate: float,
    settings: engine.Settings,
) -> tuple[list[engine.Tree], Floats]:
    """A tree for each row of F, grown with the weights ``bag``, and the new F."""
    probabilities = np.exp(log_probabilities(F))
    n_classes = len(probabilities)
    damping = 1 if n_classes == 2 else (n_classes - 1) / n_classes  # Friedman's, for softmax
    trees, leaves, steps, shares = [], [], [], bag / bag.sum()
    for k in range(n_classes - len(F), n_classes):
        p = probabilities[k]
        residuals = (sample.codes == k) - p
        [tree] = engine.grow(columns.copy(), residuals, bag[None], settings)
        trees.append(tree := engine.prune_by_cost(tree, settings.ccp_alpha))
        leaves.append(leaf := engine.leaves_of(tree, sample.X))
        slope = np.bincount(leaf, shares * residuals, tree.node_count)
        curvature = np.bincount(leaf, shares * p * (1 - p), tree.node_count)
        curvature = np.maximum(curvature, np.abs(slope) / LONGEST_STEP)
        steps.append(damping * slope / np.where(curvature > 0, curvature, 1))
    F = _step_safely(sample, F, leaves, steps, rate)
    for tree, step in zip(trees, steps, strict=True):
        tree.value[tree.feature < 0, 0, 0] = step[tree.feature < 0]
    return trees, F


def _step_safely(
    sample: Sample, F: Floats, leaves: list[Ints], steps: list[Floats], rate: float
) -> Floats:
    """The new F. While it would raise the loss, the leaves to blame have their steps halved."""
    before = sample.losses(F)
    for _ in range(MOST_HALVINGS):
        moved = F + rate * np.array([step[leaf] for step, leaf in zip(steps, leaves, strict=True)])
        after = sample.losses(moved)
        if after.sum() <= before.sum():
            return moved
        for step, leaf in zip(steps, leaves, strict=True):
            step[np.bincount(leaf, after - before, len(step)) > 0] /= 2
    for step in steps:
        step[:] = 0
    return F

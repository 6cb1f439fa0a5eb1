"""The checkers of the course's exercises, in the order of each chapter's collection."""

from lecturekit.exercises import declare

from . import (
    boosting,
    counts,
    diagnoses,
    ensembles,
    forests,
    probability,
    pruning,
    ranking,
    splits,
    training,
    trees,
)

declare("3.1", *probability.EXERCISES, *training.EXERCISES)
declare("3.1", diagnoses.RESCALING, diagnoses.CHOICE_OF_C)
declare("3.2", *counts.EXERCISES, *ranking.EXERCISES, diagnoses.WRONG_CLASS, diagnoses.HARD_LABELS)
declare("3.3", *splits.EXERCISES, trees.WALK, pruning.COST_COMPLEXITY, trees.GROW, pruning.PRUNE)
declare("3.3", diagnoses.COPIED_ROWS)
declare("3.4", *ensembles.EXERCISES, diagnoses.SELECTION_LEAK)
declare("4.1", *forests.EXERCISES)
declare("4.2", *boosting.EXERCISES)

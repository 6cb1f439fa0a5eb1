"""The exercises of each chapter, in the order of its notebook."""

from lecturekit.exercises._declare import Exercise
from lecturekit.exercises._topics import (
    counts,
    diagnoses,
    ensembles,
    probability,
    pruning,
    ranking,
    splits,
    training,
    trees,
)

CHAPTERS: dict[str, list[Exercise]] = {
    "3.1": [
        *probability.EXERCISES,
        *training.EXERCISES,
        diagnoses.RESCALING,
        diagnoses.CHOICE_OF_C,
    ],
    "3.2": [*counts.EXERCISES, *ranking.EXERCISES, diagnoses.WRONG_CLASS, diagnoses.HARD_LABELS],
    "3.3": [
        *splits.EXERCISES,
        trees.WALK,
        pruning.COST_COMPLEXITY,
        trees.GROW,
        pruning.PRUNE,
        diagnoses.COPIED_ROWS,
    ],
    "3.4": [*ensembles.EXERCISES, diagnoses.SELECTION_LEAK],
}

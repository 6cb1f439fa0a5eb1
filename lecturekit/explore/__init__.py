"""Pictures to take hold of, in a notebook and in the site. docs/explorers.md says how."""

from lecturekit.explore._boosting import boosting, learning_rate
from lecturekit.explore._controls import Choice, Slider
from lecturekit.explore._correlation import correlation
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._forest import forest
from lecturekit.explore._gradient_descent import gradient_descent
from lecturekit.explore._grow_tree import grow_tree
from lecturekit.explore._margins import logistic_fit, margins
from lecturekit.explore._moving_threshold import f_beta, threshold
from lecturekit.explore._pairs import auc_pairs
from lecturekit.explore._populations import overlap, prevalence
from lecturekit.explore._regularisation import regularisation
from lecturekit.explore._sigmoid import sigmoid
from lecturekit.explore._split_search import split_search
from lecturekit.explore._tree_instability import tree_instability
from lecturekit.explore._tree_size import tree_depth, tree_pruning

__all__ = [
    "Choice",
    "Explorer",
    "Slider",
    "auc_pairs",
    "boosting",
    "correlation",
    "f_beta",
    "forest",
    "gradient_descent",
    "grow_tree",
    "learning_rate",
    "logistic_fit",
    "margins",
    "overlap",
    "prevalence",
    "regularisation",
    "sigmoid",
    "split_search",
    "threshold",
    "tree_depth",
    "tree_instability",
    "tree_pruning",
]

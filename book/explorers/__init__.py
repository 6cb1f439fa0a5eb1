"""The course's explorers. Each function named here is offered as ``lecturekit.explore.NAME``."""

from .boosting import boosting as boosting
from .boosting import learning_rate as learning_rate
from .correlation import correlation as correlation
from .forest import forest as forest
from .gradient_descent import gradient_descent as gradient_descent
from .grow_tree import grow_tree as grow_tree
from .margins import logistic_fit as logistic_fit
from .margins import margins as margins
from .moving_threshold import f_beta as f_beta
from .moving_threshold import threshold as threshold
from .pairs import auc_pairs as auc_pairs
from .populations import overlap as overlap
from .populations import prevalence as prevalence
from .regularisation import regularisation as regularisation
from .sigmoid import sigmoid as sigmoid
from .split_search import split_search as split_search
from .tree_instability import tree_instability as tree_instability
from .tree_size import tree_depth as tree_depth
from .tree_size import tree_pruning as tree_pruning
from .validation import validation as validation

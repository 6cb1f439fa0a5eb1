"""What the ensembles, plots and explorers need of a tree's insides. It may change."""

from lecturekit.tree._columns import Columns, DrawnFeatures, columns_for
from lecturekit.tree._growth import grow
from lecturekit.tree._model import DecisionTree, check_tree
from lecturekit.tree._nodes import TIE, RegressionTree, Tree, leaves_in_each, leaves_of
from lecturekit.tree._pruning import prune_by_cost
from lecturekit.tree._settings import ADVICE, Settings, as_settings
from lecturekit.tree._text import mean_text, threshold_text

"""The site shows a figure as a scene only if the scene is all that it has."""

import matplotlib.pyplot as plt
import pytest

from lecturekit import DecisionTreeClassifier, plots
from lecturekit.publish._pictures import as_plots

X, Y = [[0, 0], [1, 2], [2, 1]], [0, 1, 1]
TREE = DecisionTreeClassifier().fit(X, Y)
TOUCHES = {
    "a line": lambda ax: ax.plot([0, 1], [1, 0]),
    "one dot": lambda ax: ax.scatter([0.5], [1.5], s=4),
    "a note": lambda ax: ax.annotate("note", (1, 1)),
    "pyplot": lambda ax: plt.axhline(1),
    "a heading": lambda ax: ax.figure.suptitle("all"),
    "a colour": lambda ax: ax.collections[0].set_color("black"),
    "ticks": lambda ax: ax.set_xticks([0.25]),
    "a grid": lambda ax: ax.grid(),
    "a scale": lambda ax: ax.set_yscale("symlog"),
    "no legend": lambda ax: ax.get_legend().remove(),
    "a font": lambda ax: ax.set_title("title", color="red"),
    "a formula": lambda ax: ax.set_xlabel(r"$\alpha$"),
    "twin axes": lambda ax: ax.twinx(),
}


@pytest.mark.parametrize("touch", TOUCHES.values(), ids=TOUCHES)
def test_any_touch_leaves_it_a_png(touch):
    ax = plots.leaf_boxes(TREE, X, Y)
    touch(ax)
    layout, place = ax.figure.get_layout_engine(), ax.get_position().bounds
    assert as_plots(ax.figure) == []
    assert (ax.figure.get_layout_engine(), ax.get_position().bounds) == (layout, place)
    assert (ax.figure.dpi, ax.get_in_layout()) == (120, True)


def test_titles_labels_and_limits_go_into_the_scene():
    left, right = plots.panels(2)
    plots.roc(Y, [0.1, 0.5, 0.9], label="$5 or $6", ax=left).set(title="ROC", ylim=(0, 2))
    plots.roc(Y, [0.6, 0.5, 0.9], ax=left)
    plots.tree(TREE, ax=right)
    left.set(xlabel="alarms", xlim=(0, 0.5))
    first, second = as_plots(left.figure)
    assert (first.data["title"], first.data["x"].label) == ("ROC", "alarms")
    assert first.get_xlim() == (0, 0.5)
    assert "yes" in second.texts


def test_a_figure_with_no_plot_of_ours_is_a_png():
    assert as_plots(plt.figure()) == []
    assert as_plots(plt.subplots()[0]) == []

from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import PathPatch, Rectangle
from sklearn.tree import DecisionTreeClassifier as TheirTree

from lecturekit import DecisionTreeClassifier, datasets, plots

PENGUINS = datasets.load_penguins()
AWKWARD = ["<b>", "price $ per $m^2", "длина клюва, измеренная трижды в миллиметрах", "_W" * 60]


def fit(X, y, sample_weight=None, **settings):
    return DecisionTreeClassifier(**settings).fit(X, y, sample_weight)


def texts(ax):
    return [text.get_text() for text in ax.texts]


def boxes(ax):
    return [patch for patch in ax.patches if isinstance(patch, PathPatch) and patch.get_linewidth()]


def within(inner, outer):
    return outer.contains(*inner.p0) and outer.contains(*inner.p1)


def assert_tidy(ax):
    """As rendered: nothing overlaps, no text crosses a border, and all is inside the figure."""
    ax.figure.canvas.draw()
    frames = [box.get_window_extent() for box in boxes(ax)]
    lines = [text.get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(frames, 2))
    assert not any(a.shrunk(1, 0.8).overlaps(b.shrunk(1, 0.8)) for a, b in combinations(lines, 2))
    assert all(within(line, frame) for line in lines for frame in frames if line.overlaps(frame))
    assert all(within(extent, ax.figure.bbox) for extent in frames + lines)


def test_a_stump_shows_its_question_counts_answers_and_key():
    model = fit([[1], [2], [3], [4], [5]], ["b", "b", "a", "b", "a"], max_depth=1)
    ax = plots.tree(model, feature_names=["dose"], class_names=["ill", "well"])
    nodes = ["dose < 2.5", "2 / 3", "well", "0 / 2", "ill", "2 / 1"]
    assert texts(ax) == [*nodes, "yes", "no", "ill", "well"]
    x = [text.get_position()[0] for text in ax.texts]
    assert x[2] == x[6] < x[0] < x[4] == x[7]
    bars = np.reshape([p.get_width() for p in ax.patches if type(p) is Rectangle][:9], (3, 3))
    assert bars[:, 1] / bars[:, 0] == pytest.approx([2 / 5, 0, 2 / 3])


@pytest.mark.parametrize("seed", range(4))
def test_trees_of_any_shape_are_tidy(seed):
    rng = np.random.default_rng(seed)
    X = np.where(rng.random((25, 3)) < 0.2, np.nan, rng.normal(size=(25, 3)))
    model = fit(X, rng.integers(2 + seed, size=25))
    assert_tidy(plots.tree(model, feature_names=["a", "a much longer name", "ЖЖЖЖЖ"]))


@pytest.mark.parametrize("in_a_panel", [False, True])
def test_awkward_names_stay_text_and_stay_inside(in_a_panel):
    table = pd.DataFrame(PENGUINS.X, columns=AWKWARD)
    ax = plots.tree(
        fit(table, PENGUINS.y, max_depth=3),
        class_names=["$a^$", "Антарктический пингвин", "two\nlines"],
        ax=plots.panels(2)[0] if in_a_panel else None,
    )
    assert_tidy(ax)
    assert {"<b> < 43.35", r"price \$ per \$m^2", "длина клюва,", r"\$a^\$"} <= set(texts(ax))


def test_the_text_shrinks_with_the_figure():
    ax = plots.tree(fit(PENGUINS.X, PENGUINS.y, max_depth=2), feature_names=PENGUINS.feature_names)
    ax.figure.set_size_inches(0.7 * ax.figure.get_size_inches())
    assert_tidy(ax)
    assert ax.texts[0].get_fontsize() < 7


def test_a_very_long_name_keeps_both_ends():
    name = "start " + "and so on " * 30 + "finish"
    first, __, last = texts(plots.tree(fit([[0], [1]], [0, 1]), feature_names=[name]))[:3]
    assert first.startswith("start")
    assert last.startswith("…")
    assert last.endswith("finish")


@pytest.mark.parametrize(
    ("y", "question", "labels"),
    [
        ([0, 1, 0], ["x1 < 1.5"], ["yes or", "missing", "no"]),
        ([0, 1, 1], ["x1 < 1.5"], ["yes", "no or", "missing"]),
        ([0, 0, 1], ["x1", "is known"], ["yes", "no"]),
    ],
)
def test_the_side_that_missing_values_learned(y, question, labels):
    shown = texts(plots.tree(fit([[1], [2], [np.nan]], y)))
    assert shown[: len(question)] == question
    assert shown[-2 - len(labels) : -2] == labels


def test_a_threshold_keeps_the_digits_that_matter():
    model = fit(1.7e9 + np.array([[0], [10], [20], [30]]), [0, 0, 1, 1])
    assert texts(plots.tree(model))[:2] == ["x1", "< 1700000015"]


def test_weights_are_shown_as_shares_and_never_rounded_to_purity():
    model = fit([[0], [0]], [0, 1], sample_weight=[0.5, 499.5])
    assert texts(plots.tree(model))[:3] == ["1", "<1% / >99%", "n = 2"]


def test_with_many_classes_a_node_names_its_largest():
    y = np.repeat(np.arange(40), [44] + [4] * 39)
    ax = plots.tree(fit(y[:, None], y, max_depth=1), class_names=[f"k{k}" for k in range(40)])
    assert texts(ax)[:6] == ["x1 < 0.5", "k0: 22%", "n = 200", "k0", "100%", "n = 44"]
    assert_tidy(ax)


def test_max_depth_cuts_the_drawing_and_says_so():
    model = fit([[0], [1], [2]], [0, 1, 0])
    ax = plots.tree(model, max_depth=1)
    assert [box.get_linestyle() for box in boxes(ax)] == ["solid", "solid", "dashed"]
    assert texts(ax)[-2:] == [
        "Cut at depth 1: dashed nodes go on.",
        "Whole tree: depth 2, leaves: 3.",
    ]
    assert not any("Cut" in text for text in texts(plots.tree(model, max_depth=9)))


@pytest.mark.parametrize("shape", ["deep", "wide"])
def test_a_tree_too_large_to_draw_is_cut(shape):
    x = np.arange(1500 if shape == "deep" else 256)
    X = x[:, None] if shape == "deep" else (x[:, None] >> np.arange(8)) % 2
    ax = plots.tree(fit(X, X.sum(axis=1) % 2), max_depth=2000)
    assert texts(ax)[-1].endswith(f"leaves: {len(x)}.")
    assert (ax.figure.get_size_inches() <= (14, 11)).all()
    assert len(boxes(ax)) > 15
    assert_tidy(ax)


def test_small_axes_get_fewer_levels_and_legible_text():
    ax = plots.tree(fit(PENGUINS.X, PENGUINS.y), ax=plots.panels(3)[1])
    assert_tidy(ax)
    assert texts(ax)[-2].startswith("Cut at depth")
    assert ax.texts[0].get_fontsize() > 5.5


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"model": DecisionTreeClassifier()}, ValueError, "not fitted"),
        ({"model": TheirTree()}, TypeError, "got a sklearn.DecisionTreeClassifier"),
        ({"feature_names": ["a", "b"]}, ValueError, "feature_names must be a list of 1"),
        ({"class_names": "ab"}, ValueError, "class_names must be a list of 2"),
        ({"max_depth": -1}, ValueError, "max_depth"),
        ({"ax": "left"}, TypeError, "ax must be"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(arguments, error, message):
    with pytest.raises(error, match=message):
        plots.tree(**{"model": fit([[0], [1]], [0, 1])} | arguments)
    assert not plt.get_fignums()

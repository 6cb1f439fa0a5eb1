import doctest

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit import DecisionTreeClassifier, LogisticRegression, plots
from lecturekit.datasets import make_blobs
from lecturekit.publish._execute import execute

X, y = make_blobs(60)
HOSTILE = ["price $ per $m^2 \\oops", "_<b>цена"]


def shown(text):
    assert not text._preprocess_math(text.get_text())[1], "it would be typeset as maths"
    return text.get_text().replace(r"\$", "$").lstrip("\N{ZERO WIDTH SPACE}")


def test_the_boundary_of_a_linear_model_is_where_its_score_is_zero():
    model = LogisticRegression().fit(X, y)
    ax = plots.boundary(model, X, y)
    for label in (0, 1):
        assert (ax.collections[label].get_offsets() == X[y == label]).all()
    line = ax.lines[0].get_xydata()
    joined = ~np.isnan(np.diff(line[:, 0]))
    line = np.vstack([line[1:][joined], line[:-1][joined]])
    assert len(line) > 50
    assert np.abs(model.decision_function(line)).max() < 1e-3


def test_the_surface_is_a_band_darker_for_each_tenth_of_probability():
    def chance(places):
        return 1 / (1 + np.exp(places[:, 1] - places[:, 0]))

    ax = plots.probability_surface(chance, X, y)
    layers = [patch.get_path().contains_points(X) for patch in ax.patches]
    blue, red = np.reshape(layers, (2, 5, -1)).sum(axis=1)
    tenths = np.floor(10 * chance(X))
    assert len(set(tenths)) > 5
    assert (red - blue == np.where(tenths >= 5, tenths - 4, tenths - 5)).all()


@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_place_has_the_tint_of_its_likeliest_class(count):
    labels = np.digitize(X[:, 0], np.quantile(X[:, 0], np.arange(1, count) / count))
    model = DecisionTreeClassifier(max_depth=2).fit(X, labels)
    ax = plots.boundary(model, X, labels)
    middles = np.array([X[labels == k].mean(axis=0) for k in range(count)])
    inside = [patch.get_path().contains_points(middles) for patch in ax.patches]
    assert (inside == np.eye(count)).all()


def test_a_region_covers_limits_that_were_set_and_what_was_drawn_before():
    model, (fixed, used) = LogisticRegression().fit(X, y), plots.row(2)
    fixed.set(xlim=(-50, 50), ylim=(-40, 40))
    used.plot([30], [20])
    assert plots.boundary(model, X, y, ax=fixed).get_xlim() == (-50, 50)
    assert plots.boundary(model, X, y, ax=used).get_xlim()[1] > 30
    for ax, place in [(fixed, (49, 39)), (used, (30, 20))]:
        assert sum(patch.get_path().contains_point(place) for patch in ax.patches) == 1


def test_the_axes_are_real_and_can_be_styled_further():
    ax = plots.curves([1, 2], {"mine": [3, 4]}, xlabel="x", ylabel="y")
    assert type(ax) is mpl.axes.Axes
    [added] = ax.plot([1, 9], [0, 9], label="added")
    assert [text.get_text() for text in ax.legend().texts] == ["mine", "added"]
    assert added.zorder > ax.lines[0].zorder
    assert ax.get_xlim()[1] > 9
    assert ax.get_xticks().max() >= 9


def test_dots_leave_the_axes_of_the_plot_under_them_alone():
    ax = plots.curves([1, 1000], {"a": [1, 2]}, xlabel="C", ylabel="loss", log_x=True)
    plots.dots([10], [5], label="b", ax=ax)
    assert (ax.get_xlabel(), ax.get_xscale()) == ("C", "log")
    assert [text.get_text() for text in ax.get_legend().texts] == ["a", "b"]
    assert ax.get_ylim()[1] > 5


@pytest.mark.parametrize("name", plots.__all__)
def test_its_docstrings_example_is_true(name):
    function = getattr(plots, name)
    for example in doctest.DocTestFinder().find(function, globs=function.__globals__):
        assert not doctest.DocTestRunner().run(example).failed


def test_a_tables_columns_are_matched_by_name_and_stay_text():
    table, labels = pd.DataFrame(X, columns=HOSTILE), np.array(HOSTILE)[y]
    model = DecisionTreeClassifier(max_depth=2).fit(table, labels)
    ax = plots.boundary(model, table[HOSTILE[::-1]], labels)
    ax.figure.canvas.draw()
    assert [shown(ax.xaxis.label), shown(ax.yaxis.label)] == HOSTILE
    assert sorted(map(shown, ax.get_legend().texts)) == sorted(HOSTILE)
    assert (ax.collections[0].get_offsets() == X[labels == model.classes_[0]]).all()


def test_curves_and_bars_draw_their_numbers_on_the_given_axes():
    settings = dict(mpl.rcParams)
    left, right = plots.panels(2)
    lines = dict(zip(HOSTILE, [[3, 4], [5, 6]], strict=True))
    assert plots.curves([1, 2], lines, xlabel="x", ylabel="y", mark=1.5, ax=left) is left
    plots.bars(dict(zip(HOSTILE, [2, -1], strict=True)), xlabel="x", errors=[0.5, 0], ax=right)
    left.figure.canvas.draw()
    assert [list(line.get_ydata()) for line in left.lines[:2]] == [[3, 4], [5, 6]]
    assert left.lines[0].get_linestyle() != left.lines[1].get_linestyle()
    assert list(map(shown, left.get_legend().texts)) == HOSTILE
    assert [bar.get_width() for bar in right.patches] == [2, -1]
    assert right.collections[0].get_segments()[0][:, 0].tolist() == [1.5, 2.5]
    assert list(map(shown, right.get_yticklabels())) == HOSTILE
    assert dict(mpl.rcParams) == settings


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: plots.points(np.ones((60, 3)), y), "X must have two features"),
        (lambda: plots.points(X, y[1:]), "Lengths differ"),
        (lambda: plots.points(X, np.arange(60) % 7), "at most 6"),
        (lambda: plots.points(X, y, ax="left"), "ax must be"),
        (lambda: plots.boundary("tree", X, y), "model must have predict_proba"),
        (lambda: plots.boundary(LogisticRegression().fit(X, y), X, y + 1), "was fitted on"),
        (lambda: plots.probability_surface(lambda p: p[:, 0], X, y), "must hold probabilities"),
        (lambda: plots.curves([1, 2], {"a": [1]}, xlabel="", ylabel=""), r"lines\['a'\] has 1"),
        (lambda: plots.curves([1, 2], [1, 2], xlabel="", ylabel=""), "lines must be a dict"),
        (lambda: plots.bars({"a": 1}, xlabel="", errors=[-1]), "errors must be"),
        (lambda: plots.panels(4), "count must be"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(draw, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        draw()
    assert plt.get_fignums() == []


@pytest.mark.slow
def test_every_plot_shows_itself_in_a_notebook():
    source = "from lecturekit import plots\nax = plots.points([[0, 0], [1, 1]], [0, 1])"
    notebook = new_notebook(cells=[new_code_cell(source), new_code_cell(source)])
    execute(notebook, "two plots")
    assert [len(cell.outputs) for cell in notebook.cells] == [1, 1]
    assert "image/png" in notebook.cells[1].outputs[0].data

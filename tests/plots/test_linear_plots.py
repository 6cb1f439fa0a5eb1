"""The plots of chapter 3.1, read back through their artists."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose, assert_array_equal

from lecturekit import plots

X, Y = [[4, 2], [3, 0], [0, 3], [2, 1]], [1, -1, -1, 1]
W = [-5, 1.5, 2]
PATH = {"steps": [[0, 0], [1, 0.2], [1.8, 0.45]]}


def bowl(w):
    return (w[0] - 2) ** 2 + 3 * (w[1] - 0.5) ** 2


def line(ax, label):
    (found,) = (line for line in ax.lines if label == line.get_label())
    return found.get_xydata()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def in_view(ax, places):
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    return places[((low <= places) & (places <= high)).all(axis=1)]


def test_odds_scales_trace_each_chance_through_the_three_lines():
    ax = plots.odds_scales([0.2, 0.5, 0.75])
    chains = [line.get_xdata() for line in ax.lines if len(line.get_xdata()) == 3]
    assert_allclose(chains, [[0.2, 0.25, -np.log(4)], [0.5, 1, 0], [0.75, 3, np.log(3)]])


def test_odds_ratios_are_hollow_where_the_interval_includes_one():
    ax = plots.odds_ratios({"up": (2, 3, 5), "unsure": (0.5, 1.5, 4), "down": (0.1, 0.2, 0.9)})
    assert_allclose([bar.get_xdata() for bar in ax.lines[1:]], [[2, 5], [0.5, 4], [0.1, 0.9]])
    assert_allclose([dot.get_offsets()[0] for dot in ax.collections], [[3, 0], [1.5, 1], [0.2, 2]])
    assert [(dot.get_facecolors() == 1).all() for dot in ax.collections] == [False, True, False]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["up", "unsure", "down"]


def test_hyperplane_draws_the_zero_of_the_score_and_the_shortest_ways_to_it():
    ax = plots.hyperplane(W, X, Y)
    assert_allclose(ax.lines[0].get_xydata() @ W[1:], 5)
    ways = np.array(ax.collections[-1].get_segments())
    assert_allclose(ways[:, 0], X)
    assert_allclose(ways[:, 1] @ W[1:], 5)
    assert_allclose(np.linalg.norm(ways[:, 0] - ways[:, 1], axis=1), [2, 0.2, 0.4, 0], atol=1e-12)
    assert_allclose(np.subtract(ax.texts[0].xy, ax.texts[0].xyann), W[1:])


def test_hyperplane_tints_the_side_of_the_arrow_as_the_second_class():
    ax = plots.hyperplane(W, X, Y)
    for k, tint in enumerate(ax.patches):
        assert_allclose(tint.get_facecolor()[:3], ax.collections[k].get_facecolor()[0, :3])
        assert (tint.get_path().vertices.mean(axis=0) @ W[1:] > 5) == (k == 1)


def test_hyperplane_carries_column_names_and_skips_a_missing_object():
    table = pd.DataFrame([*X, [np.nan, 1]], columns=["age", "dose"])
    ax = plots.hyperplane(W, table, [*Y, 1], object_names=list("ABCDE"))
    ax.figure.canvas.draw()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("age", "dose")
    assert ax.get_xlim() == plots.hyperplane(W, X, Y).get_xlim()


def test_margins_are_sorted_and_zero_is_an_error():
    ax = plots.margins([5, 0, -1, 0.5], object_names=list("ABCD"))
    wrong, right = ax.collections[:2]
    assert_array_equal(wrong.get_offsets(), [[1, -1], [2, 0]])
    assert_array_equal(right.get_offsets(), [[3, 0.5], [4, 5]])
    assert [label.get_text() for label in ax.get_xticklabels()] == list("CBDA")
    assert legend(ax) == ["M ≤ 0, wrong: 2", "M > 0, right: 2"]


def test_margins_without_an_error_still_draw():
    ax = plots.margins([1.0])
    ax.figure.canvas.draw()
    assert legend(ax)[0] == "M ≤ 0, wrong: 0"


def test_loss_curves_match_their_formulas():
    ax = plots.loss_curves(limit=6)
    for label, log in [("log loss, base e", np.log), ("log loss, base 2", np.log2)]:
        M, loss = line(ax, label).T
        assert_allclose(loss, log(1 + np.exp(-M)))
    assert_array_equal(line(ax, "the line −M"), [[-6, 6], [0, 0]])
    assert_array_equal(line(ax, "0/1 loss")[[0, 1, 3, 4]], [[-6, 1], [0, 1], [0, 0], [6, 0]])


def test_descent_path_lies_over_true_contours():
    ax = plots.descent_path(bowl, PATH, optimum=[2, 0.5])
    assert_array_equal(line(ax, "steps"), PATH["steps"])
    assert_array_equal(line(ax, "minimum"), [[2, 0.5]])
    rings = [bowl(in_view(ax, ring).T) for ring in ax.collections[0].get_segments()]
    assert len({round(heights.mean(), 1) for heights in rings if len(heights)}) > 5
    assert max(np.ptp(heights) for heights in rings if len(heights)) < 0.005


def test_descent_path_takes_one_point_and_a_flat_loss():
    ax = plots.descent_path(lambda w: 1.0, {"still": [[3, 3]]})
    assert ax.get_xlim()[0] < 3 < ax.get_xlim()[1]
    assert not ax.collections


@pytest.mark.parametrize(("norm", "size"), [(1, 0.7), (2, 0.5)])
def test_penalty_region_and_the_bold_contour_pass_through_the_weights(norm, size):
    ax = plots.penalty_region(bowl, [0.4, -0.3], norm=norm, optimum=[2, 0.5])
    rim = ax.patches[0].get_path().vertices
    assert_allclose(np.linalg.norm(rim, norm, axis=1), size)
    assert_allclose([rim.min(axis=0), rim.max(axis=0)], [[-size] * 2, [size] * 2])
    assert_allclose(bowl(in_view(ax, ax.lines[0].get_xydata()).T), bowl([0.4, -0.3]), atol=0.01)
    assert_array_equal(line(ax, "fitted weights"), [[0.4, -0.3]])


def test_regularisation_path_sorts_by_c_and_names_the_largest_weights():
    table = pd.DataFrame([[1, -9, 3, 4, 5], [0, -2, 0, 1, 1]], columns=list("abcde"))
    ax = plots.regularisation_path([10, 0.1], table)
    assert legend(ax) == list("bedc")
    assert_array_equal(line(ax, "b"), [[0.1, -2], [10, -9]])
    assert (len(ax.lines), ax.get_xscale()) == (5, "log")
    assert legend(plots.regularisation_path([10, 0.1], table, highlight=["a"])) == ["a"]
    assert plots.regularisation_path([10, 0.1], table, highlight=[]).get_legend() is None


NAMED = [
    lambda name, ax: plots.odds_ratios({name: (1, 2, 3)}, ax=ax),
    lambda name, ax: plots.hyperplane(W, X, Y, object_names=[name] * 4, ax=ax),
    lambda name, ax: plots.margins([1], object_names=[name], ax=ax),
    lambda name, ax: plots.descent_path(bowl, {name: [[0, 0]]}, ax=ax),
    lambda name, ax: plots.penalty_region(bowl, [1, 0], norm=1, weight_names=[name] * 2, ax=ax),
    lambda name, ax: plots.regularisation_path([1, 2], [[0], [1]], feature_names=[name], ax=ax),
]


@pytest.mark.parametrize("plot", NAMED, ids=range(len(NAMED)))
def test_names_stay_text_on_the_given_axes(plot):
    name = "_<b> Цена $ per $m^{2"  # as maths, the open brace would fail to render
    (ax,) = plots.panels(1)
    assert plot(name, ax) is ax
    ax.figure.canvas.draw()
    assert any(name.replace("$", r"\$") in text.get_text() for text in ax.findobj(Text))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.odds_scales([0.5, 1]), "probabilities must lie strictly between"),
        (lambda: plots.odds_scales([2]), "between 0 and 1"),
        (lambda: plots.odds_ratios([1, 2, 3]), "intervals must be a dict"),
        (lambda: plots.odds_ratios({"a": (2, 1, 3)}), r"intervals\['a'\] must be \(low"),
        (lambda: plots.odds_ratios({"a": (1, 2, np.inf)}), r"intervals\['a'\] has an infinity"),
        (lambda: plots.hyperplane([1, 2], X, Y), "weights must be"),
        (lambda: plots.hyperplane([1, 0, 0], X, Y), "weights has .* no boundary"),
        (lambda: plots.hyperplane(W, X, [0, 1, 2, 2]), "y must have two classes"),
        (lambda: plots.hyperplane(W, X, Y, object_names=["A"]), "object_names must be a list of 4"),
        (lambda: plots.margins([1, np.nan]), "values has a missing value"),
        (lambda: plots.loss_curves(limit=0), "limit must be a number"),
        (lambda: plots.descent_path(bowl, [[0, 0]]), "paths must be a dict"),
        (lambda: plots.descent_path(bowl, {"a": [[0, 0, 0]]}), r"paths\['a'\] must have two"),
        (lambda: plots.descent_path(bowl, PATH, optimum=[1]), "optimum must be two weights"),
        (lambda: plots.descent_path(3, PATH), "loss must be a function"),
        (lambda: plots.descent_path(lambda w: w, PATH), "loss must return one number"),
        (lambda: plots.descent_path(lambda w: np.nan, PATH), "output of loss has a missing"),
        (lambda: plots.penalty_region(bowl, [1, 0], norm=3), "norm must be an integer"),
        (lambda: plots.regularisation_path([0, 1], [[0], [1]]), "Cs must be positive"),
        (lambda: plots.regularisation_path([1], [[0], [1]]), "weights must have a row for each"),
        (lambda: plots.regularisation_path([1], [[0]], highlight=["z"]), "four of the names"),
        (lambda: plots.regularisation_path([1], [[0]], highlight="x1"), "highlight must be a list"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
    assert plt.get_fignums() == []

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lecturekit.course.figures.scores import round_edges

from lecturekit import plots
from lecturekit.scene import Objects

Y = np.array([1, 1, 0, 1, 0, 1, 0, 0, 0, 0])
SCORES = np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1])


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def bars(patch):
    """The heights and the edges."""
    corners = patch.get_path().vertices[:-1]
    return corners[1:-1:2, 1], corners[::2, 0]


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (100, 1.7e9), (-1e6, 0)])
def test_the_bars_right_of_an_edge_are_the_share_that_it_flags(scale, shift):
    scores = SCORES * scale + shift
    ax = plots.score_histograms(Y, scores)
    ax.figure.canvas.draw()
    for label, patch in enumerate(ax.patches):
        shares, edges = bars(patch)
        flagged = [np.mean(scores[label == Y] >= edge) for edge in edges[:-1]]
        np.testing.assert_allclose(np.cumsum(shares[::-1])[::-1], flagged, atol=1e-12)
        assert 15 <= len(shares) <= 42


@given(st.lists(st.floats(-1e100, 1e100), min_size=2, max_size=8))
def test_edges_rise_and_hold_every_score_of_a_small_sample(values):
    scores = np.array(values)
    edges = round_edges(Objects(scores[:, None], np.arange(len(scores)) == 0, [], []), 40)
    assert 2 <= len(edges) <= 43
    assert (np.diff(edges) > 0).all()
    assert edges[0] - 1e-6 * (edges[1] - edges[0]) <= scores.min() <= scores.max() < edges[-1]


def test_an_outlier_goes_to_the_end_bar_and_the_axis_says_so():
    y, scores = np.arange(200) % 2, np.r_[np.linspace(0, 1, 199), 1e6]
    ax = plots.score_histograms(y, scores)
    assert ax.get_xlim()[1] < 1.1
    assert "outliers" in ax.get_xlabel()
    assert bars(ax.patches[1])[0].sum() == pytest.approx(1)
    assert plots.score_histograms(Y, SCORES).get_xlabel() == "score"


@pytest.mark.parametrize(("threshold", "lines"), [(0.5, [0.5]), (np.inf, []), (-3, [])])
def test_a_threshold_has_a_line_only_where_it_really_is(threshold, lines):
    ax = plots.score_histograms(Y, SCORES, threshold=threshold)
    assert [line.get_xdata()[0] for line in ax.lines] == lines
    left, right = ax.get_xlim()
    assert ax.patches[-1].get_bbox().intervalx == pytest.approx(
        [np.clip(threshold, left, right), right]
    )


def test_names_follow_the_sorted_labels_and_stay_text():
    names = ["price $ per $m^2^", "<b>больной"]
    ax = plots.score_histograms(Y, SCORES, class_names=names, pos_label=0)
    ax.figure.canvas.draw()
    assert legend(ax) == ["<b>больной", r"price \$ per \$m^2^"]
    assert [bool(patch.get_hatch()) for patch in ax.patches] == [False, True]


def test_the_drawn_costs_are_those_of_each_threshold():
    ax = plots.threshold_costs(Y, SCORES, cost_fp=2, cost_fn=7)
    for t in np.arange(0.15, 0.9, 0.1):
        alarms, misses = 2 * np.sum(SCORES[Y == 0] >= t), 7 * np.sum(SCORES[Y == 1] < t)
        heights = [np.interp(t, *line.get_path().vertices[::-1].T) for line in ax.lines[:3]]
        assert heights == [alarms + misses, alarms, misses]
    assert legend(ax) == ["total", "false alarms", "misses", "cheapest: 0.4"]
    assert ax.lines[-1].get_xydata().tolist() == [[0.4, 6]]


@pytest.mark.parametrize("cost_fn", [0, 0.01])
def test_no_dot_when_it_is_cheapest_to_flag_nobody(cost_fn):
    ax = plots.threshold_costs(Y, -SCORES, cost_fn=cost_fn)
    ax.figure.canvas.draw()
    assert legend(ax) == ["total", "false alarms", "misses"]


@pytest.mark.parametrize(
    ("plot", "y", "options", "message"),
    [
        (plots.score_histograms, Y, {"threshold": np.nan}, "threshold must be a number"),
        (plots.score_histograms, Y, {"class_names": "ab"}, "class_names must be a list"),
        (plots.score_histograms, Y * 0, {}, "only one class"),
        (plots.threshold_costs, Y, {"cost_fn": -1}, "cost_fn must be a number"),
        (plots.threshold_costs, Y[1:], {}, "Lengths differ"),
    ],
)
def test_bad_input_is_named(plot, y, options, message):
    with pytest.raises(ValueError, match=message):
        plot(y, SCORES, **options)

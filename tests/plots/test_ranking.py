import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, roc_auc_score

from lecturekit import plots

Y, SCORES = [1, 0, 1, 0, 0, 1], [0.7, 0.7, 0.4, 0.4, 0.1, 0.9]
CURVES = [plots.roc, plots.precision_recall, plots.calibration]


def models(ax):
    return [line for line in ax.lines if not line.get_label().startswith("_")]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def tied_sample(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation([0] * 12 + [1] * 7)
    return y, (rng.integers(0, 5, len(y)) + y) / 5.5


def area(points):
    x, y = np.transpose(points)
    return abs(np.trapezoid(y, x))


def outline(patch):
    return patch.get_patch_transform().transform(patch.get_path().vertices)


def test_roc_with_ties():
    ax = plots.roc(Y, SCORES)
    expected = np.array([(0, 0), (0, 1), (1, 2), (2, 3), (3, 3)]) / 3
    np.testing.assert_allclose(models(ax)[0].get_xydata(), expected)
    assert legend(ax) == ["AUC = 0.778"]


def test_a_marked_threshold_flags_the_scores_that_equal_it():
    ax = plots.roc(Y, SCORES, thresholds=[np.inf, 0.7, 0.5, 0])
    assert [text.get_text() for text in ax.texts] == ["inf", "0.7", "0.5", "0"]
    expected = np.array([(0, 0), (1, 2), (1, 2), (3, 3)]) / 3
    np.testing.assert_allclose([text.xy for text in ax.texts], expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_area_under_the_drawn_steps_is_the_average_precision(seed):
    y, scores = tied_sample(seed)
    ax = plots.precision_recall(y, scores)
    steps = models(ax)[0].get_path().vertices
    assert area(steps) == pytest.approx(average_precision_score(y, scores))
    assert ax.lines[0].get_ydata() == pytest.approx([7 / 19] * 2)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_calibration_puts_the_prediction_across_and_the_outcome_up(strategy):
    rng = np.random.default_rng(0)
    p = rng.random(200)
    y = rng.random(200) < p**2
    ax = plots.calibration(y, p, n_bins=4, strategy=strategy)
    happened, predicted = calibration_curve(y, p, n_bins=4, strategy=strategy)
    np.testing.assert_allclose(models(ax)[0].get_data(), [predicted, happened])
    assert legend(ax) == [f"Brier = {np.mean((p - y) ** 2):.3f}"]


@pytest.mark.parametrize("seed", range(3))
def test_the_shaded_share_of_the_pairs_is_the_auc(seed):
    y, scores = tied_sample(seed)
    ax = plots.auc_pairs(y, scores)
    shaded = sum(area(outline(patch)) for patch in ax.patches)
    assert np.round([ax.get_xlim(), ax.get_ylim()]).tolist() == [[0, 12], [0, 7]]
    assert shaded / (12 * 7) == pytest.approx(roc_auc_score(y, scores))


def test_the_shaded_cells_are_those_whose_labels_are_in_order():
    ax = plots.auc_pairs([0, 1, 0, 1, 0], [1, 2, 3, 4, 5])
    columns, rows = ax.get_xticklabels(), ax.get_yticklabels()
    corners = [np.array(patch.get_xy(), dtype=int) for patch in ax.patches]
    pairs = {(rows[row].get_text(), columns[column].get_text()) for column, row in corners}
    assert pairs == {("2", "1"), ("4", "1"), ("4", "3")}


def test_too_many_pairs_are_refused():
    with pytest.raises(ValueError, match="21 objects of one class"):
        plots.auc_pairs([1] + [0] * 21, np.arange(22))


@pytest.mark.parametrize("plot", CURVES)
def test_a_second_model_differs_in_colour_and_dash_and_names_stay_text(plot):
    ax = plot(Y, SCORES, label="price $ per $m^2^")
    assert plot(Y, SCORES[::-1], label="_<b>модель", ax=ax) is ax
    ax.figure.canvas.draw()
    first, second = models(ax)
    assert first.get_color() != second.get_color()
    assert first.get_linestyle() != second.get_linestyle()
    assert legend(ax)[0].startswith(r"price \$ per \$m^2^: ")
    assert "_<b>модель: " in legend(ax)[1]


@pytest.mark.parametrize("plot", CURVES)
def test_word_labels_give_the_same_curve(plot):
    words = ["ill" if label else "well" for label in Y]
    ours, plain = plot(words, SCORES, pos_label="ill"), plot(Y, SCORES)
    np.testing.assert_array_equal(models(ours)[0].get_xydata(), models(plain)[0].get_xydata())


@pytest.mark.parametrize("plot", CURVES)
def test_cleared_axes_start_again_with_the_first_model(plot):
    ax = plot(Y, SCORES)
    first = [line.get_color() for line in ax.lines]
    ax.clear()
    assert [line.get_color() for line in plot(Y, SCORES, ax=ax).lines] == first


def test_predicted_labels_get_one_warning():
    with pytest.warns(UserWarning, match="predicted labels") as caught:
        plots.roc(Y, [1, 1, 0, 0, 0, 1])
    assert len(caught) == 1


@pytest.mark.parametrize("plot", [*CURVES, plots.auc_pairs])
@pytest.mark.parametrize(
    ("y", "scores", "message"),
    [
        ([0, 1], [0.5], "Lengths differ"),
        ([0, 1], [0.5, np.nan], "missing value"),
        (["a", "b"], [0.1, 0.2], "pos_label"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], "predict_proba"),
    ],
)
def test_bad_input_is_named(plot, y, scores, message):
    with pytest.raises(ValueError, match=message):
        plot(y, scores)

import numpy as np
import pytest

from lecturekit import plots


def test_the_curves_are_the_three_formulas():
    lines = {line.get_label(): line.get_xydata()[1:-1].T for line in plots.impurities().lines}
    p = lines["Gini"][0]
    assert lines["Gini"][1] == pytest.approx(2 * p * (1 - p))
    assert lines["error rate"][1] == pytest.approx(np.minimum(p, 1 - p))
    assert lines["entropy"][1] == pytest.approx(-p * np.log2(p) - (1 - p) * np.log2(1 - p))


def test_each_curve_has_its_own_dashes():
    assert len({line.get_linestyle() for line in plots.impurities().lines}) == 3


@pytest.mark.parametrize(
    ("criterion", "H_right", "G", "H_parent"),
    [("gini", 0.48, 0.3, 0.375), ("misclassification", 0.4, 0.25, 0.25)],
)
def test_a_split_is_a_chord_and_its_gain_the_gap(criterion, H_right, G, H_parent):
    ax = plots.impurities(criterion=criterion, split=[[150, 0], [150, 100]])
    ax.figure.canvas.draw()
    __, chord, gap = (line.get_xydata() for line in ax.lines)
    np.testing.assert_allclose(chord, [[0, 0], [0.4, H_right]])
    np.testing.assert_allclose(gap, [[0.25, G], [0.25, H_parent]])


@pytest.mark.parametrize(
    "split",
    [[1, 2], [[1, 2, 3], [1, 2, 3]], [[0, 0], [1, 2]], [[-1, 2], [1, 2]], [[np.nan, 1]] * 2],
)
def test_a_bad_split_is_named(split):
    with pytest.raises(ValueError, match="split"):
        plots.impurities(split=split)


def test_a_bad_criterion_is_named():
    with pytest.raises(ValueError, match="criterion must be one of"):
        plots.impurities(criterion="Gini")

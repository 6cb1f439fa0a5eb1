import numpy as np
import pandas as pd
import polars as pl
import pytest

from lecturekit import plots


def test_the_curve_the_parent_the_best_threshold_and_the_objects():
    ax = plots.split_search([4, 1, 3, 2], [1, 0, 1, 0])
    curve, steps, parent, __ = ax.lines
    ring, first, second = (dots.get_offsets() for dots in ax.collections)
    np.testing.assert_allclose(curve.get_xydata(), [[1.5, 1 / 3], [2.5, 0], [3.5, 1 / 3]])
    assert steps.get_xdata().tolist() == [1, 2, 2, 3, 3, 4]
    assert steps.get_ydata() == pytest.approx(np.repeat([1 / 3, 0, 1 / 3], 2))
    assert parent.get_ydata()[0] == 0.5
    assert ring.tolist() == [[2.5, 0]]
    assert (first[:, 0].tolist(), second[:, 0].tolist()) == ([1, 2], [4, 3])
    assert ax.get_ylim()[0] < second[0, 1] < first[0, 1] < 0 <= ax.get_yticks().min()


def test_a_tie_goes_to_the_lowest_threshold():
    ax = plots.split_search([1, 2, 3, 4], [0, 1, 1, 0], criterion="entropy")
    np.testing.assert_allclose(ax.collections[0].get_offsets(), [[1.5, 0.75 * np.log2(3) - 0.5]])


def test_a_missing_value_counts_but_has_no_threshold_of_its_own():
    ax = plots.split_search([1, 2, None], [0, 0, 1])
    np.testing.assert_allclose(ax.lines[0].get_xydata(), [[1.5, 1 / 3]])


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame], ids=["pandas", "polars"])
@pytest.mark.parametrize("as_series", [False, True])
def test_a_column_brings_its_name_and_names_stay_text(kind, as_series):
    table = kind({"цена $ per $m^": [1, 2, 3]})
    ax = plots.split_search(table[table.columns[0]] if as_series else table, ["<b>", "_x", "$^$"])
    ax.figure.canvas.draw()
    assert ax.get_xlabel() == r"цена \$ per \$m^"
    assert len(ax.get_legend().get_texts()) == 3


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([1, 1, np.nan], [0, 1, 0], {}, "x must have at least two different values"),
        ([1, 2], [0, 0], {}, "y must have 2 to 6 classes, but has 1"),
        (range(7), range(7), {}, "y has 7 classes"),
        ([1, 2, 3], [0, 1], {}, "Lengths differ"),
        (["1,5", "2"], [0, 1], {}, "decimal comma"),
        ([1, 2], [0, 1], {"criterion": "error"}, "criterion"),
        ([1, 2], [0, 1], {"class_names": ["a"]}, "class_names"),
    ],
)
def test_bad_input_is_named(x, y, options, message):
    with pytest.raises(ValueError, match=message):
        plots.split_search(x, y, **options)

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.axes import Axes

from lecturekit import explore
from lecturekit.explore._forest import SIZES


def shares(explorer, size):
    """Move the live slider, and read the disagreement of this pair and of a typical one."""
    explorer.widget.children[0].index = SIZES.index(size)
    text = re.sub(r"<[^>]*>", " ", explorer.widget.children[-2].value)
    return [float(number) / 100 for number in re.findall(r"([\d.]+)%", text)]


def test_forests_of_the_moons_come_to_agree():
    explorer = explore.forest()
    readings = np.array([shares(explorer, size) for size in SIZES])
    assert (np.diff(readings[::2, 1]) < 0).all()
    assert (readings[-1] < readings[0] / 4).all()


def test_the_disagreement_is_that_of_two_majority_votes():
    # Two objects in one place: a tree is a single leaf, and says 0, ½ or 1 everywhere with
    # probabilities ¼, ½, ¼. A forest of B trees is then positive when Binomial(2B, ½) ≥ B.
    explorer = explore.forest([[0, 0], [0, 0]], [0, 1])
    for size, positive in [(1, 3 / 4), (3, 42 / 64)]:
        pair, typical = shares(explorer, size)
        assert pair in (0, 1)
        assert typical == pytest.approx(2 * positive * (1 - positive), abs=0.2)


def test_classes_far_apart_leave_nothing_to_dispute():
    explorer = explore.forest([[0, 5], [1, 5]] * 20, ["well", "ill"] * 20)
    assert shares(explorer, 1) == shares(explorer, 101) == [0, 0]


def test_objects_keep_the_shapes_that_the_legend_shows(monkeypatch):
    drawn = []
    scatter = Axes.scatter

    def record(*args, **options):
        drawn.append(scatter(*args, **options))
        return drawn[-1]

    monkeypatch.setattr(Axes, "scatter", record)
    shares(explore.forest([[0, 5], [1, 5]] * 20, ["well", "ill"] * 20), 1)
    for staged, on_top in zip(drawn[:2], drawn[-2:], strict=True):
        assert on_top is not staged
        assert np.array_equal(on_top.get_paths()[0].vertices, staged.get_paths()[0].vertices)
        assert on_top.get_sizes() == staged.get_sizes()


def test_scale_gaps_and_names_of_a_table_are_taken_as_they_come():
    X = np.random.default_rng(0).normal(size=(20, 2))
    X[0, 0] = np.nan
    y = np.arange(20) % 4 == 0
    table = pd.DataFrame(X * [1e6, 1e-3], columns=["price $ per $m^2", "<b>возраст"])
    explorer = explore.forest(table, y)
    assert explorer._scene.axes[0].get_ylabel() == "<b>возраст"
    assert shares(explorer, 5) == shares(explore.forest(X, y), 5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"X": [[0, 0], [1, 1]]}, "X and y go together"),
        ({"X": np.eye(3), "y": [0, 1, 0]}, "X must have two features"),
        ({"X": np.eye(3)[:, :2], "y": [0, 1, 2]}, "y must have two classes, but has 3"),
        ({"X": np.zeros((5002, 2)), "y": [0, 1] * 2501}, "at most 5,000"),
        ({"random_state": "seed"}, "random_state"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        explore.forest(**arguments)

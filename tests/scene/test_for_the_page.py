"""A plot as the page gets it: no matplotlib, and the same numbers to a fraction of a pixel."""

import json
import re
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

from lecturekit import DecisionTreeClassifier, datasets, plots
from lecturekit._files import PACKAGE
from lecturekit.scene import centres, engine

NAMES = {"xlabel": "x", "ylabel": "y"}


def panels(draw):
    """Read back from the HTML."""
    with engine.collecting() as drawn:
        draw()
    return json.loads(re.search("<script[^>]*>(.*?)</script>", engine.figure_html(drawn))[1])


def in_data_units(panel, places):
    """As a reader finds them, from two ticks on each axis."""
    found = []
    for name, values in zip("xy", np.transpose(places), strict=True):
        ticks = panel[name]["ticks"]
        (a, first), (b, last) = ticks[0], ticks[-1]
        low, high = (float(text.replace("−", "-")) for text in (first, last))
        found.append(low + (values - a) / (b - a) * (high - low))
    return np.transpose(found)


def distances(points, line):
    """From each point to the nearest of the line's segments."""
    start, along = line[:-1], np.diff(line, axis=0)
    offsets = points[:, None] - start
    shares = ((offsets * along).sum(axis=2) / (along**2).sum(axis=1).clip(1e-30)).clip(0, 1)
    return np.linalg.norm(offsets - shares[..., None] * along, axis=2).min(axis=1)


def test_drawing_for_the_page_loads_no_matplotlib():
    program = """
import sys
from lecturekit import DecisionTreeClassifier, plots, tree
from lecturekit.scene import engine
with engine.collecting() as drawn:
    plots.margins([1, -1], ax=plots.row(1)[0]).set_title("title")
    tree.plot_tree(DecisionTreeClassifier().fit([[0], [1]], [0, 1]))
print(len(drawn), len(engine.figure_html(drawn)) > 500, "matplotlib" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=PACKAGE.parent)
    assert printed.split() == [b"2", b"True", b"False"]


@pytest.mark.parametrize("kind", ["smooth", "steps", "noise", "spike", "zigzag"])
def test_a_line_loses_only_what_cannot_be_seen(kind):
    x, noise = np.linspace(0, 1, 1500), np.random.default_rng(0).random(1500)
    y = {
        "smooth": np.sin(3 * x),
        "steps": np.floor(7 * x) / 7,
        "noise": noise,
        "spike": x == x[777],
        "zigzag": 0.5 + 0.5 * (-0.998) ** np.arange(1500),
    }[kind]
    [panel] = panels(lambda: plots.curves(x, {"": y}, **NAMES))
    [line] = panel["marks"][0]["lines"]
    assert distances(np.column_stack([x, y]), in_data_units(panel, line)).max() < 1 / 600
    assert len(line) < 50 or kind in ("noise", "zigzag")


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (100, 1.7e9), (-1e12, 0)])
def test_points_keep_their_places_at_any_scale(scale, shift):
    X = np.array([[0, 1], [3, 2], [1, 7], [9, 4], [np.nan, 1]])
    [panel] = panels(lambda: plots.points(X * scale + shift, [0] * 5))
    found = (in_data_units(panel, panel["marks"][0]["at"]) - shift) / scale
    np.testing.assert_allclose(found, X[:4], atol=0.02)


def test_a_nan_and_what_a_log_axis_cannot_show_leave_gaps():
    heights = [1, 10, np.nan, 10, 100, 0, 10, 1]
    [panel] = panels(lambda: plots.curves(range(8), {"": heights}, log_y=True, **NAMES))
    at = {text: place for place, text in panel["y"]["ticks"]}
    drawn = [[height for _x, height in line] for line in panel["marks"][0]["lines"]]
    assert drawn == [[at["1"], at["10"]], [at["10"], at["100"]], [at["10"], at["1"]]]


@pytest.mark.parametrize("heights", [[5, 5], [0, 0], [np.nan, np.nan], [1e-300, 1e300], [-1, -2]])
@pytest.mark.parametrize("log_y", [False, True])
def test_flat_empty_and_vast_lines_get_an_axis(heights, log_y):
    [panel] = panels(lambda: plots.curves([1, 2], {"": heights}, log_y=log_y, **NAMES))
    assert 2 <= len(panel["y"]["ticks"]) <= 14


def test_the_limits_are_those_that_matplotlib_chooses():
    def draw():
        ax = plots.curves([0.1, 30], {"": [2, 5]}, log_x=True, mark=90, **NAMES)
        return plots.dots([1], [-4], ax=ax)

    real = draw()
    with engine.collecting():
        stand_in = draw()
    assert stand_in.get_xlim() == pytest.approx(real.get_xlim())
    assert stand_in.get_ylim() == pytest.approx(real.get_ylim())


def test_the_pages_axes_take_titles_and_limits_and_say_what_needs_a_notebook():
    def draw():
        ax = plots.curves([0, 1], {"": [1, 2]}, **NAMES)
        ax.set(title="mine", xlabel="across")
        ax.set_ylim(top=10)
        with pytest.raises(engine.NeedsMatplotlib, match=r"scatter needs matplotlib.*notebook"):
            ax.scatter([1], [1])

    [panel] = panels(draw)
    assert (panel["title"], panel["x"]["label"]) == ("mine", "across")
    assert panel["y"]["ticks"][-1] == [panel["y"]["limits"][1], "10"]


@pytest.mark.parametrize("styling", [{"fontsize": 20}, {"color": "red"}])
def test_a_titles_styling_needs_a_notebook_too(styling):
    with engine.collecting(), pytest.raises(engine.NeedsMatplotlib, match=next(iter(styling))):
        plots.loss_curves().set_title("mine", **styling)


def test_a_name_cannot_close_the_script_or_an_attribute():
    name = '"></script><img src=x>$a$'
    with engine.collecting() as drawn:
        plots.bars({name: 1}, xlabel=name)
    assert "<img" not in engine.figure_html(drawn)
    assert panels(lambda: plots.bars({name: 1}, xlabel=""))[0]["y"]["ticks"][0][1] == name


def test_a_crowd_of_points_is_no_heavier_than_the_pixels_that_it_covers():
    X = np.random.default_rng(0).integers(0, 5, (50_000, 2))
    [panel] = panels(lambda: plots.points(X, np.zeros(len(X))))
    assert len(panel["marks"][0]["at"]) == 25


@pytest.mark.parametrize("seed", range(5))
def test_no_nodes_of_a_level_overlap_and_a_parent_is_midway(seed):
    tree = DecisionTreeClassifier().fit(*datasets.make_moons(noise=0.5, random_state=seed)).tree_
    forks = np.flatnonzero(tree.left >= 0).tolist()
    parents = {0: -1} | {int(c): k for k in forks for c in (tree.left[k], tree.right[k])}
    widths = dict(enumerate(np.random.default_rng(seed).uniform(1, 5, len(parents))))
    x = centres(parents, widths)
    assert min(x[k] - widths[k] / 2 for k in x) == pytest.approx(0)
    for a, b in combinations(x, 2):
        if tree.depth[a] == tree.depth[b]:
            assert abs(x[a] - x[b]) > (widths[a] + widths[b]) / 2 - 1e-9
    for k in forks:
        assert x[k] - x[tree.left[k]] == pytest.approx(x[tree.right[k]] - x[k])
        assert x[tree.left[k]] < x[k]

"""What holds for every explorer of the book."""

import doctest
import json
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from bs4 import BeautifulSoup
from lecturekit.course.explorers._regions import thinned
from matplotlib.path import Path
from PIL import Image

import lecturekit
from lecturekit import explore
from lecturekit.explore import Panel, axis
from lecturekit.explore._explorer import answer
from lecturekit.explore._notebook import still_picture
from lecturekit.scene import grid, outlines
from tools.explorer_page import stored_html


def stored(make):
    data = json.loads(BeautifulSoup(stored_html(make), "html.parser").script.string)

    def expand(piece):
        if isinstance(piece, dict):
            if "$" in piece:
                return expand(data["pool"][piece["$"]])
            return {key: expand(value) for key, value in piece.items()}
        return list(map(expand, piece)) if isinstance(piece, list) else piece

    return data | {"scenes": expand(data["scenes"])}


def test_the_first_view_leaves_the_goal_to_the_reader_and_every_control_acts(reader, name):
    at = reader(name)
    assert at.model.goal
    assert not at.scene["met"]
    for control in at.model.controls.keys() - {"brush", "bootstrap"}:
        assert len({json.dumps(at.scene["panels"]) for _ in at.sweep(control)}) > 1, control


def test_no_run_of_clicks_and_drags_ends_in_an_error(reader, name):
    at, rng = reader(name), np.random.default_rng(0)
    for _ in range(80):
        events = [
            (key, "set", {"x": rng.choice([0, 1, rng.random()]) * (len(c.values) - 1)})
            for key, c in at.model.controls.items()
        ]
        events += [(button, "tap", {}) for button in at.model.buttons]
        for panel in at.scene["panels"]:
            ends = {k: np.interp(rng.uniform(-0.2, 1.2), [0, 1], panel[k]["limits"]) for k in "xy"}
            events += [(panel["tap"]["action"], "tap", ends)] if "tap" in panel else []
            for mark in panel["marks"]:
                if "action" in mark and "track" not in mark and mark["at"]:
                    point = {"point": int(rng.integers(len(mark["at"])))}
                    events += [(mark["action"], k, ends | point) for k in ("drag", "tap", "erase")]
        action, kind, event = events[rng.integers(len(events))]
        at.do(action, kind, **event)
        assert "nan" not in json.dumps(at.scene["readings"])


def test_the_recipe_rebuilds_the_stored_scenes_in_their_language(name):
    lecturekit.set_language("ru")
    data = stored(getattr(explore, name))
    lecturekit.set_language("en")
    scene = list(data["scenes"].values())[-1]
    rebuilt = answer({"recipe": data["recipe"], "state": scene["state"], "event": None})
    assert json.loads(json.dumps(rebuilt)) == scene
    assert "Цель" in data["outline"]["words"].values()


def test_the_still_picture_is_small_and_in_colour(reader, name):
    png = still_picture(reader(name).scene, ["a: $1 or $2^"])
    pixels = np.asarray(Image.open(BytesIO(png)).convert("RGB"), dtype=int)
    assert len(png) < 40_000
    assert (np.ptp(pixels, axis=2) > 60).sum() > 300


def test_scenes_need_only_numpy():
    program = "import sys, lecturekit.explore as e; e.grow_tree(); e.margins(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"matplotlib", "ipywidgets", "anywidget", "IPython", "PIL"} & set(loaded)


def test_a_thinned_half_circle_keeps_its_corners_and_its_area():
    angles = np.linspace(0, np.pi, 400)
    x, y = thinned(np.r_[[[0, 0]], np.c_[np.cos(angles), np.sin(angles)], [[0, 0]]]).T
    assert len(x) < 40
    assert (x.min(), x.max()) == (-1, 1)
    assert (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2 == pytest.approx(np.pi / 2, rel=0.003)


def test_outlines_enclose_exactly_the_places_above_the_level():
    places = grid(Panel("", axis(0, 1), axis(0, 2)), 12)
    values = np.random.default_rng(0).normal(size=(12, 12))
    inner = places[1:-1, 1:-1].reshape(-1, 2)
    around = sum(Path(line).contains_points(inner) for line in outlines(places, values, 0.2))
    assert np.array_equal(around % 2 == 1, values[1:-1, 1:-1].ravel() >= 0.2)


def test_an_outline_of_a_bowl_is_its_circle():
    places = grid(Panel("", axis(-2, 2), axis(-2, 2)), 50)
    [ring] = outlines(places, -np.sum(places**2, axis=2), -1)
    assert np.allclose(np.hypot(*ring.T), 1, atol=0.002)


def test_a_long_line_is_thinned_but_keeps_its_spike():
    panel, x = Panel("", axis(0, 1), axis(0, 1)), np.linspace(0, 1, 100_001)
    panel.line(x, x == x[777])
    [kept] = np.array(panel.data["marks"][0]["lines"])
    assert len(kept) < 700
    assert (kept[0, 0], kept[-1, 0], kept[:, 1].max()) == (0, 1, 1)


def test_its_docstrings_example_is_true(name):
    function = getattr(explore, name)
    [example] = doctest.DocTestFinder().find(function, globs=function.__globals__)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    ("explorer", "control", "settings"),
    [
        ("sigmoid", "bias", {"weight": 8}),
        ("regularisation", "C", {}),
        ("threshold", "at", {}),
        ("f_beta", "beta", {}),
        ("prevalence", "share", {}),
        ("overlap", "gap", {"share": 0.01}),
        ("tree_depth", "depth", {}),
        ("tree_pruning", "alpha", {}),
        ("forest", "size", {}),
        ("correlation", "rho", {}),
        ("boosting", "trees", {}),
        ("learning_rate", "size", {"rate": 0.1}),
    ],
)
def test_the_goal_can_be_reached_at_a_stop_of_a_slider(reader, explorer, control, settings):
    at = reader(explorer).set(**settings)
    assert {at.scene["met"] for _ in at.sweep(control)} == {False, True}

"""What holds for every explorer, and for one of the user's own."""

import json
import subprocess
import sys
from base64 import b64decode
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.path import Path
from PIL import Image

import lecturekit
from lecturekit import explore
from lecturekit.explore import Choice, Explorer, Slider
from lecturekit.explore._model import answer
from lecturekit.explore._regions import grid, outlines, thinned
from lecturekit.explore._scene import Panel, axis
from lecturekit.explore._still import still_picture
from tools.explorer_page import stored_html


def stage(ax):
    ax.set(xlim=(0, 1), ylim=(0, 3))


def draw(ax, slope, power=1):
    x = np.linspace(0, 1, 20)
    ax.plot(x, slope * x**power)
    return {"area": f"{slope / (power + 1):.2f}"}


def line(draw=draw, **controls):
    controls = {"slope": Slider("slope", [1, 2, 30], start=2), **controls}
    return Explorer("line", ["A curve through the origin."], controls, stage, draw)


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


def test_your_own_explorer_redraws_and_leaves_no_trace(reader):
    at = reader(line())
    [backdrop, first] = at.scene["panels"][0]["pictures"]
    assert at.set(slope=30)["area"] == "15.00"
    assert at.scene["panels"][0]["pictures"][0] == backdrop
    assert at.scene["panels"][0]["pictures"][1] != first
    assert at.set(slope=2).scene["panels"][0]["pictures"] == [backdrop, first]
    assert plt.get_fignums() == []


def test_the_book_stores_every_setting_of_your_own_whatever_its_values():
    shapes = Choice("shape", {"sine": np.sin, "root": np.sqrt}, start=np.sqrt)
    data = stored(lambda: line(lambda ax, slope, f: {"end": f"{slope * f(1):.1f}"}, f=shapes))
    assert len(data["scenes"]) == 6
    assert data["scenes"]["2,0"]["readings"] == [["end", "25.2"]]


def test_a_kernel_gets_a_widget_a_picture_and_the_key_numbers():
    data, _ = line()._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == "slope: 2\narea: 1.00"
    assert Image.open(BytesIO(b64decode(data["image/png"]))).width > 300


def test_an_exception_in_any_frame_is_raised_live_and_in_the_book():
    def faulty():
        return line(lambda ax, slope: {"ratio": 1 / (slope - 30)})

    widget, sent = faulty().widget, []
    widget.send = sent.append
    with pytest.raises(ZeroDivisionError):
        widget._answer(widget, {"view": "a", "state": {}, "event": {"name": "slope", "x": 2}}, [])
    assert "ZeroDivisionError" in sent[0]["error"]
    with pytest.raises(ZeroDivisionError):
        stored_html(faulty)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: line(power=Slider("power", range(200), start=1)), r"600 frames \(3 × 200\)"),
        (lambda: line(lambda ax, slope: None), "draw must return a dict"),
        (lambda: line(power=[1, 2]), "controls must be"),
        (lambda: Explorer('a" b', ["x"], {}, stage, draw), "name must be"),
        (lambda: Explorer("a", "text", {}, stage, draw), "descriptions must be a list"),
        (lambda: Slider("a", [1], start=1), "at least two values"),
        (lambda: Slider("a", 5, start=1), "values must be a list"),
        (lambda: Slider("a", [1, np.nan], start=1), "values has a missing value"),
        (lambda: Choice("a", {"x": 1, "y": 2}, start=3), "start must be one of"),
    ],
)
def test_a_bad_definition_is_refused_with_its_cause(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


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

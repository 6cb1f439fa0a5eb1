import json
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from lecturekit.explore import Choice, Explorer, Slider
from lecturekit.explore._explorer import STATIC_VARIABLE

HOSTILE = "</script><b>цена $ per $m^2"


def stage(ax):
    ax.set(xlim=(0, 1), ylim=(0, 3))


def draw(ax, slope, power=1):
    x = np.linspace(0, 1, 20)
    ax.plot(x, slope * x**power)
    return {"area": f"{slope / (power + 1):.2f}"}


def line(draw=draw, **controls):
    controls = {"slope": Slider("slope", [1, 2, 30], start=2), **controls}
    return Explorer("line", ["A curve through the origin."], controls, stage, draw)


def pixels(widget):
    png = widget.children[-3].children[0].value
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"), dtype=int)


def static(explorer):
    return BeautifulSoup(explorer._repr_mimebundle_()["text/html"], "html.parser")


def test_a_move_redraws_inside_still_axes_and_leaves_no_trace():
    widget = line().widget
    first = pixels(widget)
    widget.children[0].index = 2
    assert "15.00" in widget.children[-2].value
    changed = np.abs(pixels(widget) - first).max(axis=2) > 40
    assert changed.any()
    assert not changed[:, :40].any(), "the ticks moved"
    widget.children[0].index = 1
    assert (pixels(widget) == first).all()
    assert plt.get_fignums() == []


def test_a_kernel_gets_a_widget_and_one_picture_but_no_frames():
    bundle = line()._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}


def test_the_book_gets_a_frame_for_every_setting(monkeypatch):
    monkeypatch.setenv(STATIC_VARIABLE, "1")
    page = static(line(power=Choice("power", {"line": 1, "parabola": 2}, start=2)))
    data = json.loads(page.select_one("[data-explorer=line] script[type$=json]").string)
    assert len(data["frames"]) == len(data["pictures"]) == 6
    assert "10.00" in data["frames"]["2,1"][1]
    assert page.img["src"] == data["pictures"][data["frames"]["1,1"][0][0]]
    assert page.select_one(".lk-readings").text.strip() == "area: 0.67"


def test_an_exception_in_any_frame_is_raised_live_and_in_the_book(monkeypatch):
    def faulty(ax, slope):
        return {"ratio": 1 / (slope - 30)}

    widget = line(faulty).widget
    with pytest.raises(ZeroDivisionError):
        widget.children[0].index = 2
    assert "ZeroDivisionError" in widget.children[-2].value
    monkeypatch.setenv(STATIC_VARIABLE, "1")
    with pytest.raises(ZeroDivisionError):
        line(faulty)


def test_text_stays_text(monkeypatch):
    monkeypatch.setenv(STATIC_VARIABLE, "1")
    controls = {"k": Choice(HOSTILE, {HOSTILE: 1, "b": 2}, start=1)}
    explorer = Explorer("text", [HOSTILE], controls, stage, lambda ax, k: {HOSTILE: HOSTILE})
    page = static(explorer)
    assert page.img["alt"] == HOSTILE
    assert page.select_one(".lk-control span").text == HOSTILE
    assert page.select_one(".lk-readings").text.strip() == f"{HOSTILE}: {HOSTILE}"
    assert json.loads(page.select_one("script").string)["texts"] == [[HOSTILE, "b"]]
    live = BeautifulSoup(explorer.widget.children[-2].value, "html.parser")
    assert live.text.strip() == f"{HOSTILE}: {HOSTILE}"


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

"""The engine, as someone who writes an explorer meets it."""

import json
import pydoc
from base64 import b64decode
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell
from PIL import Image

from lecturekit import explore
from lecturekit.explore import Choice, Dial, Explorer, Model, Objects, Panel, Scene, Slider, axis
from lecturekit.explore._explorer import answer
from tools.explorer_page import EXPLORERS, stored_html

SLOPE = Slider("slope", [1, 2, 30], start=2)


def panel(**options):
    return Panel("A line through the origin.", axis(0, 1), axis(0, 3), **options)


def line(slope, **others):
    drawn = panel()
    drawn.line([0, 1], [0, slope])
    return Scene([drawn], {"area": slope / 2})


def explorer(draw=line, controls=None, **options):
    return Explorer(lambda: Model(draw, controls or {"slope": SLOPE}, **options))


def marked(add):
    def draw(slope):
        add(drawn := panel())
        return Scene([drawn], {})

    return explorer(draw)


def in_the_site(made):
    return json.loads(BeautifulSoup(stored_html(lambda: made), "html.parser").script.string)


def described(*arguments):
    """Shows what its arguments were, in whichever Python builds it."""
    return Model(lambda: Scene([panel()], {"given": repr(arguments)}), {})


def test_the_books_explorers_are_names_of_the_module_with_completion_and_help():
    imported = {}
    exec("from lecturekit.explore import *", imported)
    assert imported.keys() >= {*EXPLORERS, "Explorer", "Panel"}
    assert not hasattr(explore, "sigmoids")
    assert "Slide and steepen the curve" in pydoc.render_doc(explore)
    assert "y: " in pydoc.render_doc(explore.sigmoid, renderer=pydoc.plaintext)
    completer = InteractiveShell(user_ns={"explore": explore}).Completer
    with provisionalcompleter():
        assert "sigmoid" in [found.text for found in completer.completions("explore.sig", 11)]


def test_a_kernel_gets_a_widget_a_picture_and_the_key_numbers():
    data, _ = explorer()._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == "slope: 2\narea: 1.0"
    assert Image.open(BytesIO(b64decode(data["image/png"]))).width > 300


def test_an_exception_at_any_stop_is_raised_live_and_in_the_book():
    faulty = explorer(lambda slope: line(1 / (slope - 30)))
    widget, sent = faulty.widget, []
    widget.send = sent.append
    with pytest.raises(ZeroDivisionError):
        widget._answer(widget, {"view": "a", "state": {}, "event": {"name": "slope", "x": 2}}, [])
    assert "ZeroDivisionError" in sent[0]["error"]
    with pytest.raises(ZeroDivisionError):
        in_the_site(faulty)


def test_the_browser_gets_the_arguments_that_the_notebook_gave():
    objects = Objects.on_plane([[0, np.nan], [1, 2]], ["a", "b"], gaps=True)
    made = Explorer(described, objects, np.array([[1.5, np.inf]]), {"k": [1, "two", None]}, 3)
    scene = answer({"recipe": in_the_site(made)["recipe"], "state": {}, "event": None})
    assert f"given: {scene['readings'][0][1]}" == repr(made)
    with pytest.raises(TypeError, match="cannot carry a DataFrame"):
        in_the_site(Explorer(described, pd.DataFrame({"a": [1]})))


def test_one_written_in_a_cell_is_published_only_if_it_needs_no_python():
    shapes = Choice("shape", {"sine": "sin", "root": "sqrt"}, start="sqrt")
    assert len(in_the_site(explorer(controls={"slope": SLOPE, "f": shapes}))["scenes"]) == 6
    with pytest.raises(ValueError, match="a file beside the notebook"):
        in_the_site(explorer(actions={"tilt": lambda state, event: {}}))


def test_the_controls_that_fit_are_stored():
    controls = {name: Slider(name, range(20), start=0) for name in "abc"}
    assert Model(line, controls).stored == ["a", "b"]


def test_a_drag_sets_a_slider_to_its_nearest_stop_and_a_dial_to_the_very_place(reader):
    actions = {"tilt": lambda state, event: {"slope": np.float32(event.y)}}
    for control, area in [(SLOPE, "0.5"), (Dial("slope", [1, 2], start=2), "0.625")]:
        at = reader(explorer(controls={"slope": control}, actions=actions))
        assert at.do("tilt", "drag", y=1.25)["area"] == area


def test_an_action_that_edits_the_state_in_place_leaves_the_first_view_alone(reader):
    def add(state, event):
        state["heights"].append(event.y)
        return state

    def draw(slope, heights):
        return Scene([panel()], {"count": len(heights)})

    made = explorer(draw, extra={"heights": np.zeros(2)}, actions={"add": add})
    assert reader(made).do("add").do("add")["count"] == "4"
    assert reader(made)["count"] == "2"


def test_an_axis_may_run_backwards():
    assert [text for _, text in axis(3, 0)["ticks"]] == ["0", "0.5", "1", "1.5", "2", "2.5", "3"]


@pytest.mark.parametrize("changes", [None, {"slop": 1}])
def test_an_action_that_returns_no_change_of_the_state_is_named(reader, changes):
    with pytest.raises(TypeError, match=r"'tilt' must return a dict .* \['slope'\]"):
        reader(explorer(actions={"tilt": lambda state, event: changes})).do("tilt")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Explorer("line", ["A line."], {}, line, line), "function that returns a Model"),
        (lambda: Explorer(lambda: None), "must return a Model"),
        (lambda: explorer(lambda slope: None), "draw must return a Scene"),
        (lambda: explorer(lambda slope: Scene(panel(), {})), "a list of panels"),
        (lambda: explorer(lambda slope: Scene([], {})), "number of panels"),
        (lambda: explorer(controls={"slope": [1, 2]}), "controls must be"),
        (lambda: explorer(stored=["slop"]), "stored must be one of 'slope'"),
        (lambda: explorer(play="slop"), "play must be one of 'slope'"),
        (lambda: explorer(buttons={"undo": "Undo"}), "no action 'undo'"),
        (lambda: Model(line, {"k": Slider("k", range(401), start=1)}, ["k"]), "401 settings"),
        (lambda: marked(lambda p: p.handle(0, 0, "tilt", "end")), "no action 'tilt'"),
        (lambda: marked(lambda p: p.points(0, 0, "yellow")), "colour must be one of"),
        (lambda: marked(lambda p: p.line([0, 1], 1, color="red")), "got 'color'"),
        (lambda: marked(lambda p: p.line([0, 1], [0, np.inf])), "nan or inf"),
        (lambda: Panel("", (0, 1), (0, 1)), r"made by axis\(low, high\)"),
        (lambda: panel(sqare=True), "got 'sqare'"),
        (lambda: axis(1, 1), "two different finite limits"),
        (lambda: Slider("a", [1], start=1), "at least two values"),
        (lambda: Slider("a", 5, start=1), "values must be a list"),
        (lambda: Slider("a", [1, np.nan], start=1), "values has a missing value"),
        (lambda: Dial("a", [2, 1], start=1), "must rise"),
        (lambda: Choice("a", {"x": 1, "y": 2}, start=3), "start must be one of"),
        (lambda: Choice("a", {"x": np.sin, "y": 2}, start=2), "numbers, text or None"),
    ],
)
def test_a_bad_definition_is_refused_with_its_cause(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()

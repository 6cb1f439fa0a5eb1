"""An explorer apart from any screen: a state, what changes it, and the scene that it gives."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from lecturekit.explore._controls import Control
from lecturekit.explore._data import Objects
from lecturekit.explore._scene import Json, Scene
from lecturekit.language import set_language


class Event(NamedTuple):
    """What the reader did: to which control or action, and where."""

    name: str
    kind: str = "tap"  # or "drag", "erase", and for a control "set"
    point: int | None = None  # its number in its mark; None for a tap on empty space
    x: float = 0  # for a control, its position
    y: float = 0


@dataclass
class Model:
    """``draw`` takes the controls' values and the ``extra`` state as keywords.

    An action takes the state and an event, and returns what changes. One that is named after a
    control runs when that has moved. The site stores a scene for each setting of the ``stored``
    controls.
    """

    draw: Callable[..., Scene]
    controls: Mapping[str, Control]
    stored: Sequence[str]
    goal: str = ""
    hint: str = ""
    extra: Json = field(default_factory=dict)
    actions: Mapping[str, Callable[[Json, Event], Json]] = field(default_factory=dict)
    buttons: Mapping[str, str] = field(default_factory=dict)  # action → text
    play: str = ""  # the slider that has a Play button
    layout: str = "beside"  # or "above": where the first panel stands, when there are several

    def respond(self, state: Json, event: Json | None = None) -> Json:
        """The next state and its scene. A state holds only what differs from the first view."""
        start = {key: c.values[c.start] for key, c in self.controls.items()} | self.extra
        state = start | state
        if event is not None:
            done = Event(**event)
            if done.name in self.controls:
                state[done.name] = self.controls[done.name]._value(done.x)
            if done.name in self.actions:
                state |= self.actions[done.name](state, done)
        changed = {key: value for key, value in state.items() if value != start[key]}
        places = {key: list(c._place(state[key])) for key, c in self.controls.items()}
        return as_json(self.draw(**state)) | {"state": changed, "controls": places}


def as_json(scene: Scene) -> Json:
    return {
        "panels": [panel.data for panel in scene.panels],
        "readings": [list(reading) for reading in scene.readings.items()],
        "met": bool(scene.met),
        "note": scene.note,
    }


def answer(request: Json) -> Json:
    """What the site asks of the browser's Python, which may have been restarted since last time."""
    return _rebuilt(request["recipe"]).respond(request["state"], request["event"])


@lru_cache(maxsize=16)
def _rebuilt(recipe: str) -> Model:
    module, function, arguments, language = json.loads(recipe)
    set_language(language)
    build: Any = getattr(import_module(f"lecturekit.explore.{module}"), function)
    return build(*(Objects.from_json(a) if isinstance(a, dict) else a for a in arguments))

"""An explorer apart from any screen: a state, what changes it, and the scene that it gives."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lecturekit import _checks
from lecturekit.explore._controls import Control
from lecturekit.explore._scene import Json, Scene

MOST_STORED = 400
LIGHT = "light"  # the action that the renderer does by itself


class Event(NamedTuple):
    """What the reader did: to which control or action, and where."""

    name: str
    """The action."""
    kind: str = "tap"
    """Or ``"drag"``, ``"erase"``, and for a control ``"set"``."""
    point: int | None = None
    """The point's number in its mark, or None for a tap on empty space."""
    x: float = 0
    """The pointer's place in the data's units, or a control's position."""
    y: float = 0
    """The pointer's height in the data's units."""


class Model:
    """What an explorer draws, and what the reader can do to it.

    The state has a value for each control, and the ``extra`` ones. All are plain data: numbers,
    text, None, and lists and dicts of them. An array becomes a list.

    Parameters
    ----------
    draw : function
        ``draw(**state)`` returns a :class:`Scene`, for every state that can be reached.
    controls : dict
        A :class:`Slider`, :class:`Dial` or :class:`Choice` for each name in the state.
    stored : list of str, optional
        The controls that work in the site before Python starts, since it stores a scene for each
        of their settings. There may be 400 settings. By default, the first controls that fit.
    goal, hint : str
        A task for the reader, and a sentence on what to drag.
    extra : dict
        The rest of the state, as it is at the start.
    actions : dict
        ``action(state, event)`` returns a dict of what changes in the state. A mark or a button
        names its action. One that is named after a control runs when that has moved.
    buttons : dict
        From an action to the text of its button.
    play : str
        The slider that has a Play button.
    layout : {"beside", "above"}
        Where the first panel stands, when there are several.
    """

    def __init__(
        self,
        draw: Callable[..., Scene],
        controls: Mapping[str, Control],
        stored: Sequence[str] | None = None,
        goal: str = "",
        hint: str = "",
        *,
        extra: Json | None = None,
        actions: Mapping[str, Callable[[Json, Event], Json]] | None = None,
        buttons: Mapping[str, str] | None = None,
        play: str = "",
        layout: str = "beside",
    ) -> None:
        is_dict = isinstance(controls, Mapping)
        if not is_dict or not all(isinstance(control, Control) for control in controls.values()):
            raise TypeError(
                f"controls must be a dict of Slider, Dial or Choice, got {controls!r:.60}."
            )
        self.draw, self.controls, self.goal, self.hint = draw, controls, goal, hint
        self.actions, self.buttons = actions or {}, buttons or {}
        self.play = play and _checks.check_choice(play, "play", controls)
        self.layout = _checks.check_choice(layout, "layout", ["beside", "above"])
        self.stored = self._stored(stored)
        starts = {key: control.values[control.start] for key, control in controls.items()}
        self.start = as_plain(starts | (extra or {}))
        for action in self.buttons:
            self._check_action(action)

    def respond(self, state: Json, event: Json | None = None) -> Json:
        """The next state and its scene. A state holds only what differs from the first view."""
        state = self.start | state
        if event is not None:
            state = self._after(state, Event(**event))
        changed = {key: value for key, value in state.items() if value != self.start[key]}
        places = {key: list(c._place(state[key])) for key, c in self.controls.items()}
        return self._as_json(self.draw(**state)) | {"state": changed, "controls": places}

    def _stored(self, names: Sequence[str] | None) -> list[str]:
        def count(names: Sequence[str]) -> int:
            return math.prod(len(self.controls[name].values) for name in names)

        if names is None:
            names = list(self.controls)
            while count(names) > MOST_STORED:
                names.pop()
        names = [_checks.check_choice(name, "Each of stored", self.controls) for name in names]
        if count(names) > MOST_STORED:
            raise ValueError(
                f"The stored controls have {count(names)} settings, but at most {MOST_STORED} "
                "fit in a page. Store fewer of them."
            )
        return names

    def _after(self, state: Json, event: Event) -> Json:
        if event.name in self.controls:
            state = state | {event.name: self.controls[event.name]._value(event.x)}
        if event.name not in self.actions:
            return state
        # A copy, since an action may well edit a list of the state in place.
        changes = self.actions[event.name](as_plain(state), event)
        if not isinstance(changes, dict) or not changes.keys() <= state.keys():
            raise TypeError(
                f"The action {event.name!r} must return a dict with some of the keys "
                f"{list(state)}, got {changes!r:.60}."
            )
        changes = as_plain(changes)
        for key in changes.keys() & self.controls.keys():
            changes[key] = self.controls[key]._settle(changes[key])
        return state | changes

    def _as_json(self, scene: Scene) -> Json:
        if not isinstance(scene, Scene) or not isinstance(scene.panels, list | tuple):
            raise TypeError(f"draw must return a Scene with a list of panels, got {scene!r:.60}.")
        _checks.check_integer(len(scene.panels), "The number of panels", 1, 4)
        panels = [panel.data for panel in scene.panels]
        for panel in panels:
            for part in [*panel["marks"], panel.get("tap", {})]:
                self._check_action(part.get("action", LIGHT))
        readings = [[str(label), str(text)] for label, text in scene.readings.items()]
        return {"panels": panels, "readings": readings, "met": bool(scene.met), "note": scene.note}

    def _check_action(self, name: str) -> None:
        if name != LIGHT and name not in self.actions and name not in self.controls:
            raise ValueError(f"The model has no action {name!r}; it has {list(self.actions)}.")


def as_plain(value: Any) -> Any:
    """The value as it would come back from the page, so that a notebook behaves as the site."""

    def unwrap(inner: Any) -> Any:
        if isinstance(inner, np.ndarray | np.generic):
            return inner.tolist()
        raise TypeError(
            f"An explorer cannot carry a {type(inner).__name__} to the page. Use numbers, text, "
            "lists, dicts or NumPy arrays."
        )

    return json.loads(json.dumps(value, default=unwrap))

"""An explorer is defined once, and shows in whichever form the place allows."""

import json
from collections.abc import Callable
from functools import cached_property, lru_cache
from pkgutil import resolve_name
from typing import Any

import numpy as np

from lecturekit.explore._model import Model, as_plain
from lecturekit.explore._page import page_html
from lecturekit.language import current_language, set_language
from lecturekit.scene import Objects
from lecturekit.scene.engine import Json


class Explorer:
    """A picture with controls. As the last line of a cell, it shows itself.

    Parameters
    ----------
    build : function
        ``build(*arguments)`` does the slow work once, and returns a :class:`Model`. Put it in a
        file beside the notebook: the site's Python imports it from there to answer a drag.
    *arguments
        Numbers, text, lists and dicts of them, NumPy arrays or :class:`Objects`.

    Examples
    --------
    >>> from lecturekit.explore import Panel, Scene, Slider, axis
    >>> def line():
    ...     def draw(slope):
    ...         panel = Panel("A line through the origin.", axis(0, 1), axis(0, 3))
    ...         panel.line([0, 1], [0, slope])
    ...         return Scene([panel], {"area": f"{slope / 2:.2f}"})
    ...     return Model(draw, {"slope": Slider("slope", [1, 2, 3], start=3)})
    >>> Explorer(line)
    slope: 3
    area: 1.50
    """

    def __init__(self, build: Callable[..., Model], *arguments: Any) -> None:
        if not callable(build):
            raise TypeError(
                f"Explorer takes a function that returns a Model, got {build!r:.60}. "
                "help(Explorer) has an example."
            )
        self._build, self._arguments, self._language = build, arguments, current_language()
        self._model = build(*arguments)
        if not isinstance(self._model, Model):
            raise TypeError(f"build must return a Model, got {self._model!r:.60}.")
        self.name = getattr(build, "__name__", "explorer").lstrip("_")
        # Drawn here and not when shown, because IPython lets a cell pass when its display fails.
        self._first = self._model.respond({})

    @cached_property
    def widget(self) -> Any:
        """The live ipywidgets widget, to place in a layout of your own."""
        from lecturekit.explore._notebook import ExplorerWidget

        return ExplorerWidget(self.name, self._model, self._first)

    def __repr__(self) -> str:
        controls, places = self._model.controls, self._first["controls"]
        settings = [(control.label, places[key][1]) for key, control in controls.items()]
        return "\n".join(f"{label}: {text}" for label, text in settings + self._first["readings"])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from lecturekit.explore._notebook import notebook_bundle

        return notebook_bundle(self.widget, self._first, repr(self))

    def _site_bundle(self) -> dict[str, str]:
        """What the book's build shows in place of the widget."""
        html = page_html(self.name, self._model, self._recipe(), repr(self))
        return {"text/html": html, "text/plain": repr(self)}

    def _live_html(self) -> str:
        """What a cell shows in the page, where Python is already running."""
        recipe = self._recipe()
        only = self._first if recipe else None
        return page_html(self.name, self._model, recipe, repr(self), only)

    def _recipe(self) -> str | None:
        """All that the browser's Python needs to build the same model, if it needs to."""
        module, function = self._build.__module__, getattr(self._build, "__qualname__", "")
        if module != "__main__" and function.isidentifier():
            arguments = [_packed(argument) for argument in self._arguments]
            return json.dumps([f"{module}:{function}", arguments, self._language])
        if self._model.actions or set(self._model.stored) != set(self._model.controls):
            raise ValueError(
                f"The site's Python cannot import {self.name!r}, so it would not answer the "
                "reader. Define it at the top level of a file beside the notebook, and import it."
            )
        return None


def answer(request: Json) -> Json:
    """What the site asks of the browser's Python, which may have been restarted since last time."""
    return _rebuilt(request["recipe"]).respond(request["state"], request["event"])


@lru_cache(maxsize=16)
def _rebuilt(recipe: str) -> Model:
    build, arguments, language = json.loads(recipe)
    set_language(language)
    return resolve_name(build)(*(_unpacked(kind, data) for kind, data in arguments))


def _packed(argument: Any) -> tuple[str, Any]:
    if isinstance(argument, Objects):
        return "objects", as_plain(argument)
    return "array" if isinstance(argument, np.ndarray) else "plain", as_plain(argument)


def _unpacked(kind: str, data: Any) -> Any:
    if kind == "objects":
        X, y, features, classes = data
        return Objects(np.array(X, dtype=float), np.array(y), features, classes)
    return np.array(data) if kind == "array" else data

"""An explorer is defined once, and shows in whichever form the place allows."""

import json
import os
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from lecturekit.explore._controls import Control
from lecturekit.explore._data import Objects
from lecturekit.explore._model import Model
from lecturekit.explore._page import page_html
from lecturekit.language import current_language

# The Sphinx extension sets it, and the kernels of the build inherit it.
STATIC_VARIABLE = "LECTUREKIT_STATIC_EXPLORERS"


class Explorer:
    """A picture with controls. As the last line of a cell, it shows itself.

    The functions of this module return one. Call the class to make your own with matplotlib.

    Parameters
    ----------
    name
        Lower-case words joined by hyphens; the root element's ``data-explorer``.
    descriptions
        What each panel shows, for a reader who cannot see it. One to four panels.
    controls
        A :class:`Slider` or a :class:`Choice` for each keyword argument of ``draw``. Together
        they may have at most 400 settings, since the book stores a frame for each.
    stage
        ``stage(*axes)`` draws what never moves, and sets labels and limits. It runs once.
    draw
        ``draw(*axes, **values)`` adds what moves on top, and returns the key numbers as a dict
        from label to text. Changes to titles, ticks or limits have no effect here.

    Examples
    --------
    >>> from lecturekit.explore import Slider
    >>> def stage(ax):
    ...     ax.set(xlim=(0, 1), ylim=(0, 3))
    >>> def draw(ax, slope):
    ...     ax.plot([0, 1], [0, slope])
    ...     return {"area": f"{slope / 2:.2f}"}
    >>> slope = Slider("slope", [1, 2, 3], start=3)
    >>> Explorer("line", ["A line through the origin."], {"slope": slope}, stage, draw)
    slope: 3
    area: 1.50
    """

    def __init__(
        self,
        name: str,
        descriptions: list[str],
        controls: Mapping[str, Control],
        stage: Callable[..., object],
        draw: Callable[..., Mapping[str, str]],
    ) -> None:
        from lecturekit.explore._frames import frames_model

        self._start(name, frames_model(name, descriptions, controls, stage, draw), None)

    def _start(self, name: str, model: Model, recipe: str | None) -> None:
        self.name, self._model = name, model
        # Drawn here and not when shown, because IPython lets a cell pass when its display fails.
        self._first = model.respond({})
        self._html = None
        if os.environ.get(STATIC_VARIABLE):
            self._html = page_html(name, model, recipe, repr(self))

    @cached_property
    def widget(self) -> Any:
        """The live ipywidgets widget, to place in a layout of your own."""
        from lecturekit.explore._widget import ExplorerWidget

        return ExplorerWidget(self.name, self._model, self._first)

    def __repr__(self) -> str:
        controls, places = self._model.controls, self._first["controls"]
        settings = [(control.label, places[key][1]) for key, control in controls.items()]
        return "\n".join(f"{label}: {text}" for label, text in settings + self._first["readings"])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self._html is not None:
            return {"text/html": self._html, "text/plain": repr(self)}
        from lecturekit.explore._widget import notebook_bundle

        return notebook_bundle(self.widget, self._first, repr(self))


def explorer(build: Callable[..., Model], *arguments: Any) -> Explorer:
    """The explorer ``build(*arguments)``, named after ``build`` less its underscore.

    Each argument is `Objects` or plain data, so that the browser's Python can call it again.
    """
    recipe = None
    if os.environ.get(STATIC_VARIABLE):
        plain = [a.to_json() if isinstance(a, Objects) else a for a in arguments]
        module = build.__module__.rpartition(".")[2]
        recipe = json.dumps([module, build.__name__, plain, current_language()])
    made = Explorer.__new__(Explorer)
    made._start(build.__name__.lstrip("_"), build(*arguments), recipe)
    return made

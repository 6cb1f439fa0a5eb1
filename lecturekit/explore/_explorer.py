"""An explorer is defined once, and shows in whichever form the place allows."""

import math
import os
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import ipywidgets

from lecturekit import _checks
from lecturekit.explore._controls import Control
from lecturekit.explore._live import live_widget
from lecturekit.explore._scene import Draw, Scene, Stage
from lecturekit.explore._static import static_html
from lecturekit.explore._still import still_picture

# The Sphinx extension sets it, and the kernels of the build inherit it.
STATIC_VARIABLE = "LECTUREKIT_STATIC_EXPLORERS"
MAX_FRAMES = 400


class Explorer:
    """A picture with controls. As the last line of a cell, it shows itself.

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
        stage: Stage,
        draw: Draw,
    ) -> None:
        _check_definition(name, descriptions, controls, stage, draw)
        self.name = name
        self._descriptions, self._controls = list(map(str, descriptions)), dict(controls)
        self._scene = Scene(stage, draw, len(descriptions))
        # Drawn here and not when shown, because IPython lets a cell pass when its display fails.
        self._first = self._scene.frame({key: c.values[c.start] for key, c in controls.items()})
        self._html = None
        if os.environ.get(STATIC_VARIABLE):
            self._html = static_html(name, self._descriptions, self._controls, self._scene)

    @cached_property
    def widget(self) -> ipywidgets.VBox:
        """The live widget, to place in a layout of your own."""
        return live_widget(self.name, self._descriptions, self._controls, self._scene, self._first)

    def __repr__(self) -> str:
        settings = [(c.label, c.texts[c.start]) for c in self._controls.values()]
        lines = [*settings, *self._first.readings.items()]
        return "\n".join(f"{label}: {text}" for label, text in lines)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if self._html is not None:
            return {"text/html": self._html, "text/plain": repr(self)}
        # The picture is what a stored notebook shows when there is no kernel behind the widget.
        still = still_picture(self._first.pictures, repr(self).splitlines())
        return {**self.widget._repr_mimebundle_(), "image/png": still, "text/plain": repr(self)}


def _check_definition(name: Any, descriptions: Any, controls: Any, stage: Any, draw: Any) -> None:
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name):
        raise ValueError(f"name must be lower-case words joined by hyphens, got {name!r}.")
    if not isinstance(descriptions, list | tuple):
        raise TypeError(f"descriptions must be a list, one for each panel, got {descriptions!r}.")
    _checks.check_integer(len(descriptions), "The number of descriptions", 1, 4)
    if not (isinstance(controls, Mapping) and controls) or not all(
        isinstance(control, Control) for control in controls.values()
    ):
        raise TypeError(f"controls must be a dict of Slider or Choice, got {controls!r:.60}.")
    for argument, function in {"stage": stage, "draw": draw}.items():
        if not callable(function):
            raise TypeError(f"{argument} must be a function, got {function!r:.60}.")
    sizes = [len(control.values) for control in controls.values()]
    if math.prod(sizes) > MAX_FRAMES:
        raise ValueError(
            f"The controls of {name!r} make {math.prod(sizes)} frames "
            f"({' × '.join(map(str, sizes))}), but at most {MAX_FRAMES} fit in a page. "
            "Give them fewer values."
        )

"""What the renderer is given: the controls and the words, and in the site the stored scenes."""

from html import escape
from itertools import product
from typing import Any

from lecturekit._table import NO_MATHS, as_html
from lecturekit.explore._model import Choice, Dial, Model
from lecturekit.language import _
from lecturekit.scene.engine import Json, compact, json_script

FORMAT = 1
SHARED_FROM = 40  # letters of JSON; a shorter piece is cheaper to repeat than to refer to


def outline(name: str, model: Model) -> Json:
    """All that stays the same from scene to scene."""
    kinds: dict[type, str] = {Choice: "choice", Dial: "dial"}
    controls = [
        {"name": key, "label": c.label, "texts": c.texts, "kind": kinds.get(type(c), "slider")}
        for key, c in model.controls.items()
    ]
    words = {
        "reset": _("Reset"),
        "full": _("Full screen"),
        "play": _("Play"),
        "pause": _("Pause"),
        "goal": _("Goal"),
        "met": _("Done"),
        "keys": _("Arrows move, Enter clicks, Page Up and Page Down pick another, Delete erases."),
        "waiting": _("Waiting for Python. In a restarted notebook, run the cell again."),
        "absent": _("This needs Python, which this copy of the book lacks. Try the notebook."),
        "failed": _("Python stopped before it answered, so nothing has changed. Try again."),
    }
    shown = {key: getattr(model, key) for key in ("goal", "hint", "buttons", "play", "layout")}
    return {"name": name, "controls": controls, "words": words, **shown}


def page_html(
    name: str, model: Model, recipe: str | None, text: str, only: Json | None = None
) -> str:
    """With the scene ``only``, no other is stored, and Python answers every move."""
    stored = {} if only else {key: model.controls[key] for key in model.stored}
    pool, scenes = _Pool(), {}
    for places in product(*(range(len(control.values)) for control in stored.values())):
        state = {key: stored[key].values[k] for key, k in zip(stored, places, strict=True)}
        scenes[",".join(map(str, places))] = only or pool.shared(model.respond(state))
    data = {
        "format": FORMAT,
        "outline": outline(name, model),
        "recipe": recipe,
        "stored": list(stored),
        "start": ",".join(str(control.start) for control in stored.values()),
        "scenes": scenes,
        "pool": pool.pieces,
    }
    return (
        f'<div class="lk-explorer {NO_MATHS}" data-explorer="{escape(name)}">'
        f'<p class="lk-unmounted">{as_html(text)}</p>'
        f"{json_script(data)}</div>"
    )


class _Pool:
    """A piece that several scenes have in common is stored once, and named by its number."""

    def __init__(self) -> None:
        self.pieces: list[Any] = []
        self.numbers: dict[str, int] = {}

    def shared(self, piece: Any) -> Any:
        if isinstance(piece, dict):
            piece = {key: self.shared(value) for key, value in piece.items()}
        elif isinstance(piece, list) and piece and isinstance(piece[0], dict):
            piece = [self.shared(item) for item in piece]
        written = compact(piece)
        if len(written) < SHARED_FROM:
            return piece
        if written not in self.numbers:
            self.numbers[written] = len(self.pieces)
            self.pieces.append(piece)
        return {"$": self.numbers[written]}

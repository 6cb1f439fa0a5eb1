"""What the renderer is given: the controls and the words, and in the site the stored scenes."""

import json
from itertools import product
from typing import Any

from lecturekit._table import NO_MATHS, as_html
from lecturekit.explore._controls import Choice, Dial
from lecturekit.explore._model import Model
from lecturekit.explore._scene import Json
from lecturekit.language import _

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


def page_html(name: str, model: Model, recipe: str | None, text: str) -> str:
    pool: dict[str, int] = {}

    def shared(piece: Any) -> Any:
        """A piece that several scenes have in common is stored once, and named by its number."""
        if isinstance(piece, dict):
            piece = {key: shared(value) for key, value in piece.items()}
        elif isinstance(piece, list) and piece and isinstance(piece[0], dict):
            piece = list(map(shared, piece))
        written = json.dumps(piece, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        return piece if len(written) < SHARED_FROM else {"$": pool.setdefault(written, len(pool))}

    stored = {key: model.controls[key] for key in model.stored}
    scenes = {}
    for places in product(*(range(len(control.values)) for control in stored.values())):
        setting = dict(zip(stored, places, strict=True))
        scene = model.respond({key: stored[key].values[k] for key, k in setting.items()})
        # From the positions, since a user's own values need not be plain data.
        scene["state"] = {
            key: stored[key].values[k] if recipe else k
            for key, k in setting.items()
            if k != stored[key].start
        }
        scenes[",".join(map(str, places))] = shared(scene)
    start = ",".join(str(control.start) for control in stored.values())
    data = {"format": FORMAT, "outline": outline(name, model), "recipe": recipe}
    data |= {"stored": list(stored), "start": start, "scenes": scenes}
    written = f'{json.dumps(data, ensure_ascii=False)[:-1]},"pool":[{",".join(pool)}]}}'
    written = written.replace("<", r"\u003c")  # so that no text can close the script
    return (
        f'<div class="lk-explorer {NO_MATHS}" data-explorer="{name}">'
        f'<p class="lk-unmounted">{as_html(text)}</p>'
        f'<script type="application/json">{written}</script></div>'
    )

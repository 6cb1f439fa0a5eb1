"""The last verdict on each exercise, in a file beside the notebooks. The site imports it too."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from lecturekit._files import write_whole
from lecturekit.exercises._result import Status
from lecturekit.language import _

FORMAT = {"format": "lecturekit-progress", "version": 1}
PREFIX = "exercise:"

# What could not be written. It lasts as long as the kernel.
_unsaved: dict[str, Status] = {}


def _path() -> Path:
    return Path(os.environ.get("LECTUREKIT_PROGRESS", "lecturekit-progress.json"))


def _items() -> dict[str, Any]:
    """Raises ValueError for a file that is damaged or newer, which is then never written over."""
    try:
        found = json.loads(_path().read_text("utf-8"))
    except FileNotFoundError:
        return {}
    match found:
        case {"items": dict(items)} if found.items() >= FORMAT.items():
            if all(isinstance(item, dict) for item in items.values()):
                return items
    raise ValueError


def remember(name: str, status: Status) -> None:
    _unsaved[name] = status
    with suppress(OSError, ValueError):
        items, key = _items(), PREFIX + name
        items[key] = items.get(key, {}) | {"verdict": status, "time": round(time.time() * 1000)}
        write_whole(_path(), json.dumps(FORMAT | {"items": items}, indent=1).encode())
        del _unsaved[name]


def recall() -> tuple[dict[str, Status], str]:
    """The verdicts by name, and a sentence if the file is not doing its job."""
    problem = _("{file} cannot be read or written, so new verdicts last only until a restart.")
    try:
        items, is_kept = _items(), not _unsaved
    except (OSError, ValueError):
        items, is_kept = {}, False
    stored = {
        key.removeprefix(PREFIX): item["verdict"]
        for key, item in items.items()
        if key.startswith(PREFIX) and item.get("verdict") in ("passed", "failed")
    }
    return stored | _unsaved, "" if is_kept else problem.format(file=_path().name)

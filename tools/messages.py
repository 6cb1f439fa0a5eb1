"""Bring each folder's ``ru.json`` up to date with the messages of its code."""

import json
from pathlib import Path

from babel.messages.extract import extract_from_dir

from lecturekit import course
from lecturekit._files import PACKAGE, PAGES

FOLDERS = [PACKAGE, *(PAGES["en"] / part for part in course.PARTS)]


def in_source(folder: Path) -> list[str]:
    # Babel would skip the folders whose names start with an underscore.
    found = extract_from_dir(folder, directory_filter=lambda name: True)
    return sorted({str(message) for _file, _line, message, *_rest in found})


def stored(folder: Path) -> dict[str, str]:
    path = folder / "ru.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def main() -> None:
    """A message that has moved to another folder takes its translation along."""
    known = {key: text for folder in FOLDERS for key, text in stored(folder).items() if text}
    missing = []
    for folder in FOLDERS:
        own = stored(folder)
        catalogue = {key: own.get(key) or known.get(key, "") for key in in_source(folder)}
        text = json.dumps(catalogue, ensure_ascii=False, indent=0)
        (folder / "ru.json").write_text(text + "\n", "utf-8")
        missing += [f"{folder / 'ru.json'}: {key}" for key in catalogue if not catalogue[key]]
    if missing:
        raise SystemExit("\n  ".join(["Translate these:", *missing]))


if __name__ == "__main__":
    main()

"""Builds one edition. Each has a process of its own, because Sphinx keeps global state."""

import pickle
import sys
from pathlib import Path
from typing import Any

import yaml
from jupyter_book.sphinx import build_sphinx

from lecturekit._files import PAGES, ROOT, SOURCES, CommandError
from lecturekit.publish import _own_course
from lecturekit.publish._settings import Settings


def build_edition(edition: Settings) -> bool:
    """True if it built with no warning. ``_edition.yml`` has what differs from ``_config.yml``."""
    language, html, own = edition.language, edition.html, edition.own
    source = own or SOURCES[language]
    settings: dict[str, Any] = {"latex_individualpages": False}
    for differences in (PAGES[language] / "_edition.yml", source / "_edition.yml"):
        if differences.exists():
            settings |= yaml.safe_load(differences.read_text(encoding="utf-8"))
    contents, captions = source / "_toc.yml", settings.pop("captions", {})
    if not contents.exists():
        contents = html.parent / "_toc.yml"
        contents.parent.mkdir(parents=True, exist_ok=True)
        course = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
        english = _own_course.contents(source) if own else course
        contents.write_text(yaml.safe_dump(_translated(english, captions)), encoding="utf-8")
    status = build_sphinx(
        source,
        html,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides=settings | {"external_toc_path": contents.as_posix(), "lecturekit": edition},
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    return bool(status == 0)


def _translated(entry: Any, captions: dict[str, str]) -> Any:
    """The English contents, for an edition whose pages lie in its own folder."""
    if isinstance(entry, list):
        return [_translated(item, captions) for item in entry]
    if isinstance(entry, dict):
        return {key: _translated(value, captions) for key, value in entry.items()}
    return captions.get(entry, entry.removeprefix("book/")) if isinstance(entry, str) else entry


if __name__ == "__main__":
    try:
        sys.exit(not build_edition(pickle.loads(Path(sys.argv[1]).read_bytes())))
    except (CommandError, yaml.YAMLError) as error:
        sys.exit(str(error))

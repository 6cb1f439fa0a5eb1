"""Builds one edition. Each has a process of its own, because Sphinx keeps global state."""

import json
import sys
from pathlib import Path
from typing import Any

import yaml
from jupyter_book.sphinx import build_sphinx

from lecturekit.publish._course import ROOT


def build_edition(source: Path, html: Path, overrides: dict[str, Any]) -> bool:
    """True if it built with no warning. ``_edition.yml`` says how it differs from the English."""
    settings = {
        "external_toc_path": (source / "_toc.yml").as_posix(),
        "latex_individualpages": False,
    }
    if (differences := source / "_edition.yml").exists():
        settings |= yaml.safe_load(differences.read_text(encoding="utf-8"))
    status = build_sphinx(
        source,
        html,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides=settings | overrides,
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    return bool(status == 0)


if __name__ == "__main__":
    sys.exit(not build_edition(Path(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])))

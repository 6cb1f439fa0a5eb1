"""The Sphinx extension, and what builds, serves and copies the book. It has no public names."""

from typing import Any

from lecturekit.publish._copy import copy_notebooks as copy_notebooks
from lecturekit.publish._serve import PORT as PORT
from lecturekit.publish._serve import serve as serve

__all__: list[str] = []


def setup(app: Any) -> dict[str, Any]:
    """Sphinx's entry point. The import is late so that the command line runs without Sphinx."""
    from lecturekit.publish._extension import connect

    return connect(app)

"""The Sphinx extension, the build and the command line. It has no public Python names."""

from typing import Any

__all__: list[str] = []


def setup(app: Any) -> dict[str, Any]:
    """Sphinx's entry point. The import is late so that the command line runs without Sphinx."""
    from lecturekit.publish._extension import connect

    return connect(app)

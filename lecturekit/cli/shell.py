"""Paths as users type them, and commands for them to paste."""

import errno
import json
import os
import shlex
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from lecturekit._files import CommandError


def resolved(typed: Path) -> Path:
    expanded = os.path.expanduser(typed)
    if expanded.startswith("~"):
        raise CommandError(
            f"{typed} names the home of a user who does not exist. For a folder in your own, "
            f"write ~/{expanded[1:]}."
        )
    try:
        os.stat(expanded)
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise CommandError(f"{typed} is a loop of symbolic links.") from None
    return Path(os.path.realpath(expanded))


def command(*words: object) -> str:
    """To paste: into PowerShell on Windows, and into a POSIX shell elsewhere."""
    texts = list(map(str, words))
    if sys.platform != "win32":
        return shlex.join(texts)
    quoted = (t if shlex.quote(t) == t else "'" + t.replace("'", "''") + "'" for t in texts)
    return " ".join(["&", *quoted])


def require(modules: tuple[str, ...]) -> None:
    if advice := what_to_install(modules):
        raise CommandError(advice)


def what_to_install(modules: tuple[str, ...]) -> str:
    """The package is not on PyPI, so the advice names the place that this copy came from."""
    missing = [name for name in modules if find_spec(name) is None]
    if not missing:
        return ""
    origin = json.loads(distribution("lecturekit").read_text("direct_url.json") or "{}")
    source = origin.get("url", "file:///path/to/lecturekit")
    if checkout := origin.get("vcs_info"):
        source = f"{checkout['vcs']}+{source}@{checkout['commit_id']}"
    # Older versions of pip take a git URL without a host for a mistake.
    source = source.replace("git+file:///", "git+file://localhost/")
    install = command(sys.executable, "-m", "pip", "install", f"lecturekit[book] @ {source}")
    return (
        f"The book extra is not installed (no {', '.join(missing)}). Install it with\n  {install}"
    )

"""The archives that a site carries: the package for the browser, the wheel and the notebooks."""

import base64
import hashlib
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from lecturekit import __version__
from lecturekit._files import PACKAGE, ROOT

WHEEL = f"lecturekit-{__version__}-py3-none-any.whl"
DESKTOP_ONLY = tuple(f"lecturekit/{part}/" for part in ("plots", "lab", "publish", "_course"))


def archive(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, so a browser's copy stays good over a rebuild."""
    with zipfile.ZipFile(buffer := BytesIO(), "w") as zipped:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def package_for_the_browser(companions: Mapping[str, bytes]) -> bytes:
    def is_needed(name: str) -> bool:
        wanted = name.endswith((".py", ".mo", ".csv"))
        return wanted and (not name.startswith(DESKTOP_ONLY) or "/book/exercises/" in name)

    files = {name: path.read_bytes() for name, path in _installed() if is_needed(name)}
    return archive(files | {f"lecturekit/_own/{name}": data for name, data in companions.items()})


def wheel() -> bytes:
    """Packed from the running copy, so that it needs neither the checkout nor a network."""
    files = {name: path.read_bytes() for name, path in _installed()}
    info, installed = f"lecturekit-{__version__}.dist-info", distribution("lecturekit")
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    record = [f"{name},sha256={_hash(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    return archive(files)


def _installed() -> Iterator[tuple[str, Path]]:
    """Each file of the package and of the course, after the name that it has in a wheel."""
    course = [ROOT / "_config.yml", ROOT / "_toc.yml", *sorted((ROOT / "book").rglob("*"))]
    own = [
        path for path in sorted(PACKAGE.rglob("*")) if not path.is_relative_to(PACKAGE / "_course")
    ]
    for prefix, top, paths in [("lecturekit", PACKAGE, own), ("lecturekit/_course", ROOT, course)]:
        for path in paths:
            parts = path.relative_to(top).parts
            skipped = any(p.startswith(".") or p in ("__pycache__", "node_modules") for p in parts)
            if path.is_file() and not skipped and parts[:2] != ("book", "source"):
                yield "/".join([prefix, *parts]), path


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")

"""Writes into a homework's folder, and never over a file that the lecturer has changed."""

import hashlib
import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lecturekit._files import CommandError, write_whole

FORMAT = {"format": "lecturekit-written", "version": 1}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def read_stored(path: Path, *formats: dict[str, Any]) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes())
        if {key: found.pop(key) for key in FORMAT} in formats:
            return found
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise CommandError(f"{path} is damaged, or comes from a newer lecturekit.")


class Folder:
    """``written.json`` remembers what the commands wrote. Whatever differs is the lecturer's."""

    def __init__(self, path: Path) -> None:
        self.path, self.memory = path, path / "written.json"
        found = read_stored(self.memory, FORMAT) if self.memory.exists() else {}
        self.digests: dict[str, str] = found.get("digests", {})
        self.grades: dict[str, dict[str, str]] = found.get("grades", {})

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Ctrl-C is ignored for this moment, so that the files and the memory agree."""
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            yield
        finally:
            known = FORMAT | {"digests": self.digests, "grades": self.grades}
            write_whole(self.memory, json.dumps(known).encode())
            signal.signal(signal.SIGINT, handler)

    def put(self, name: str, content: bytes) -> str:
        """Gives the name of the file that is now up to date."""
        target, last = self.path / name, self.digests.get(name)
        if not target.exists() or digest(target.read_bytes()) in (last, digest(content)):
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, content)
            self.digests[name] = digest(content)
        elif digest(content) != last:
            beside = self.put(Path(name).with_suffix(f".new{target.suffix}").as_posix(), content)
            print(f"Your {name} is kept. The new one is {beside}.")
            return beside
        return name

    def replace_all(self, subfolder: str, files: dict[str, bytes]) -> None:
        files = {f"{subfolder}/{name}": content for name, content in files.items()}
        for name in [n for n in self.digests if n.startswith(subfolder) and n not in files]:
            old = self.path / name
            if old.exists() and digest(old.read_bytes()) == self.digests[name]:
                old.unlink()
        for name, content in files.items():
            self.put(name, content)

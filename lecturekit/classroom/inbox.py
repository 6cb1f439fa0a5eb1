"""The files in ``submissions/``, loose or zipped. Nothing is unpacked to the disk."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from lecturekit._files import CommandError

MOST_FILES, LARGEST_FILE, LARGEST_TOTAL = 5000, 50 * 2**20, 2000 * 2**20


class File(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[Any]]


@contextmanager
def files_in(inbox: Path) -> Iterator[list[File]]:
    """The limits are tested on the sizes that are stated, before anything is read."""
    with ExitStack() as archives:
        files = []
        for path in sorted(inbox.rglob("*")):
            name = path.relative_to(inbox).as_posix()
            if not path.is_file() or _is_hidden(name):
                continue
            if path.suffix.lower() != ".zip":
                files.append(File(name, path.stat().st_size, partial(path.open, "rb")))
                continue
            try:
                archive = archives.enter_context(zipfile.ZipFile(path))
            except zipfile.BadZipFile:
                raise CommandError(f"{path} is damaged. Download it again, or remove it.") from None
            files += [
                File(f"{name}/{entry.filename}", entry.file_size, partial(archive.open, entry))
                for entry in archive.infolist()
                if not entry.is_dir() and not _is_hidden(entry.filename)
            ]
        total = sum(file.size for file in files if file.size <= LARGEST_FILE)
        if len(files) > MOST_FILES or total > LARGEST_TOTAL:
            raise CommandError(
                f"{inbox} has {len(files)} files, of {total >> 20} MB unpacked. The limits are "
                f"{MOST_FILES} files and {LARGEST_TOTAL >> 20} MB."
            )
        yield files


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.split("/"))

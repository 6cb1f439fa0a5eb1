"""Puts a finished site in its place, touching only the files that a build made."""

import shutil
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturekit._files import CommandError

MANIFEST = ".lecturekit-files"


def files_in(folder: Path) -> set[str]:
    """Every file under the folder, by relative path. Links to folders are not followed."""
    paths = (path for path in folder.rglob("*") if not path.is_dir() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix() for path in paths}


def own_files(site: Path) -> set[str]:
    if not (site / MANIFEST).is_file():
        return set()
    return files_in(site) & set((site / MANIFEST).read_text(encoding="utf-8").splitlines())


def claim(site: Path, names: Iterable[str]) -> None:
    (site / MANIFEST).write_text("\n".join(sorted(names)) + "\n", encoding="utf-8")


def check_room(site: Path, names: Iterable[str]) -> None:
    """Refuse if something of the user's stands where one of these files must go."""
    own = own_files(site)
    for name in sorted(set(names) - own):
        path = site / name
        in_the_way = [p for p in path.parents if p.exists() and not p.is_dir()]
        if path.exists() or path.is_symlink() or in_the_way:
            raise CommandError(
                f"{[*in_the_way, path][0]} was not made by lecturekit, and the site needs its "
                "place. Move it, or choose another folder with --out."
            )


def install(finished: Path, site: Path) -> None:
    """Replace the previous site, if any, by the finished one."""
    new, old = files_in(finished), own_files(site)
    check_room(site, new)
    site.mkdir(parents=True, exist_ok=True)
    # Copying can fail or be interrupted, so it comes first. What follows is only renaming.
    with TemporaryDirectory(prefix=".incoming-", dir=site) as incoming:
        shutil.copytree(finished, incoming, dirs_exist_ok=True)
        with _uninterrupted():
            claim(site, old | new)
            for name in new:
                (site / name).parent.mkdir(parents=True, exist_ok=True)
                Path(incoming, name).replace(site / name)
            for name in old - new:
                _remove(site, name)
            claim(site, new)


def _remove(site: Path, name: str) -> None:
    (site / name).unlink()
    with suppress(OSError):  # a folder that still holds something stays
        for folder in Path(name).parents[:-1]:
            (site / folder).rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    signs = (signal.SIGINT, signal.SIGTERM)
    handlers = {sign: signal.signal(sign, signal.SIG_IGN) for sign in signs}
    try:
        yield
    finally:
        for sign, handler in handlers.items():
            signal.signal(sign, handler)

"""Builds the editions side by side in a scratch folder, and installs them only if all succeed."""

import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturekit._files import CommandError, check_outside_package
from lecturekit.language import LANGUAGES
from lecturekit.publish import _runtime, _site
from lecturekit.publish._browser import find_chromium
from lecturekit.publish._own_course import language_of
from lecturekit.publish._pdf import pdf_names, print_edition
from lecturekit.publish._settings import Settings

CACHE = Path("_build", ".lecturekit")


def build_site(
    site: Path, language: str | None, pdf: bool, own: Path | None, require_runtime: bool | None
) -> list[Path]:
    """Build one edition, or else all that the course has, and give the PDFs."""
    languages = [language_of(own)] if own else list(LANGUAGES)
    languages = [language] if language else languages
    check_outside_package(site)
    check_outside_package(CACHE)
    _site.check_room(site, ["index.html"])
    if pdf:
        find_chromium()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        editions = _editions(Path(scratch), languages, own, _runtime.fetched(require_runtime))
        _build_side_by_side(editions)
        # The first edition is the site's root, and the Russian one beside it goes in ru/.
        finished = Path(scratch, "site")
        places = [finished, *(finished / name for name in languages[1:])]
        for edition, place in zip(editions, places, strict=True):
            (edition.html.rename(place) / _site.MANIFEST).unlink()
        if pdf:
            print("Printing the PDFs.", flush=True)
            with ThreadPoolExecutor() as printers:
                list(printers.map(partial(print_edition, folder=finished), places, languages))
        _site.install(finished, site)
    return [site / name for language in languages for name in pdf_names(language)] if pdf else []


def _editions(
    scratch: Path, languages: list[str], own: Path | None, runtime: Path | None
) -> list[Settings]:
    cache = (CACHE / "own" if own else CACHE).resolve()
    editions = [Settings(name, scratch / name / "html", cache, runtime, own) for name in languages]
    if len(editions) == 1:
        return editions
    english, russian = editions
    return [replace(english, to_twin="ru/"), replace(russian, to_twin="../book/", to_site="../")]


def _build_side_by_side(editions: list[Settings]) -> None:
    logs = {edition.language: edition.html.parent.with_suffix(".log") for edition in editions}
    running: dict[str, subprocess.Popen[bytes]] = {}
    try:
        for edition in editions:
            running[edition.language] = _start(edition, logs[edition.language])
        failed = _wait_for_all_or_a_failure(running)
    except KeyboardInterrupt:
        _stop(running)
        raise KeyboardInterrupt(_read(list(logs.values()))) from None
    finally:
        _stop(running)
    if failed:
        messages = _read([logs[language] for language in failed])
        raise CommandError(f"The build failed; the previous site is unchanged.\n\n{messages}")


def _start(edition: Settings, log: Path) -> "subprocess.Popen[bytes]":
    settings = log.with_suffix(".pickle")
    settings.write_bytes(pickle.dumps(edition))
    # -P keeps a student's own numpy.py or random.py in the current folder out of the build.
    command = [sys.executable, "-P", "-m", "lecturekit.publish._edition", str(settings)]
    # The editions have a core each, and NumPy's idle threads would spin on the other's.
    environment = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"} | dict(os.environ)
    environment |= {"NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"}
    with log.open("wb") as errors:
        # In a session of its own it gets one signal, from _stop, and none from the terminal.
        return subprocess.Popen(command, stderr=errors, env=environment, start_new_session=True)


def _wait_for_all_or_a_failure(running: dict[str, "subprocess.Popen[bytes]"]) -> list[str]:
    while True:
        codes = {language: process.poll() for language, process in running.items()}
        if any(codes.values()) or None not in codes.values():
            return [language for language, code in codes.items() if code]
        time.sleep(0.05)


def _stop(running: dict[str, "subprocess.Popen[bytes]"]) -> None:
    for process in running.values():
        process.terminate()
    for process in running.values():
        process.wait()


def _read(logs: list[Path]) -> str:
    texts = [log.read_text("utf-8", errors="replace").strip() for log in logs if log.exists()]
    return "\n\n".join(filter(None, texts))

"""Builds the editions side by side in a scratch folder, and installs them only if all succeed."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturekit._files import CommandError, check_outside_package
from lecturekit.publish import _runtime, _site
from lecturekit.publish._browser import find_chromium
from lecturekit.publish._pdf import print_edition

CACHE = Path("_build", ".lecturekit")
# With both editions the Russian one sits in ru/. Alone, either is the whole site.
FOLDERS = {"en": ".", "ru": "ru"}
BESIDE_ITS_TWIN = {
    "en": {"lecturekit_twin": "ru/"},
    "ru": {"lecturekit_twin": "../book/", "lecturekit_site": "../"},
}


def build(site: Path, languages: list[str], pdf: bool, own: Path | None = None) -> None:
    check_outside_package(site)
    check_outside_package(CACHE)
    _site.check_room(site, ["index.html"])
    if pdf:
        find_chromium()
    both = len(languages) > 1
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        _build_editions(scratch, languages, both, own)
        finished = scratch / "site"
        places = [finished / (FOLDERS[language] if both else "") for language in languages]
        for language, place in zip(languages, places, strict=True):
            ((scratch / language / "html").rename(place) / _site.MANIFEST).unlink()
        if pdf:
            print("Printing the PDFs.", flush=True)
            with ThreadPoolExecutor() as printers:
                list(printers.map(partial(print_edition, folder=finished), places, languages))
        _site.install(finished, site)


def _build_editions(scratch: Path, languages: list[str], both: bool, own: Path | None) -> None:
    logs = {language: scratch / f"{language}.log" for language in languages}
    running: dict[str, subprocess.Popen[bytes]] = {}
    shared = {
        "lecturekit_cache": str(CACHE.resolve() / ("own" if own else "")),
        "lecturekit_runtime": str(_runtime.fetched() or ""),
    }
    try:
        for language in languages:
            html, settings = scratch / language / "html", BESIDE_ITS_TWIN[language] if both else {}
            settings = shared | settings | ({"lecturekit_own": str(own)} if own else {})
            running[language] = _start(language, html, settings, logs[language])
        failed = _wait_for_all_or_a_failure(running)
    except KeyboardInterrupt:
        _stop(running)
        raise KeyboardInterrupt(_read(list(logs.values()))) from None
    finally:
        _stop(running)
    if failed:
        messages = _read([logs[language] for language in failed])
        raise CommandError(f"The build failed; the previous site is unchanged.\n\n{messages}")


def _start(
    language: str, html: Path, overrides: dict[str, str], log: Path
) -> "subprocess.Popen[bytes]":
    arguments = [language, str(html), json.dumps(overrides)]
    # -P keeps a student's own numpy.py or random.py in the current folder out of the build.
    command = [sys.executable, "-P", "-m", "lecturekit.publish._edition", *arguments]
    environment = os.environ | {"NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"}
    # The pages must neither show nor change what their author has solved.
    environment["LECTUREKIT_PROGRESS"] = str(log.with_suffix(".json"))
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

"""Builds the editions side by side in a scratch folder, and installs them only if all succeed."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturekit.publish import _site
from lecturekit.publish._browser import find_chromium
from lecturekit.publish._course import SOURCES, PublishError, check_outside_package
from lecturekit.publish._pdf import print_edition

CACHE = Path("_build", ".lecturekit")
# With both editions the Russian one sits in ru/. Alone, either is the whole site.
FOLDERS = {"en": ".", "ru": "ru"}
TWINS = {"en": "ru/", "ru": "../book/"}


def build(site: Path, languages: list[str], pdf: bool) -> None:
    check_outside_package(site)
    check_outside_package(CACHE)
    _site.check_room(site, ["index.html"])
    if pdf:
        find_chromium()
    both = len(languages) > 1
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        _build_editions(scratch, languages, both)
        finished = scratch / "site"
        for language in languages:
            html = (scratch / language / "html").rename(
                finished / (FOLDERS[language] if both else "")
            )
            (html / _site.MANIFEST).unlink()
            if pdf:
                print(f"{language}: printing the PDF", flush=True)
                print_edition(html, language, finished / f"lecturekit-{language}.pdf")
        _site.install(finished, site)


def _build_editions(scratch: Path, languages: list[str], both: bool) -> None:
    logs = {language: scratch / f"{language}.log" for language in languages}
    running: dict[str, subprocess.Popen[bytes]] = {}
    try:
        for language in languages:
            twin = TWINS[language] if both else ""
            running[language] = _start(language, scratch / language / "html", twin, logs[language])
        failed = _wait_for_all_or_a_failure(running)
    except KeyboardInterrupt:
        _stop(running)
        raise KeyboardInterrupt(_read(list(logs.values()))) from None
    finally:
        _stop(running)
    if failed:
        messages = _read([logs[language] for language in failed])
        raise PublishError(f"The build failed; the previous site is unchanged.\n\n{messages}")


def _start(language: str, html: Path, twin: str, log: Path) -> "subprocess.Popen[bytes]":
    overrides = {"lecturekit_cache": str(CACHE.resolve()), "lecturekit_twin": twin}
    arguments = [str(SOURCES[language]), str(html), json.dumps(overrides)]
    # -P keeps a student's own numpy.py or random.py in the current folder out of the build.
    command = [sys.executable, "-P", "-m", "lecturekit.publish._edition", *arguments]
    environment = os.environ | {"NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"}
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

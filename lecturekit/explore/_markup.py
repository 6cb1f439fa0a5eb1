"""The HTML that the live and the static explorer share."""

from collections.abc import Mapping
from importlib.resources import files

from lecturekit._table import as_html


def asset(name: str) -> str:
    return (files("lecturekit.explore") / name).read_text(encoding="utf-8")


def readings_html(readings: Mapping[str, str]) -> str:
    return "".join(
        f"<span>{as_html(label)}: <b>{as_html(text)}</b></span> "
        for label, text in readings.items()
    )

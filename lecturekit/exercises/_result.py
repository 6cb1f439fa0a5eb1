"""What the student sees."""

from dataclasses import dataclass
from textwrap import dedent, indent
from typing import Literal

from lecturekit._table import NO_MATHS, Table, as_html

Status = Literal["passed", "failed", "blank"]

INDENT = "    "
COLOURS = {"passed": "#009e73", "failed": "#e69f00", "blank": "#999999"}
WRAP = "white-space: pre-wrap; overflow-wrap: anywhere; margin: 0.3em 0"


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on an answer. As a condition, it is true if the answer passed."""

    _status: Status
    message: str

    @property
    def passed(self) -> bool:
        return self._status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        paragraphs = "".join(
            f'<div style="{WRAP}; font-family: monospace">{as_html(dedent(text))}</div>'
            if text.startswith(INDENT)
            else f'<div style="{WRAP}">{as_html(text)}</div>'
            for text in self.message.split("\n\n")
        )
        style = f"border-left: 4px solid {COLOURS[self._status]}; padding: 0.1em 0.8em"
        return f'<div class="{NO_MATHS}" style="{style}">{paragraphs}</div>'


def verdict(status: Status, *paragraphs: str) -> Result:
    return Result(status, "\n\n".join(text for text in paragraphs if text))


def as_code(*lines: str) -> str:
    """One paragraph that is shown in a fixed-width font."""
    return indent("\n".join(filter(str.strip, "\n".join(lines).splitlines())), INDENT)


@dataclass(frozen=True, repr=False)
class Progress:
    """A table of the exercises, with the last verdict on each."""

    _table: Table

    def __repr__(self) -> str:
        return self._table.text()

    def _repr_html_(self) -> str:
        return self._table.html()

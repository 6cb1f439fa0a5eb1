"""What a cell shows: printed text, values, tables, figures and explorers, up to a limit."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from lecturekit._table import Table
from lecturekit.language import _
from lecturekit.scene.engine import Plot, collecting, figure_html

MOST_PRINTED = 20_000
MOST_PICTURES = 24  # with tables; and as many panels in one figure
MOST_HTML = 3_000_000
MOST_TABLE_CELLS = 5_000

# The text, and its kind, which is the class of a stored output in the page.
Emit = Callable[[str, str], object]


class Output:
    """Passes each piece on as it comes, so that it shows during a long run, and keeps it."""

    def __init__(self, emit: Emit | None = None) -> None:
        self.emit = emit
        self.pieces: list[tuple[str, str]] = []
        self.plots: list[Plot] = []
        self.letters, self.pictures, self.html = MOST_PRINTED, MOST_PICTURES, MOST_HTML
        self.is_cut = False

    @contextmanager
    def capturing(self) -> Iterator[None]:
        with (
            collecting() as self.plots,
            redirect_stdout(_Stream(self, "stream")),
            redirect_stderr(_Stream(self, "stderr")),
        ):
            yield

    def write(self, text: str, kind: str) -> None:
        if text and self.letters >= 0:
            if self.letters:
                self._add(text[: self.letters], kind)
            self.letters -= len(text)
            if self.letters < 0:
                self._say_it_is_cut()

    def display(self, *values: Any) -> None:
        """Only our own classes become HTML: another's ``_repr_html_`` could hold anything."""
        explore = sys.modules.get("lecturekit.explore")
        for value in values:
            if type(value).__module__.startswith("lecturekit.") and hasattr(value, "_table"):
                value = value._table()
            if type(value) is Table and len(value.rows) * len(value.header) <= MOST_TABLE_CELLS:
                self._add_html(value.html)
            elif explore and type(value) is explore.Explorer:
                self._add_html(value._live_html)
            elif value is not None and value is not ... and not _is_axes(value):
                self.write(f"{value!r}\n", "text_plain")

    def show_plots(self) -> None:
        plots, self.plots[:] = self.plots[:], []
        if plots:
            self._add_html(lambda: figure_html(plots[:MOST_PICTURES]))
        if plots[MOST_PICTURES:]:
            self._say_it_is_cut()

    def _add_html(self, make: Callable[[], str]) -> None:
        self.pictures -= 1
        if self.pictures >= 0 and self.html >= 0:
            html = make()
            self.html -= len(html)
            if self.html >= 0:
                return self._add(html, "text_html")
        self._say_it_is_cut()

    def _say_it_is_cut(self) -> None:
        if not self.is_cut:
            self._add("\n" + _("… The rest of the output is cut.") + "\n", "stream")
        self.is_cut = True

    def _add(self, text: str, kind: str) -> None:
        self.pieces.append((text, kind))
        if self.emit:
            self.emit(text, kind)


def _is_axes(value: Any) -> bool:
    several = value if type(value) in (list, tuple) and value else [value]
    return all(isinstance(each, Plot) for each in several)


class _Stream(io.TextIOBase):
    def __init__(self, output: Output, kind: str) -> None:
        self.output, self.kind = output, kind

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self.output.write(text, self.kind)
        return len(text)

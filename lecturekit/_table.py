"""A small table for a notebook or a terminal."""

from html import escape
from typing import NamedTuple


class Table(NamedTuple):
    """Cells of text. The first one in each row is that row's heading."""

    header: list[str]
    rows: list[list[str]]
    caption: str = ""

    def html(self) -> str:
        caption = f"<caption>{as_html(self.caption)}</caption>" if self.caption else ""
        head = "".join(f'<th scope="col">{as_html(cell)}</th>' for cell in self.header)
        body = "".join(
            f'<tr><th scope="row">{as_html(heading)}</th>'
            + "".join(f"<td>{as_html(cell)}</td>" for cell in cells)
            + "</tr>"
            for heading, *cells in self.rows
        )
        return (
            f'<table class="dataframe {NO_MATHS}">{caption}'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )

    def text(self) -> str:
        table = [self.header, *self.rows]
        first, *others = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = [
            "  ".join([heading.ljust(first), *map(str.rjust, cells, others)]).rstrip()
            for heading, *cells in table
        ]
        return "\n".join([self.caption, *lines] if self.caption else lines)


NO_MATHS = "tex2jax_ignore mathjax_ignore"


def as_html(text: str) -> str:
    """Text that stays text. A dollar gets an element of its own, so MathJax finds no pair."""
    return escape(text).replace("$", "<span>$</span>")

"""A small table for a notebook or a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

Format = int | str
DECIMALS = 3
NO_MATHS = "tex2jax_ignore mathjax_ignore"


class Table(NamedTuple):
    """Cells of text. The first one in each row is that row's heading."""

    header: list[str]
    rows: list[list[str]]
    caption: str = ""

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()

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


def table(
    columns: Mapping[Any, Iterable[Any]],
    formats: Format | Sequence[Format] | Mapping[Any, Format] = DECIMALS,
    *,
    caption: str = "",
) -> Table:
    """A table that shows as HTML in a notebook, and as aligned text when printed.

    Parameters
    ----------
    columns : dict
        Each heading with its values. The first column heads the rows. Text stays as it is, and
        None leaves a cell empty.
    formats : int, str, list or dict
        A number of decimals, which a column of integers ignores, or a format such as ``".1%"``.
        Give one for all columns, a list with one for each, or a dict for some, by heading.
    caption : str
        A line above the table.

    Examples
    --------
    >>> table({"depth": [1, 2], "loss": [0.5, 0.3333], "error": [0.25, 0.1]}, {"error": ".0%"})
    depth   loss  error
    1      0.500    25%
    2      0.333    10%
    """
    if not isinstance(columns, Mapping) or not columns:
        raise TypeError(f"columns must be a dict from heading to values, got {columns!r:.60}.")
    if isinstance(formats, Mapping):
        if unknown := [heading for heading in formats if heading not in columns]:
            raise ValueError(f"formats names {unknown[0]!r}, but the columns are {list(columns)}.")
        formats = [formats.get(heading, DECIMALS) for heading in columns]
    elif isinstance(formats, str) or not isinstance(formats, Sequence):
        formats = [formats] * len(columns)
    if len(formats) != len(columns):
        raise ValueError(f"formats has {len(formats)} entries for {len(columns)} columns.")
    cells = {h: _cells(h, columns[h], form) for h, form in zip(columns, formats, strict=True)}
    lengths = {heading: len(column) for heading, column in cells.items()}
    if len(set(lengths.values())) > 1:
        raise ValueError(f"The columns differ in length: {lengths}.")
    rows = [list(row) for row in zip(*cells.values(), strict=True)]
    return Table([str(heading) for heading in columns], rows, str(caption))


def _cells(heading: Any, values: Iterable[Any], form: Format) -> list[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"Column {heading!r} must be a list of values, got {values!r:.60}.")
    values = [v.item() if isinstance(v, np.ndarray) and v.ndim == 0 else v for v in values]
    if not isinstance(form, str):
        has_fractions = any(_is_number(v) and not isinstance(v, Integral) for v in values)
        form = f"z.{form}f" if has_fractions else "d"
    try:
        return [_cell(value, form) for value in values]
    except ValueError:
        raise ValueError(
            f"The format of column {heading!r} does not suit its values. Pass a number of "
            "decimals, or a format such as '.1%'."
        ) from None


def _cell(value: Any, form: str) -> str:
    if not _is_number(value):
        return "" if value is None else str(value)
    return format(value if isinstance(value, Integral) else float(value), form)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def as_html(text: str) -> str:
    """Text that stays text. A dollar gets an element of its own, so MathJax finds no pair."""
    return escape(text).replace("$", "<span>$</span>")

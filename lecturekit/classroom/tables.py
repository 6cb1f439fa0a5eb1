"""The lab's reader with a command's messages, and cells that a spreadsheet will not misread."""

import csv
import io
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from lecturekit._files import CommandError
from lecturekit.lab.engine import NoHeader, TableError, listed, read_grid


class Grid(NamedTuple):
    rows: list[list[str]]
    header: int
    delimiter: str
    sheet: str


def read_table(path: Path, headings: Collection[str], advice: str, sheet: str | None) -> Grid:
    try:
        grid, header, delimiter, sheet = read_grid(path, headings, "utf-8", sheet)
    except NoHeader as error:
        columns = listed(error.args[0], 40)
        raise CommandError(f"{path} has the columns {columns}. {advice}") from None
    except TableError as error:
        raise CommandError(f"{path}: {error}".replace("`sheet`", "--sheet")) from None
    except (UnicodeError, KeyError, BadZipFile):
        raise CommandError(f'{path} cannot be read. Save it as "CSV UTF-8".') from None
    cells = grid.dropna(axis=1, how="all").to_numpy(object, na_value="")
    rows = [list(map(str, row)) for row in cells]
    return Grid(rows, grid.index.get_loc(header), delimiter, sheet)


def as_number(cell: str) -> float | None:
    is_number = re.fullmatch(r"\s*[-+]?(\d+[.,]?\d*|[.,]\d+)\s*", cell)
    return float(cell.replace(",", ".")) if is_number else None


def as_mark(points: float, decimal: str = ".") -> str:
    return f"{round(points, 2):g}".replace(".", decimal)


def as_cell(text: str) -> str:
    """A spreadsheet runs what looks like a formula. Moodle writes a lone dash for "never"."""
    return f"'{text}" if re.match(r"\s*[-=+@].", text, re.S) and as_number(text) is None else text


def as_csv(rows: Iterable[Iterable[str]], delimiter: str) -> bytes:
    """Excel needs the byte order mark to read UTF-8."""
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")

"""The cells under a file's header, each row indexed by its line in the file."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd

from lecturekit.lab._refusal import TableError, listed
from lecturekit.language import _

MOST_ROWS, MOST_COLUMNS, MOST_MEGABYTES = 200_000, 200, 50
LINES_TO_SEARCH = 30
TOTALS = {"total", "totals", "grand total", "sum", "average", "mean", "итого", "всего", "среднее"}


def as_text(cell: Any) -> str:
    """Without stray spaces, and with the number 1.0 written as 1."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if pd.isna(cell) else " ".join(unicodedata.normalize("NFC", str(cell)).split())


def key(cell: Any) -> str:
    return as_text(cell).casefold()


class NoHeader(TableError):
    """Its argument is the list of the cells with which the file starts."""


def read_grid(
    file: Path, headings: Collection[str], encoding: str, sheet: str | None
) -> tuple[pd.DataFrame, int, str, str]:
    """Every cell as it stands, the header's line, and a text's delimiter or a workbook's sheet."""
    if file.stat().st_size > MOST_MEGABYTES * 2**20:
        raise _too_large()
    if file.suffix.lower() in (".xlsx", ".xlsm"):
        (grid, sheet), sep = _worksheet(file, headings, sheet), ""
    else:
        text = file.read_text(encoding).removeprefix("\ufeff")
        (grid, sep), sheet = _delimited(text, headings), ""
    if len(grid) > MOST_ROWS + LINES_TO_SEARCH or grid.shape[1] > MOST_COLUMNS + 1:
        raise _too_large()
    return grid, _header_line(grid, headings) or 1, sep, sheet


def read_cells(path: str | Path, column: str, encoding: str, sheet: str | None) -> pd.DataFrame:
    """The table whose header names ``column``."""
    file = Path(str(path).strip('"')).expanduser()  # Windows copies a path with its quotes
    if not file.is_file():
        message = _(
            "There is no file at `path` = {path}. Put the file beside the notebook, or give its "
            "whole path. Before the quotes of a Windows path, put the letter r."
        )
        raise TableError(message.format(path=repr(str(path))))
    try:
        grid, header, sep, sheet = read_grid(file, [column], encoding, sheet)
    except NoHeader as error:
        message = _(
            "No column is named {name}: check `target`. The file at `path` starts with {names}."
        )
        found = listed(error.args[0], 40)
        raise TableError(message.format(name=listed([column]), names=found)) from None
    except (UnicodeError, LookupError, BadZipFile):
        message = _(
            "The file is neither a workbook nor text in `encoding` = {encoding}. Save it as "
            '"CSV UTF-8" or as an .xlsx workbook, or set `encoding`.'
        )
        raise TableError(message.format(encoding=repr(encoding))) from None
    texts = grid.map(lru_cache(None, typed=True)(as_text)).astype(object)
    filled = texts != ""
    lines = grid.index[(grid.index > header) & filled.any(axis=1)]
    if sep:
        _check_widths(grid.loc[lines].notna().sum(axis=1), filled.loc[header], grid.loc[header])
    else:
        _check_sheet(file, sheet, header, grid)
    if not len(lines):
        raise TableError(_("The file at `path` has no rows under its header."))
    # A workbook's numbers stay numbers: no mark in them is in doubt.
    cells = texts if sep else texts.mask(grid.map(lambda c: type(c) in (int, float)) & filled, grid)
    used = [k for k in grid if filled.loc[header, k] or filled.loc[lines, k].any()]
    names = [texts.loc[header, k] or f"#{k + 1}" for k in used]
    if twice := [name for k, name in enumerate(names) if key(name) in map(key, names[:k])]:
        raise TableError(_("Two columns are named {name}. Rename one.").format(name=listed(twice)))
    _check_totals(texts.loc[lines])
    return cells.loc[lines, used].set_axis(names, axis=1)


def _header_line(grid: pd.DataFrame, headings: Collection[str]) -> int | None:
    """The first line that names the most headings. A title may name one too, but it is narrow."""
    rows = {line: list(map(key, row)) for line, row in grid.head(LINES_TO_SEARCH).iterrows()}
    widths = {line: sum(map(bool, row)) for line, row in rows.items()}
    named = {line: len(set(map(key, headings)) & set(row)) for line, row in rows.items()}
    ranks = {line: (n, 2 * widths[line] > max(widths.values())) for line, n in named.items() if n}
    return max(ranks, key=ranks.__getitem__, default=None)


def _worksheet(
    file: Path, headings: Collection[str], sheet: str | None
) -> tuple[pd.DataFrame, str]:
    options = {"header": None, "dtype": object, "keep_default_na": False}
    with pd.ExcelFile(file, engine="openpyxl") as book:
        tops = {
            n: pd.read_excel(book, n, nrows=LINES_TO_SEARCH, **options) for n in book.sheet_names
        }
        found = [name for name, top in tops.items() if _header_line(top, headings) is not None]
        if not found:
            raise _no_header(list(tops.values()))
        if sheet not in found and (sheet or len(found) > 1):
            message = _("Set `sheet` to one of the sheets that have the table: {sheets}.")
            raise TableError(message.format(sheets=listed(found, 20)))
        sheet = sheet or found[0]
        grid = pd.read_excel(book, sheet, nrows=MOST_ROWS + LINES_TO_SEARCH + 1, **options)
    return grid.set_axis(grid.index + 1), sheet


def _delimited(text: str, headings: Collection[str]) -> tuple[pd.DataFrame, str]:
    """The delimiter is the one that finds the header, and cuts it into the most cells."""
    tops, widths = [], {}
    for sep in ",;\t":
        rows = csv.reader(io.StringIO(text[:100_000]), delimiter=sep, skipinitialspace=True)
        tops.append(top := _padded(dict(enumerate(islice(rows, LINES_TO_SEARCH)))))
        if (line := _header_line(top, headings)) is not None:
            widths[sep] = top.loc[line].count()
    if not widths:
        raise _no_header(tops)
    sep = max(widths, key=widths.__getitem__)
    reader = csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True, strict=True)
    by_line, line = {}, 1
    try:
        for row in islice(reader, MOST_ROWS + LINES_TO_SEARCH + 1):
            if len(row) > MOST_COLUMNS + 1:
                raise _too_large()
            if reader.line_num > line and _swallows_rows(row, sep):
                raise _lone_quote(line)
            by_line[line], line = row, reader.line_num + 1
    except csv.Error:
        raise _lone_quote(line) from None
    return _padded(by_line), sep


def _padded(by_line: dict[int, list[str]]) -> pd.DataFrame:
    """A cell that its row lacks is None, and an empty one is a string."""
    width = max(map(len, by_line.values()), default=0)
    rows = [[*row, *[None] * (width - len(row))] for row in by_line.values()]
    return pd.DataFrame(rows, index=list(by_line), dtype=object)


def _swallows_rows(row: list[str], sep: str) -> bool:
    """Whether the quotes round a line break are two strays, such as ditto marks."""
    lines = sep.join(row).split("\n")
    are_rows = len(row) > 1 and all(line.count(sep) == len(row) - 1 for line in lines)
    stands_alone = any(cell.startswith((sep, "\n")) and "\n" in cell for cell in row)
    return are_rows and (stands_alone or len(lines) > 3)


def _check_widths(widths: pd.Series, named: pd.Series, header: pd.Series) -> None:
    """A row with a cell too many or too few would put its values in the wrong columns."""
    least, usual = int(named[named].index[-1]) + 1, header.count()
    if len(widths) and least <= widths.mode()[0] <= usual + 1:
        usual = widths.mode()[0]  # a delimiter may end every row, or only the header
    if len(odd := widths[widths != usual]):
        message = _(
            "Line {line} has {count} cells, but a row should have {usual}. Mend it, or delete it "
            "if it is no row of data. Lines like it: {total}."
        )
        raise TableError(
            message.format(line=odd.index[0], count=odd.iloc[0], usual=usual, total=len(odd))
        )


def _check_sheet(file: Path, sheet: str, header: int, grid: pd.DataFrame) -> None:
    """Merged cells, and formulas that were never computed, look filled in and are not."""
    from openpyxl import load_workbook

    cells = load_workbook(file)[sheet]
    if merged := sorted(str(area) for area in cells.merged_cells.ranges if area.max_row >= header):
        message = _("The cells {cells} are merged. Unmerge them, and give each its own value.")
        raise TableError(message.format(cells=listed(merged)))
    results = defaultdict(list)
    for row in cells.iter_rows(min_row=header + 1, max_row=len(grid), max_col=grid.shape[1]):
        for cell in row:
            if cell.data_type == "f":
                results[cell.column_letter].append(grid.iat[cell.row - 1, cell.column - 1])
    # A program that writes a formula stores nothing as its result, or a zero.
    blank = [letter for letter, found in results.items() if found[1:] and set(found) <= {"", 0}]
    if blank:
        message = _(
            "The formulas in column {name} have no stored values. Open the workbook in a "
            "spreadsheet, recalculate it and save it, or delete the column."
        )
        raise TableError(message.format(name=listed(blank)))


def _check_totals(texts: pd.DataFrame) -> None:
    for line, row in texts.tail(3).iterrows():
        for place, text in row[row != ""].head(1).items():
            if key(text).rstrip(":") in TOTALS and (texts[place] == text).sum() == 1:
                message = _("Line {line} starts with {text}, and is no row of data. Delete it.")
                raise TableError(message.format(line=line, text=listed([text])))


def _lone_quote(line: int) -> TableError:
    message = _('A lone quote (") on line {line} swallows the rows after it. Delete the quote.')
    return TableError(message.format(line=line))


def _no_header(tops: list[pd.DataFrame]) -> NoHeader:
    rows = [list(filter(None, map(as_text, row))) for top in tops for row in top[:5].to_numpy()]
    return NoHeader(max(rows, key=len, default=[""]))


def _too_large() -> TableError:
    message = _(
        "The lab takes at most {rows} rows, {columns} columns and {size} MB. Save a random part "
        "of the table."
    )
    return TableError(message.format(rows=MOST_ROWS, columns=MOST_COLUMNS, size=MOST_MEGABYTES))

"""The cells under a file's header, each row indexed by its line in the file."""

import csv
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd

from lecturekit.lab._refusal import TableError, listed
from lecturekit.language import _

MOST_ROWS, MOST_COLUMNS, MOST_MEGABYTES = 200_000, 200, 50
LINES_TO_SEARCH = 30


def as_text(cell: Any) -> str:
    """Without stray spaces, and with the number 1.0 written as 1."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if pd.isna(cell) else " ".join(unicodedata.normalize("NFC", str(cell)).split())


def key(cell: Any) -> str:
    return as_text(cell).casefold()


def read_cells(
    path: str | Path, column: str, encoding: str, sheet: str | None
) -> tuple[pd.DataFrame, str]:
    """The header is the first row that names ``column``. Also gives the delimiter, if any."""
    file = Path(str(path).strip('"')).expanduser()  # Windows copies a path with its quotes
    if not file.is_file():
        message = _(
            "There is no file at `path` = {path}. Put the file beside the notebook, or give its "
            "whole path. Before the quotes of a Windows path, put the letter r."
        )
        raise TableError(message.format(path=repr(str(path))))
    if file.stat().st_size > MOST_MEGABYTES * 2**20:
        raise _too_large()
    is_workbook = file.suffix.lower() in (".xlsx", ".xlsm")
    try:
        if is_workbook:
            grid, sep = _worksheet(file, column, sheet), ""
        else:
            grid, sep = _delimited(file, column, encoding)
    except (UnicodeError, LookupError, BadZipFile):
        message = _(
            "The file is neither a workbook nor text in `encoding` = {encoding}. Save it as "
            '"CSV UTF-8" or as an .xlsx workbook, or set `encoding`.'
        )
        raise TableError(message.format(encoding=repr(encoding))) from None
    if len(grid) > MOST_ROWS + LINES_TO_SEARCH or grid.shape[1] > MOST_COLUMNS + 1:
        raise _too_large()
    texts = grid.map(lru_cache(None, typed=True)(as_text)).astype(object)
    header, filled = _header_line(grid, column), texts != ""
    lines = grid.index[(grid.index > header) & filled.any(axis=1)]
    if sep:
        _check_widths(grid.loc[lines].notna().sum(axis=1), filled.loc[header], grid.loc[header])
    if not len(lines):
        raise TableError(_("The file at `path` has no rows under its header."))
    # A workbook's numbers stay numbers: no mark in them is in doubt.
    cells = texts if sep else texts.mask(grid.map(lambda c: type(c) in (int, float)) & filled, grid)
    used = [k for k in grid if filled.loc[header, k] or filled.loc[lines, k].any()]
    names = [texts.loc[header, k] or f"#{k + 1}" for k in used]
    if twice := [name for k, name in enumerate(names) if key(name) in map(key, names[:k])]:
        raise TableError(_("Two columns are named {name}. Rename one.").format(name=listed(twice)))
    return cells.loc[lines, used].set_axis(names, axis=1), sep


def _header_line(grid: pd.DataFrame, column: str) -> int | None:
    """A title may name the column too, but it is narrower than the rows under it."""
    rows = {line: list(map(key, row)) for line, row in grid.head(LINES_TO_SEARCH).iterrows()}
    widths = {line: sum(map(bool, row)) for line, row in rows.items() if key(column) in row}
    return max(widths, key=widths.__getitem__, default=None)


def _worksheet(file: Path, column: str, sheet: str | None) -> pd.DataFrame:
    options = {"header": None, "dtype": object, "keep_default_na": False}
    with pd.ExcelFile(file, engine="openpyxl") as book:
        tops = {
            n: pd.read_excel(book, n, nrows=LINES_TO_SEARCH, **options) for n in book.sheet_names
        }
        found = [name for name, top in tops.items() if _header_line(top, column) is not None]
        if not found:
            raise _no_header(column, list(tops.values()))
        if sheet not in found and (sheet or len(found) > 1):
            message = _("Set `sheet` to one of the sheets that have the table: {sheets}.")
            raise TableError(message.format(sheets=listed(found, 20)))
        grid = pd.read_excel(
            book, sheet or found[0], nrows=MOST_ROWS + LINES_TO_SEARCH + 1, **options
        )
    return grid.set_axis(grid.index + 1)


def _delimited(file: Path, column: str, encoding: str) -> tuple[pd.DataFrame, str]:
    def parse(sep: str, width: int, rows: int, **options: Any) -> pd.DataFrame:
        # Only this engine tells an empty cell from one that its row lacks.
        options |= {"engine": "python", "keep_default_na": False, "skip_blank_lines": False}
        options |= {"dtype": object, "skipinitialspace": True, "encoding": encoding}
        return pd.read_csv(file, sep=sep, names=range(width), nrows=rows, **options)

    tops, fallen = {}, None
    for sep in ",;\t":
        try:
            top = parse(sep, MOST_COLUMNS + 1, LINES_TO_SEARCH)
        except (pd.errors.ParserError, csv.Error) as error:
            fallen = error  # a wrong delimiter can trip over quotes too
            continue
        if top[MOST_COLUMNS].notna().any():
            raise _too_large()
        tops[sep] = top.dropna(axis=1, how="all")
    found = [sep for sep, top in tops.items() if _header_line(top, column) is not None]
    if not found:
        if "fields" in str(fallen):
            raise _too_large()
        raise _unparsed(file, encoding, fallen) or _no_header(column, list(tops.values()))
    sep = max(found, key=lambda sep: tops[sep].shape[1])
    try:
        grid = parse(sep, tops[sep].shape[1] + 1, MOST_ROWS + LINES_TO_SEARCH + 1)
    except (pd.errors.ParserError, csv.Error) as error:
        message = _("The rows do not match the header. pandas says: {error}")
        raise _unparsed(file, encoding, error) or TableError(message.format(error=error)) from None
    breaks = pd.Series(["".join(row).count("\n") for row in grid.to_numpy(object, na_value="")])
    grid.index = grid.index + 1 + breaks.cumsum() - breaks
    for line, row in grid[breaks.to_numpy() > 0].iterrows():
        if any("\n" in c and c.count(sep) >= row.count() - 1 > 0 for c in row.dropna()):
            raise _lone_quote(line)
    return grid, sep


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


def _unparsed(file: Path, encoding: str, error: Exception | None) -> TableError | None:
    """pandas does not say on which line a quote was left open."""
    with file.open(encoding=encoding) as text:
        odd = (line for line, content in enumerate(text, 1) if content.count('"') % 2)
        line = next(odd, None) if error and "fields" not in str(error) else None
    return _lone_quote(line) if line else None


def _lone_quote(line: int) -> TableError:
    message = _('A lone quote (") on line {line} swallows the rows after it. Delete the quote.')
    return TableError(message.format(line=line))


def _no_header(column: str, tops: list[pd.DataFrame]) -> TableError:
    rows = [list(filter(None, map(as_text, row))) for top in tops for row in top[:5].to_numpy()]
    message = _(
        "No column is named {name}: check `target`. The file at `path` starts with {names}."
    )
    widest: list[str] = max(rows, key=len, default=[""])
    names = listed(widest, 40)
    return TableError(message.format(name=listed([column]), names=names))


def _too_large() -> TableError:
    message = _(
        "The lab takes at most {rows} rows, {columns} columns and {size} MB. Save a random part "
        "of the table."
    )
    return TableError(message.format(rows=MOST_ROWS, columns=MOST_COLUMNS, size=MOST_MEGABYTES))

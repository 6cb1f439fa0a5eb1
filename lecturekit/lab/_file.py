"""The cells under a file's header, each row indexed by its line in the file."""

import csv
import unicodedata
from collections.abc import Collection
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
        # Left to pandas, a byte order mark hides the quote that opens the first heading.
        encoding = "utf-8-sig" if encoding == "utf-8" else encoding
        (grid, sep), sheet = _delimited(file, headings, encoding), ""
    if len(grid) > MOST_ROWS + LINES_TO_SEARCH or grid.shape[1] > MOST_COLUMNS + 1:
        raise _too_large()
    return grid, _header_line(grid, headings) or 1, sep, sheet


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
    try:
        grid, header, sep, _sheet = read_grid(file, [column], encoding, sheet)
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
    if not len(lines):
        raise TableError(_("The file at `path` has no rows under its header."))
    # A workbook's numbers stay numbers: no mark in them is in doubt.
    cells = texts if sep else texts.mask(grid.map(lambda c: type(c) in (int, float)) & filled, grid)
    used = [k for k in grid if filled.loc[header, k] or filled.loc[lines, k].any()]
    names = [texts.loc[header, k] or f"#{k + 1}" for k in used]
    if twice := [name for k, name in enumerate(names) if key(name) in map(key, names[:k])]:
        raise TableError(_("Two columns are named {name}. Rename one.").format(name=listed(twice)))
    return cells.loc[lines, used].set_axis(names, axis=1), sep


def _header_line(grid: pd.DataFrame, headings: Collection[str]) -> int | None:
    """A title may name a column too, but it is narrower than the rows under it."""
    rows = {line: list(map(key, row)) for line, row in grid.head(LINES_TO_SEARCH).iterrows()}
    named = {line: len(set(map(key, headings)) & set(row)) for line, row in rows.items()}
    ranks = {line: (named[line], sum(map(bool, row))) for line, row in rows.items() if named[line]}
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


def _delimited(file: Path, headings: Collection[str], encoding: str) -> tuple[pd.DataFrame, str]:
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
    found = [sep for sep, top in tops.items() if _header_line(top, headings) is not None]
    if not found:
        if "fields" in str(fallen):
            raise _too_large()
        raise _unparsed(file, encoding, fallen) or _no_header(list(tops.values()))
    sep = max(found, key=lambda sep: tops[sep].shape[1])
    try:
        grid = parse(sep, tops[sep].shape[1] + 1, MOST_ROWS + LINES_TO_SEARCH + 1)
    except (pd.errors.ParserError, csv.Error) as error:
        message = _("The rows do not match the header. pandas says: {error}")
        raise _unparsed(file, encoding, error) or TableError(message.format(error=error)) from None
    breaks = pd.Series(["".join(row).count("\n") for row in grid.to_numpy(object, na_value="")])
    grid.index = grid.index + 1 + breaks.cumsum() - breaks
    for line, row in grid[breaks.to_numpy() > 0].iterrows():
        for place, cell in enumerate(row.dropna()):
            # Two stray quotes enclose the end of one row and the start of another.
            counts = [text.count(sep) for text in cell.split("\n")]
            if counts[1:] and any(counts) and counts[-1] == place == row.count() - 1 - counts[0]:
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


def _no_header(tops: list[pd.DataFrame]) -> NoHeader:
    rows = [list(filter(None, map(as_text, row))) for top in tops for row in top[:5].to_numpy()]
    return NoHeader(max(rows, key=len, default=[""]))


def _too_large() -> TableError:
    message = _(
        "The lab takes at most {rows} rows, {columns} columns and {size} MB. Save a random part "
        "of the table."
    )
    return TableError(message.format(rows=MOST_ROWS, columns=MOST_COLUMNS, size=MOST_MEGABYTES))

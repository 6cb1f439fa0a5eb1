"""What each column is taken for, and what is doubtful about it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lecturekit.lab import _values
from lecturekit.lab._file import as_text, key
from lecturekit.lab._refusal import TableError, listed
from lecturekit.language import N_, _

NUMBER, CATEGORY, DATE, LEFT_OUT = N_("number"), N_("category"), N_("date"), N_("left out")
KINDS = NUMBER, CATEGORY, DATE, LEFT_OUT
# An empty cell, or a spreadsheet's error in any language: #NUM!, #ИМЯ?, #N/A, Err:502.
MISSING = re.compile(r"|#?(n/a|н/д)|#[\w/]+[!?]|(err|ошибка):\d{3}")
# Among words these may be values: NA is Namibia.
MISSING_AMONG_NUMBERS = {"na", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."}
CODES = {-9999, -999, -99, -9, -1, 99, 999, 9999, 99999}
MOST_CATEGORIES = 100
NAMED_AS_AN_ID = re.compile(
    r"(?i:(^|[\W_])(id|identifier|номер|идентификатор)($|[\W_]))|[a-z]I[Dd]$|№"
)


@dataclass(frozen=True)
class Spelling:
    """How a file writes its values. ``usual`` has the decimal marks that its columns use."""

    na_values: Collection[str]
    decimal: str | None
    day_first: bool | None
    usual: set[str] = field(default_factory=set)

    def missing(self, cells: pd.Series, among_numbers: bool) -> pd.Series:
        marks = set(map(key, self.na_values)) | (MISSING_AMONG_NUMBERS if among_numbers else set())
        keys = {cell: key(cell) for cell in cells.unique()}
        return cells.isin(
            [c for c, text in keys.items() if text in marks or MISSING.fullmatch(text)]
        )


@dataclass
class Column:
    name: str
    kind: str
    values: pd.Series
    examples: list[str]
    unit: str = ""
    doubts: list[str] = field(default_factory=list)


def texts_of(cells: pd.Series) -> list[str]:
    return [cell for cell in cells.unique() if isinstance(cell, str)]


def interpret(cells: pd.Series, kind: str | None, spelling: Spelling) -> Column:
    """``kind`` is the student's word, which is never overruled."""
    name, taken = str(cells.name), kind or guess(cells, spelling)
    known = cells[~spelling.missing(cells, taken in (NUMBER, DATE))]
    column = Column(name, taken, known.map(as_text), [])
    column.examples = list(column.values.unique()[:3])
    if taken == NUMBER:
        parsed, unit = _values.numbers(name, texts_of(known), spelling.decimal, spelling.usual)
        column.values = known.map(lambda cell: parsed.get(cell, cell)).astype(float)
        ends = column.values.agg(["min", "max"])
        if len(known):
            column.examples = [f"{ends['min']:g} … {ends['max']:g} {unit}".strip()]
        column.doubts += _codes(column.values)
        # A workbook keeps 35% as 0.35.
        column.values, column.unit = column.values / (100 if unit == "%" else 1), unit
    elif taken == DATE:
        years = _values.years(name, column.values.unique(), spelling.day_first)
        column.values = column.values.map(years).astype(float)
    elif taken == CATEGORY:
        column.values = one_spelling(column.values)
        if column.values.nunique() > MOST_CATEGORIES:
            message = _("Column {name} has over {most} categories. Merge some, or leave it out.")
            raise TableError(message.format(name=listed([name]), most=MOST_CATEGORIES))
        if odd := [text for text in column.values.unique() if key(text) in MISSING_AMONG_NUMBERS]:
            message = _(
                "{values} is taken for a category. If it means 'not known', see `na_values`."
            )
            column.doubts.append(message.format(values=listed(odd)))
    column.values = column.values.reindex(cells.index)
    if kind is None and column.values.nunique(dropna=False) == 1:
        column.kind, column.doubts = LEFT_OUT, [_("It never varies.")]
    elif kind is None and (taken == LEFT_OUT or (taken == NUMBER and _is_identifier(column))):
        doubt = _("It looks like an identifier or free text. To keep it, name it in `kinds`.")
        column.kind, column.doubts = LEFT_OUT, [doubt]
    return column


def one_spelling(texts: pd.Series) -> pd.Series:
    """Yes and yes are one value, written as it most often is."""
    spellings = texts.value_counts().sort_index().sort_values(kind="stable").index
    usual = {text.casefold(): text for text in spellings}
    return texts.map({text: usual[text.casefold()] for text in spellings}).astype(object)


def guess(cells: pd.Series, spelling: Spelling) -> str:
    known = cells[~spelling.missing(cells, True)]
    texts = texts_of(known)
    words = [text for text in texts if not _values.is_number(text)]
    dates = [text for text in words if _values.LOOKS_LIKE_A_DATE.match(text)]
    if 2 * known.isin(dates).sum() > len(known):
        return DATE
    if any(re.fullmatch(r"0\d{2,}", text) for text in texts):  # codes, such as 02134
        known = known.map(as_text)
        words = list(known.unique())
    if len(set(map(key, words))) > min(MOST_CATEGORIES, max(2, len(known) / 2)):
        return LEFT_OUT
    # Beside a few numbers, "3+" is one more category. A rare word is a slip, to be refused.
    are_slips = known.nunique() - len(words) > 20 or known.isin(words).mean() < 0.02
    return NUMBER if not words or are_slips else CATEGORY


def _is_identifier(column: Column) -> bool:
    values = column.values.dropna()
    distinct = values.nunique()
    if distinct <= max(20, len(column.values) / 2) or (values % 1 != 0).any():
        return False
    # Running numbers stay mostly consecutive when rows are shuffled, or some are deleted.
    is_a_run = distinct > 0.9 * len(values) and np.median(np.diff(np.unique(values))) == 1
    return is_a_run or bool(NAMED_AS_AN_ID.search(column.name))


def _codes(values: pd.Series) -> list[str]:
    """A round value that stands apart from all the others."""
    doubts = []
    for code in sorted(CODES & {values.min(), values.max()}):
        rest = values[values != code]
        is_far = (rest - code).abs().min() > np.ptp(rest.to_numpy()) / 4 if len(rest) else False
        if rest.nunique() > 2 and (is_far or (code < 0 <= rest.min() and rest.nunique() > 9)):
            message = _("{code} may be a code for 'not known'. If so, add it to `na_values`.")
            doubts.append(message.format(code=int(code)))
    return doubts

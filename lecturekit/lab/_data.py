"""From a file and the student's settings to X and y, with every problem told in one go."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import gcd
from pathlib import Path
from statistics import median_low
from typing import Any

import pandas as pd

from lecturekit._checks import Ints
from lecturekit._table import Table
from lecturekit.lab import _columns, _values
from lecturekit.lab._columns import CATEGORY, KINDS, LEFT_OUT, Column, Spelling
from lecturekit.lab._file import as_text, key, read_cells
from lecturekit.lab._leaks import leaking
from lecturekit.lab._refusal import TableError, listed, noted, refuse
from lecturekit.language import _

FEWEST_IN_CLASS, MOST_CLASSES = 20, 20


@dataclass
class Data:
    X: pd.DataFrame
    y: Ints
    repeated: Any
    report: Table
    remarks: list[str]
    _cells: pd.DataFrame
    _columns: list[Column]
    _leaks: list[str]
    _spelling: Spelling
    _encoding: str

    def read_new(
        self, path: str | Path, sheet: str | None = None, columns: Collection[str] | None = None
    ) -> pd.DataFrame:
        needed = [
            old for old in self._columns if old.name in (self.X if columns is None else columns)
        ]
        cells = read_cells(path, needed[0].name, self._encoding, sheet)
        spelling, names = _fitted(self._spelling, cells), {key(name): name for name in cells}
        problems, found = list[str](), {}
        for old in needed:
            with noted(problems):
                if key(old.name) not in names:
                    message = _("The new file has no column {name}.")
                    raise TableError(message.format(name=listed([old.name])))
                new = _columns.interpret(cells[names[key(old.name)]], old.kind, spelling)
                found[old.name] = _as_before(new, old)
        refuse(problems)
        return pd.DataFrame(found)


def read(
    path: str | Path,
    target: str,
    pos_label: object,
    *,
    kinds: Mapping[str, str] | None = None,
    na_values: Sequence[object] = (),
    drop_repeats: bool | None = None,
    decimal: str | None = None,
    thousands: str | None = None,
    day_first: bool | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> Data:
    """Read a CSV file or an .xlsx workbook, or raise a ``ValueError`` that lists every problem.

    Parameters
    ----------
    path : str or Path
        At most 200,000 rows, 200 columns and 50 MB.
    target, pos_label
        The column to predict, and the class to set against all the others.
    kinds : dict
        What some columns are: ``"number"``, ``"category"``, ``"date"`` or ``"left out"``.
    na_values : list
        More marks of a missing value, such as ``-999``.
    drop_repeats : bool
        Whether equal rows are copies of one record. It is asked if over a tenth repeat, and
        chance does not explain it.
    decimal, thousands, day_first, encoding, sheet
        Needed only where the file leaves them in doubt. The error says which.

    Returns
    -------
    data
        ``X`` is a table of every row, with floats and words, and ``y`` is 1 for the positive class.
        ``repeated`` marks the rows to drop. ``report`` has a line for each column, and ``remarks``
        lists the doubts. ``read_new(path)`` reads the same features from a file of new rows, and
        indexes them by line; ``columns=`` asks for only some.
    """
    if isinstance(na_values, str) or not isinstance(kinds or {}, Mapping):
        raise TableError(_("`na_values` must be a list, and `kinds` a dict."))
    if not {decimal, thousands} <= {None, ".", ","} or (decimal and decimal == thousands):
        raise TableError(_('`decimal` and `thousands` must differ, and be None, "." or ",".'))
    cells = read_cells(path, target, encoding, sheet)
    if thousands and not decimal:
        decimal = "," if thousands == "." else "."
    spelling = _fitted(Spelling(list(map(as_text, na_values)), decimal, day_first), cells)
    labels = cells.pop(next(name for name in cells if key(name) == key(target)))
    problems, remarks, columns = list[str](), list[str](), list[Column]()
    chosen = _chosen_kinds(kinds or {}, list(cells), problems)
    for name in cells:
        with noted(problems):
            columns.append(_columns.interpret(cells[name], chosen.get(key(name)), spelling))
    kept = [column for column in columns if column.kind != LEFT_OUT]
    if not kept and not problems:
        problems.append(_("No column is left to learn from. See `kinds`."))
    with noted(problems):
        y = _positives(labels, pos_label, spelling, remarks)
        _check_sizes(y)
    refuse(problems)

    X = pd.DataFrame({column.name: column.values for column in kept})
    repeated = _repeats(X, y, drop_repeats)
    _check_sizes(y[~repeated])
    leaks = leaking(X[~repeated], y[~repeated])
    for column in kept:
        if column.name in leaks:
            column.doubts.append(_("It alone predicts suspiciously well. Is it known in advance?"))
    remarks += [f"{column.name}: {doubt}" for column in columns for doubt in column.doubts]
    if repeated.any():
        message = _("Rows that repeat an earlier one, and will be dropped: {count}.")
        remarks.append(message.format(count=repeated.sum()))
    arrays = X.reset_index(drop=True), y.to_numpy(dtype=int), repeated.to_numpy()
    return Data(*arrays, _report(columns), remarks, cells, columns, leaks, spelling, encoding)


def _as_before(new: Column, old: Column) -> pd.Series:
    """A column of new rows, in the spelling and the unit that the model was trained on."""
    if old.kind == CATEGORY:
        known = {key(text): text for text in old.values.dropna().unique()}
        return new.values.map(lambda text: known.get(key(text), text)).astype(object)
    bare = old if new.unit else new
    are_shares = {old.unit, new.unit} == {"", "%"} and bare.values.abs().median() <= 1
    if new.unit != old.unit and new.values.count() and not are_shares:
        message = _("Column {name} was {old}, but in the new file it is {new}. Use one unit.")
        examples = {"old": listed(old.examples), "new": listed(new.examples)}
        raise TableError(message.format(name=listed([old.name]), **examples))
    return new.values


def _fitted(spelling: Spelling, cells: pd.DataFrame) -> Spelling:
    known = (cells[name][~spelling.missing(cells[name], True)] for name in cells)
    usual = _values.marks_in(map(_columns.texts_of, known))
    return replace(spelling, usual=usual or spelling.usual)


def _chosen_kinds(
    kinds: Mapping[str, str], names: list[str], problems: list[str]
) -> dict[str, str]:
    allowed = {word: kind for kind in KINDS for word in (kind, _(kind))}
    if unknown := [name for name in kinds if key(name) not in map(key, names)]:
        message = _("`kinds` names {name}, but the features are {names}.")
        problems.append(message.format(name=listed(unknown), names=listed(names, 40)))
    if unknown := [kind for kind in kinds.values() if key(kind) not in allowed]:
        message = _("`kinds` has {name}, but a column is one of {names}.")
        problems.append(message.format(name=listed(unknown), names=listed(map(_, KINDS), 4)))
    return {key(name): allowed.get(key(kind), LEFT_OUT) for name, kind in kinds.items()}


def _positives(
    cells: pd.Series, pos_label: object, spelling: Spelling, remarks: list[str]
) -> pd.Series:
    def label(cell: object) -> str:
        return re.sub(r"^(-?\d+)[.,]0+$", r"\1", as_text(cell))

    labels, problems = _columns.one_spelling(cells.map(label)), []
    positive = labels.map(key) == key(label(pos_label))
    # "none" is a usual name for a class, and so is "-" where there is only one other.
    names = ["none", "-", "–", "—"] if labels.nunique() == 2 else ["none"]
    is_class = positive | labels.map(key).isin(names)
    missing = spelling.missing(cells, False) | (spelling.missing(cells, True) & ~is_class)
    counts = labels[~missing].value_counts()
    words = {"name": listed([cells.name]), "classes": listed(counts.index, 8), "count": len(counts)}
    if missing.any():
        message = _(
            "The `target` column {name} has missing values: {missing}, the first on line {line}. "
            "Fill them in, or delete those rows."
        )
        problems.append(message.format(**words, missing=missing.sum(), line=missing.idxmax()))
    headers = labels.map(key) == key(cells.name)
    if 0 < headers.sum() < FEWEST_IN_CLASS and not positive[headers].any():
        problems.append(_("Line {line} repeats the header.").format(line=headers.idxmax()))
    elif len(counts) == 3 and counts.get(labels.iloc[-1]) == 1:
        message = _("The last line, {line}, has a label of its own, {label}. Is it a total?")
        problems.append(message.format(line=labels.index[-1], label=listed(labels.tail(1))))
    if not 2 <= len(counts) <= MOST_CLASSES:
        message = _("The `target` column {name} needs 2 to 20 classes, and has {count}: {classes}.")
        problems.append(message.format(**words))
    elif not positive.any():
        message = _("`pos_label` = {label} is not in column {name}, which has {classes}.")
        problems.append(message.format(**words, label=listed([pos_label])))
    refuse(problems)
    if len(counts) > 2:
        rest = labels[~positive].value_counts()
        message = _("The positive class is set against all the rest: {rest}.")
        remarks.append(message.format(rest=", ".join(f"{k!r} ({n})" for k, n in rest.items())))
    return positive


def _repeats(X: pd.DataFrame, y: pd.Series, drop: bool | None) -> pd.Series:
    """A row number does not tell copies apart, so only the features and the label count."""
    rows = pd.concat([X, y], axis=1, ignore_index=True)
    repeated = rows.duplicated()
    if drop is None and repeated.any() and _coincide(rows, repeated):
        drop = False
    if drop not in (True, False) and (drop is not None or repeated.mean() > 0.1):
        message = _(
            "Rows that repeat an earlier one: {count} of {total}. Set `drop_repeats` to True if "
            "they are copies of one record, or to False if different objects often look alike."
        )
        raise TableError(message.format(count=repeated.sum(), total=len(repeated)))
    return repeated & (drop is not False)


def _coincide(rows: pd.DataFrame, repeated: pd.Series) -> bool:
    """Where different objects are equal by chance, many others are equal but for one feature."""
    if gcd(*rows.value_counts(dropna=False)) > 1:  # every row is there twice, or three times
        return False
    features = rows.columns[:-1]
    near_misses = [
        rows[~repeated].drop(columns=name).duplicated().mean()
        for name in features[:: 1 + len(features) // 20]
    ]
    return median_low(near_misses) > repeated.mean() / 25


def _check_sizes(y: pd.Series) -> None:
    if min(y.sum(), (~y).sum()) < FEWEST_IN_CLASS:
        message = _(
            "Too few rows to tune and test a model: {positives} with `pos_label` and {others} "
            "others. Each side needs at least {least}."
        )
        raise TableError(
            message.format(positives=y.sum(), others=(~y).sum(), least=FEWEST_IN_CLASS)
        )


def _report(columns: list[Column]) -> Table:
    rows = [
        [
            column.name,
            _(column.kind),
            ", ".join(text[:24] for text in column.examples),
            str(column.values.isna().sum() or ""),
            " ".join(column.doubts),
        ]
        for column in columns
    ]
    return Table([_("column"), _("taken for"), _("examples"), _("missing"), _("doubts")], rows)

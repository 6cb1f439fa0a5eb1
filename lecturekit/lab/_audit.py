"""What could make a test lie: related rows, the passing of time, a column that leaks."""

import re
from collections.abc import Sequence

import pandas as pd

from lecturekit._checks import Ints
from lecturekit.lab import _columns, _related
from lecturekit.lab._columns import DATE, LEFT_OUT, NAMED_AS_AN_ID, NUMBER
from lecturekit.lab._data import Data
from lecturekit.lab._file import key
from lecturekit.lab._refusal import TableError, listed, noted, refuse
from lecturekit.language import _

FEWEST_GROUPS, FEWEST_TIMES, MOST_PERIODS = 8, 4, 40
NAMED_AS_A_PERSON = re.compile(
    r"(patient|subject|participant|respondent|individual|person|student|customer|client|user"
    r"|пациент|участник|респондент|студент|клиент)[ _]?(id|no|nr|number|code)?"
)
NAMED_AS_A_TIME = re.compile(r"(^|[\W_])(year|day|date|time|timestamp|год|день|дата)($|[\W_])")


def audit(
    data: Data,
    *,
    group: str | Sequence[str] | bool | None = None,
    time: str | bool | None = None,
    known_in_advance: Sequence[str] = (),
) -> tuple[pd.DataFrame, pd.Series, pd.DataFrame]:
    """The rows to learn from, or a ``TableError`` that asks about whatever could fool a test.

    Parameters
    ----------
    data
        What ``read`` returned.
    group : str, list or False
        The column that says whose row it is, or columns that say so together. False says that the
        rows are independent. With None the lab asks, if they seem not to be.
    time : str or False
        The column of dates or numbers that says when a row was recorded. False says that there is
        none. With None the lab asks, if the table has a date.
    known_in_advance : list
        Columns that predict suspiciously well, and yet are known before the answer is.

    Returns
    -------
    X, y
        Without repeated rows, and without the column that ``group`` or ``time`` names.
    units : DataFrame
        What a split must keep whole, as integers: a column ``"group"`` if that is set, and
        ``"period"`` if ``time`` is. There are up to 40 periods, in order, with about equal rows.
    """
    cells, y = data._cells[~data.repeated], data.y[~data.repeated]
    X = data.X[~data.repeated].set_axis(cells.index)
    units, problems = pd.DataFrame(index=cells.index), list[str]()
    owners = _named(cells, "group", group)
    clocks = _named(cells, "time", time)
    trusted = _named(cells, "known_in_advance", known_in_advance)
    with noted(problems):
        if owners:
            units["group"] = _groups(cells[owners], data)
    with noted(problems):
        if clocks:
            units["period"] = _periods(cells[clocks[0]], data)
    refuse(problems)
    X = X.drop(columns=clocks + owners if len(owners) == 1 else clocks, errors="ignore")
    if X.empty:
        raise TableError(_("No column is left to learn from. See `kinds`."))

    dates = [name for name in cells if time is None and _is_a_time(cells[name], data)]
    if group is not False:
        # A student who has named the group has chosen among the identifiers.
        sign = "" if owners else _sign_of_an_identifier(cells, data)
        # Rows of one season are alike too, so likeness is judged once time is settled.
        if not sign and not dates:
            sign = _sign_of_likeness(X, y, units)
        if sign:
            problems.append(sign + " " + _how_to_group(owners))
    if dates:
        message = _(
            "Column {names} has dates. If it says when a row was recorded, set `time` = {name}: "
            "the test will take the latest rows. If not, as with a birthday, set `time` = False."
        )
        problems.append(message.format(names=listed(dates), name=repr(dates[0])))
    if leaks := [name for name in data._leaks if name in X and name not in trusted]:
        message = _(
            "Column {names} alone predicts suspiciously well. If it is filled in after the answer "
            "is known, set `kinds` = {kinds}. If not, set `known_in_advance` = {leaks}."
        )
        kinds = dict.fromkeys(leaks, _(LEFT_OUT))
        problems.append(message.format(names=listed(leaks), kinds=kinds, leaks=leaks))
    refuse(problems)
    return X, pd.Series(y, X.index), units


def _named(cells: pd.DataFrame, setting: str, value: object) -> list[str]:
    """The columns that a setting names, as the file spells them."""
    if value is None or value is False:
        return []
    names = {key(name): name for name in cells}
    given = value if isinstance(value, list | tuple) and setting != "time" else [value]
    if unknown := [name for name in given if key(str(name)) not in names]:
        message = _("`{setting}` names {name}, but the columns are {names}.")
        words = {"setting": setting, "name": listed(unknown), "names": listed(cells, 40)}
        raise TableError(message.format(**words))
    return [names[key(str(name))] for name in given]


def _groups(cells: pd.DataFrame, data: Data) -> pd.Series:
    _check_filled("group", cells.apply(data._spelling.missing, among_numbers=True).all(axis=1))
    groups = cells.map(key).groupby(list(cells), sort=False).ngroup()
    _check_count("group", groups, FEWEST_GROUPS)
    return groups


def _periods(cells: pd.Series, data: Data) -> pd.Series:
    kind = _columns.guess(cells, data._spelling)
    if kind not in (DATE, NUMBER):
        message = _("`time` needs dates or numbers, but column {name} has {values}.")
        raise TableError(message.format(name=listed([cells.name]), values=listed(cells.unique())))
    times = _columns.interpret(cells, kind, data._spelling).values
    _check_filled("time", times.isna())
    earlier_rows = times.rank(method="min").astype(int) - 1
    periods = (MOST_PERIODS * earlier_rows // len(times)).rank(method="dense").astype(int)
    _check_count("time", periods, FEWEST_TIMES)
    return periods


def _check_filled(setting: str, missing: pd.Series) -> None:
    if missing.any():
        message = _("The `{setting}` is missing on line {line}. Fill it in, or delete such rows.")
        raise TableError(message.format(setting=setting, line=missing.idxmax()))


def _check_count(setting: str, units: pd.Series, least: int) -> None:
    if units.nunique() < least:
        message = _("`{setting}` cuts the rows into too few parts: {count}. A test needs {least}.")
        raise TableError(message.format(setting=setting, count=units.nunique(), least=least))


def _is_a_time(cells: pd.Series, data: Data) -> bool:
    """Dates, or numbers such as 2024 and 20240301 under a heading that speaks of time."""
    kind = _columns.guess(cells, data._spelling)
    if kind == NUMBER and NAMED_AS_A_TIME.search(key(cells.name)):
        kind = DATE if pd.to_numeric(cells, errors="coerce").min() >= 1900 else kind
    return kind == DATE and cells.nunique() >= FEWEST_TIMES


def _sign_of_an_identifier(cells: pd.DataFrame, data: Data) -> str:
    names = [name for name in cells if _repeats_as_an_id(cells[name], data)]
    message = _("Column {names} looks like an identifier, and its values repeat.")
    return message.format(names=listed(names)) if names else ""


def _sign_of_likeness(X: pd.DataFrame, y: Ints, units: pd.DataFrame) -> str:
    if "group" not in units and (
        names := [name for name in X if _related.values_share_labels(X[name], y, units)]
    ):
        message = _("Rows with the same value in {names} tend to have the same label.")
        return message.format(names=listed(names))
    if pair := _related.near_copies(X, y, units):
        message = _("Many rows are near copies with the same label, such as lines {lines}.")
        return message.format(lines=", ".join(map(str, X.index[pair])))
    if "group" not in units and _related.lines_share_labels(y, units):
        return _("Neighbouring lines of the file tend to have the same label.")
    return ""


def _repeats_as_an_id(cells: pd.Series, data: Data) -> bool:
    name, known = str(cells.name), cells[~data._spelling.missing(cells, True)]
    if known.nunique() < FEWEST_GROUPS or known.duplicated().sum() < 0.02 * len(cells):
        return False
    is_named = NAMED_AS_AN_ID.search(name) or NAMED_AS_A_PERSON.fullmatch(key(name))
    return bool(is_named) or _columns.guess(cells, data._spelling) == LEFT_OUT


def _how_to_group(owners: list[str]) -> str:
    if owners:
        return _("Yet `group` puts them in different groups. Does it name the right column?")
    return _(
        "Do several rows belong to one object, as visits do to a patient? Then a random split "
        "would test the model on objects that it has seen. Set `group` to the column that names "
        "the object (add one, if there is none), or to a list of columns that together tell it. "
        "If the rows are independent, set `group` = False."
    )

"""Numbers and dates as spreadsheets write them. What has two readings is asked about."""

import math
import re
from collections.abc import Collection, Iterable

import pandas as pd

from lecturekit.lab._refusal import TableError, listed
from lecturekit.language import _

CURRENCY = "[$€£¥₽]"
# What follows the digits in 3+ and 1st is no unit.
UNIT = r"(?![-+]|(?:st|nd|rd|th)$)\D*"
PARTS = re.compile(
    rf"([-+]?)({CURRENCY}?) ?([-+]?[\d.,](?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?) ?({UNIT})"
)
FORMS = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{other}' ]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}
LOOKS_LIKE_A_DATE = re.compile(
    r"\d+([-./])\w+\1\d+|\d+ \w+\.? \d{4}|[A-Z][a-z]+ \d\d?, \d{4}|\d{4}-(0\d|1[0-2])$"
)
DAY_AND_CLOCK = r"^(.*?)(?:,?[T ](\d\d?:\d\d.*))?$"
DAY_FIRST = ["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"]
MONTH_FIRST = ["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"]
PLAIN_DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%Y.%m.%d", "%d-%b-%Y", "%d-%b-%y"]
PLAIN_DATES += ["%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%Y-%m"]


def _split(text: str) -> tuple[str, str]:
    """The digits, and the unit round them."""
    found = PARTS.fullmatch(text.replace("−", "-"))
    return (found[1] + found[3], found[2] + found[4]) if found else ("", "")


def _number(digits: str, mark: str) -> float | None:
    if not re.search(r"\d", digits.lower().partition("e")[0]) or not FORMS[mark].fullmatch(digits):
        return None
    value = float(re.sub(rf"[^-+\deE{mark}]", "", digits).replace(",", "."))
    return value if math.isfinite(value) else None


def is_number(text: str) -> bool:
    return any(_number(_split(text)[0], mark) is not None for mark in FORMS)


def readings(texts: Collection[str]) -> dict[str, dict[str, float | None]]:
    """The values under each decimal mark."""
    digits = {text: _split(text)[0] for text in texts}
    return {mark: {text: _number(digits[text], mark) for text in texts} for mark in FORMS}


def marks_in(columns: Iterable[Collection[str]]) -> set[str]:
    """The decimal marks that these columns use beyond doubt, as 70.5 does."""
    marks = set()
    for texts in columns:
        both = readings([text for text in list(texts)[:200] if re.search("[.,]", text)])
        whole = [mark for mark, values in both.items() if None not in values.values()]
        if len(whole) == 1:
            marks.add(whole[0])
    return marks


def numbers(
    name: str, texts: Collection[str], decimal: str | None, usual: set[str]
) -> tuple[dict[str, float | None], str]:
    """Each text's value, and their unit. ``usual`` has the file's own decimal marks."""
    both = readings(texts)
    whole = [m for m in decimal or FORMS if None not in both[m].values()]
    units = {_split(text)[1] for text in texts}
    if not whole or len(units) > 1:
        values = max((both[m] for m in decimal or FORMS), key=lambda v: sum(map(bool, v.values())))
        unit = pd.Series([_split(text)[1] for text in texts]).mode()[0]
        stray = [text for text in texts if values[text] is None or _split(text)[1] != unit]
        raise TableError(_not_numbers(name, stray, decimal))
    if len(whole) == 2 and (doubtful := [t for t in texts if both["."][t] != both[","][t]]):
        mark = "," if "," in doubtful[0] else "."
        # No way of writing fractions gives both 950 and 12.500.
        is_padded = any(_split(text)[0].endswith("0") for text in doubtful)
        has_whole = any(mark not in text and both[mark][text] for text in texts)
        if usual != {mark} or (is_padded and has_whole):
            message = _(
                "Column {name} has {value}. Does the {mark} group thousands? If it does, set "
                "`thousands` = {mark}; if it starts a fraction, set `decimal` = {mark}."
            )
            words = {"name": listed([name]), "value": listed(doubtful, 1), "mark": f'"{mark}"'}
            raise TableError(message.format(**words))
        whole = [mark]
    return both[whole[0]], "".join(units)


def _not_numbers(name: str, stray: list[str], decimal: str | None) -> str:
    words = {"name": listed([name]), "values": listed(stray)}
    are_numbers = all(is_number(text) and not _split(text)[1] for text in stray)
    if are_numbers and re.search("[.,]", stray[0]):
        if decimal:
            message = _("Column {name} has {values}, which `decimal` or `thousands` rules out.")
        else:
            message = _("Column {name} mixes decimal marks, as in {values}. Use one in the file.")
        return message.format(**words)
    return _(
        "Column {name} has values that are not plain numbers: {values}. If they mean 'not known', "
        "add them to `na_values`. If not, mend the file, or say in `kinds` what the column is."
    ).format(**words)


def years(name: str, texts: Collection[str], day_first: bool | None) -> dict[str, float]:
    """Each date as a year with a fraction, so that a rule on it can be read."""
    written = pd.Series(list(texts), dtype=object)
    parts = written.str.extract(DAY_AND_CLOCK)
    forms = list(PLAIN_DATES)
    if day_first is not False:
        forms += DAY_FIRST
    if not day_first:
        forms += MONTH_FIRST
    tried = {form: pd.to_datetime(parts[0], format=form, errors="coerce") for form in forms}
    form = max(tried, key=lambda form: tried[form].count())
    moments = tried[form] + _since_midnight(parts[1].fillna("0:00"))
    words = {"name": listed([name]), "values": listed(written[moments.isna()]) or listed(texts, 1)}
    if moments.hasnans:
        message = _(
            "Column {name} has values that are not dates of one form: {values}. Write them as "
            "2024-03-01, or say in `kinds` what the column is."
        )
        raise TableError(message.format(**words))
    if "%y" in form and len(ahead := written[moments.dt.year > pd.Timestamp.now().year]):
        message = _("Column {name} has {values}. In which century? Write years with four digits.")
        raise TableError(message.format(name=listed([name]), values=listed(ahead, 1)))
    if any(not days.hasnans and (days != tried[form]).any() for days in tried.values()):
        message = _("Column {name} has dates such as {values}. Set `day_first` to True or False.")
        raise TableError(message.format(**words))
    day = moments.dt.day_of_year - 1 + (moments - moments.dt.normalize()) / pd.Timedelta(days=1)
    return dict(zip(texts, moments.dt.year + day / 366, strict=True))


def _since_midnight(clocks: pd.Series) -> pd.Series:
    moments = pd.to_datetime("2000-01-01 " + clocks, format="mixed", errors="coerce", utc=True)
    return moments - pd.Timestamp("2000-01-01", tz="UTC")

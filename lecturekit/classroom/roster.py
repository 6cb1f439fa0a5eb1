"""The names in a lecturer's list of students."""

import csv
import io
import unicodedata
from pathlib import Path

from lecturekit._files import CommandError

MOST_STUDENTS = 500


def read_roster(path: Path) -> tuple[list[str], str]:
    """The names, and the file's delimiter."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise CommandError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    for delimiter in ",;\t":
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            for header in reader:
                if "name" in (titles := [title.strip().casefold() for title in header]):
                    rows = [(reader.line_num, row) for row in reader if "".join(row).strip()]
                    return _names(path, titles, rows), delimiter
        except csv.Error as error:
            if delimiter in text.partition("\n")[0] or text.casefold().startswith("name\n"):
                raise CommandError(f"{path}, line {reader.line_num}: {error}.") from None
    raise CommandError(f"{path} has no column headed 'name'.")


def _names(path: Path, titles: list[str], rows: list[tuple[int, list[str]]]) -> list[str]:
    if titles.count("name") > 1:
        raise CommandError(f"{path} has two columns headed 'name'.")
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise CommandError(f"{path} has {len(rows)} students; a class has 1 to {MOST_STUDENTS}.")
    place, names, lines = titles.index("name"), [], dict[str, int]()
    for line, row in rows:
        cell = "".join(row[place : place + 1])
        name = " ".join(unicodedata.normalize("NFC", cell).split())
        if "".join(row[len(titles) :]).strip() or "\n" in cell.strip():
            fault = "its cells do not match the header. Put a name with a comma in quotes"
        elif not name:
            fault = "the name is empty"
        elif (first := lines.setdefault(name.casefold(), line)) != line:
            fault = f"{name} is on line {first} too. Tell namesakes apart, as by their group"
        else:
            names.append(name)
            continue
        raise CommandError(f"{path}, line {line}: {fault}.")
    return names

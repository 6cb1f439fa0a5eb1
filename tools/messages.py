"""Bring the Russian catalogue up to date with the source, and compile it."""

from io import BytesIO

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from lecturekit._files import PACKAGE, PAGES
from lecturekit.language import LOCALE_FOLDER

PO = LOCALE_FOLDER / "ru" / "LC_MESSAGES" / "lecturekit.po"
MO = PO.with_suffix(".mo")


def messages_in_source() -> Catalog:
    template = Catalog()
    for top in (PACKAGE, PAGES["en"]):
        for _file, _line, message, *_rest in extract_from_dir(top, directory_filter=bool):
            template.add(message)
    return template


def stored() -> Catalog:
    return read_po(BytesIO(PO.read_bytes()))


def untranslated(catalogue: Catalog) -> list[str]:
    return [str(entry.id) for entry in catalogue if entry.id and (entry.fuzzy or not entry.string)]


def main() -> None:
    catalogue = stored()
    catalogue.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as file:
        write_po(
            file, catalogue, width=100, no_location=True, sort_output=True, ignore_obsolete=True
        )
    with MO.open("wb") as file:
        write_mo(file, catalogue)
    if missing := untranslated(catalogue):
        raise SystemExit("\n  ".join([f"Translate these in {PO}, then run this again:", *missing]))


if __name__ == "__main__":
    main()

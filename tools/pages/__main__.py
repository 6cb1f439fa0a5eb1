"""Bring notebooks up to date with their sources: ``python -m tools.pages [PAGE …]``."""

import argparse
import sys
from pathlib import Path

import nbformat

from lecturekit._files import CommandError
from lecturekit.language import LANGUAGES
from tools.pages import notebook, rules, source, translation
from tools.pages.source import SourceError


def update(page: str, language: str, run: bool = False) -> str:
    """Write the notebook, and say what that took."""
    path, before = notebook.path_of(page, language), notebook.stored(page, language)
    if edited := notebook.edited_by_hand(before):
        raise SourceError(
            f"{path} was edited by hand, in the cells {', '.join(edited[:5])}. Carry the change "
            "over to its source, delete the notebook, and run this again."
        )
    if language == "ru" and translation.path_of(page).exists():
        translation.stamp_new_translations(page)
    kept = None if run else notebook.without_a_run(page, language, before)
    after = kept or notebook.with_a_run(page, language)
    if after != before:
        path.parent.mkdir(exist_ok=True)
        nbformat.write(after, path)
    return "run" if kept is None else "unchanged" if after == before else "rewritten"


def faults(page: str, language: str) -> list[str]:
    in_source = rules.faults(page) if language == "en" else rules.translation_faults(page)
    return [*in_source, *rules.output_faults(page, notebook.stored(page, language))]


def size(page: str) -> str:
    blocks, cells = source.blocks(page), notebook.stored(page, "en").cells
    words, minutes = sum(map(rules.words, blocks)), rules.minutes(blocks)
    return f"{words} words, {len(cells)} cells, {minutes:.0f} minutes"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", help="names, such as lab (default: all)")
    parser.add_argument("--lang", choices=LANGUAGES)
    parser.add_argument("--run", action="store_true", help="even if the code has not changed")
    options = parser.parse_args(arguments)
    pages = [Path(page).name.partition(".")[0] for page in options.pages] or source.page_names()
    if unknown := set(pages) - set(source.page_names()):
        parser.error(f"book/source/ has no page {', '.join(sorted(unknown))}")
    failed = False
    for page in pages:
        for language in [options.lang] if options.lang else LANGUAGES:
            try:
                done = update(page, language, options.run)
                print(f"{language}/{page}: {done}" + f" ({size(page)})" * (language == "en"))
                found = faults(page, language)
            except (SourceError, CommandError, SyntaxError) as error:
                found = [f"{language}/{page}: {error}"]
            print("".join(f"  {fault}\n" for fault in found), end="", flush=True)
            failed = failed or bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

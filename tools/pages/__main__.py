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
    if language == "ru":
        for block, russian in translation.unconfirmed(page):
            if not russian.rest:  # its translator has just written it
                translation.write_stamp(block)
    run = run and source.is_in_the_book(page)  # a deck or a sheet of homework is never run
    kept = None if run else notebook.without_a_run(page, language, before)
    after = kept or notebook.with_a_run(page, language)
    if after != before:
        path.parent.mkdir(exist_ok=True)
        nbformat.write(after, path)
    if kept is None:
        return "run"
    return "unchanged" if after == before else "rewritten"


def confirm(page: str) -> None:
    """Accept the page's Russian as it stands, unless it plainly says something else."""
    for block, russian in translation.unconfirmed(page):
        if differences := list(rules.twin_faults(block, russian)):
            print(f"Not confirmed: {differences[0]}")
        else:
            translation.write_stamp(block)
            print(f"Confirmed the Russian of {block.page}#{block.id}")


def faults(page: str, language: str) -> list[str]:
    in_source = rules.faults(page) if language == "en" else rules.translation_faults(page)
    made = notebook.stored(page, language)
    invitations = rules.invitation_faults(page, language, made)
    return [*in_source, *invitations, *rules.output_faults(page, made)]


def size(page: str) -> str:
    blocks, cells = source.blocks(page), notebook.stored(page, "en").cells
    words, minutes = sum(map(rules.words, blocks)), rules.minutes(blocks)
    return f"{words} words, {len(cells)} cells, {minutes:.0f} minutes"


def make(page: str, language: str, run: bool, quietly: bool) -> bool:
    """Update the notebook and report on it. Returns whether it is free of faults."""
    try:
        done = update(page, language, run)
        if quietly and done == "unchanged":
            return True
        note = f" ({size(page)})" if language == "en" else ""
        print(f"{language}/{page}: {done}{note}", flush=True)
        found = faults(page, language)
    except (SourceError, CommandError, SyntaxError) as error:
        found = [f"{language}/{page}: {error}"]
    for fault in found:
        print(f"  {fault}", flush=True)
    return not found


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", help="names, such as lab (default: all)")
    parser.add_argument("--lang", choices=LANGUAGES)
    parser.add_argument("--run", action="store_true", help="even if the code has not changed")
    parser.add_argument(
        "--confirm", action="store_true", help="the Russian of the named pages is still right"
    )
    options = parser.parse_args(arguments)
    named = [Path(page).name.partition(".")[0] for page in options.pages] or source.page_names()
    if unknown := set(named) - set(source.page_names()):
        parser.error(f"book/source/ has no page {', '.join(sorted(unknown))}")
    if options.confirm and not options.pages:
        waiting = {block.page for page in named for block, _ in translation.unconfirmed(page)}
        commands = [f"  make pages PAGES={page} ARGS=--confirm" for page in sorted(waiting)]
        print("--confirm needs the pages that you have read.", *commands, sep="\n")
        return 1
    if options.confirm:
        for page in named:
            confirm(page)
    languages = [options.lang] if options.lang else LANGUAGES
    clean = [
        make(page, language, run=options.run and page in named, quietly=page not in named)
        for page in source.affected_by(named)
        for language in languages
    ]
    return 0 if all(clean) else 1


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SourceError as error:
        sys.exit(str(error))

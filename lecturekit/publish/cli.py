"""The ``lecturekit`` command."""

import argparse
import signal
import sys
from io import TextIOWrapper
from pathlib import Path

from lecturekit import __version__
from lecturekit._files import CommandError
from lecturekit.language import LANGUAGES
from lecturekit.publish._classroom_commands import add_commands
from lecturekit.publish._copy import copy_notebooks
from lecturekit.publish._serve import PORT, serve
from lecturekit.publish._shell import command, require, resolved, what_to_install

__all__ = ["main"]

SITE = Path("_build", "html")
FOR_NOTEBOOKS = ("jupyterlab", "openpyxl", "pandas", "sklearn", "sympy")
FOR_BUILD = (*FOR_NOTEBOOKS, "jupyter_book", "playwright", "pypdf", "sphinx-mathjax-offline")


def main(arguments: list[str] | None = None) -> int:
    """Run the command. It returns 0 on success, 1 on failure and 130 when interrupted."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (CommandError, OSError) as error:
        print(f"lecturekit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt as place:
        print(f"\nlecturekit: interrupted.\n{place}".rstrip(), file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lecturekit",
        description="A course on logistic regression, classification metrics and decision trees.",
    )
    parser.add_argument("--version", action="version", version=f"lecturekit {__version__}")
    commands = parser.add_subparsers(title="commands", required=True)

    about = "run the notebooks and build the book as a site that needs no network"
    build = commands.add_parser("build", help=about, description=about)
    build.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help="your own course: a folder of notebooks (default: the course as it is)",
    )
    build.add_argument("--lang", choices=LANGUAGES, help="build one edition (default: both)")
    build.add_argument(
        "--out",
        type=Path,
        default=SITE,
        metavar="DIR",
        help="the site's folder (default: %(default)s)",
    )
    build.add_argument("--pdf", action="store_true", help="also print each edition, by Chromium")
    build.set_defaults(run=_build)

    about = "show a built book in the browser, where its code can run; only this computer sees it"
    show = commands.add_parser("serve", help=about, description=about)
    show.add_argument(
        "site", nargs="?", type=Path, default=SITE, metavar="DIR", help="(default: %(default)s)"
    )
    show.add_argument("--port", type=int, default=PORT, help="(default: %(default)s)")
    show.add_argument("--no-browser", action="store_true", help="only print the address")
    show.set_defaults(run=_serve)

    about = "copy the notebooks to a folder to work in; files already there are never overwritten"
    copy = commands.add_parser("notebooks", help=about, description=about)
    copy.add_argument("folder", type=Path, metavar="DIR", help="created if it does not exist")
    copy.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition (default: en)")
    copy.add_argument(
        "--teach", action="store_true", help="add the slides, the homework and the book's settings"
    )
    copy.set_defaults(run=_notebooks)
    add_commands(commands)
    return parser


def _build(options: argparse.Namespace) -> None:
    require(FOR_BUILD)
    from lecturekit.publish._build import build
    from lecturekit.publish._own_course import language_of
    from lecturekit.publish._pdf import pdf_names

    site = resolved(options.out)
    own = options.folder and resolved(options.folder)
    usual = [language_of(own)] if own else list(LANGUAGES)
    languages = [options.lang] if options.lang else usual
    # Being told to end, or losing the terminal, cleans up as Ctrl-C does.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    build(site, languages, options.pdf, own)
    for name in (name for language in languages for name in pdf_names(language) if options.pdf):
        print(f"A PDF is at {site / name}")
    print(f"The book is at {site / 'index.html'}")
    show = command("lecturekit", "serve", *[site] * (options.out != SITE))
    print(f"To run its code in the browser (in a clone, make serve does it):\n  {show}")


def _serve(options: argparse.Namespace) -> None:
    serve(resolved(options.site), options.port, not options.no_browser)


def _notebooks(options: argparse.Namespace) -> None:
    folder = resolved(options.folder)
    report = copy_notebooks(folder, options.lang, options.teach)
    print("\n".join(report))
    if any(line.startswith("kept") for line in report):
        print("\nFor a fresh copy of a notebook that differs, move yours or name another folder.")
    if advice := what_to_install(FOR_NOTEBOOKS):
        print(f"\n{advice}")
    opening = command(sys.executable, "-m", "jupyter", "lab", folder)
    print(f"\nOpen them, and start with index.ipynb:\n  {opening}")

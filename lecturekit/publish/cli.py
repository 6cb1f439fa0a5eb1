"""The ``lecturekit`` command."""

import argparse
import json
import signal
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from lecturekit import __version__
from lecturekit.language import LANGUAGES
from lecturekit.publish._copy import copy_notebooks
from lecturekit.publish._course import PublishError

__all__ = ["main"]

FOR_NOTEBOOKS = ("jupyterlab", "pandas", "sklearn", "sympy")
FOR_BUILD = (*FOR_NOTEBOOKS, "jupyter_book", "playwright", "pypdf", "sphinx-mathjax-offline")


def main(arguments: list[str] | None = None) -> int:
    """Run the command. It returns 0 on success, 1 on failure and 130 when interrupted."""
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (PublishError, OSError) as error:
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
    build.add_argument("--lang", choices=LANGUAGES, help="build one edition (default: both)")
    build.add_argument(
        "--out",
        type=Path,
        default=Path("_build", "html"),
        metavar="DIR",
        help="the site's folder (default: %(default)s)",
    )
    build.add_argument("--pdf", action="store_true", help="also print each edition, by Chromium")
    build.set_defaults(run=_build)

    about = "copy the notebooks to a folder to work in; files already there are never overwritten"
    copy = commands.add_parser("notebooks", help=about, description=about)
    copy.add_argument("folder", type=Path, metavar="DIR", help="created if it does not exist")
    copy.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition (default: en)")
    copy.set_defaults(run=_notebooks)
    return parser


def _build(options: argparse.Namespace) -> None:
    if advice := _what_to_install(FOR_BUILD):
        raise PublishError(advice)
    from lecturekit.publish._build import build

    site = options.out.expanduser().resolve()
    languages = [options.lang] if options.lang else list(LANGUAGES)
    # Being told to end, or losing the terminal, cleans up as Ctrl-C does.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    build(site, languages, options.pdf)
    for language in languages if options.pdf else []:
        print(f"The PDF is at {site / f'lecturekit-{language}.pdf'}")
    print(f"The book is at {site / 'index.html'}")


def _notebooks(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser().resolve()
    report = copy_notebooks(folder, options.lang)
    print("\n".join(report))
    if any(line.startswith("kept") for line in report):
        print("\nFor a fresh copy of a notebook that differs, move yours or name another folder.")
    if advice := _what_to_install(FOR_NOTEBOOKS):
        print(f"\n{advice}")
    print(
        f'\nOpen them, and start with index.ipynb:\n  "{sys.executable}" -m jupyter lab "{folder}"'
    )


def _what_to_install(modules: tuple[str, ...]) -> str:
    """The package is not on PyPI, so the advice names the place that this copy came from."""
    missing = [name for name in modules if find_spec(name) is None]
    if not missing:
        return ""
    origin = json.loads(distribution("lecturekit").read_text("direct_url.json") or "{}")
    source = origin.get("url", "file:///path/to/lecturekit")
    if checkout := origin.get("vcs_info"):
        source = f"{checkout['vcs']}+{source}@{checkout['commit_id']}"
    return (
        f"The book extra is not installed (no {', '.join(missing)}). Install it with\n"
        f'  "{sys.executable}" -m pip install "lecturekit[book] @ {source}"'
    )

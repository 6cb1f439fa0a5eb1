"""``lecturekit homework`` and ``lecturekit grade``."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from lecturekit._files import check_outside_package
from lecturekit.language import LANGUAGES
from lecturekit.publish._shell import require, resolved

NEEDED = ("nbclient", "ipykernel")
BAR = 30


def add_commands(commands: Any) -> None:
    about = "write a notebook of problems for each student, with numbers of their own"
    homework = commands.add_parser("homework", help=about, description=about)
    add = homework.add_argument
    add("roster", type=Path, metavar="ROSTER", help="a CSV file with a column headed name")
    add("--out", type=Path, required=True, metavar="DIR", help="the homework's folder")
    add("--chapters", nargs="+", default=[], metavar="N", help="such as 3.1 3.2 (default: all)")
    add("--lang", choices=LANGUAGES, help="(default: en)")
    add("--also", nargs="+", default=[], metavar="NAME", help="exercises of the book to add")
    add("--course", type=Path, metavar="FOLDER", help="your own course, whose exercises are added")
    homework.set_defaults(run=_homework)

    about = "run the notebooks in DIR/submissions, and write grades and feedback; it is no sandbox"
    grade = commands.add_parser("grade", help=about, description=about)
    add = grade.add_argument
    add("folder", type=Path, metavar="DIR", help="the folder that homework made")
    jobs = min(os.cpu_count() or 1, 8)
    add("--jobs", type=_at_least(1), default=jobs, help="notebooks at once (default: %(default)s)")
    add("--timeout", type=_at_least(1), default=20, help="seconds for a cell (default: 20)")
    add("--memory", type=_at_least(500), default=2000, help="MB for a notebook (default: 2000)")
    grade.set_defaults(run=_grade)


def _at_least(least: int) -> Any:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"it must be at least {least}")
        return int(text)

    return number


def _homework(options: argparse.Namespace) -> None:
    require(NEEDED)
    from lecturekit.exercises.classroom.handouts import hand_out

    folder, course = resolved(options.out), options.course and resolved(options.course)
    check_outside_package(folder)
    chapters = [name for text in options.chapters for name in text.split(",")]
    hand_out(resolved(options.roster), folder, options.lang, chapters, options.also, course, print)
    print(f"Hand out {folder / 'handouts'}, and put what comes back in {folder / 'submissions'}.")


def _grade(options: argparse.Namespace) -> None:
    require(NEEDED)
    from lecturekit.exercises.classroom.grading import grade
    from lecturekit.exercises.classroom.kernel import Limits
    from lecturekit.exercises.classroom.reports import write_reports

    folder, limits = resolved(options.folder), Limits(options.timeout, options.memory)
    try:
        assignment, submissions = grade(folder, options.jobs, limits, _show_progress)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("The same command goes on from here.") from None
    print(write_reports(folder, assignment, submissions))
    print(f"The grades are in {folder / 'grades.csv'}, beside feedback/ and mistakes.html.")


def _show_progress(done: int, total: int) -> None:
    end = "\r" if sys.stderr.isatty() and done < total else "\n"
    print(f"[{'#' * (BAR * done // total):.<{BAR}}] {done}/{total}", end=end, file=sys.stderr)

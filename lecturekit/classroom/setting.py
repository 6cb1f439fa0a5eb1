"""``lecturekit homework``: chooses the problems, enrols the class and writes the handout."""

import re
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from lecturekit._files import CommandError
from lecturekit.classroom import declare_problems
from lecturekit.classroom.assignment import FILE, Assignment
from lecturekit.classroom.folder import Folder
from lecturekit.classroom.gradebook import FIRST_COLUMNS, LAST_COLUMNS
from lecturekit.classroom.handout import handout
from lecturekit.classroom.roster import read_roster
from lecturekit.classroom.statements import Problem, problems_of
from lecturekit.classroom.tables import as_number
from lecturekit.course import is_copy
from lecturekit.exercises.engine import OWN_MODULES, declared
from lecturekit.language import set_language


def set_homework(roster: Path, path: Path, course: Path | None, options: Namespace) -> None:
    """Run again, it takes the class list, the points and the wording anew, and keeps the rest."""
    if (path / FILE).exists():
        assignment = Assignment.open(path, course)
    else:
        course = course or (Path.cwd() if is_copy(Path()) else None)
        assignment = Assignment(path.name, options.lang or "en", str(course) if course else None)
        declare_problems(course)
        set_language(assignment.language)
    _choose_problems(assignment, options)
    flags = {flag: vars(options)[f"{flag}_column"] for flag in ("name", "id", "mark")}
    assignment.flags |= {f: text for f, text in (flags | {"sheet": options.sheet}).items() if text}
    table, students = read_roster(roster, assignment.flags, assignment.title)
    # An LMS's file, a workbook or a single column says nothing of the lecturer's spreadsheet.
    is_telling = table.delimiter and not table.lms and len(table.rows[table.header]) > 2
    usual = ";" if assignment.language == "ru" else ","
    assignment.delimiter = table.delimiter if is_telling else usual
    assignment.roster, assignment.site = table, options.site or assignment.site
    before = assignment.listed()
    assignment.enrol(students)
    assignment.draw_data()
    notebook, files, folder = handout(assignment), assignment.data_files(), Folder(path)
    (path / "submissions").mkdir(parents=True, exist_ok=True)
    with folder.writing():
        assignment.save(folder)
        folder.put(f"handouts/{assignment.title}.ipynb", notebook)
        for name, content in files.items():
            folder.put(f"handouts/{name}", content)
    print(f"Students: {len(students)}.")
    now = assignment.listed()
    for change, codes in {"New": now.keys() - before, "Gone": before.keys() - now}.items():
        if before and codes:
            print(f"{change}: {'; '.join(sorted(assignment.students[c].name for c in codes))}")
    points = [f"{name}={problem.points:g}" for name, problem in assignment.problems.items()]
    print(f"Problems and points: {' '.join(points)}")
    for name, problem in assignment.counted().items():
        if re.search(r"(?:from|import) lecturekit", str([problem.before, problem.blank])):
            print(f"For {name}, students need lecturekit itself.")
    if files:
        print(f"With the notebook, students need these files from handouts: {' '.join(files)}")
    print(f"The feedback will link to the lessons at {assignment.site}; --site changes that.")
    print(f"Keep {path / FILE} to yourself: it has the answers.")


def _choose_problems(assignment: Assignment, options: Namespace) -> None:
    earlier = dict(assignment.problems)
    has_moved = assignment.course and not assignment.own_course()
    stated = earlier if has_moved else problems_of(assignment.language, assignment.own_course())
    chosen = remaining = [name for name in earlier if name in stated]
    if options.chapters or options.problems or options.also or not earlier:
        chosen = _named(stated, options)
    if earlier and (options.lang not in (None, assignment.language) or chosen != remaining):
        raise CommandError("This folder has a homework with other problems or in another language.")
    if filled := [name for name in chosen if stated[name].is_filled_in()]:
        raise CommandError(f"A cell of {filled[0]!r} shows an answer. Put ... in its place.")
    # A problem that was deleted keeps its number, since students may have seen the others'.
    for number, name in enumerate(list(earlier) or chosen, 1):
        points = (earlier.get(name) or stated[name]).points if name in stated else 0
        wording = stated.get(name) or earlier[name]
        assignment.problems[name] = replace(wording, points=points, number=number)
    for text in options.points:
        name, _equals, text_of_points = text.partition("=")
        if name not in chosen or (worth := as_number(text_of_points)) is None or worth < 0:
            raise CommandError(f"--points takes NAME=NUMBER, for any of: {' '.join(chosen)}.")
        assignment.problems[name].points = worth
    if taken := set(chosen) & {*FIRST_COLUMNS, *LAST_COLUMNS}:
        raise CommandError(f"grades.csv has a column {min(taken)!r}. Rename that problem.")
    if not assignment.counted():
        raise CommandError("No problem is left: each needs a statement, a solver and some points.")


def _named(stated: dict[str, Problem], options: Namespace) -> list[str]:
    own = [name for names in OWN_MODULES.values() for name in names]
    offered = {n: declared()[n][0] for n in stated if stated[n].is_homework or n in own}
    chapters = [name for text in options.chapters for name in text.split(",")]
    for chapter in chapters:
        if not any(_is_within(found, chapter) for found in offered.values()):
            known = ", ".join(dict.fromkeys(offered.values()))
            raise CommandError(f"There is no chapter {chapter!r}. The chapters are {known}.")
    if absent := [name for name in options.problems + options.also if name not in stated]:
        raise CommandError(
            f"{absent[0]!r} lacks a statement or a solver. The problems are the book's "
            f"exercises, its project, and: {' '.join(offered)}."
        )
    wanted = chapters if chapters or options.problems else offered.values()
    chosen = [name for name, found in offered.items() if any(_is_within(found, c) for c in wanted)]
    return list(dict.fromkeys([*chosen, *options.problems, *options.also]))


def _is_within(section: str, chapter: str) -> bool:
    return f"{section}.".startswith(f"{chapter}.")

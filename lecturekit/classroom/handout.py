"""One notebook for the whole class, in which each student finds their own numbers."""

import ast
import base64
import inspect
import json
import re
import sys
import zlib
from typing import Any

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit._advice import advice
from lecturekit._files import CommandError
from lecturekit.classroom import course_code, recorder
from lecturekit.classroom.assignment import FORMAT, Assignment
from lecturekit.exercises import Function, Project
from lecturekit.exercises.engine import as_plain, call, declared, flat, shape
from lecturekit.language import _

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
OUR_IMPORTS = re.compile(r"^from lecturekit\S* import (\([^)]*\)|.*)", re.MULTILINE)
# The checker takes code under such a name for a library's, and not the student's.
START = """\
import base64, zlib
import numpy as np
_code = zlib.decompress(base64.b64decode("{program}"))
exec(compile(_code, "<frozen handout>", "exec"), {{"notebook": globals()}})"""


def handout(assignment: Assignment) -> bytes:
    introduction = _(
        "1. In the cell below, say who you are. Then run all the cells, to see your own numbers.\n"
        "2. Replace each `...` with a number, or with code that computes it, and run that cell. "
        "Keep its last line, which prints what it has recorded.\n"
        "3. At the end, restart, run all the cells again, and save. **What is printed is what is "
        "graded.** If you record a problem twice, the lower cell counts.\n\n"
        "Keep three decimal places or more, unless a problem says otherwise, and write them with "
        "a point: `0.125`. Each part of a problem earns its own credit."
    )
    title, ending = _("Homework"), _("Before you hand it in")
    who = _("your e-mail, ID or name, as on the class list")
    rest = _("This fetches your numbers and records your answers. Leave it as it is.")
    cells = [
        new_markdown_cell(f"# {title}\n\n{introduction}"),
        new_code_cell(f'student = ""  # {who}\n\n# {rest}\n{starter(assignment)}'),
    ]
    for name, problem in assignment.counted().items():
        label, points = _("Problem {number}").format(number=problem.number), _("Points")
        heading = f"## {label}. {problem.title}\n\n*{points}: {problem.points:g}*"
        cells.append(new_markdown_cell(heading))
        for is_code, text in problem.before:
            cells.append(new_code_cell(text) if is_code else new_markdown_cell(text))
        if any("given" in student.data[name] for student in assignment.students.values()):
            cells.append(new_code_cell(f'homework.numbers("{name}")'))
        # With this tag, Run All goes on past an error, to the problems below.
        answer = f'{problem.blank}\n\nhomework.record("{name}")'
        cells.append(new_code_cell(answer, metadata={"tags": ["raises-exception"]}))
        cells += map(new_markdown_cell, problem.hints)
    cells.append(new_markdown_cell(f"## {ending}"))
    cells.append(new_code_cell("homework.whats_left()"))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    metadata = {"kernelspec": KERNEL, "lecturekit": FORMAT}
    return nbformat.writes(new_notebook(cells=cells, metadata=metadata)).encode()


def starter(assignment: Assignment, only: str | None = None) -> str:
    """The recorder and the class's numbers, packed. A student's code also serves as their ID."""
    salt, problems = assignment._seed("salt").hex()[:16], assignment.counted()
    table: dict[str, Any] = {"salt": salt, "codes": {}, "data": {}}
    table["problems"] = {
        name: {"number": p.number, "answer": p.answer, "parts": _forms(name, p.answer)}
        for name, p in problems.items()
    }
    students = {only: assignment.students[only]} if only else assignment.listed()
    for code, student in sorted(students.items()):
        for text in [code] if only else {student.name, *student.keys.values()}:
            codes = table["codes"].setdefault(recorder.fingerprint(text, salt), [])
            codes += [] if code in codes else [code]
        own = {name: student.data[name].items() for name in problems}
        table["data"][code] = {n: {k: v for k, v in own[n] if k != "answer"} for n in own}
    table["codes"] = dict(sorted(table["codes"].items()))
    modules = [
        inspect.getmodule(member) or recorder for member in (advice, as_plain, call, recorder)
    ]
    source = OUR_IMPORTS.sub("", "\n".join(map(inspect.getsource, modules)))
    words = _words(source)
    program = (
        f"PACKAGE, N_ = 'lecturekit', str\ndef _(text): return {words!r}.get(text, text)\n"
        f"{source}\nHomework(json.loads({json.dumps(table)!r}), notebook)"
    )
    return START.format(program=base64.b64encode(zlib.compress(program.encode())).decode())


def _words(source: str) -> dict[str, str]:
    """The translations of its messages."""
    texts = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    return {text: _(text) for text in texts if isinstance(text, str) and _(text) != text}


@course_code()
def _forms(name: str, answer: str) -> dict[str, dict[str, Any]]:
    """What a part looks like on anybody's data."""
    exercise = declared()[name][1]
    if isinstance(exercise, Project):
        source = OUR_IMPORTS.sub("", inspect.getsource(sys.modules[exercise.read.__module__]))
        return {answer: {"module": source, "read": exercise.read.__name__, "words": _words(source)}}
    if isinstance(exercise, Function):
        form = {"forbids_overflow": exercise.forbids_overflow}
        return {answer: form | {"ready_made": sorted(exercise.ready_made)}}
    forms: dict[str, dict[str, Any]] = {}
    answers = [exercise.solve(**data) for data in exercise._samples]
    for part in exercise._tolerances:
        values = [as_plain(parts[part]) for parts in answers]
        numbers, shapes = set(flat(values)) - {0, 1}, set(map(shape, values))
        forms[part] = {"is_share": bool(numbers) and all(0 < number < 1 for number in numbers)}
        if len(shapes) == 1 and None not in shapes:
            forms[part]["like"] = np.zeros(np.shape(values[0])).tolist()
    asked = ast.parse(answer, mode="eval").body
    if len(forms) > 1 and isinstance(asked, ast.List) and len(asked.elts) != len(forms):
        raise CommandError(f"{name!r} asks for {answer}, but its solver gives {list(forms)}.")
    names = [ast.unparse(part) for part in getattr(asked, "elts", [])]
    return {part: forms[part] for part in names} if set(names) == set(forms) else forms

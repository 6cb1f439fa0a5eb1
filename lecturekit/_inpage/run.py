"""The worker's way in: runs a cell after the earlier ones that it needs, and checks an answer."""

import ast
import json
import os
import re
from pkgutil import resolve_name
from typing import Any

from lecturekit import course
from lecturekit._inpage.namespace import OWN_COURSE
from lecturekit._inpage.session import Cell, Failure, Session
from lecturekit._inpage.showing import Emit
from lecturekit.language import _, set_language

SESSION = Session()


def enter_own_course() -> None:
    """A lecturer's data files and modules come with the package, and the pages work among them."""
    if OWN_COURSE.is_dir():
        from lecturekit.exercises.engine import declare_from

        os.chdir(OWN_COURSE)
        course.use(OWN_COURSE)
        declare_from(OWN_COURSE)


def answer(target: str, argument: str, emit: Emit) -> str:
    """JSON to a function of the package, and its result back as JSON."""
    function, given = resolve_name(target), json.loads(argument)
    result = run_cell(given, emit) if function is run_cell else function(given)
    return json.dumps(result, allow_nan=False)


def run_cell(request: dict[str, Any], emit: Emit) -> dict[str, Any]:
    """Run the ``cells``, showing the output of the last, and then the line ``check``, if any.

    The reply has the ``error`` with its ``cell`` and ``line``, the ``verdict`` with its
    ``message``, and the names that each cell ``changes``.
    """
    set_language(request["language"])
    cells, check_line = request["cells"], request.get("check")
    runs = SESSION.run(cells, emit)
    last, failure = runs[-1], runs[-1].failure
    reply: dict[str, Any] = {"changes": {run.cell["id"]: sorted(run.changes) for run in runs}}
    if check_line and not failure:
        try:
            with last.output.capturing():
                return reply | _verdict(check_line, last.cell)
        except BaseException as error:
            failure = Failure.of(error, last.cell)
    if failure:
        is_own = len(runs) == len(cells)
        reply |= _told(failure, is_own) | {"cell": last.cell["id"]}
        if check_line and is_own:
            reply["verdict"] = "failed"
    return reply


def _verdict(check_line: str, cell: Cell) -> dict[str, str]:
    from lecturekit.exercises import check

    if not ast.parse(cell["code"]).body:
        return {"verdict": "blank", "message": _("There is no code to check yet.")}
    names = SESSION.namespace.names
    result = eval(check_line, names, {"check": check} | _renamed(check_line, cell["code"], names))
    return {"verdict": result._status, "message": result.message}


def _renamed(check_line: str, code: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """The page hides the line that checks, so a function under another name is still the answer."""
    wanted = re.fullmatch(r"check\([^,]+,\s*(\w+)\)", check_line.strip())
    defined = [node.name for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)]
    if wanted and defined and wanted[1] not in namespace:
        return {wanted[1]: namespace[defined[-1]]}
    return {}


def _told(failure: Failure, is_own: bool) -> dict[str, Any]:
    where = _("Line {line}:") if is_own else _("In an earlier cell, line {line}:")
    lines = [f"{where.format(line=failure.line)} {failure.text}"] if failure.line else []
    lines.append(failure.summary)
    if issubclass(failure.kind, ImportError):
        lines.append(_("The page has NumPy and the course's core. For more, use the notebook."))
    reply = {"error": "\n".join(lines), "line": failure.line, "advice": failure.advice}
    return reply | {"restart": issubclass(failure.kind, MemoryError)}

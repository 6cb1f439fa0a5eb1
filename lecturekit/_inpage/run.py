"""Runs one cell of a page in a fresh namespace, after the earlier cells that it needs."""

import ast
import io
import json
import linecache
import os
import re
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pkgutil import resolve_name
from typing import Any, NoReturn

import numpy as np

from lecturekit import course
from lecturekit._advice import advice
from lecturekit._files import PACKAGE
from lecturekit._inpage.dependencies import needed_before, needs_a_desktop
from lecturekit.language import _, set_language

MOST_PRINTED = 20_000
OWN = "<your code>"
OWN_COURSE = PACKAGE / "_own"


def enter_own_course() -> None:
    """A lecturer's data files and modules come with the package, and the pages work among them."""
    if OWN_COURSE.is_dir():
        from lecturekit.exercises.engine import declare_from

        os.chdir(OWN_COURSE)
        course.use(OWN_COURSE)
        declare_from(OWN_COURSE)


def answer(target: str, argument: str, emit: Callable[[str], object]) -> str:
    """The worker's one way in: JSON to a function of the package, and its result back as JSON."""
    printed = _Printed(emit)
    with redirect_stdout(printed), redirect_stderr(printed):
        return json.dumps(resolve_name(target)(json.loads(argument)), allow_nan=False)


def run_cell(request: dict[str, Any]) -> dict[str, Any]:
    """Run the cells of ``earlier`` that ``code`` needs, then it, then the line ``check``, if any.

    The reply has the ``error`` and its ``line``, with the place of the earlier ``cell`` if the
    fault lies there, and the ``verdict`` with its ``message``.
    """
    set_language(request["language"])
    code, earlier, check_line = request["code"], request["earlier"], request.get("check")
    namespace = {"__name__": "__main__", "np": np, "input": _no_input, "display": _show}
    # A pasted line of check does nothing: the verdict comes from the page's own.
    namespace["check"] = lambda *arguments: None
    place = None
    try:
        ast.parse(code, OWN)
        for place in needed_before(f"{code}\n{check_line or ''}", earlier):
            run_earlier(earlier[place], place, namespace)
        place = None
        _show(_execute(code, OWN, namespace))
        if not check_line:
            return {}
        from lecturekit.exercises import check

        renamed = _renamed(check_line, code, namespace)
        result = eval(check_line, namespace, {"check": check} | renamed)
    except BaseException as error:  # exit() too
        return _failure(error, place) | ({"verdict": "failed"} if check_line else {})
    return {"verdict": "passed" if result.passed else "failed", "message": result.message}


def _renamed(check_line: str, code: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """The page hides the line that checks, so a function under another name is still the answer."""
    wanted = re.fullmatch(r"check\([^,]+,\s*(\w+)\)", check_line.strip())
    defined = [node.name for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)]
    if wanted and defined and wanted[1] not in namespace:
        return {wanted[1]: namespace[defined[-1]]}
    return {}


def run_earlier(code: str, place: int, namespace: dict[str, Any]) -> None:
    """For its names alone: it prints nothing, and imports only what a browser has."""
    with redirect_stdout(_Printed(len)):
        _execute(code, f"<cell {place + 1}>", namespace, is_earlier=True)


def _execute(code: str, name: str, namespace: dict[str, Any], is_earlier: bool = False) -> Any:
    """The value of its last line, as in a notebook."""
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    module = ast.parse(code, name)
    for statement in list(module.body) if is_earlier else []:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            own = frozenset(path.stem for path in OWN_COURSE.glob("*.py"))
            statement.names = [a for a in statement.names if not needs_a_desktop(statement, a, own)]
            if not statement.names:
                module.body.remove(statement)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, name, "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), name, "eval"), namespace)
    return None


def _failure(error: BaseException, place: int | None) -> dict[str, Any]:
    name = OWN if place is None else f"<cell {place + 1}>"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == name]
    line, text = (frames[-1].lineno, frames[-1].line or "") if frames else (None, "")
    summary = f"{type(error).__name__}: {error}".rstrip(": ")
    if isinstance(error, SyntaxError) and error.filename == name:
        line, text, summary = error.lineno, (error.text or "").strip(), f"SyntaxError: {error.msg}"
    where = _("Line {line}:") if place is None else _("In an earlier cell, line {line}:")
    paragraphs = [f"{where.format(line=line)} {text}"] if line else []
    paragraphs.append(summary[:2000])
    if isinstance(error, ImportError):
        paragraphs.append(
            _("The page has NumPy and the course's core. For more, use the notebook.")
        )
    reply = {"error": "\n".join(paragraphs), "line": line, "cell": place}
    return reply | {"advice": advice(error, text), "restart": isinstance(error, MemoryError)}


def _show(value: Any) -> None:
    if value is not None and value is not ...:
        print(repr(value))


def _no_input(prompt: str = "") -> NoReturn:
    raise RuntimeError(_("input() does not work in the page. Write the value in the code."))


class _Printed(io.TextIOBase):
    """Passes on what is printed as it comes, so that it shows during a long run, up to a limit."""

    def __init__(self, emit: Callable[[str], object]) -> None:
        self.emit, self.room = emit, MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.emit(text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.emit("\n" + _("… The rest of the output is cut.") + "\n")
        return len(text)

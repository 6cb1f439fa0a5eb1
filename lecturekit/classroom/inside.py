"""What runs inside a student's kernel: it reads the answers and writes them down."""

import ast
import json
import sys
from pathlib import Path
from typing import Any

from lecturekit.classroom import declare_problems
from lecturekit.exercises import Function
from lecturekit.exercises.engine import Blank, Unreadable, as_plain, declared, judge_function
from lecturekit.language import set_language

_settings: dict[str, Any] = {}


def prepare(
    found: str, megabytes: int, language: str, course: str | None, namespace: dict[str, Any]
) -> None:
    _settings.update(found=found, language=language, course=course, namespace=namespace)
    namespace.update(exit=sys.exit, quit=sys.exit)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)


def read(answers: dict[str, str]) -> None:
    """Each part by itself, so that one missing variable leaves the others to be judged."""
    set_language(_settings["language"])
    for name, answer in answers.items():
        tree = ast.parse(answer, mode="eval").body
        parts = list(map(ast.unparse, tree.elts)) if isinstance(tree, ast.List) else None
        try:
            _write(name, {"value": list(map(_plain, parts)) if parts else _plain(answer)})
        except Unreadable as problem:
            _write(name, {"passed": False, "message": str(problem)})


def judge(name: str, answer: str) -> None:
    declare_problems(Path(_settings["course"]) if _settings["course"] else None)
    set_language(_settings["language"])
    exercise = declared()[name][1]
    assert isinstance(exercise, Function)
    result = judge_function(exercise, _value(answer))
    if result._status == "blank":
        _write(name, {"value": None})
    else:
        _write(name, {"passed": result.passed, "message": result.message})


def _value(expression: str) -> Any:
    try:
        return eval(expression, _settings["namespace"])
    except Exception:
        return None


def _plain(expression: str) -> Any:
    try:
        return as_plain(_value(expression))
    except Blank:
        return None


def _write(name: str, outcome: dict[str, Any]) -> None:
    with open(_settings["found"], "a", encoding="utf-8") as file:
        print(json.dumps([name, outcome]), file=file)

"""Docstrings become the API reference, where a slip in the markup shows as backticks."""

import ast
import re
from pathlib import Path

import lecturekit

LITERAL = re.compile(r"(?s)([^`]?)(`+)[^`]+\2(?=(.?))")


def test_inline_code_is_set_off_as_restructuredtext_requires():
    slips = [
        (path.name, found[0])
        for path in Path(lecturekit.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
        for found in LITERAL.finditer(ast.get_docstring(node) or "")
        if found[1] not in " \n-:/'\"<([{·–—" or found[3] not in " \n-.,:;!?\\/'\")]}>·–—…"
    ]
    assert slips == []

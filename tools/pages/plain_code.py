"""``%plain trees gini grow`` in a cell stands for those functions of ``lecturekit.plain.trees``."""

import ast
import re
from functools import cache

from lecturekit._files import PACKAGE
from tools.pages.source import SourceError

LINE = re.compile(r"^%plain (\w+) (.+)$", re.MULTILINE)


def expanded(text: str) -> str:
    return LINE.sub(lambda line: "\n\n\n".join(bare(line[1], n) for n in line[2].split()), text)


@cache
def bare(module: str, name: str) -> str:
    """The function without its annotations and docstring, whose work the lesson's prose does."""
    text = (PACKAGE / "plain" / f"{module}.py").read_text("utf-8")
    functions = {f.name: f for f in ast.parse(text).body if isinstance(f, ast.FunctionDef)}
    if name not in functions:
        raise SourceError(f"lecturekit.plain.{module} has no function {name}.")
    lines = text.splitlines()[functions[name].lineno - 1 : functions[name].end_lineno]
    return without_annotations("\n".join(lines))


def without_annotations(code: str) -> str:
    """Also without docstrings and remarks for linters. Other comments and the layout stay."""
    lines = code.splitlines()
    annotated = [
        node
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.FunctionDef | ast.AnnAssign)
    ]
    # From the bottom up, so that the lines above keep their numbers.
    for node in sorted(annotated, key=lambda node: node.lineno, reverse=True):
        start = node.lineno - 1
        if isinstance(node, ast.AnnAssign):
            lines[start] = re.sub(r": .*? = ", " = ", lines[start], count=1)
            continue
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        # Keep the defaults as they are written, or 10_000 would lose its underscore.
        written = [ast.get_source_segment(code, value) or "" for value in node.args.defaults]
        node.args.defaults = [ast.Name(text) for text in written]
        first = node.body[0]
        end = first.end_lineno if ast.get_docstring(node) else first.lineno - 1
        indent = " " * node.col_offset
        lines[start:end] = [f"{indent}def {node.name}({ast.unparse(node.args)}):"]
    return re.sub(r" +# (type: ignore|noqa).*", "", "\n".join(lines))

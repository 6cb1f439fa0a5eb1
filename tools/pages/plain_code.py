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
    function, lines = functions[name], text.splitlines()
    # From the bottom up, so that the lines above keep their numbers.
    inside = [
        node for node in ast.walk(function) if isinstance(node, ast.FunctionDef | ast.AnnAssign)
    ]
    for node in sorted(inside, key=lambda node: -node.lineno):
        indent = " " * node.col_offset
        if isinstance(node, ast.AnnAssign):
            lines[node.lineno - 1] = re.sub(r": .*? = ", " = ", lines[node.lineno - 1], count=1)
            continue
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        first = node.body[0]
        last = (first.end_lineno or 0) if ast.get_docstring(node) else first.lineno - 1
        gone = ["\0"] * (last - node.lineno)
        lines[node.lineno - 1 : last] = [
            f"{indent}def {node.name}({ast.unparse(node.args)}):",
            *gone,
        ]
    kept = [line for line in lines[function.lineno - 1 : function.end_lineno] if line != "\0"]
    return re.sub(r" +# type: ignore.*", "", "\n".join(kept))

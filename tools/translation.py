"""What ties a Russian notebook to its English twin.

``python -m tools.translation book/ru/NAME.ipynb …`` records that they match as they are now.
"""

import ast
import hashlib
import re
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lecturekit.publish._course import PAGES
from tools.quoted_numbers import NUMBER, printed

FENCE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)


def digest(english: NotebookNode) -> str:
    """It changes with anything in the cell that a translator reads."""
    alt = english.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    return hashlib.sha256(f"{english.source.strip()}\n{alt}".encode()).hexdigest()[:12]


def code_without_words(cell: NotebookNode) -> list[str]:
    """The cell's code, or the code that its Markdown shows, with strings and comments emptied."""
    sources = [cell.source] if cell.cell_type == "code" else FENCE.findall(cell.source)
    return [ast.unparse(_EmptyStrings().visit(ast.parse(source))) for source in sources]


def formulas(cell: NotebookNode) -> list[str]:
    """Sorted, since Russian may put them in another order."""
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", cell.source) if cell.cell_type == "markdown" else ""
    found = (display or inline for display, inline in FORMULA.findall(prose))
    return sorted(re.sub(r"\\text\{[^{}]*\}|\s", "", formula) for formula in found)


def heading_levels(cell: NotebookNode) -> list[str]:
    prose = FENCE.sub("", cell.source) if cell.cell_type == "markdown" else ""
    return re.findall(r"^(#+) ", prose, re.MULTILINE)


def printed_numbers(cell: NotebookNode) -> list[list[str]]:
    """Line by line. Within a line, Russian may put them in another order."""
    lines = (sorted(m[0] for m in NUMBER.finditer(line)) for line in printed(cell).splitlines())
    return [line for line in lines if line]


def record(path: Path) -> None:
    if path.resolve().parent != PAGES["ru"].resolve():
        raise SystemExit(f"{path} is not a notebook of the Russian edition.")
    russian = nbformat.read(path, as_version=4)
    english = nbformat.read(PAGES["en"] / path.name, as_version=4)
    if len(russian.cells) != len(english.cells):
        raise SystemExit(f"{path} has {len(russian.cells)} cells, its twin {len(english.cells)}.")
    for translation, original in zip(russian.cells, english.cells, strict=True):
        translation.metadata["translates"] = digest(original)
    nbformat.write(russian, path)


class _EmptyStrings(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.Tuple:
        """What an f-string computes is code. Its words, widths and order are not."""
        parts = [self.visit(p.value) for p in node.values if isinstance(p, ast.FormattedValue)]
        return ast.Tuple(sorted(parts, key=ast.unparse))


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit("Name the Russian notebooks that you have brought up to date.")
    for argument in sys.argv[1:]:
        record(Path(argument))

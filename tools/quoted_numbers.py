"""Finds the numbers in a notebook's prose that none of its cells prints or sets."""

import re
from decimal import Decimal
from html import unescape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

EVERYDAY = {Decimal(0), Decimal(1), Decimal(2)}
NUMBER = re.compile(
    r"(?P<minus>(?<![\w)}\]])[-−])?(?<![\w.])(?P<digits>(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)"
    r"(?P<percent> ?\\?%)?"
)
THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,|\{,\}|\\,|[\u00a0\u202f])\d{3})+(?!\d)")
COUNT = re.compile(r"\b[TF][PN] = \d+")
NOT_A_QUANTITY = re.compile(
    r"""
      ```.*?```                             # code, which has tests of its own
    | \]\([^)]*\) | </?[a-z][^<>$\n]*>      # a link's target, a tag
    | ^[ >]*\d+\.\ | \\\\\[\w+\]            # a list's numbering, the space between lines of maths
    | (?<![\w.])3\.[1-4](?![\d%]|\\%|\.\d)  # a section
    | \b(?:figure|exercise|question|step|рис|упражнен|задач|вопрос|шаг)[^\W\d]*\.?
      (?:(?:\s|[–-]|,\s|,?\s(?:and|to|и)\s)\d+\b(?!\.\d))+
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


def unsupported(markdown: str, evidence: str) -> list[str]:
    """The numbers in the Markdown that the evidence lacks, as they are written."""
    known = values_in(re.sub(r"(?<=\d)_(?=\d)", "", evidence))
    prose = _prose(markdown)
    unknown = [match[0] for match in NUMBER.finditer(prose) if not _is_known(match, known)]
    # Confusion counts are small and easy to mix up, so they must match by name as well.
    counts = COUNT.findall(evidence)
    return unknown + [count for count in COUNT.findall(prose) if counts and count not in counts]


def _prose(markdown: str) -> str:
    prose = NOT_A_QUANTITY.sub(" ", markdown)
    prose = re.sub(r"\\[a-zA-Z]+", " ", prose)  # so that \approx0.5 has a number in it
    return THOUSANDS.sub(lambda match: re.sub(r"\D", "", match[0]), prose)


def values_in(text: str) -> set[Decimal]:
    """A printed −3 may be quoted as 3 ("falls by 3"), and a printed 5% as 5 ("5 in 100")."""
    values = set()
    for match in NUMBER.finditer(text):
        values |= {value(match), abs(value(match)), Decimal(match["digits"])}
    return values


def value(match: re.Match[str]) -> Decimal:
    return (
        Decimal(match["digits"]) / (100 if match["percent"] else 1) * (-1 if match["minus"] else 1)
    )


def printed(cell: NotebookNode) -> str:
    """The text of a cell's outputs. A figure's size in pixels is no result."""
    texts = [
        out.get("text") or out["data"].get("text/plain", "") for out in cell.get("outputs", [])
    ]
    return unescape("\n".join(text for text in texts if not text.startswith("<Figure size")))


def problems(path: Path) -> list[str]:
    """One line for each Markdown cell that quotes a number without evidence."""
    found = []
    for section in _sections(nbformat.read(path, as_version=4)):
        code = [cell for cell in section if cell.cell_type == "code"]
        for cell in section:
            # The tests of the exercises run each solution, and check its prose against that.
            if cell.cell_type != "markdown" or "solution" in cell.metadata.get("tags", []):
                continue
            named = [_named_cell(path, name) for name in cell.metadata.get("quotes", [])]
            evidence = [f"{_without_comments(c.source)}\n{printed(c)}" for c in code + named]
            given = cell.metadata.get("given", [])
            evidence += [f"{number} {number}%" for number in given]
            if numbers := unsupported(cell.source, "\n".join(evidence)):
                found.append(f"{', '.join(numbers)} in {cell.id}: {cell.source[:60]!r}")
    return found


def _is_known(match: re.Match[str], known: set[Decimal]) -> bool:
    return value(match) in known or (match["digits"].isdigit() and abs(value(match)) in EVERYDAY)


def _without_comments(source: str) -> str:
    return re.sub(r"(^|\s)# .*", "", source)


def _sections(notebook: NotebookNode) -> list[list[NotebookNode]]:
    sections: list[list[NotebookNode]] = [[]]
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and re.search(r"^## ", cell.source, re.MULTILINE):
            sections.append([])
        sections[-1].append(cell)
    return sections


def _named_cell(path: Path, reference: str) -> NotebookNode:
    page, _, name = reference.rpartition("#")
    for cell in nbformat.read(path.with_name(page or path.name), as_version=4).cells:
        if cell.metadata.get("name") == name:
            return cell
    raise LookupError(f"{path.name} quotes {reference!r}, but no cell has that name.")

"""The passages that the site's search looks through. Each has an anchor of its own."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from typing import Any

from nbformat import NotebookNode
from sphinx.environment import BuildEnvironment

from lecturekit.publish._markup import HEADING

# An excerpt must not give an answer away.
ANSWER = re.compile(r"(?s)<details.*?</details>")
NOT_WORDS = re.compile(
    r"(?s)```.*?```|\$\$.*?\$\$|\]\([^)]*\)|</?\w[^>]*>|\|[-:| ]+\||^>", re.MULTILINE
)
SIGNS = {"beta": "β", "alpha": "α", "sigma": "σ", "eta": "η", "rho": "ρ", "pi": "π", "nu": "ν"}


def passages(env: BuildEnvironment, notebooks: Mapping[str, NotebookNode]) -> list[dict[str, Any]]:
    found = []
    for name in env.collect_relations():
        page = env.titles[name].astext()
        for passage in _in_notebook(notebooks[name]) if name in notebooks else []:
            found.append(passage | {"page": page, "href": f"{name}.html#{passage['href']}"})
    for dotted, _shown, kind, name, anchor, _priority in env.domains["py"].get_objects():
        if kind != "module" and "._" not in dotted and name in env.titles:
            entry = {"title": dotted, "text": "", "page": env.titles[name].astext()}
            found.append(entry | {"href": f"{name}.html#{anchor}", "names": [], "kind": "code"})
    return found


def _in_notebook(notebook: NotebookNode) -> Iterator[dict[str, Any]]:
    title = ""
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type != "markdown" or "remove-cell" in tags:
            continue
        text, kind = ANSWER.sub("", cell.source), "term" if "term" in tags else "text"
        if heading := HEADING.match(text):
            title, text, kind = _plain(heading[0].strip("\n# ")), text[heading.end() :], "section"
        names = [_plain(bold) for bold in re.findall(r"(?s)\*\*(.+?)\*\*", text)]
        if kind == "term":
            text = text.partition("\n\n")[0]
        if text.strip() or heading:
            shown = names[0].rstrip(".") if kind == "term" else title
            words = _plain(text)
            yield {"title": shown, "text": words, "href": cell.id, "names": names, "kind": kind}


def _plain(markdown: str) -> str:
    def formula(found: re.Match[str]) -> str:
        spelt = re.sub(r"\\([a-zA-Z]+)", lambda command: SIGNS.get(command[1], " "), found[1])
        return re.sub(r"[_{}\\]", "", spelt)

    text = re.sub(r"\$([^$]+)\$", formula, NOT_WORDS.sub("", markdown))
    return " ".join(unescape(re.sub(r"[*`[]", "", text).replace("|", " ")).split())

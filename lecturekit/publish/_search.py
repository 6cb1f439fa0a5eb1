"""The passages that the site's search looks through. Each has an anchor of its own."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from lecturekit.publish._formulas import as_text
from lecturekit.publish._markup import HEADING

# An excerpt must not give an answer away.
ANSWER = re.compile(r"(?s)<details.*?</details>")
# Formulas and code are taken out whole, since their *, [, | and < are not markup.
VERBATIM = re.compile(r"(?s)```.*?```|`([^`]+)`|(?<!\\)\$\$?([^$]+)\$\$?")
MARKUP = re.compile(
    r"!?\[((?:[^][]|\[[^][]*\])*)\]\([^)]*\)|</?[a-z!][^>]*>|^\|[-:| ]+\|$|^ *[>|]|^#+ |"
    r"\*+(?=\S)|(?<=\S)\*+",
    re.MULTILINE,
)


def pages(env: BuildEnvironment, notebooks: Mapping[str, NotebookNode]) -> list[dict[str, Any]]:
    found = []
    for name in env.collect_relations():
        is_notebook = name in notebooks
        own = _in_notebook(notebooks[name]) if is_notebook else _in_reference(env.get_doctree(name))
        page = {"page": env.titles[name].astext(), "href": f"{name}.html"}
        found.append(page | {"passages": list(own)})
    return found


def _in_reference(doctree: nodes.document) -> Iterator[dict[str, Any]]:
    """Each function, class and method, with its summary and what it says of its parameters."""
    for entry in doctree.findall(addnodes.desc):
        signature, content = entry[0], entry[-1]
        parameters = signature.findall(addnodes.desc_parameter)
        names = [re.split("[=:]", one.astext())[0].strip("* ") for one in parameters]
        texts = [part.astext() for part in content if isinstance(part, nodes.paragraph)][:1]
        for fields in (part for part in content if isinstance(part, nodes.field_list)):
            for line in fields.findall(nodes.paragraph):
                if described := [n.astext() for n in line.findall(addnodes.literal_strong)]:
                    names += described
                    texts.append(line.astext())
        for anchor in signature["ids"][:1]:
            passage = {"title": anchor, "text": " ".join(" ".join(texts).split()), "href": anchor}
            yield passage | {"names": [*filter(None, dict.fromkeys(names))], "kind": "code"}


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
    whole: list[str] = []

    def take_out(found: re.Match[str]) -> str:
        # An excerpt is cut only at an ordinary space, and so never inside a formula.
        whole.append(found[1] or as_text(found[2] or "").replace(" ", "\N{NO-BREAK SPACE}"))
        return f"\0{len(whole) - 1}\0"

    text = MARKUP.sub(lambda found: (found[1] or "").strip("*"), VERBATIM.sub(take_out, markdown))
    text = re.sub(r"(?m)\.? *\|$", ";", text)  # the end of a table's row
    text = re.sub(r"(?m)^ *[-+*] ", "• ", text)  # or it would pass for a sign
    text = re.sub(r"\0(\d+)\0", lambda found: whole[int(found[1])], unescape(text))
    return re.sub(r"[ \t\n]+", " ", text).strip()

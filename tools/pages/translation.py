"""The Russian overlay of a page: its prose block by block, and the words inside its code."""

import ast
import hashlib
import re
from dataclasses import replace
from pathlib import Path

from tools.pages import plain_code, solutions, source
from tools.pages.source import FENCE, Block

CODE = "[code]"
WORDS = "words"
ARROW = " => "


def path_of(page: str) -> Path:
    return source.FOLDER / f"{page}.ru.md"


def overlay(page: str) -> dict[str, Block]:
    return source.read(path_of(page)) if path_of(page).exists() else {}


def prose(block: Block) -> str:
    """What a translator reads: the body, with a mark in place of each piece of code."""
    return FENCE.sub(CODE, source.without_claims(block.body)).strip()


def has_prose(block: Block) -> bool:
    return bool(prose(block).replace(CODE, "").strip())


def stamp(block: Block) -> str:
    return hashlib.sha256(" ".join(prose(block).split()).encode()).hexdigest()[:6]


def write_stamp(block: Block) -> None:
    """Record that the Russian block translates this English one."""
    path, header = path_of(block.page), f"%% {block.id} {stamp(block)}"
    text = path.read_text("utf-8")
    path.write_text(re.sub(rf"(?m)^%% +{block.id}( .*)?$", header, text), "utf-8")


def unconfirmed(page: str) -> list[tuple[Block, Block]]:
    """Each block that the page shows, with its translation, if that has an old stamp or none."""
    found = []
    for block in source.blocks(page):
        russian = overlay(block.page).get(block.id)
        if russian and russian.rest != stamp(block):
            found.append((block, russian))
    return found


def word_pairs(page: str) -> dict[str, str]:
    block = overlay(page).get(WORDS)
    if block is None:
        return {}
    pairs = {}
    for line in filter(str.strip, block.body.splitlines()):
        english, arrow, russian = line.strip().partition(ARROW)
        if not arrow:
            raise block.fault(f"a line is 'English{ARROW}Russian', not {line!r}.")
        pairs[english] = russian
    return pairs


def in_language(block: Block, language: str) -> Block:
    """The block as that edition shows it."""
    block = replace(block, body=plain_code.expanded(solutions.expanded(block)))
    if language == "en":
        return block
    fences = [
        (role, f"```python {role}\n{_translated(block, code)}\n```") for role, code in block.fences
    ]
    shown = [fence for role, fence in fences if role != "claim"]
    text = _russian(block).body if has_prose(block) else prose(block)
    first, *pieces = text.split(CODE)
    if len(pieces) != len(shown):
        raise block.fault(f"its translation must have {CODE} {len(shown)} times.")
    body = first + "".join(fence + piece for fence, piece in zip(shown, pieces, strict=True))
    claims = [fence for role, fence in fences if role == "claim"]
    return replace(block, body="\n\n".join([body, *claims]).strip())


def _russian(block: Block) -> Block:
    russian = overlay(block.page).get(block.id)
    if russian is None:
        raise block.fault(f"it has no translation in {path_of(block.page).name}.")
    if russian.rest != stamp(block):
        raise block.fault(
            f"the English has changed. If its meaning has too, mend {path_of(block.page).name}. "
            f"Then confirm the Russian:\n    make pages PAGES={block.page} ARGS=--confirm"
        )
    return russian


def _translated(block: Block, code: str) -> str:
    pairs = word_pairs(block.page)
    if not pairs:
        return code
    longest_first = "|".join(map(re.escape, sorted(pairs, key=len, reverse=True)))
    translated = re.sub(longest_first, lambda found: pairs[found[0]], code)
    if translated != code and without_words(translated) != without_words(code):
        raise block.fault("a translation may change only strings and comments of the code.")
    return translated


def without_words(code: str) -> str:
    return ast.unparse(_EmptyStrings().visit(ast.parse(code)))


class _EmptyStrings(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.Tuple:
        """What an f-string computes is code. Its words, widths and order are not."""
        parts = [self.visit(p.value) for p in node.values if isinstance(p, ast.FormattedValue)]
        return ast.Tuple(sorted(parts, key=ast.unparse))

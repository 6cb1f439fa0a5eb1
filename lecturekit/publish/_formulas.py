"""A formula as one line of plain text that means the same."""

import re
from xml.etree import ElementTree

from latex2mathml.converter import convert

RAISED = str.maketrans("0123456789+−⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ")
LOWERED = str.maketrans("0123456789+−ijkmnt", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₜ")
ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303"}
RELATIONS = set("=≠≈<>≤≥→←∈")


def as_text(latex: str) -> str:
    # The converter leaves the & of these environments as it is, which is not XML.
    as_matrix = re.sub(r"\{(aligned|gathered|split)\}", "{matrix}", latex)
    try:
        text = _text(ElementTree.fromstring(convert(as_matrix)))
    except Exception:  # its errors have no common class, and a lecturer's formula may be anything
        text = latex
    return re.sub(r"(?<=\() | (?=[),.;])", "", " ".join(text.split()))


def _text(node: ElementTree.Element) -> str:
    parts, own = [_text(child) for child in node], node.text or ""
    match node.tag.rpartition("}")[2], parts:
        case "mfrac", [above, below] if node.get("linethickness") == "0":
            return f"{above} choose {below}"
        case "mfrac", [above, below]:
            return f" ({_whole(above)}/{_whole(below)}) "
        case "msqrt", _:
            return f"√{_whole(''.join(parts))} "
        case "mroot", [base, degree]:
            return f"{_whole(base)}^(1/{_whole(degree)}) "
        case "mover", [base, mark] if mark in ACCENTS:
            return base + ACCENTS[mark]
        case "msub" | "munder", [base, index]:
            return _scripted(base, _script(index, LOWERED, "_"))
        case "msup" | "mover", [base, power]:
            return _scripted(base, _script(power, RAISED, "^"))
        case "msubsup" | "munderover", [base, index, power]:
            scripts = _script(index, LOWERED, "_").rstrip() + _script(power, RAISED, "^")
            return _scripted(base, scripts)
        case "mtable", _:
            # A row that starts with a sign goes on from the one above.
            return re.sub(r"(?<=,)\s*;|;(?=\s*[=≈≤≥+]|\s{2,}−)", " ", "; ".join(parts))
        case "mtr" | "mspace", _:
            return " ".join(parts) or " "
        case "mi" | "mo" | "mtext", _ if len(own) > 1 or own in RELATIONS:
            return f" {own} "
    return own + "".join(parts) + " " * (own == ",")


def _scripted(base: str, scripts: str) -> str:
    return base.rstrip() + scripts + " " * base.endswith((" ", "∑", "∏"))


def _script(text: str, small: dict[int, int], sign: str) -> str:
    text = "".join(text.split())
    if all(ord(letter) in small for letter in text):
        return text.translate(small)
    return f"{sign}{_whole(text)} "


def _whole(text: str) -> str:
    """In brackets, unless it is one number or one name."""
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|[A-Z]+|\w[₀-ₜᵢⱼ]*|\([^()]*\)", text) else f"({text})"

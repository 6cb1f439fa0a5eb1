"""A sentence of advice for the exceptions that beginners meet most."""

import builtins
import re
import traceback
from typing import Any

from lecturekit.language import N_, _

# Each pattern is sought in the exception's type, its message and the student's line.
ADVICE = {
    r"truth value of an array": N_(
        "if, and, or and max take one value, and here they got a whole array. Use np.where, & "
        "and |, or np.maximum."
    ),
    r"(?:size-1|length-1|0-dimensional) arrays can be converted": N_(
        "The functions of math take one number. For an array use NumPy's, such as np.exp."
    ),
    r"(?:leading zeros|ZeroDivisionError|'tuple'|of ArrayType).*(?<![\[,])\b\d+,\d": N_(
        "A decimal has a point in Python: 0.05, not 0,05."
    ),
    r"SyntaxError.*invalid character": N_(
        "This sign is not Python's. Type -, *, / and quotes from the keyboard."
    ),
    r"invalid decimal literal|'(?:numpy\.)?(?:int|float)\d*' object is not callable": N_(
        "Python needs * for every product: 2 * x and 2 * (x + 1)."
    ),
    r"bitwise_xor|operand type\(s\) for \^": N_("A power is written **, not ^."),
    r"IndentationError|TabError": N_(
        "The lines inside a def, a for or an if start with four more spaces than it does."
    ),
    r"'ellipsis'": N_("A ... is still here. Replace it with your own code."),
    r"NameError: name '(?:exp|log|log2|sqrt|e|inf)'": N_(
        "NumPy's names start with np, as in np.exp, np.log and np.inf."
    ),
    r"NameError": N_("Python does not know this name. Check its spelling, and define it first."),
    r"could not be broadcast|matmul: Input operand|not aligned": N_(
        "The shapes do not fit. Print them: * multiplies entry by entry, and @ multiplies matrices."
    ),
    r"IndexError.*out of (?:bounds|range)": N_(
        "Places count from 0, so the last of n entries is at n - 1."
    ),
}


def advice(error: BaseException, line: str) -> str:
    text = f"{type(error).__name__}: {error} {line}"[:2000]
    for pattern, words in ADVICE.items():
        if re.search(pattern, text):
            return _(words)
    return ""


def advise_in_notebook() -> None:
    """An answer's cell that fails never reaches its last line, so IPython calls us instead."""
    if hasattr(builtins, "get_ipython"):
        events = builtins.get_ipython().events
        if _advise_on_an_answer.__name__ not in str(events.callbacks["post_run_cell"]):
            events.register("post_run_cell", _advise_on_an_answer)


def _advise_on_an_answer(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    if error and re.search(r"(?m)^(?:check|homework\.record)\(", result.info.raw_cell):
        is_syntax = isinstance(error, SyntaxError)
        line = error.text if is_syntax else traceback.extract_tb(error.__traceback__)[-1].line
        print(advice(error, line or ""), end="")

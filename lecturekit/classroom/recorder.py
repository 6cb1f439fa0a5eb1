"""What runs in a student's notebook: it shows their numbers and prints their answers.

The handout carries this text, with the checker's three modules that it imports from. So it may
need nothing else but NumPy.
"""

import base64
import builtins
import hashlib
import json
import re
import reprlib
import unicodedata
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from lecturekit._advice import advise_in_notebook
from lecturekit.exercises.engine import (
    Blank,
    Endless,
    Run,
    Unreadable,
    advice_on_form,
    arrays,
    as_plain,
    borrowing,
    call,
    flat,
    in_parts,
    unwrapped,
)
from lecturekit.language import _

# The problem, the student's code and the parts, as `Homework.record` prints them.
RECORD = re.compile(r"\[([\w-]+) ([0-9a-f]{12})\] (.*)")
CONTAINERS = {"list": list, "tuple": tuple, "set": set, "dict": dict}


def spelling(text: object) -> str:
    """The same for "Ёлкина, Ая" and "ая елкина", and for 007 and 7."""
    words = unicodedata.normalize("NFKC", str(text)).casefold().replace(",", " ").split()
    return re.sub(r"^0+\B", "", " ".join(sorted(words)).replace("ё", "е").replace("’", "'"))


def fingerprint(text: object, salt: str) -> str:
    """Slow and short, so that trying every possible name is costly and finds false ones too."""
    return hashlib.pbkdf2_hmac("sha256", spelling(text).encode(), salt.encode(), 5000, 5).hex()


def packed(case: Any) -> str:
    """A function's arguments as JSON, in which each container is marked with its type."""

    def marked(value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            return {"array": [value.tolist(), str(value.dtype), value.shape]}
        if isinstance(value, set):
            return {"set": sorted(map(marked, value), key=repr)}
        items = value.items() if isinstance(value, dict) else value
        is_container = type(value).__name__ in CONTAINERS
        return {type(value).__name__: list(map(marked, items))} if is_container else value

    return json.dumps(marked(tuple(case)))


def unpacked(case: str) -> tuple[Any, ...]:
    def revived(found: dict[str, Any]) -> Any:
        [(kind, items)] = found.items()
        if kind == "array":
            return np.array(items[0], items[1]).reshape(items[2])[()]
        return CONTAINERS[kind](items)

    return json.loads(case, object_hook=revived)


def packed_predictions(predictions: Any) -> dict[str, Any]:
    as_bytes = np.asarray(predictions, "<f4").tobytes()
    return {"version": 1, "float32": base64.b64encode(as_bytes).decode()}


def unpacked_predictions(record: dict[str, Any]) -> Any:
    if record["version"] != 1:
        raise ValueError
    return np.frombuffer(base64.b64decode(record["float32"], validate=True), "<f4")


def data_file(name: str) -> Path:
    """In a handout, a project's files lie beside the notebook."""
    if not Path(name).is_file():
        raise FileNotFoundError(f"Put {name}, which came with this notebook, in {Path.cwd()}.")
    return Path(name)


def as_code(given: dict[str, Any]) -> str:
    lines = [
        f"{key} = np.array({value})" if isinstance(value, list) else f"{key} = {value!r}"
        for key, value in given.items()
    ]
    return "\n".join(lines).replace("], [", "],\n    [")


class NotOnTheList(ValueError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback."""
        return [str(self)]


class Homework:
    def __init__(self, table: dict[str, Any], notebook: dict[str, Any]) -> None:
        typed = str(notebook["student"])
        codes = table["codes"].get(fingerprint(typed, table["salt"]), [])
        if len(codes) != 1:
            unknown = _(
                "{student} is not on the class list. In this cell's first line, put your e-mail, "
                "ID or name between the quotes, spelled as in the list, and run it again."
            )
            shared = _("{student} fits several students. Give your e-mail or ID instead.")
            raise NotOnTheList((shared if codes else unknown).format(student=f'"{typed}"'))
        self.problems, self.notebook, self.code = table["problems"], notebook, codes[0]
        self.data, self.recorded = table["data"][self.code], set[tuple[str, str]]()
        self.remarks: dict[str, list[str]] = {}
        for data in self.data.values():
            notebook.update(arrays(data.get("given", {})))
        notebook.setdefault("data_file", data_file)
        builtins.homework = self  # type: ignore[attr-defined]  # where %reset leaves it alone
        advise_in_notebook()
        print(_("You are on the class list. The numbers below are yours."))

    def numbers(self, problem: str) -> None:
        self.notebook.update(arrays(self.data[problem]["given"]), np=np)
        print(as_code(self.data[problem]["given"]))

    def record(self, problem: str) -> None:
        asked, remarks = self.problems[problem], list[str]()
        expression = compile(asked["answer"], problem, "eval")
        missing = dict.fromkeys(expression.co_names, ...)
        answer = eval(expression, missing | vars(builtins) | self.notebook)
        given = in_parts(answer, len(asked["parts"])) or [repr(answer)] * len(asked["parts"])
        texts, notes = [], []
        for (part, form), value in zip(asked["parts"].items(), given, strict=True):
            if "cases" in self.data[problem]:
                plain, remark = _outputs(value, self.data[problem]["cases"], form)
                if plain and not remark:
                    note = _("These are its outputs on your {n} inputs.").format(n=len(plain))
                    notes.append(f"{part}: {note}")
            elif "read" in form:
                plain, remark = _predictions(value, form)
            else:
                plain, remark = _number(value, form)
            texts.append(f"{part} = {_written(plain)}")
            remarks += [f"{part}: {remark}"] if remark else []
            self.recorded |= set() if plain is None else {(problem, part)}
        _say(" ".join([_("Recorded"), f"[{problem} {self.code}]", "; ".join(texts)]))
        self.remarks[problem] = remarks
        for line in notes + remarks:
            print(line)

    def whats_left(self) -> None:
        is_done = True
        for problem, asked in self.problems.items():
            if blank := [p for p in asked["parts"] if (problem, p) not in self.recorded]:
                message = _("Problem {number} is still blank, or its cell has not run: {parts}.")
                print(message.format(number=asked["number"], parts=", ".join(blank)))
                is_done = False
            elif self.remarks.get(problem):
                message = _("Problem {number} has a remark under its cell. Read it first.")
                print(message.format(number=asked["number"]))
                is_done = False
        if is_done:
            print(_("Every answer is recorded. Save the notebook, and hand it in."))


def _say(record: str) -> None:
    """Packed predictions would fill many screens, so Jupyter keeps them all and shows a few."""
    shown = re.sub(r'("float32": ".{12})[^"]*', r"\1…", record)
    if shown != record and (display := getattr(builtins, "display", None)):
        display({"text/plain": record, "text/html": f"<pre>{escape(shown)}</pre>"}, raw=True)
    else:
        print(record)


def _predictions(value: Any, form: dict[str, Any]) -> tuple[Any, str]:
    """If the project's own reader refuses them, its advice is recorded in their place."""
    if value is None or value is ...:
        return None, ""
    module = {"_": lambda text: form["words"].get(text, text), "N_": str}
    exec(form["module"], module)
    try:
        return packed_predictions(module[form["read"]](value)), ""
    except ValueError as advice:
        return str(advice), _("As it stands, this answer earns nothing.")


def _number(value: Any, form: dict[str, Any]) -> tuple[Any, str]:
    """What to record, and a remark that does not depend on the right value."""
    try:
        plain = as_plain(value)
    except Blank:
        return None, ""
    except Unreadable as problem:
        return value[:80] if isinstance(value, str) else reprlib.repr(value), str(problem)
    like = form.get("like", plain)
    plain = unwrapped(plain, like)
    is_percentage = form["is_share"] and any(1.01 < number <= 100 for number in flat(plain))
    share = _("This looks like a percentage. Give a share, between 0 and 1.")
    return plain, advice_on_form(plain, like) or (share if is_percentage else "")


def _outputs(function: Any, cases: list[str], form: dict[str, Any]) -> tuple[Any, str]:
    """One for each input, as far as the first that gives no numbers: that one is a sentence."""
    outputs, runs = [], list[Run]()
    for case in cases:
        runs.append(run := call(function, unpacked(case), form["forbids_overflow"]))
        if function is ... or run.value is ...:
            return None, ""
        try:
            if isinstance(run.error, Endless):
                raise Unreadable(_("Your function was stopped: it seems to loop for ever."))
            if run.error:
                raise Unreadable(f"{type(run.error).__name__}: {run.error}"[:300])
            if run.overflowed and form["forbids_overflow"]:
                raise Unreadable(_("A step on the way overflows."))
            if borrowed := borrowing(function, runs, form["ready_made"]):
                raise Unreadable(borrowed)
            outputs.append(as_plain(run.value))
        except (Blank, Unreadable) as problem:
            sentence = str(problem) or _("The result still has a blank in it: ... or None.")
            return [*outputs, sentence], sentence
    return outputs, ""


def _written(plain: Any) -> str:
    """JSON, but with ... for a blank, and with no semicolon, which parts the parts."""
    if isinstance(plain, list):
        return "[" + ", ".join(map(_written, plain)) + "]"
    if isinstance(plain, float) and np.isfinite(plain):
        return f"{plain:.10g}"
    return "..." if plain is None else json.dumps(plain, ensure_ascii=False).replace(";", ",")

"""Runs a chain of cells as if from nothing, reusing the earlier runs that still hold.

A run is reused as the very objects that it made, so names that shared an object still do. Before
any code sees them, their digests must be those that the chain would have left.
"""

import random
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NotRequired, TypedDict

import numpy as np

from lecturekit._advice import advice
from lecturekit._inpage.dependencies import names_in
from lecturekit._inpage.digests import digest
from lecturekit._inpage.namespace import Namespace
from lecturekit._inpage.showing import Emit, Output
from lecturekit.language import current_language

# By an object's id: the object, which keeps the id its own, and its digest.
States = dict[int, tuple[Any, int | None]]


class Cell(TypedDict):
    id: str
    code: str
    # The ids of the earlier cells that it depends on.
    needs: list[str]
    # A new turn runs it anew.
    turn: int
    supplies: NotRequired[bool]


@dataclass
class Failure:
    summary: str
    line: int | None
    text: str
    advice: str
    kind: type[BaseException]

    @classmethod
    def of(cls, error: BaseException, cell: Cell) -> "Failure":
        file = _file(cell)
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        line, text = (frames[-1].lineno, frames[-1].line or "") if frames else (None, "")
        summary = f"{type(error).__name__}: {error}".rstrip(": ")
        if isinstance(error, SyntaxError) and error.filename == file:
            line, text = error.lineno, (error.text or "").strip()
            summary = f"SyntaxError: {error.msg}"
        return cls(summary[:2000], line, text, advice(error, text), type(error))


@dataclass
class Run:
    cell: Cell
    inputs: object
    output: Output
    number: int = field(default_factory=count().__next__)
    failure: Failure | None = None
    bound: dict[str, Any] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)
    # How it left the objects that it made or changed, and the modules' own states.
    states: States = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    # The names that it changed in any way but a plain assignment.
    changes: set[str] = field(default_factory=set)


class Session:
    def __init__(self) -> None:
        self.namespace = Namespace()
        self.runs: dict[str, Run] = {}
        self.print_options: Any = np.get_printoptions()
        self.error_handling: Any = np.geterr()

    def run(self, cells: list[Cell], emit: Emit) -> list[Run]:
        """The runs up to the first that fails. Only the last cell's output is emitted."""
        chain, spoilt = self._walk(cells, emit)
        if spoilt:
            self.runs = {id: run for id, run in self.runs.items() if spoilt.isdisjoint(run.states)}
            chain, spoilt = self._walk(cells, emit)
        if spoilt:
            self.runs.clear()
            chain, spoilt = self._walk(cells, emit)
        return chain

    def _walk(self, cells: list[Cell], emit: Emit) -> tuple[list[Run], set[int]]:
        """Gives up if reused objects have changed, and then gives their ids too."""
        chain: list[Run] = []
        self.namespace.clear()
        np.set_printoptions(**self.print_options)
        np.seterr(**self.error_handling)
        expected: States = {}
        is_checked = True
        for cell in cells:
            is_last = cell is cells[-1]
            earlier = [run.number for run in chain if run.cell["id"] in cell["needs"]]
            inputs = (cell["code"], cell["turn"], earlier, current_language())
            run = self.runs.get(cell["id"])
            if run and run.inputs == inputs:
                self._reuse(run, emit if is_last else None)
                is_checked = False
            elif not is_checked and (spoilt := _differing(expected)):
                return chain, spoilt
            else:
                emit(cell["id"], "cell")
                run = Run(cell, inputs, Output(emit if is_last else None))
                self.runs[cell["id"]] = run
                self._execute(run, expected, chain)
                is_checked = True
            chain.append(run)
            expected |= run.states
            if run.failure:
                break
        return chain, set()

    def _reuse(self, run: Run, emit: Emit | None) -> None:
        self.namespace.names.update(run.bound)
        for name in run.deleted:
            self.namespace.names.pop(name, None)
        for name, state in run.settings.items():
            SETTINGS[name][1](state)
        if emit:
            for piece in run.output.pieces:
                emit(*piece)

    def _execute(self, run: Run, expected: States, chain: list[Run]) -> None:
        cell, names = run.cell, self.namespace.names
        before = dict(names)
        settings = {name: digest(get()) for name, (get, _) in SETTINGS.items()}
        try:
            self.namespace.execute(cell["code"], _file(cell), run.output, "supplies" in cell)
        except BaseException as error:  # exit() too
            run.failure = Failure.of(error, cell)
            return
        read = names_in(cell["code"])
        names.pop("__warningregistry__", None)
        run.deleted = before.keys() - names.keys()
        for name, value in names.items():
            if name in read.always_binds or name not in before or before[name] is not value:
                run.bound[name] = value
        now = {key: (value, digest(value)) for key, (value, _) in expected.items()}
        run.states = {key: state for key, state in now.items() if state[1] != expected[key][1]}
        for earlier in chain:
            for name, value in earlier.bound.items():
                is_opaque = now[id(value)][1] is None
                if id(value) in run.states or (is_opaque and name in read.reads):
                    run.changes.add(name)
        run.states |= {id(v): now.get(id(v)) or (v, digest(v)) for v in run.bound.values()}
        run.settings = {
            n: get() for n, (get, _) in SETTINGS.items() if digest(get()) != settings[n]
        }
        run.changes |= {*run.bound.keys() - read.always_binds, *run.deleted, *run.settings}


def _differing(expected: States) -> set[int]:
    return {key for key, (value, was) in expected.items() if was is None or digest(value) != was}


def _file(cell: Cell) -> str:
    return f"<cell {cell['id']}>"


def _numpy_state() -> Any:
    return np.get_printoptions(), np.geterr(), np.random.get_state()  # noqa: NPY002


def _set_numpy_state(state: Any) -> None:
    np.set_printoptions(**state[0])
    np.seterr(**state[1])
    np.random.set_state(state[2])  # noqa: NPY002


# What a cell can change behind a module's name: how to get it, and how to set it.
SETTINGS: dict[str, tuple[Callable[[], Any], Callable[[Any], None]]] = {
    "np": (_numpy_state, _set_numpy_state),
    "random": (random.getstate, random.setstate),
}

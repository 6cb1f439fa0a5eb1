"""What an exercise is made of. The modules of ``_topics`` hold nothing but these declarations."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lecturekit.exercises._plain import as_plain, same
from lecturekit.exercises._run import Run

# Called as fits(output, *arguments), with the output as plain numbers.
Fits = Callable[..., bool]


def like(implementation: Callable[..., Any]) -> Fits:
    """Fits the outputs that this implementation gives."""
    return lambda output, *arguments: same(output, as_plain(implementation(*arguments)))


class Mistake(NamedTuple):
    """A misconception in a function. It is named when it fits the outputs on every case."""

    message: str
    fits: Fits


class Symptom(NamedTuple):
    """A misconception that shows in the way that one call fails, such as an overflow."""

    message: str
    shows: Callable[[Run], bool]


class Slip(NamedTuple):
    """A misconception in a calculation, with the wrong values that it gives to some parts."""

    message: str
    values: Callable[[], Mapping[str, Any]]


@dataclass(frozen=True)
class Function:
    """An exercise whose answer is a function."""

    name: str
    parameters: Sequence[str]
    solve: Callable[..., Any]
    # From small to large: the first one that fails is shown.
    cases: Sequence[tuple[Any, ...]]
    mistakes: Sequence[Mistake] = ()
    symptoms: Sequence[Symptom] = ()
    # Set this where outputs other than that of `solve` are just as good.
    accepts: Fits | None = None
    forbids_overflow: bool = False
    returns_tree: bool = False


@dataclass(frozen=True)
class Calculation:
    """An exercise whose answer is a value for each part that ``solve`` names, in that order."""

    name: str
    solve: Callable[[], Mapping[str, Any]]
    slips: Sequence[Slip] = ()
    decimals: int = 3


Exercise = Function | Calculation

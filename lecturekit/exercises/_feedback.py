"""A call of a student's function, put into words."""

import traceback
from collections.abc import Sequence
from typing import Any

import numpy as np

from lecturekit._advice import advice
from lecturekit.exercises._budget import Endless
from lecturekit.exercises._plain import same, shortened, show
from lecturekit.exercises._result import as_code
from lecturekit.exercises._run import Run
from lecturekit.language import _


def describe_call(parameters: Sequence[str], run: Run, expected: Any, got: Any) -> list[str]:
    """The input is written as Python, so that it can be pasted into a cell."""
    inputs = map("{} = {}".format, parameters, map(_source, run.arguments))
    outputs = [_("expected: {value}").format(value=show(expected))]
    if got is not None:
        outputs.append(_("got:      {value}").format(value=show(got)))
    if got is not None and same(got, expected):
        outputs = []
    paragraphs = [_("The smallest input that fails:"), as_code(*inputs), as_code(*outputs)]
    if run.warned:
        paragraphs += [_("It gave a warning on the way:"), as_code(shortened(run.warned[0]))]
    if run.printed.strip():
        paragraphs += [_("Your function printed:"), as_code(shortened(run.printed))]
    return paragraphs


def why_it_stopped(parameters: Sequence[str], run: Run) -> str:
    error = run.error
    details = [run.line]
    if isinstance(error, Endless):
        reason = _("Your function was stopped, because it seems to loop for ever:")
    elif isinstance(error, KeyboardInterrupt):
        reason = _("The check was interrupted. Look for a loop that never ends:")
    elif isinstance(error, SystemExit):
        reason = _("Your function calls exit(). Hand the result back with return instead:")
    elif isinstance(error, RecursionError):
        reason = _("Your function calls itself without end. It needs a case that stops:")
    elif _never_started(error):
        reason = _("Your function must take these arguments, in this order:")
        details = [", ".join(parameters)]
    else:
        reason = _("Your function raised an error:")
        details.append(shortened("".join(traceback.format_exception_only(error))))
    code = as_code(*details)
    sentence = advice(error) if error else ""
    return f"{reason}\n\n{code}\n\n{sentence}".rstrip() if code else reason.removesuffix(":") + "."


def remarks(parameters: Sequence[str], runs: Sequence[Run]) -> list[str]:
    """What is worth knowing about a function whose outputs are all right."""
    notes = []
    changed = [
        name
        for k, name in enumerate(parameters)
        if any(_source(run.arguments[k]) != _source(run.arguments_after[k]) for run in runs)
    ]
    if changed:
        message = _(
            "It also changes what its caller passed as {names}. Working on a copy is safer."
        )
        notes.append(message.format(names=", ".join(changed)))
    if warned := [text for run in runs for text in run.warned]:
        notes += [_("It gave a warning on the way:"), as_code(shortened(warned[0]))]
    if any(run.printed for run in runs):
        notes.append(_("What it prints is shown only for an input that fails."))
    return notes


def _never_started(error: BaseException | None) -> bool:
    """The call itself was refused: the traceback has no frame below our two."""
    return isinstance(error, TypeError) and len(traceback.extract_tb(error.__traceback__)) == 2


def _source(argument: Any) -> str:
    if isinstance(argument, np.ndarray):
        return f"np.array({argument.tolist()})"
    return repr(argument)

"""What the pages' scripts say."""

from lecturekit.language import _


def of_cells() -> dict[str, str]:
    return {
        "run": _("Run"),
        "check": _("Check"),
        "edit": _("Edit"),
        "reset": _("Reset"),
        "stop": _("Stop"),
        "editor": _("Python code"),
        "keys": _("Shift+Enter runs the code. Esc and then Tab leaves the editor."),
        "running": _("Running…"),
        "runningCell": _("Running “{code}”…"),
        "waiting": _("Waiting for the cell “{code}”, which is still running. Stop ends it."),
        "showCell": _("Go to that cell"),
        "staleEdited": _("Edited. Run it to see the result."),
        "staleAbove": _("Out of date: a cell above has changed. Run updates it."),
        "staleQueued": _("Out of date. It will run in a moment."),
        "staleFailed": _("Out of date: the run did not finish."),
        "staleDesktop": _("Out of date: a cell above has changed. Run this one in the notebook."),
        "prose": _("The numbers in the text belong to the original code."),
        "restorePage": _("Restore the page"),
        "restored": _("The lesson's code is the original again."),
        "undo": _("Undo"),
        "stopped": _("Stopped. Your code is still here."),
        "tooLong": _("The check took too long, and was stopped. Look for a loop that never ends."),
        "noOutput": _("It ran, and printed nothing."),
        "showLine": _("Go to line {line}"),
        "solvedBefore": _("You have solved this one."),
        "triedBefore": _("Your last check did not pass."),
        "desktop": _("This cell runs in the notebook"),
        "starting": _("Starting Python. The first time, it loads about 19 MB."),
        "crashed": _("Python has stopped, perhaps for lack of memory. Run starts it again."),
        "notLoaded": _("Python could not be loaded. Check the connection, and try again."),
        "fromDisk": _(
            "A page opened from disk cannot run Python: start `lecturekit serve` (in a clone, "
            "`make serve`) and open the address that it prints."
        ),
        "noRuntime": _("This copy of the book was built without Run. Use the notebook."),
    }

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
        "wasReset": _("The code is reset. Undo in the editor (Ctrl+Z) brings yours back."),
        "running": _("Running…"),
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

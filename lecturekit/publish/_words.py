"""What the pages' scripts say, in the edition's language."""

from lecturekit.language import _


def words() -> dict[str, str]:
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
        "firstRight": _("Your first answer was right."),
        "firstWrong": _("Your first answer was “{option}”, which is not right."),
        "done": _("Done on this page: {done} of {total}"),
        "next": _("Next"),
        "allDone": _("You have done everything in the course."),
        "course": _("Your progress in the course: {done} of {total}"),
        "private": _("It is kept in this browser only. To go on elsewhere, export and import it."),
        "export": _("Export"),
        "import": _("Import"),
        "imported": _("Imported: {taken}. Kept as they were here: {kept}."),
        "damaged": _(
            "This is not a progress file of the course, or it is damaged. Nothing has changed."
        ),
        "newer": _("This file comes from a newer version of the course. Nothing has changed."),
        "notSaved": _(
            "The browser's storage is full or blocked. Your work lasts only while this page is "
            "open: export it to keep it."
        ),
        "download": _("Download as a notebook"),
        "wheel": _("The package"),
        "notebooks": _("All the notebooks"),
        "bookContents": _("The book's contents"),
        "pageContents": _("This page's contents"),
        "close": _("Close"),
        "found": _("Results: {count}"),
        "notFound": _("Nothing was found. Try fewer words, or the glossary."),
    }

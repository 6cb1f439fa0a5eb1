"""How the lab says no."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lecturekit.language import _

# Run All scrolls to the notebook's end, far from the cell that failed.
DIALOG = """(([message, close]) => {{
  document.getElementById("lk-refusal")?.remove();
  const dialog = Object.assign(document.createElement("dialog"), {{ id: "lk-refusal" }});
  const [text, button] = ["p", "button"].map((tag) => document.createElement(tag));
  dialog.append(text, button);
  dialog.style.cssText = "max-width: 42em; white-space: pre-wrap; font: 15px/1.5 sans-serif";
  [text.textContent, button.textContent] = [message, close];
  button.onclick = dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
}})({})"""


class TableError(ValueError):
    """The lab's refusal, with a paragraph for each problem. JupyterLab shows it in a dialog."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback."""
        from IPython.display import Javascript, display

        message = "\n\n".join([_("The lab has stopped: it cannot use this table yet."), str(self)])
        display(Javascript(DIALOG.format(json.dumps([message, _("Close")]))))
        return [message]


@contextmanager
def noted(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except TableError as problem:
        problems.append(str(problem))


def refuse(problems: list[str]) -> None:
    if problems:
        raise TableError("\n\n".join(problems))


def listed(values: Iterable[object], most: int = 3) -> str:
    shown = [repr(str(value)[:40]) for value in list(values)[: most + 1]]
    if len(shown) > most:
        shown[most] = "…"
    return ", ".join(shown)

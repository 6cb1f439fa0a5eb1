"""Format notebooks, run them, and store their outputs: ``python -m tools.refresh [NOTEBOOK …]``."""

import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lecturekit.language import LANGUAGES
from lecturekit.publish._course import PublishError, notebooks
from lecturekit.publish._execute import execute

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
FOLDING_TAGS = {"hide-input", "hide-cell"}
AUTHORS_METADATA = {"exercise", "given", "mystnb", "name", "quotes", "tags", "translates"}


def refresh(path: Path) -> None:
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = {"kernelspec": KERNEL}
    execute(notebook, path.name)
    tidy(notebook)
    nbformat.write(notebook, path)


def tidy(notebook: NotebookNode) -> None:
    """Keep only what is the same at every run and on every machine."""
    language = {"name": "python", "pygments_lexer": "ipython3"}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": language}
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{number}"
        cell.metadata = {key: cell.metadata[key] for key in AUTHORS_METADATA & set(cell.metadata)}
        if FOLDING_TAGS & set(cell.metadata.get("tags", [])):
            cell.metadata["jupyter"] = {"source_hidden": True}
        # Without its kernel a widget shows as an error, and hides the picture stored beside it.
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


if __name__ == "__main__":
    everything = [path for language in LANGUAGES for path in notebooks(language)]
    for path in list(map(Path, sys.argv[1:])) or everything:
        print(f"Refreshing {path}", flush=True)
        try:
            refresh(path)
        except PublishError as error:
            sys.exit(str(error))

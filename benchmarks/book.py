"""What the book costs: a build, a page's weight, and the wait for a verdict or a figure.

``python -m benchmarks.book SITE`` measures the figures alone, on a site that is already built.
"""

import io
import subprocess
import sys
import time
import timeit
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
from IPython.core.pylabtools import print_figure
from playwright.sync_api import Page

from benchmarks import Row
from lecturekit._inpage.run import run_cell
from lecturekit.publish._browser import chromium
from tools.pages import source
from tools.pages.rules import roles
from tools.pages.translation import in_language
from tools.serving import served
from tools.weight import page_weight

CHECK = """async (name) => {
  const start = performance.now(), box = document.querySelector(`[data-exercise=${name}]`);
  await box.querySelector("[data-action=check]").onclick();
  if (box.querySelector("[data-verdict]").dataset.verdict !== "passed") throw new Error(name);
  return performance.now() - start;
}"""
LESSON_CELLS = """lecturekit.cells.filter((cell) => !cell.task && cell.place === "browser")
  .map(({ box, code }) => [box.id, code, Boolean(box.querySelector("[data-figure]"))])"""
REDRAW = """async (box) => {
  const start = performance.now();
  await box.querySelector("[data-action=run]").onclick();
  if (!box.querySelector(".lk-live [data-figure] svg")) throw new Error(box.id);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""
BARE = """async () => {
  const { course, ui } = lecturekit, runtime = new URL(course.runtime, ui.root);
  const script = `import { loadPyodide } from "${runtime}pyodide.mjs";
    const numpy = fetch("${runtime}numpy.zip").then((response) => response.arrayBuffer());
    const pyodide = await loadPyodide();
    pyodide.unpackArchive(await numpy, "zip");
    pyodide.runPython("import numpy");
    postMessage(0);`;
  const start = performance.now(), blob = new Blob([script], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(blob), { type: "module" });
  await new Promise((resolve) => (worker.onmessage = resolve));
  worker.terminate();
  return performance.now() - start;
}"""


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        cold, warm = _build_seconds(folder), _build_seconds(folder)
        details = f"{warm:.0f} s against {cold:.0f} s on the wall, both editions"
        yield Row("Rebuilding the unchanged book ÷ a cold build", warm / cold, 0.25, "×", details)
        site = Path(folder, "_build", "html")
        heaviest = max([*site.glob("book/*.html"), *site.glob("ru/*.html")], key=page_weight)
        name = heaviest.relative_to(site).as_posix()
        yield Row("The heaviest page", page_weight(heaviest) / 1e6, 1, "MB", name)
        yield from verdicts(site)
        yield figures(site)


def _build_seconds(folder: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "lecturekit", "build"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def verdicts(site: Path) -> Iterator[Row]:
    with served(site) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}book/3_3_exercises.html")
        _type_solution(page, "impurities")
        rounds = []
        for _ in range(4):  # the first fills the cache
            page.reload(wait_until="networkidle")
            rounds.append((page.evaluate(BARE), page.evaluate(CHECK, "impurities")))
        bare, ours = map(min, zip(*rounds[1:], strict=True))
        details = f"{ours:.0f} ms against {bare:.0f} ms"
        yield Row(
            "The first verdict ÷ bare Pyodide importing NumPy", ours / bare, 1.5, "×", details
        )
        for name in ("impurities", "best-split", "grow"):
            request = _type_solution(page, name)
            turns = [_turn(page, name, request) for _ in range(15)]
            ours, desktop = map(median, zip(*turns, strict=True))
            details = f"{ours:.0f} ms against {desktop:.0f} ms"
            yield Row(
                f"A later verdict on `{name}` ÷ the desktop's", ours / desktop, 3, "×", details
            )


def _type_solution(page: Page, name: str) -> dict[str, Any]:
    """Gives the same request for the desktop's Python."""
    [block] = [b for b in source.blocks("3_3_exercises") if b.id == f"exercise-{name}"]
    *given, blank, solution = [c for role, c in in_language(block, "en").fences if role != "claim"]
    page.locator(f"[data-exercise={name}] [role=textbox]").press("ControlOrMeta+a")
    page.keyboard.insert_text(solution)
    check = blank[blank.rindex("check(") :]
    codes = enumerate([*given, solution])
    cells = [{"id": str(k), "code": code, "needs": [], "turn": 0} for k, code in codes]
    return {"cells": cells, "check": check, "language": "en"}


def _turn(page: Page, name: str, request: dict[str, Any]) -> tuple[float, float]:
    """Milliseconds in the page and on the desktop, each once the last verdict has been painted."""
    time.sleep(0.3)
    ours = page.evaluate(CHECK, name)
    time.sleep(0.3)
    request["cells"][-1]["turn"] += 1
    return ours, 1000 * timeit.timeit(lambda: run_cell(request, lambda *piece: None), number=1)


def figures(site: Path) -> Row:
    lessons = [name for name in roles() if (site / "book" / f"{name}.html").exists()]
    plt.switch_backend("agg")
    times: list[tuple[float, float]] = []
    with served(site) as address, chromium() as browser, patch.object(plt, "show", _show_as_png):
        page = browser.new_page()
        for lesson in lessons:
            page.goto(f"{address}book/{lesson}.html")
            times += _redrawing_times(page)
    ours, desktop = map(median, zip(*times, strict=True))
    ratios = [ours / desktop for ours, desktop in times]
    details = f"{ours:.0f} ms against {desktop:.0f} ms; {len(times)} figures"
    work = "From Run to the redrawn figure ÷ the desktop's, as a PNG"
    return Row(work, median(ratios), 1, "×", f"{details}, the worst {max(ratios):.2f}")


def _redrawing_times(page: Page) -> Iterator[tuple[float, float]]:
    """Milliseconds for each figure's cell. On both sides the cells above it have already run."""
    names: dict[str, Any] = {}
    for id, code, has_figure in page.evaluate(LESSON_CELLS):
        on_desktop = partial(_run_as_a_notebook, code, names)
        on_desktop()
        if has_figure:
            box = page.locator(f"[id='{id}']")
            box.scroll_into_view_if_needed()
            box.evaluate(REDRAW)
            turns = [(box.evaluate(REDRAW), timeit.timeit(on_desktop, number=1)) for _ in range(5)]
            ours, desktop = map(median, zip(*turns, strict=True))
            yield ours, 1000 * desktop


def _run_as_a_notebook(code: str, names: dict[str, Any]) -> None:
    with redirect_stdout(io.StringIO()):
        exec(code, names)


def _show_as_png() -> None:
    for number in plt.get_fignums():
        print_figure(plt.figure(number), "png")
    plt.close("all")


if __name__ == "__main__":
    print(figures(Path(sys.argv[1])))

"""From a move of the pointer to the painted picture, in Chromium, beside version 1's explorers."""

import inspect
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator, Page

from benchmarks import Row
from benchmarks._released import unpack_version_1
from lecturekit import explore
from lecturekit.publish._browser import chromium
from tools.explorer_page import served_with_python, stored_html
from tools.jupyterlab import NOTEBOOK, PATIENCE, jupyterlab, wait_for_kernel

N_MOVES = 60
FRAME = 1000 / 30
# The clock starts when the pointer moved, not when the page heard of it. A task posted from an
# animation frame runs once that frame has been painted.
STOPWATCH = """root => {
  window.painted = new Promise((resolve) => {
    let start;
    const once = { once: true, capture: true };
    addEventListener("pointermove", (event) => (start = event.timeStamp), once);
    const observer = new MutationObserver(() => {
      observer.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - start);
      requestAnimationFrame(() => port2.postMessage(0));
    });
    observer.observe(root, { subtree: true, attributeFilter: ["data-scenes", "src"] });
    setTimeout(() => (observer.disconnect(), resolve(null)), 1500);  // the move changed nothing
  });
}"""
# The part of version 1's time that its kernel takes to make the PNG.
FLIP_BOOK = """
import statistics, timeit
from lecturekit import explore
widget = explore.{name}().widget
def move():
    widget.children[0].index = 1 if widget.children[0].index == 0 else 0
print(1000 * statistics.median(timeit.repeat(move, number=1, repeat=15)))
explore.{name}()"""
OF_3_1_TO_3_3 = (
    "f_beta gradient_descent margins overlap prevalence regularisation sigmoid split_search "
    "threshold tree_depth tree_instability tree_pruning"
)


def rows() -> Iterator[Row]:
    makers = dict(inspect.getmembers(explore, inspect.isfunction))
    outputs = {name: stored_html(make) for name, make in makers.items()}
    heaviest = max(outputs, key=lambda name: len(outputs[name].encode()))
    yield Row("The heaviest explorer", len(outputs[heaviest].encode()) / 1e6, 0.4, "MB", heaviest)
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(unpack_version_1(Path(folder, "old"), "lecturekit")) as url_of,
        served_with_python(Path(folder, "site"), outputs.values()) as address,
    ):
        page, lab = (browser.new_page(viewport={"width": 1280, "height": 720}) for _ in range(2))
        page.goto(address)
        for name in makers:
            root = page.locator(f"[data-explorer={name}]")
            ours = _milliseconds(root, root.locator("[data-drag], [type=range]").first)
            yield Row(f"Pointer to paint in `{name}`", ours, round(FRAME), "ms")
            if name in OF_3_1_TO_3_3.split():
                lab.goto(url_of(f"{name}.ipynb", [new_code_cell(FLIP_BOOK.format(name=name))]))
                whole, png = _in_jupyterlab(lab, name)
                details = f"{ours:.1f} ms against {whole:.1f}, of which {png:.1f} make the PNG"
                yield Row("… ÷ version 1's in JupyterLab", ours / whole, 0.33, details=details)


def _in_jupyterlab(page: Page, name: str) -> tuple[float, float]:
    """Milliseconds from pointer to paint, and to make the PNG."""
    wait_for_kernel(page)
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    root = page.locator(f"[data-explorer={name}]")
    root.wait_for(timeout=PATIENCE)
    png = float(page.locator(".jp-RenderedText").inner_text())
    whole = _milliseconds(root, root.locator(".noUi-handle").first)
    page.evaluate(f"{NOTEBOOK}.context.save()")
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    page.goto("about:blank")
    return whole, png


def _milliseconds(root: Locator, handle: Locator) -> float:
    """Drags the handle to and fro."""
    page = root.page
    root.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = handle.bounding_box()
    assert box is not None
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    times = []
    for move in range(N_MOVES):
        root.evaluate(STOPWATCH)
        time.sleep(0.05 + (0.618 * move % 1) / 60)  # so that moves fall all over a frame
        page.mouse.move(x + (-1) ** move * (45 + move / 3), y + move % 7)
        times.append(page.evaluate("painted"))
        page.wait_for_function("!document.querySelector('[aria-busy=true]')", timeout=120_000)
    page.mouse.up()
    times = [ms for ms in times if ms is not None]
    assert len(times) > N_MOVES / 2, f"Dragging hardly changes {root}."
    return median(times)

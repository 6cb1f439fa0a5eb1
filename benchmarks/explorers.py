"""From a move of the pointer to the painted picture, in Chromium."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator

from benchmarks import Row
from lecturekit.publish._browser import chromium
from tools.explorer_page import EXPLORERS, served_with_python, stored_html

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
    observer.observe(root, { subtree: true, attributeFilter: ["data-scenes"] });
    setTimeout(() => (observer.disconnect(), resolve(null)), 1500);  // the move changed nothing
  });
}"""


def rows() -> Iterator[Row]:
    outputs = {name: stored_html(make) for name, make in EXPLORERS.items()}
    heaviest = max(outputs, key=lambda name: len(outputs[name].encode()))
    yield Row("The heaviest explorer", len(outputs[heaviest].encode()) / 1e6, 0.4, "MB", heaviest)
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        served_with_python(Path(folder, "site"), outputs.values()) as address,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(address)
        for name in EXPLORERS:
            root = page.locator(f"[data-explorer={name}]")
            ours = _milliseconds(root, root.locator("[data-drag], [type=range]").first)
            yield Row(f"Pointer to paint in `{name}`", ours, round(FRAME), "ms")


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

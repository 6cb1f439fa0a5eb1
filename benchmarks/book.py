"""What the book costs: a redraw of each explorer, a rebuild, and the weight of a page."""

import inspect
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib as mpl
import matplotlib.pyplot as plt
from IPython.core.pylabtools import print_figure

from benchmarks import Row, race
from lecturekit import explore
from lecturekit.explore._scene import PANEL_DPI, PANEL_INCHES
from lecturekit.plots._style import STYLE


def rows() -> Iterator[Row]:
    mpl.use("Agg")
    for _, make in inspect.getmembers(explore, inspect.isfunction):
        yield _redraw(make())
    with TemporaryDirectory() as folder:
        cold, warm = _build_seconds(folder), _build_seconds(folder)
        details = f"{warm:.0f} s against {cold:.0f} s on the wall, both editions"
        yield Row("Rebuilding the unchanged book ÷ a cold build", warm / cold, 0.25, "×", details)
        site = Path(folder, "_build", "html")
        heaviest = max(site.glob("*/*.html"), key=_megabytes)
        name = heaviest.relative_to(site).as_posix()
        yield Row("The heaviest page, with its images", _megabytes(heaviest), 3, "MB", name)


def _redraw(explorer: explore.Explorer) -> Row:
    """Both sides swing the first control between its start and a neighbour, and make a PNG."""
    scene, controls = explorer._scene, explorer._controls
    key, control = next(iter(controls.items()))
    positions = [abs(control.start - 1), control.start]
    our_moves, their_moves = cycle(positions), cycle(positions)
    start = {name: each.values[each.start] for name, each in controls.items()}

    def move() -> None:
        explorer.widget.children[0].index = next(our_moves)

    def rebuild() -> None:
        """What a function under ``interact`` does, and what the inline backend does after it."""
        count, (width, height) = len(scene.axes), PANEL_INCHES
        with mpl.rc_context(STYLE):
            figure, axes = plt.subplots(
                1, count, figsize=(count * width, height), dpi=PANEL_DPI, squeeze=False
            )
            scene.stage(*axes[0])
            scene.draw(*axes[0], **start | {key: control.values[next(their_moves)]})
            print_figure(figure, "png")
        plt.close(figure)

    work = f"Live redraw of `{explorer.name}`"
    return race(work, move, {"a new figure": rebuild}, same=lambda *_: True, limit=0.5)


def _build_seconds(folder: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "lecturekit", "build"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def _megabytes(page: Path) -> float:
    images = set(re.findall(r'src="([./]*_images/[^"]+)"', page.read_text("utf-8")))
    return sum(path.stat().st_size for path in [page, *map(page.parent.joinpath, images)]) / 1e6

"""The renderer, on figures that the book does not have."""

import re

import numpy as np
import pytest

from lecturekit import DecisionTreeClassifier, datasets, plots
from lecturekit._files import ROOT
from lecturekit.scene import engine
from tests.figures import figure_faults
from tools.explorer_page import write_page

pytestmark = pytest.mark.slow

MARKUP = "<img src=x> $a$ &amp;"
LONG = "средняя длина клюва, измеренная трижды штангенциркулем, в миллиметрах"
X, Y = datasets.make_moons(80)


@pytest.fixture
def show(visit, tmp_path):
    def open_with(*drawings, width=390, **options):
        outputs = []
        for number, draw in enumerate(drawings):
            with engine.collecting() as drawn:
                draw()
            outputs.append(f'<div id="figure-{number}">{engine.figure_html(drawn)}</div>')
        return visit(write_page(tmp_path, outputs), width=width, **options)

    return open_with


def manuals_example():
    [code] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/figures.md").read_text("utf-8"))
    exec(f"{code}\nhinge([2, -1, 0.5])", {})


@pytest.mark.parametrize("width", [320, 1280])
def test_awkward_names_and_ranges_stay_legible(show, width):
    many = np.arange(40)
    page = show(
        manuals_example,
        lambda: plots.points(X, Y, feature_names=[LONG, LONG], class_names=[LONG, MARKUP]),
        lambda: plots.bars({LONG: 1, MARKUP: -2, "w" * 50: 1}, xlabel=LONG, title=LONG),
        lambda: plots.bars(dict.fromkeys(map(str, range(60)), 1), xlabel=""),
        lambda: plots.curves([1.7e9, 1.7e9 + 90], {"": [-1e-9, 1e-9]}, xlabel="t", ylabel="y"),
        lambda: plots.odds_ratios({"vast": (1e-60, 1, 1e50)}),
        lambda: plots.confusion_matrix([0, 1] * 500_000, [0] * 10**6, class_names=[LONG, "b"]),
        lambda: plots.auc_pairs(many % 2, many / 7),
        lambda: plots.margins(many - 9, object_names=[f"object {k}" for k in many]),
        width=width,
    )
    assert figure_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("img").count() == 0
    assert page.locator(".lk-key", has_text=MARKUP).count() == 1


def test_a_wide_tree_scrolls_by_itself_and_keeps_its_size_of_text(show):
    page = show(lambda: plots.tree(DecisionTreeClassifier().fit(*datasets.make_moons(noise=0.6))))
    kinds = {fault.split()[-1] for fault in figure_faults(page)}
    assert kinds == {"scrolls", "out"}
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(("width", "rows"), [(390, 2), (1280, 1)])
def test_panels_stack_on_a_phone(show, width, rows):
    page = show(lambda: [plots.loss_curves(ax=ax) for ax in plots.panels(2)], width=width)
    assert len({plot.bounding_box()["y"] for plot in page.locator(".lk-plot").all()}) == rows


def test_the_ink_is_light_in_the_dark_theme(show):
    page = show(plots.loss_curves)
    brightness = "text => Math.min(...getComputedStyle(text).fill.match(/\\d+/g))"
    assert page.eval_on_selector("text", brightness) < 60
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    assert page.eval_on_selector("text", brightness) > 200

"""Every explorer of the built book, moved from the keyboard."""

import inspect
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from lecturekit import explore
from lecturekit.publish._browser import wait_until_typeset

pytestmark = pytest.mark.slow

CHAPTERS = {
    "3_1_logistic_regression": 4,
    "3_2_classification_metrics": 4,
    "3_3_decision_trees": 4,
    "3_4_conclusion": 1,
}


def picture(root):
    panels = root.locator(".lk-panels")
    panels.evaluate("p => Promise.all([...p.querySelectorAll('img')].map(i => i.decode()))")
    png = panels.screenshot(style=".lk-controls { position: static !important }")
    return np.asarray(Image.open(BytesIO(png)), dtype=int)


def state(root):
    return root.locator(".lk-panels img").first.get_attribute("src"), root.inner_text()


@pytest.mark.parametrize(("folder", "scheme"), [("book", "light"), ("ru", "dark")])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_control_moves_the_picture_and_the_numbers(site, visit, folder, scheme, chapter):
    page = visit(site / folder / f"{chapter}.html", width=400, color_scheme=scheme)
    wait_until_typeset(page)
    roots = page.locator("[data-explorer]").all()
    assert len(roots) >= CHAPTERS[chapter]
    for root in roots:
        for control in root.locator(".lk-control").all():
            slider = control.get_by_role("slider")
            if slider.count():
                slider.press("Home")
            before, text = picture(root), root.inner_text()
            if slider.count():
                slider.press("End")
            else:
                control.locator(":checked").press("ArrowRight")
            after = picture(root)
            where = root.get_attribute("data-explorer"), control.inner_text()
            assert after.shape == before.shape, where
            assert (np.abs(after - before).max(axis=2) > 40).sum() > 30, where
            assert root.inner_text() != text, where
            assert after.mean() > 150, f"{where} has lost its white paper"


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_first_view_shows_without_scripts_and_in_print(site, visit, chapter):
    path = site / "book" / f"{chapter}.html"
    plain = visit(path, java_script_enabled=False).locator("[data-explorer]").all()
    page = visit(path)
    roots = page.locator("[data-explorer]").all()
    first_views = list(map(state, plain))
    assert list(map(state, roots)) == first_views
    for slider in page.get_by_role("slider").all():
        slider.press("Home")
    assert list(map(state, roots)) != first_views
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert list(map(state, roots)) == first_views


def test_every_explorer_of_the_package_is_in_a_chapter(site):
    book = "".join((site / "book" / f"{chapter}.html").read_text("utf-8") for chapter in CHAPTERS)
    for name, _ in inspect.getmembers(explore, inspect.isfunction):
        assert f'data-explorer="{name}"' in book

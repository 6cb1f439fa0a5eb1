"""Explorers in Chromium, on a small page of their own: by mouse, by touch and by keys."""

import json
from functools import cache

import pytest
from playwright.sync_api import expect

import lecturekit
from lecturekit import explore
from lecturekit._files import PAGES
from lecturekit.explore._explorer import answer
from tools.explorer_page import EXPLORERS, served_with_python, stored_html, write_page

pytestmark = pytest.mark.slow

NAMES = list(EXPLORERS)
ODD = "</script><b>цена $ per $m^2"
# This test's own Python stands in for the browser's. `gate` delays it, and `fault` breaks it.
STAND_IN = """() => {
  window.calls = [];
  window.lecturekit.python = { obstacle: null, ready: true, call: async (_, request) => {
    calls.push(request.event);
    await window.gate;
    if (window.fault) throw new Error(fault);
    return JSON.parse(await desktop(request));
  } };
}"""


@cache
def output(name, language="en"):
    lecturekit.set_language(language)
    return stored_html(getattr(explore, name))


@pytest.fixture
def show(visit, tmp_path):
    def open_page(*names, python=True, language="en", **options):
        page = visit(write_page(tmp_path, [output(name, language) for name in names]), **options)
        if python:
            page.expose_function("desktop", lambda request: json.dumps(answer(request)))
            page.evaluate(STAND_IN)
        return settled(page)

    return open_page


def settled(page):
    page.wait_for_function("!document.querySelector('[aria-busy=true]')")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


def centre(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(element, dx, dy):
    mouse, (x, y) = element.page.mouse, centre(element)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + dx, y + dy, steps=4)
    mouse.up()
    return x + dx, y + dy


def swipe(page, x, y, dx, dy):
    session = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), *(("touchMove", k / 6) for k in range(1, 7))]:
        finger = {"x": x + share * dx, "y": y + share * dy}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settled(page)


def view(root):
    shapes = "p => [...p.querySelectorAll('path')].map(e => e.getAttribute('d')).join()"
    return root.locator(".lk-panels").evaluate(shapes), numbers(root)


def numbers(root):
    return root.locator(".lk-readings b").all_inner_texts()


def test_from_disk_the_main_slider_works_and_reset_and_print_undo_it(show):
    page = show(*NAMES, python=False)
    roots = page.locator("[data-explorer]").all()
    first = list(map(view, roots))
    for root, before in zip(roots, first, strict=True):
        root.get_by_role("slider").first.press("ArrowLeft")
        root.get_by_role("slider").first.press("ArrowLeft")
        if view(root) == before:
            root.get_by_role("slider").first.press("End")
        assert view(root)[0] != before[0], root.get_attribute("data-explorer")
    roots[0].get_by_role("button", name="Reset").click()
    assert view(roots[0]) == first[0]
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert list(map(view, roots)) == first


def test_from_disk_a_threshold_drags_and_a_point_says_why_it_cannot(show):
    page = show("threshold", "logistic_fit", python=False)
    threshold, fit = page.locator("[data-explorer]").all()
    drag(threshold.locator("[data-drag]").nth(1), 60, -40)
    assert threshold.get_by_role("slider").evaluate("s => s.ariaValueText") < "0.35"
    point = fit.locator("[data-drag]").first
    place = centre(point)
    drag(point, 40, 40)
    assert centre(point) == place
    expect(fit.locator(".lk-note")).to_contain_text("needs Python")


def test_a_point_lands_under_the_mouse_also_on_a_scaled_slide(show):
    page = show("logistic_fit")
    assert page.evaluate("calls") == []
    page.add_style_tag(content="main { scale: 0.7; --lk-size: 17px }")
    point, before = settled(page).locator("[data-drag]").first, numbers(page)
    place = drag(point, 50, -30)
    settled(page)
    assert centre(point) == pytest.approx(place, abs=1)
    assert numbers(page) != before
    expect(page.get_by_role("status")).to_contain_text(f"mean loss: {numbers(page)[2]}")


def test_while_python_is_slow_the_last_position_wins_and_no_click_is_lost(show):
    page = show("logistic_fit")
    page.evaluate("() => { window.gate = new Promise(done => window.open_ = done) }")
    point = page.locator("[data-drag]").first
    place = drag(point, 60, -40)
    assert centre(point) == pytest.approx(place, abs=1)
    corner = page.locator(".lk-canvas").first.bounding_box()
    for offset in (50, 80):
        page.mouse.click(corner["x"] + offset, corner["y"] + 45)
    page.evaluate("open_()")
    assert centre(settled(page).locator("[data-drag]").first) == pytest.approx(place, abs=1)
    assert [call["kind"] for call in page.evaluate("calls")] == ["drag", "drag", "tap", "tap"]
    assert numbers(page)[0].endswith("of 26")


def test_a_stopped_python_is_explained_and_the_next_move_works(show):
    page = show("sigmoid")
    before, bias = view(page), page.get_by_role("slider", name="intercept")
    page.evaluate("window.fault = 'Stopped.'")
    bias.press("ArrowLeft")
    expect(page.locator(".lk-note")).to_contain_text("Stopped.")
    assert (view(page), bias.input_value()) == (before, "10")
    page.evaluate("window.fault = null")
    bias.press("ArrowLeft")
    expect(page.locator(".lk-readings")).to_contain_text("x = −0.50")


def test_keys_move_relabel_erase_and_add_a_point(show):
    page = show("logistic_fit")
    points = page.locator("[data-drag]")
    x, y = centre(points.nth(1))
    points.first.press("PageDown")
    for key in ["ArrowRight", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    settled(page)
    moved = centre(points.nth(1))
    assert moved[0] > x + 8
    assert moved[1] > y + 3
    page.keyboard.press("Enter")
    expect(points.nth(1)).to_have_class("lk-blue lk-dot")
    page.keyboard.press("Delete")
    expect(points).to_have_count(23)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(points).to_have_count(24)


def test_a_finger_drags_a_point_and_scrolls_elsewhere(show):
    page = show("logistic_fit", "margins", width=390, has_touch=True, is_mobile=True)
    root = page.locator("[data-explorer]").first
    point, before = root.locator("[data-drag]").first, numbers(root)
    x, y = centre(point)
    swipe(page, x, y, 0, -50)
    assert page.evaluate("scrollY") == 0
    assert centre(point) == pytest.approx((x, y - 50), abs=1)
    assert (after := numbers(root)) != before
    box = root.locator(".lk-canvas").first.bounding_box()
    swipe(page, box["x"] + box["width"] - 45, box["y"] + box["height"] - 35, 0, -120)
    assert page.evaluate("scrollY") > 50
    assert numbers(root) == after


def test_a_node_lights_its_box_a_box_its_node_and_a_click_prunes(show):
    page = show("tree_pruning")
    nodes, zone = page.locator("[data-tap]"), page.locator(".lk-zone")
    page.mouse.move(*centre(nodes.nth(2)))
    middle = centre(zone)
    page.mouse.move(0, 0)
    expect(zone).to_have_count(0)
    page.mouse.move(*middle)
    expect(page.locator(".lk-lit")).to_have_attribute("data-index", "2")
    page.mouse.click(*centre(nodes.first))
    expect(nodes).to_have_count(1)


def test_play_runs_to_the_goal_and_full_screen_enlarges_the_text(show):
    page = show("boosting")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".lk-goal")).to_contain_text("Done")
    tick = page.locator("text").first
    small = tick.bounding_box()["height"]
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    settled(page)
    assert tick.bounding_box()["height"] > 1.25 * small


@pytest.mark.parametrize(("width", "room", "language"), [(390, 700, "ru"), (1280, 600, "en")])
def test_text_is_legible_and_picture_controls_and_numbers_fit(show, width, room, language):
    page = show(*NAMES, python=False, width=width, language=language)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    sizes = page.locator("[data-explorer] :is(text, span, b, button, .lk-foot)").evaluate_all(
        "all => all.map(e => parseFloat(getComputedStyle(e).fontSize) * (e.getCTM?.()?.a ?? 1))"
    )
    assert min(sizes) >= 12
    for root in page.locator("[data-explorer]").all():
        top, end = (root.locator(part).bounding_box() for part in (".lk-panels", ".lk-readings"))
        assert end["y"] + end["height"] - top["y"] <= room, root.get_attribute("data-explorer")


def test_your_own_explorer_moves_and_text_stays_text(visit, tmp_path):
    def draw(k):
        panel = explore.Panel(ODD, explore.axis(0, 1, ODD), explore.axis(0, 2))
        panel.text(0.5, k, ODD)
        return explore.Scene([panel], {ODD: f"{ODD}{k}"})

    controls = {"k": explore.Choice(ODD, {ODD: 1, "b": 2}, start=1)}
    makers = [
        lambda: explore.Explorer(lambda: explore.Model(draw, controls)),
        lambda: explore.grow_tree(feature_names=[ODD, "b"], class_names=[ODD, "b"]),
    ]
    page = visit(write_page(tmp_path, map(stored_html, makers)))
    own, tree = page.locator("[data-explorer]").all()
    label = own.get_by_role("img", name=ODD).locator("text", has_text=ODD).last
    before = label.bounding_box()
    own.get_by_role("radio", name="b", exact=True).check()
    assert numbers(own) == [f"{ODD}2"]
    assert label.bounding_box()["y"] < before["y"]
    expect(tree.locator(".lk-key").first).to_contain_text(ODD)


def test_the_browsers_python_answers_as_the_desktops_does(visit, tmp_path):
    with served_with_python(tmp_path, map(output, NAMES)) as address:
        page = visit(address)
        assert not settled(page).workers
        drag(page.locator("[data-explorer=auc_pairs] [data-drag]").first, 250, 0)
        assert numbers(settled(page).locator("[data-explorer=auc_pairs]"))[0] == "18 of 30"
        for name in NAMES:
            data = json.loads(output(name).split('json">')[1].removesuffix("</script></div>"))
            event = {"name": data["stored"][-1], "kind": "set", "x": 0.4}
            request = {"recipe": data["recipe"], "state": {}, "event": event}
            call = (
                "request => lecturekit.python.call('lecturekit.explore._explorer:answer', request)"
            )
            assert page.evaluate(call, request)["readings"] == answer(request)["readings"], name


def test_every_explorer_of_the_package_is_in_the_book():
    book = "".join(path.read_text("utf-8") for path in PAGES["en"].glob("*.ipynb"))
    assert [name for name in NAMES if f"explore.{name}(" not in book] == []

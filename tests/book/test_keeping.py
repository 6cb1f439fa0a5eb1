"""No import, reset, second tab or second course loses a reader's work."""

import itertools
import json

import nbformat
import pytest
from playwright.sync_api import expect

from lecturekit._files import PAGES
from lecturekit.exercises import check, progress
from tools.serving import served

pytestmark = pytest.mark.slow

PAGE = "book/3_3_exercises.html"
KEY, BOX = "exercise:impurities", "[data-exercise=impurities]"
MARKUP = "# <img src=x onerror=\"document.title='taken'\">"
SOLVED = {"code": "mine = 1", "verdict": "passed", "time": 10}
IMPORT = """async (file) => {
  for (const name of lecturekit.importer ? [] : ["originals", "import"])
    await lecturekit.ui.load(`_static/${name}.js`);
  return lecturekit.importer.fromFile(new File([JSON.stringify(file)], "progress.json"));
}"""
ITEMS = "JSON.stringify(Object.fromEntries(lecturekit.store.items()))"
COUNT_REQUESTS = "() => { window.asked = 0; navigator.storage.persist = async () => ++asked }"


@pytest.fixture(scope="module")
def page(visitor, address):
    return visitor.open(f"{address}book/install.html")


def items(page):
    return json.loads(page.evaluate(ITEMS))


def file_of(theirs, **more):
    return {"format": "lecturekit-progress", "version": 2, "items": theirs} | more


def joined(page, key, ours, theirs, **more):
    """The item after an import, which a second one must leave as it is."""
    page.evaluate("([k, i]) => (localStorage.clear(), lecturekit.store.put(k, i))", [key, ours])
    page.evaluate(IMPORT, file_of({key: theirs}, **more))
    once = items(page)
    assert "Imported: 0" in page.evaluate(IMPORT, file_of({key: theirs}, **more))
    assert items(page) == once
    return once[key]


def exported(page, where=".lk-progress"):
    with page.expect_download() as download:
        page.locator(f"{where} [data-action=export]").click()
    return json.loads(download.value.path().read_text("utf-8"))


def pick(page, content):
    text = content if isinstance(content, str) else json.dumps(content)
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator(".lk-progress input[type=file]").set_input_files(file)
    return page.locator(".lk-progress [role=status]")


def editor(page):
    return page.locator(BOX).get_by_role("textbox")


def originals():
    """An exercise and a lesson cell of a page that is not open, each in both languages."""
    name = "3_1_logistic_regression"
    books = [nbformat.read(folder / f"{name}.ipynb", 4).cells for folder in PAGES.values()]
    twins = [(a, b) for a, b in zip(*books, strict=True) if a.cell_type == "code"]
    answers = next(pair for pair in twins if 'check("margins"' in pair[0].source)
    lessons = next((a, b) for a, b in twins if not a.metadata.get("tags") and a.source != b.source)
    assert answers[0].source != answers[1].source
    yield from (("exercise:margins", cell.source.partition("\ncheck(")[0]) for cell in answers)
    yield from ((f"cell:{name}#{cell.id}", cell.source) for cell in lessons)


def test_real_code_wins_over_a_later_blank_whichever_is_imported(page):
    blanks = [(KEY, {}), (KEY, {"code": ""}), (KEY, {"code": " \n"})]
    for key, blank in blanks + [(key, {"code": code}) for key, code in originals()]:
        later = blank | {"time": 20}
        assert joined(page, key, SOLVED, later) == SOLVED
        assert joined(page, key, later, SOLVED) == SOLVED


def test_a_join_keeps_all_code_and_each_verdict_with_its_own(page):
    aside = {"code": "aside = 1", "verdict": "failed", "time": 5}
    states = [
        SOLVED,
        {"code": "mine = 1", "time": 15},
        {"code": "other = 1", "time": 10},
        {"code": "other = 1", "time": 20, "kept": [aside]},
        {"verdict": "failed", "time": 30},
        {"time": 40, "kept": [SOLVED, aside]},
    ]

    def pairs(*items):
        every = [state for item in items for state in [item, *item.get("kept", [])]]
        return {(state.get("code"), state.get("verdict")) for state in every}

    for ours, theirs in itertools.permutations(states, 2):
        item = joined(page, KEY, ours, theirs)
        before, after = pairs(ours, theirs), pairs(item)
        assert {code for code, _ in after if code} == {code for code, _ in before if code}
        assert {pair for pair in after if pair[1]} == {pair for pair in before if pair[1]}
        assert ("code" in item) == ("code" in ours or "code" in theirs)

    later = {"code": "other = 1", "time": 20}
    assert joined(page, KEY, SOLVED, later) == later | {"kept": [SOLVED]}
    assert joined(page, KEY, later, SOLVED) == later | {"kept": [SOLVED]}


def test_a_first_answer_wins_but_another_courses_export_displaces_nothing(page):
    first, second = ({"option": k, "verdict": "failed", "time": k} for k in (1, 2))
    assert joined(page, "quiz:q", second, first) == first | {"kept": [second]}
    assert joined(page, "quiz:q", second, first, course="/b/") == second | {"kept": [first]}
    later = {"code": "other = 1", "time": 20}
    assert joined(page, KEY, SOLVED, later, course="/b/") == SOLVED | {"kept": [later]}


def test_a_version_comes_back_after_a_reload_and_in_the_other_edition(address, visit):
    page = visit(address + PAGE)
    pick(page, file_of({KEY: SOLVED | {"code": MARKUP}}))
    expect(editor(page)).to_have_text(MARKUP)
    page.locator(f"{BOX} [data-action=reset]").click()
    expect(editor(page)).to_contain_text("return ...")
    assert items(page)[KEY].keys() == {"time", "kept"}
    editor(page).fill("second = 2")
    tab = page.context.new_page()
    tab.goto(address + PAGE.replace("book/", "ru/"))
    kept = tab.locator(f"{BOX} .lk-kept")
    kept.locator("summary").click()
    expect(kept.locator("pre")).to_have_text(MARKUP)
    kept.locator("[data-action=bringBack]").click()
    expect(kept.locator("pre")).to_have_text("second = 2")
    expect(editor(page)).to_have_text(MARKUP)
    expect(tab.locator(f"{BOX} [data-verdict]")).to_have_attribute("data-verdict", "passed")
    assert tab.title() != "taken"

    for answer, left in [("dismiss", 1), ("accept", 0)]:
        tab.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        kept.locator("[data-action=forget]").click()
        assert len(items(tab)[KEY]["kept"]) == left
    expect(kept).to_have_count(0)


def test_a_file_moves_work_with_orphans_and_a_damaged_one_changes_nothing(address, visit):
    here = visit(address + PAGE)
    here.evaluate("lecturekit.store.update('cell:gone#gone', {code: 'orphan = 1'})")
    editor(here).fill("mine = 1")
    saved = exported(here)
    assert (saved["format"], saved["version"]) == ("lecturekit-progress", 2)

    there = visit(address + PAGE)
    expect(pick(there, saved)).to_contain_text("Imported: 2")
    expect(editor(there)).to_have_text("mine = 1")
    newer = {KEY: {"code": "lost", "time": 9e15}}
    for content, words in [
        (json.dumps(saved)[:-5], "damaged"),
        (file_of(newer, version=3), "newer version"),
        (file_of(newer | {"quiz:x": {"code": 5, "time": 1}}), "damaged"),
        (file_of({}), "Imported: 0"),
        (file_of(newer | {"cell:x": {"time": 1, "kept": [None]}}), "damaged"),
    ]:
        expect(pick(there, content)).to_contain_text(words)
    assert exported(there) == saved
    assert saved["items"]["cell:gone#gone"]["code"] == "orphan = 1"


def test_the_notebooks_and_the_site_read_each_others_file(address, visit, tmp_path, monkeypatch):
    page, file = visit(address + PAGE), tmp_path / "progress.json"
    monkeypatch.setenv("LECTUREKIT_PROGRESS", str(file))
    tried = {"code": "majority = 0", "verdict": "failed", "time": 10}
    page.evaluate(IMPORT, file_of({KEY: SOLVED, "exercise:majority": tried}))
    file.write_text(json.dumps(exported(page)))
    assert "Solved: 1 of" in repr(progress())
    assert check("majority", [0.784, 0.7]).passed
    assert "Solved: 2 of" in repr(progress())

    expect(pick(page, file.read_text())).to_contain_text("Imported: 1")
    assert tried.items() <= items(page)["exercise:majority"].items()
    expect(page.locator(".lk-progress summary")).to_contain_text("course: 2 of")
    # Code that is typed later does not take over a notebook's verdict, nor end it.
    page.evaluate(IMPORT, file_of({"exercise:walk": {"verdict": "passed", "time": 10}}))
    page.locator("[data-exercise=walk]").get_by_role("textbox").fill("x = 1")
    assert "verdict" not in items(page)["exercise:walk"]
    expect(page.locator(".lk-progress summary")).to_contain_text("course: 3 of")


def test_courses_on_one_host_keep_their_own_work(site, visit, tmp_path):
    def as_course(change):
        page.unroute("**/course.js*")
        script = (site / "_static" / "course.js").read_text("utf-8") + change
        page.route("**/course.js*", lambda route: route.fulfill(body=script))
        page.reload()

    for name in ("anna", "boris"):
        (tmp_path / name).symlink_to(site)
    with served(tmp_path) as host:
        page = visit(f"{host}anna/{PAGE}")
        editor(page).fill("anna = 1")
        page.goto(f"{host}boris/{PAGE}")
        assert items(page) == {}
        editor(page).fill("boris = 1")
        as_course("lecturekit.course.id = 'served-in-turn';")
        assert items(page) == {}
        # A course with no tasks at all still has edits to export.
        as_course("lecturekit.course.pages.forEach((page) => (page.tasks = []));")
        assert exported(page)["items"][KEY]["code"] == "boris = 1"
        expect(editor(page)).to_have_text("boris = 1")

        # The course may have moved here, so the other's work is on offer.
        page.locator(".lk-progress summary").click()
        page.locator(".lk-progress p", has_text="/anna/").get_by_role("button").click()
        assert [state["code"] for state in items(page)[KEY]["kept"]] == ["anna = 1"]
        page.goto(f"{host}anna/{PAGE}")
        assert items(page)[KEY].keys() == {"code", "time"}
        expect(editor(page)).to_have_text("anna = 1")


def test_first_work_asks_for_persistence_and_a_reminder_stays_until_an_export(address, visit):
    page = visit(address + PAGE)
    reminders = page.locator(".lk-reminder:visible")
    page.evaluate(COUNT_REQUESTS)
    assert reminders.count() == 0
    editor(page).press_sequentially("mine")
    assert page.evaluate("asked") == 1
    expect(reminders).to_have_count(1)
    page.reload()
    expect(reminders).to_have_count(2)
    assert "mine" in exported(page, ".lk-reminder")["items"][KEY]["code"]
    expect(reminders).to_have_count(0)
    editor(page).fill("more = 1")
    page.reload()
    expect(reminders).to_have_count(1)

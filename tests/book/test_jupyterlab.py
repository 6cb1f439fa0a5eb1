"""The notebooks in a real JupyterLab on localhost."""

import os
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from jupyter_server.serverapp import list_running_servers
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lecturekit.publish._course import PAGES
from tools.refresh import KERNEL

pytestmark = pytest.mark.slow
PATIENCE = 90_000


def is_listening(server):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", server["port"])) == 0


@pytest.fixture(scope="module")
def lab(tmp_path_factory, chromium_program):
    """A function that stores a notebook and gives its URL."""
    home = tmp_path_factory.mktemp("lab")
    places = ("JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR")
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = os.environ | dict.fromkeys(places, str(home))
    command = [sys.executable, "-m", "jupyterlab", *options]

    def url_of(name, cells):
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), home / name)
        return f"{info['url']}doc/tree/{name}?token={info['token']}"

    with subprocess.Popen(command, cwd=home, env=environment) as server:
        try:
            while not (running := list(list_running_servers(home))) or not is_listening(running[0]):
                assert server.poll() is None, "JupyterLab did not start."
                time.sleep(0.2)
            info = running[0]
            yield url_of
        finally:
            server.terminate()


def stored_cells(name):
    return nbformat.read(PAGES["en"] / f"{name}.ipynb", 4).cells


def test_a_live_explorer_moves_from_the_keyboard(lab, visit):
    cell = new_code_cell("from lecturekit import explore\nexplore.threshold()")
    page = visit(lab("live.ipynb", [cell]))
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=PATIENCE,
    )
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    root = page.locator("[data-explorer=threshold]")
    expect(root).to_be_visible(timeout=PATIENCE)
    image, readings = root.locator(".lk-panels img").first, root.locator(".lk-readings")
    source, numbers = image.get_attribute("src"), readings.text_content()
    assert len(image.get_attribute("alt")) > 20
    root.get_by_role("slider", name="threshold").press("ArrowRight")
    expect(readings).not_to_have_text(numbers, timeout=PATIENCE)
    expect(image).not_to_have_attribute("src", source)


def test_a_stored_explorer_and_a_quiz_work_before_anything_is_run(lab, visit):
    explorer = next(c for c in stored_cells("3_4_conclusion") if c.source.startswith("explore."))
    quiz = next(c for c in stored_cells("3_2_exercises") if "quiz" in c.metadata.get("tags", []))
    page = visit(lab("stored.ipynb", [quiz, explorer]))
    option = page.locator(".jp-MarkdownOutput details").first
    expect(option).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".jp-OutputArea-output img")).to_be_visible(timeout=PATIENCE)
    expect(option.locator("p").first).to_be_hidden()
    option.locator("summary").press("Space")
    expect(option.locator("p").first).to_be_visible()

"""A real JupyterLab on localhost, for the explorers' benchmark and the tests of the notebooks."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.serverapp import list_running_servers
from nbformat.v4 import new_notebook
from playwright.sync_api import Page

from tools.pages.notebook import KERNEL

PATIENCE = 90_000
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--log-level=ERROR",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@contextmanager
def jupyterlab(
    home: Path, python: str | Path = sys.executable, **variables: str
) -> Iterator[Callable[[str, list[Any]], str]]:
    """A function that stores a notebook in ``home`` and gives its URL."""
    places = ("JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR")
    environment = os.environ | dict.fromkeys(places, str(home)) | variables
    command = [str(python), "-m", "jupyterlab", *OPTIONS]

    def url_of(name: str, cells: list[Any]) -> str:
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), home / name)
        return f"{info['url']}doc/tree/{name}?token={info['token']}"

    with subprocess.Popen(command, cwd=home, env=environment) as server:
        try:
            while not (info := _listening(home)):
                assert server.poll() is None, "JupyterLab did not start."
                time.sleep(0.2)
            yield url_of
        finally:
            server.terminate()


def wait_for_kernel(page: Page) -> None:
    is_idle = f"{NOTEBOOK}?.sessionContext?.kernelDisplayStatus === 'idle'"
    page.wait_for_function(is_idle, timeout=PATIENCE)


def _listening(home: Path) -> dict[str, Any]:
    for info in list_running_servers(str(home)):
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", info["port"])) == 0:
                return dict(info)
    return {}

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

import lecturekit
from lecturekit import cli
from lecturekit._files import PACKAGE, PAGES, notebooks
from lecturekit.cli import shell


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)

    def run_command(*arguments):
        try:
            status = cli.main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    return run_command


def test_help_and_version(run):
    assert run("--version") == (0, f"lecturekit {lecturekit.__version__}\n")
    status, text = run("--help")
    assert status == 0
    assert all(f"\n    {name} " in text for name in ("build", "serve", "notebooks"))


@pytest.mark.parametrize("arguments", [[], ["show"], ["build", "--lang", "de"], ["notebooks"]])
def test_a_wrong_call_shows_the_usage(run, arguments):
    status, text = run(*arguments)
    assert status == 2
    assert text.startswith("usage: lecturekit")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_notebooks_are_copied_with_the_line_that_opens_them(run, tmp_path, language):
    folder = tmp_path / "мои тетради" / "week 3 $HOME 'it'"
    status, text = run("notebooks", folder, "--lang", language)
    assert status == 0
    assert shlex.split(text.splitlines()[-1])[-2:] == ["lab", str(folder)]
    copies = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert copies == {path.name: path.read_bytes() for path in notebooks(language)}


def test_a_students_file_is_never_overwritten(run, tmp_path):
    (tmp_path / "lab.ipynb").write_text("my work")
    (tmp_path / "glossary.ipynb").symlink_to(tmp_path / "elsewhere")
    status, text = run("notebooks", ".")
    assert status == 0
    assert "kept yours (differs)  lab.ipynb" in text
    assert (tmp_path / "lab.ipynb").read_text() == "my work"
    assert not (tmp_path / "elsewhere").exists()
    assert (tmp_path / "index.ipynb").read_bytes() == (PAGES["en"] / "index.ipynb").read_bytes()
    assert "already there         index.ipynb" in run("notebooks", ".")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["notebooks", "index.html"], "is a file"),
        (["notebooks", PACKAGE / "work"], "inside the package"),
        (["build", "--out", PACKAGE / "site"], "inside the package"),
        (["build", "--out", "."], "index.html was not made by lecturekit"),
        (["build", "--out", "index.html"], "index.html was not made by lecturekit"),
        (["notebooks", "~notebooks"], "write ~/notebooks"),
        (["build", "--out", "~site"], "write ~/site"),
        (["serve", "nowhere"], "holds no book"),
        (["serve", ".", "--port", "99999"], "choose another with --port"),
        (["build", "--pdf"], "apt install chromium"),
    ],
)
def test_what_cannot_work_is_refused_at_once(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.setenv("LECTUREKIT_CHROMIUM", "no-such-browser")
    (tmp_path / "index.html").write_text("mine")
    status, text = run(*arguments)
    assert status == 1
    assert cause in text
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "file:///a/lecturekit.whl"}, "file:///a/lecturekit.whl"),
        (
            {"url": "https://example.org/k.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.org/k.git@abc",
        ),
        (
            {"url": "file:///a/k", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+file://localhost/a/k@abc",
        ),
        ({}, "file:///path/to/lecturekit"),
    ],
)
def test_without_the_extra_it_names_where_to_install_from(run, monkeypatch, origin, source):
    installed = SimpleNamespace(read_text=lambda name: json.dumps(origin))
    monkeypatch.setattr(shell, "find_spec", lambda name: None)
    monkeypatch.setattr(shell, "distribution", lambda name: installed)
    status, text = run("build")
    assert status == 1
    assert f"pip install 'lecturekit[book] @ {source}'" in text


@pytest.mark.parametrize("words", [["notebooks"], ["build", "--out"], ["serve"]], ids=str)
def test_a_loop_of_links_is_named(run, tmp_path, words):
    (tmp_path / "loop").symlink_to("loop")
    status, text = run(*words, "loop/inside")
    assert (status, "loop of symbolic links" in text) == (1, True)


def test_an_interruption_leaves_no_half_notebook(run, tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_text("{")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_half)
        assert run("notebooks", ".")[0] == 130
    assert list(tmp_path.iterdir()) == []


def test_a_cyrillic_folder_is_printed_to_any_output(tmp_path):
    command = [sys.executable, "-m", "lecturekit", "notebooks", tmp_path / "тетради"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_command_for_windows_is_for_powershell(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    typed = shell.command("C:\\My Python\\python.exe", "-m", "it's $here")
    assert typed == "& 'C:\\My Python\\python.exe' -m 'it''s $here'"


def test_serve_shows_the_site_to_this_computer_until_ctrl_c(tmp_path):
    (tmp_path / "index.html").write_text("the book")
    command = [sys.executable, "-m", "lecturekit", "serve", tmp_path, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with urlopen(address) as page:
                assert (page.read(), page.headers["Cache-Control"]) == (b"the book", "no-cache")
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate()
    assert address.startswith("http://127.0.0.1:")
    assert server.returncode == 0


def hear_ctrl_c():
    """A background job, as CI may be, inherits an order to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

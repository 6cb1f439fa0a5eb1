import json
from types import SimpleNamespace

import pytest

import lecturekit
from lecturekit.publish import cli
from lecturekit.publish._course import PACKAGE, PAGES, notebooks


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.signal, "signal", lambda *arguments: None)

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
    assert "{build,notebooks}" in text


@pytest.mark.parametrize("arguments", [[], ["serve"], ["build", "--lang", "de"], ["notebooks"]])
def test_a_wrong_call_shows_the_usage(run, arguments):
    status, text = run(*arguments)
    assert status == 2
    assert text.startswith("usage: lecturekit")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_notebooks_are_copied_with_the_line_that_opens_them(run, tmp_path, language):
    folder = tmp_path / "мои тетради" / "week 3"
    status, text = run("notebooks", folder, "--lang", language)
    assert status == 0
    assert f'jupyter lab "{folder}"' in text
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
        ({}, "file:///path/to/lecturekit"),
    ],
)
def test_without_the_extra_it_names_where_to_install_from(run, monkeypatch, origin, source):
    installed = SimpleNamespace(read_text=lambda name: json.dumps(origin))
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    monkeypatch.setattr(cli, "distribution", lambda name: installed)
    status, text = run("build")
    assert status == 1
    assert f'pip install "lecturekit[book] @ {source}"' in text

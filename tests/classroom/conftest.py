import itertools
import os
import subprocess
import sys
import sysconfig

import pytest

from lecturekit._files import ROOT
from tests.classroom.lecturer import Homework


@pytest.fixture
def homework(tmp_path, monkeypatch):
    """Its numbers are the same on every run, unless the command has a process of its own."""
    secrets = map(str, itertools.count(10**30))
    monkeypatch.setattr("secrets.token_hex", lambda size: next(secrets))
    return Homework(tmp_path)


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs a module in an environment that has the wheel, and borrows only its dependencies."""
    top = tmp_path_factory.mktemp("lecturer")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", top / "env"], check=True)
    [packages] = top.glob("env/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    def run(*arguments, cwd=top):
        command = [top / "env" / "bin" / "python", "-m", *arguments]
        path = {"PATH": f"{top / 'env' / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run(
            command, cwd=cwd, env=os.environ | path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run.python = top / "env" / "bin" / "python"
    run("pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", ROOT)
    assert (packages / "lecturekit" / "_course" / "book" / "index.ipynb").exists()
    return run

"""A kernel starts whatever its neighbours do, and one that cannot start says why."""

import json
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lecturekit._files import ROOT
from lecturekit.publish._execute import execute
from tests.classroom.lecturer import Homework

pytestmark = pytest.mark.slow
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere kernels use ports")

LOSES_ITS_PORT = """
import json, socket, sys
from pathlib import Path
from ipykernel.kernelapp import launch_new_instance

Path(__file__).with_name("started").touch()
address = json.loads(Path(sys.argv[2]).read_text())
if address["transport"] == "tcp":
    neighbour = socket.create_server((address["ip"], address["shell_port"]))
launch_new_instance()
"""
RUN_A_PAGE = """
import sys
from nbformat.v4 import new_code_cell, new_notebook
from lecturekit._files import CommandError
from lecturekit.publish._execute import execute

try:
    execute(new_notebook(cells=[new_code_cell("1")]), "page")
except CommandError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def install_kernel(tmp_path, monkeypatch):
    def install(program):
        (folder := tmp_path / "kernels" / "python3").mkdir(parents=True)
        (script := tmp_path / "launch.py").write_text(program)
        command = [sys.executable, str(script), "-f", "{connection_file}"]
        spec = {"argv": command, "language": "python", "display_name": "Python"}
        (folder / "kernel.json").write_text(json.dumps(spec))
        monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))

    return install


@on_linux
class TestWhenANeighbourTakesAnyPortMeantForTheKernel:
    @pytest.fixture(autouse=True)
    def unlucky_kernel(self, install_kernel, tmp_path):
        install_kernel(LOSES_ITS_PORT)
        yield
        assert (tmp_path / "started").exists()

    def test_a_page_runs(self):
        execute(page := new_notebook(cells=[new_code_cell("print(6 * 7)")]), "page")
        assert page.cells[0].outputs[0].text == "42\n"

    def test_a_submission_gets_its_marks(self, tmp_path):
        homework = Homework(tmp_path)
        homework.hand_out("A")
        homework.hand_in("A", homework.typed("A"))
        assert homework.scores("--run") == ["4"]

    def test_nbval_passes(self, tmp_path):
        cell = new_code_cell("print(6 * 7)", execution_count=1)
        cell.outputs = [new_output("stream", text="42\n")]
        nbformat.write(new_notebook(cells=[cell]), path := tmp_path / "page.ipynb")
        options = ["-p", "conftest", "--nbval", "--nbval-kernel-name", "python3"]
        subprocess.run([sys.executable, "-m", "pytest", *options, path], cwd=ROOT, check=True)


def test_a_kernel_that_cannot_start_is_reported_with_its_reason(install_kernel):
    install_kernel("import sys; sys.exit('No module named zmq')")
    run = subprocess.run([sys.executable, "-c", RUN_A_PAGE], capture_output=True, text=True)
    assert run.stderr.splitlines() == [
        "page was stopped before its first cell; its kernel has ended.",
        "No module named zmq",
    ]

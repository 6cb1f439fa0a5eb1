"""The notebooks are tests of the package: a small error in it must fail them."""

import os
import subprocess
import sys

import pytest

from lecturekit._files import PAGES

TWO_PERCENT_LOW = """
def {name}(*args, exact={name}, **kwargs):
    return 0.98 * exact(*args, **kwargs)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "notebook"),
    [
        ("sigmoid", "3_1_logistic_regression"),
        ("accuracy_score", "3_2_classification_metrics"),
        ("gini", "3_3_decision_trees"),
    ],
)
def test_a_two_percent_error_fails_the_chapter(package_copy, name, notebook):
    (package_copy / "book").symlink_to(PAGES["en"])  # for the exercises' checkers
    modules = package_copy.glob("lecturekit/[lmt]*/*.py")
    [module] = [path for path in modules if f"\ndef {name}(" in path.read_text("utf-8")]
    with module.open("a", encoding="utf-8") as file:
        file.write(TWO_PERCENT_LOW.format(name=name))
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", PAGES["en"] / f"{notebook}.ipynb"]
    environment = os.environ | {"PYTHONPATH": str(package_copy)}
    run = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert run.returncode == 1
    assert "Cell outputs differ" in run.stdout or "AssertionError" in run.stdout, run.stdout

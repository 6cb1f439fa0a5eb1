"""What holds for the docstring examples as well as for tests/."""

import os

import matplotlib
import pytest

import lecturekit

matplotlib.use("Agg")
# Two workers share two cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# nbval uses no fixtures, and must not see what an author has solved in book/.
os.environ["LECTUREKIT_PROGRESS"] = "no-progress.json"


@pytest.fixture(autouse=True)
def no_progress_yet(monkeypatch, tmp_path_factory, request):
    name = f"progress-{id(request.node)}.json"
    monkeypatch.setenv("LECTUREKIT_PROGRESS", str(tmp_path_factory.getbasetemp() / name))


@pytest.fixture(autouse=True)
def fresh_display_state():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")
    lecturekit.set_language("en")


def _forbid_skip(report):
    """With LECTUREKIT_NO_SKIPS set, as in CI, a skipped test is a failed one."""
    if report.skipped and os.environ.get("LECTUREKIT_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))

"""What holds for the docstring examples as well as for tests/."""

import os
import signal
from collections import Counter, defaultdict

import matplotlib
import nbval.kernel
import numpy as np
import pytest
from jupyter_client import KernelManager

import lecturekit
from lecturekit._kernels import own_sockets

matplotlib.use("Agg")
# Each worker and kernel keeps to one core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# nbval uses no fixtures, and must not see what an author has solved in book/.
os.environ["LECTUREKIT_PROGRESS"] = "no-progress.json"
# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

DURATIONS = "_build/durations.txt"


class NbvalKernels(KernelManager):
    """nbval has no options for its kernels' addresses or their environment."""

    def __init__(self, **options):
        # The workers start them side by side.
        super().__init__(config=own_sockets(), **options)

    def start_kernel(self, **options):
        # A page's last cell then raises, and so names the false claim. The kernels of other
        # tests see what a student sees.
        super().start_kernel(**options, env=os.environ | {"LECTUREKIT_STRICT": "1"})


nbval.kernel.KernelManager = NbvalKernels


@pytest.fixture(autouse=True)
def no_progress_yet(monkeypatch, tmp_path_factory, request):
    name = f"progress-{id(request.node)}.json"
    monkeypatch.setenv("LECTUREKIT_PROGRESS", str(tmp_path_factory.getbasetemp() / name))


@pytest.fixture(autouse=True)
def fresh_display_state():
    with np.printoptions():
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


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "site" in getattr(item, "fixturenames", ()):
            item.add_marker("site")
    yield  # -m and -k choose here
    items[:] = _longest_first(items)


def _longest_first(items):
    """A worker takes a file or a class at a time, and the short ones are left to even out the end.

    The first to need the site builds it. Meanwhile the others have the slow tests that do not.
    """
    groups = defaultdict(list)
    for item in items:
        groups[item.parent].append(item)
    on_the_site, slow, short = [], [], []
    for group in groups.values():
        marks = {mark.name for item in group for mark in item.iter_markers()}
        if "site" in marks:
            on_the_site.append(group)
        elif "slow" in marks:
            slow.append(group)
        else:
            short.append(group)
    on_the_site.sort(key=len, reverse=True)
    in_order = on_the_site[:1] + slow + on_the_site[1:] + short
    return [item for group in in_order for item in group]


def pytest_terminal_summary(terminalreporter, config):
    """The seconds of each file and each test, with their fixtures."""
    files, tests = Counter(), Counter()
    for reports in terminalreporter.stats.values():
        for report in reports:
            if isinstance(report, pytest.TestReport):
                files[report.nodeid.partition("::")[0]] += report.duration
                tests[report.nodeid] += report.duration
    if not tests:
        return
    by_file, by_test = (
        [f"{seconds:8.2f} s  {name}" for name, seconds in counter.most_common()]
        for counter in (files, tests)
    )
    record = config.rootpath / DURATIONS
    record.parent.mkdir(exist_ok=True)
    record.write_text("\n".join([*by_file, "", *by_test, ""]), "utf-8")
    terminalreporter.section(f"the slowest files and tests; {DURATIONS} has all")
    terminalreporter.line("\n".join([*by_file[:10], "", *by_test[:10]]))

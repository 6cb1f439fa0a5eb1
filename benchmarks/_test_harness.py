"""The harness, on a clock that the jobs themselves move. ``make bench`` runs this first."""

# mypy: allow-untyped-defs, no-check-untyped-defs

from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from benchmarks import Row, _measure, growth, peak_memory, race
from benchmarks import __main__ as command


@pytest.fixture
def job(monkeypatch):
    """Makes a job that seems to take so many seconds."""
    spent = []
    monkeypatch.setattr(_measure, "time", SimpleNamespace(process_time=lambda: sum(spent)))
    return lambda seconds, result=0: lambda: spent.append(seconds) or result


def test_race_takes_the_fastest_peer_that_agrees(job):
    peers = {"slow": job(8), "right": job(4), "wrong": job(1, result=1)}
    row = race("Work", job(2), peers, same=np.equal, limit=0.4)
    assert (row.value, row.met, row.details) == (0.5, False, "2.00 s against 4.00 s (right)")


def test_a_long_race_runs_each_side_three_times_in_all(job):
    ours, peer = Mock(side_effect=job(2)), Mock(side_effect=job(4))
    race("Work", ours, {"peer": peer}, same=np.equal, limit=1)
    assert (ours.call_count, peer.call_count) == (3, 3)


def test_race_needs_a_peer_that_agrees(job):
    with pytest.raises(RuntimeError, match="reaches our result"):
        race("Work", job(2), {"wrong": job(1, result=1)}, same=np.equal, limit=1)


@pytest.mark.parametrize(("power", "met"), [(1, True), (2, False)])
def test_growth(job, power, met):
    row = growth("Work", lambda n_rows: job(n_rows**power), 3)
    assert (row.value, row.met) == (10**power, met)


def test_peak_memory():
    X = np.zeros((1000, 100))
    assert peak_memory("Work", lambda: X.repeat(5).sum(), X).value == pytest.approx(5, rel=0.01)


@pytest.mark.parametrize(("value", "verdict", "status"), [(2, "met", 0), (3, "**missed**", 1)])
def test_command_reports_each_row(monkeypatch, capsys, value, verdict, status):
    monkeypatch.setattr("benchmarks.imports.rows", lambda: [Row("Work", value, 2, "MB")])
    assert command.main(["imports"]) == status
    assert f"| Work | {value}.00 MB | 2 MB | {verdict} |" in capsys.readouterr().out

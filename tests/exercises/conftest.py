import pytest

from lecturekit.exercises import _course


@pytest.fixture(autouse=True)
def no_progress_yet(monkeypatch):
    monkeypatch.setattr(_course, "_last_status", {})

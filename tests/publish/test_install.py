import shutil

import pytest

from lecturekit._files import CommandError
from lecturekit.publish import _site
from lecturekit.publish._cache import fingerprint


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    return {name: (folder / name).read_text() for name in _site.files_in(folder)}


@pytest.fixture
def site(tmp_path):
    first = {"index.html": "1", "old/deep/page.html": "1", "shared/page.html": "1"}
    _site.install(make(tmp_path / "first", first), tmp_path / "site")
    return make(tmp_path / "site", {"CNAME": "mine", "shared/notes": "mine"})


def test_only_files_of_the_previous_build_are_replaced_or_removed(site, tmp_path):
    _site.install(make(tmp_path / "second", {"index.html": "2"}), site)
    assert read(site) == {"index.html": "2", "CNAME": "mine", "shared/notes": "mine"}
    assert not (site / "old").exists()


@pytest.mark.parametrize("name", ["CNAME", "CNAME/page.html", "shared"])
def test_something_of_the_users_in_the_way_stops_it_before_any_change(site, tmp_path, name):
    before = read(site)
    with pytest.raises(CommandError, match="was not made by lecturekit"):
        _site.install(make(tmp_path / "second", {"index.html": "2", name: "2"}), site)
    assert read(site) == before


def test_a_list_of_files_cannot_reach_outside_the_site(site, tmp_path):
    make(tmp_path, {"thesis": "mine"})
    _site.claim(site, {"index.html", "../thesis", str(tmp_path / "thesis")})
    _site.install(make(tmp_path / "second", {"index.html": "2"}), site)
    assert (tmp_path / "thesis").exists()


def test_a_full_disk_leaves_the_previous_site_whole(site, tmp_path, monkeypatch):
    def copy_half(source, target, **options):
        shutil.copy(source / "index.html", target)
        raise OSError("No space left on device")

    before = read(site)
    monkeypatch.setattr(shutil, "copytree", copy_half)
    with pytest.raises(OSError, match="No space"):
        _site.install(make(tmp_path / "second", {"index.html": "2", "new": "2"}), site)
    assert read(site) == before


@pytest.mark.parametrize("name", ["tree/a.py", "datasets/data/a.csv", "ru.json", "explore/a.js"])
def test_any_file_that_can_reach_an_output_changes_the_fingerprint(tmp_path, name):
    first = fingerprint(make(tmp_path, {name: "1"}))
    assert fingerprint(make(tmp_path, {"tree/__pycache__/a.pyc": "1"})) == first
    assert fingerprint(make(tmp_path, {name: "2"})) != first

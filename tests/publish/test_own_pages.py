"""What a reader's stored work hangs on stays the same from build to build."""

import json
import shutil

import nbformat
import pytest

from lecturekit._files import CommandError
from lecturekit.publish._own_course import IDENTITY, identity, read


def ids(folder, *cells, minor=0):
    """Each cell is its code, or its code and whatever else it has."""
    bare = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    pairs = [(cell, {}) if isinstance(cell, str) else cell for cell in cells]
    stored = [bare | {"source": code.splitlines(keepends=True)} | more for code, more in pairs]
    path = folder / "page.ipynb"
    whole = {"nbformat": 4, "nbformat_minor": minor, "metadata": {}, "cells": stored}
    path.write_text(json.dumps(whole))
    notebook = read(path)
    nbformat.validate(notebook)
    assert [cell.source for cell in notebook.cells] == [code for code, _ in pairs]
    return [cell.id for cell in notebook.cells]


@pytest.mark.parametrize("minor", [0, 4, 5])
def test_a_cell_without_an_id_keeps_the_one_it_gets_as_others_change(tmp_path, minor):
    before = ids(tmp_path, "a = 1", "b = 2\nb", "show()", "show()", minor=minor)
    assert len(set(before)) == 4
    after = ids(tmp_path, "new = 0", "a = 5", "b = 2\nb", "show()", "show()", minor=minor)
    assert after[2:] == before[1:]
    assert not set(after[:2]) & set(before)


def test_colabs_own_ids_outlast_an_edit_of_the_cell_itself(tmp_path):
    colab = {"metadata": {"id": "-xQ_3fa9"}}
    found = ids(tmp_path, ("a", colab), ("b", colab), ("c", {"id": "mine"}))
    assert found == ["-xQ_3fa9", "-xQ_3fa9--2", "mine"]
    for odd in ("with space", 5):
        assert ids(tmp_path, ("a", {"metadata": {"id": odd}})) == ids(tmp_path, "a")


@pytest.mark.parametrize("text", [b"{", b"[]", b"\xff", b'{"nbformat": 4}', b'{"nbformat": 9}'])
def test_a_damaged_notebook_is_named(tmp_path, text):
    (tmp_path / "page.ipynb").write_bytes(text)
    with pytest.raises(CommandError, match=r"page\.ipynb is not a notebook"):
        read(tmp_path / "page.ipynb")


def test_a_course_is_the_same_after_a_change_a_fresh_clone_or_a_move(tmp_path):
    anna, boris = tmp_path / "анна" / "course", tmp_path / "boris" / "course"
    for folder in (anna, boris):
        folder.mkdir(parents=True)
    first = identity(anna)
    assert first != identity(boris)
    (anna / "_edition.yml").write_text("html_title: Another title")
    (anna / IDENTITY).unlink()
    assert identity(anna) == first
    assert identity(shutil.move(anna, tmp_path / "renamed")) == first

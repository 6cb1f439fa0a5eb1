"""The exercise of CONTRIBUTING.md, added to a copy of the repository as the recipe says."""

import os
import re
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from lecturekit._files import ROOT

RECIPE = (ROOT / "CONTRIBUTING.md").read_text("utf-8").partition("## Add an exercise")[2]


def insert(path, text, before):
    start, found, rest = path.read_text("utf-8").rpartition(before)
    assert found
    path.write_text(start + text + found + rest, "utf-8")


@pytest.mark.slow
def test_the_recipe_adds_an_exercise(package_copy):
    for folder in ("book", "tools/pages"):
        shutil.copytree(ROOT / folder, package_copy / folder)
    for file in ("pyproject.toml", "_toc.yml"):
        shutil.copy(ROOT / file, package_copy)
    fences = re.findall(r"(?ms)^   (`{3,})\w+\n(.*?)^   \1$", RECIPE)
    checker, english, russian = (dedent(text) + "\n" for _, text in fences[:3])
    book = package_copy / "book"
    insert(book / "exercises" / "chapter_3_1.py", checker, before="# In the order")
    insert(book / "exercises" / "chapter_3_1.py", "    BET,\n", before=")")
    insert(book / "source" / "3_1_exercises.md", english, before="%% quiz\n")
    insert(book / "source" / "3_1_exercises.ru.md", russian, before="%% quiz ")

    command = [sys.executable, "-m", "tools.pages", "3_1_exercises", "--lang", "ru"]
    environment = os.environ | {"PYTHONPATH": str(package_copy)}
    done = subprocess.run(command, cwd=package_copy, env=environment, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    made = (book / "ru" / "3_1_exercises.ipynb").read_text("utf-8")
    assert "здесь 0.6" in made
    assert "bet_chance = bet_odds / (1 + bet_odds)" in made

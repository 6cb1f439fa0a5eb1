import inspect
import re

import pytest

from lecturekit import exercises, explore
from lecturekit.publish._course import ROOT, notebooks

README = (ROOT / "README.md").read_text("utf-8")


def test_the_example_runs(capsys):
    exec(re.search(r"(?s)```python\n(.*?)```", README)[1], {})
    assert "hypothyroid" in capsys.readouterr().out


def test_the_counts_are_the_courses():
    questions = sum(path.read_text("utf-8").count('"quiz"') for path in notebooks("en"))
    assert f"**{len(inspect.getmembers(explore, inspect.isfunction))} explorers**" in README
    assert f"**{len(exercises.names())} exercises**" in README
    assert f"**{questions} quiz questions**" in README


@pytest.mark.parametrize(
    "page", [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name
)
def test_the_manual_links_to_files_that_exist(page):
    text = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []

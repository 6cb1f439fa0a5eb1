import re

import pytest

from lecturekit._files import ROOT

README = (ROOT / "README.md").read_text("utf-8")


def test_the_example_and_its_plain_twin_print_the_same_tree(capsys):
    names, printed = {}, []
    for code in re.findall(r"(?s)```python\n(.*?)```", README)[:2]:
        exec(code, names)
        printed.append(re.findall(r"(?m)^([│ ]*[├└]─ .*?)(?: \(p = .*)?$", capsys.readouterr().out))
    assert printed[0] == printed[1]
    assert len(printed[0]) == 6


@pytest.mark.parametrize(
    "page", [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name
)
def test_the_manual_links_to_files_that_exist(page):
    text = re.sub(r"(?s)(`+).*?\1", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []

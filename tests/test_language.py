import ast
import re
from string import Formatter

import pytest

import lecturekit
from lecturekit import language
from lecturekit.metrics import confusion_matrix
from tools import messages

every_folder = pytest.mark.parametrize("folder", messages.FOLDERS, ids=lambda folder: folder.name)


def placeholders(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)


@every_folder
def test_a_catalogue_has_exactly_the_messages_of_its_folder(folder):
    in_source = messages.in_source(folder)
    assert len(in_source) > 20
    assert list(messages.stored(folder)) == in_source, "Run make messages."


@every_folder
def test_each_message_has_one_translation_that_keeps_its_placeholders(folder):
    lecturekit.set_language("ru")
    for english, russian in messages.stored(folder).items():
        assert russian, english
        assert placeholders(russian) == placeholders(english), english
        assert language._(english) == russian, "Another folder translates it differently."


@every_folder
def test_no_message_is_put_together_before_it_is_translated(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "N_"):
                assert not isinstance(node.args[0], ast.JoinedStr | ast.BinOp), (path, node.lineno)


def test_a_table_follows_the_language_at_the_time_it_is_shown():
    table = confusion_matrix([0, 1], [0, 1])
    lecturekit.set_language("ru")
    assert re.search("[а-я]", table._repr_html_())
    lecturekit.set_language("en")
    assert not re.search("[а-я]", table._repr_html_())


@pytest.mark.parametrize("wrong", ["de", "RU", None, ["ru"]])
def test_an_unknown_language_is_refused(wrong):
    with pytest.raises(ValueError, match="language must be one of"):
        lecturekit.set_language(wrong)

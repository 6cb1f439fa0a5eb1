import ast
import re
from string import Formatter

import pytest

import lecturekit
from lecturekit import language
from lecturekit.metrics import confusion_matrix
from tools import messages


def placeholders(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)


def test_the_catalogue_has_exactly_the_messages_of_the_source():
    in_source = {entry.id for entry in messages.messages_in_source()}
    assert len(in_source) > 100
    assert {entry.id for entry in messages.stored()} == in_source, "Run make messages."


def test_every_message_has_a_translation():
    assert messages.untranslated(messages.stored()) == []


def test_translations_keep_their_placeholders_and_are_compiled():
    lecturekit.set_language("ru")
    for entry in messages.stored():
        if entry.id:
            assert placeholders(entry.string) == placeholders(entry.id), entry.id
            assert language._(entry.id) == entry.string, "Run make messages."


def test_no_message_is_put_together_before_it_is_translated():
    for path in language.LOCALE_FOLDER.parent.rglob("*.py"):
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

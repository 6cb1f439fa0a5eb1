"""The glossary's entries lead somewhere, and the search can tell them apart."""

import pkgutil
import re
import unicodedata
from collections import defaultdict

import pytest
import snowballstemmer

from tools.pages import source
from tools.pages.notebook import LINK
from tools.pages.translation import in_language

ENTRIES = [block for block in source.blocks("glossary") if block.kind == "term"]


@pytest.mark.parametrize(("language", "stemmer"), [("en", "english"), ("ru", "russian")])
def test_no_two_entries_share_a_name(language, stemmer):
    """To the search, a name is its stems, in any order."""
    stem, owners = snowballstemmer.stemmer(stemmer).stemWords, defaultdict(set)
    for entry in ENTRIES:
        for name in re.findall(r"\*\*(.+?)\*\*", in_language(entry, language).body):
            plain = unicodedata.normalize("NFKC", name).lower().replace("ё", "е")
            owners[frozenset(stem(re.findall(r"\w+", plain)))].add(entry.id)
    assert len(owners) > len(ENTRIES)
    assert [ids for ids in owners.values() if len(ids) > 1] == []


def test_each_entry_links_to_a_section_and_only_to_code_that_exists():
    for entry in ENTRIES:
        links = LINK.findall(entry.body)
        assert any(page != "api" and place for page, place in links), entry.id
        for name in (place for page, place in links if page == "api"):
            assert callable(pkgutil.resolve_name(name)), name

"""The browser tests trust their visitor to notice what goes wrong."""

import pytest

from tests.browsing import Visitor
from tools.serving import served

pytestmark = pytest.mark.slow


def test_a_script_error_and_another_host_are_noted_and_the_host_is_not_reached(browser, tmp_path):
    (tmp_path / "a.js").write_text("document.title = 'reached'")
    with served(tmp_path) as address:
        # The same server, under a name that is not allowed.
        other = address.replace("127.0.0.1", "localhost") + "a.js"
        html = f"<script>throw new Error('mine')</script><script src='{other}'></script>"
        (tmp_path / "index.html").write_text(html)
        visitor = Visitor(browser)
        page = visitor.open(address)
        assert page.title() == ""
        assert set(visitor.new_faults()) == {
            "script error: mine",
            f"outside request: {other}",
            f"failed request: {other}",
        }
        visitor.close()

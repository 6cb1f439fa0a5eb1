"""The browser tests trust their visitor to notice what goes wrong."""

import threading

import pytest

from lecturekit.publish._serve import server
from tests.browsing import Visitor

pytestmark = pytest.mark.slow


def test_a_script_error_and_another_host_are_noted_and_the_host_is_not_reached(browser, tmp_path):
    (tmp_path / "a.js").write_text("document.title = 'reached'")
    with server(tmp_path, 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        # The same server, under a name that is not allowed.
        other = f"http://localhost:{running.server_port}/a.js"
        html = f"<script>throw new Error('mine')</script><script src='{other}'></script>"
        (tmp_path / "index.html").write_text(html)
        visitor = Visitor(browser)
        page = visitor.open(f"http://127.0.0.1:{running.server_port}/")
        assert page.title() == ""
        assert set(visitor.new_faults()) == {
            "script error: mine",
            f"outside request: {other}",
            f"failed request: {other}",
        }
        visitor.close()
        running.shutdown()

"""A folder over HTTP, on a free port, for the tests and the benchmarks."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lecturekit.publish._serve import server


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The folder's address, which ends with a slash."""
    with server(folder, 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{running.server_port}/"
        finally:
            running.shutdown()

"""Serves a built site to this computer alone. A page opened from disk may start no Python."""

import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from lecturekit._files import CommandError

# A browser keeps progress by address, so the port must stay the same from day to day.
PORT = 8314


class _Handler(SimpleHTTPRequestHandler):
    # Windows' registry may call a script plain text, which a browser refuses to run.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        named_by_content = "/_runtime/" in getattr(self, "path", "")
        self.send_header("Cache-Control", "max-age=31536000" if named_by_content else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser hangs up whenever its reader leaves a page that is still loading."""


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Port {port} cannot be used ({error}). If the book is served already, open "
            f"http://127.0.0.1:{port}/. Otherwise choose another with --port; a browser keeps "
            "separate progress for each port."
        ) from None


def serve(site: Path, port: int, open_browser: bool) -> None:
    if not (site / "index.html").is_file():
        raise CommandError(
            f"{site} holds no book. Run lecturekit build, or name the site's folder."
        )
    with server(site, port) as running:
        address = f"http://127.0.0.1:{running.server_port}/"
        print(f"The book is at {address}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            webbrowser.open(address)
        try:
            running.serve_forever()
        except KeyboardInterrupt:
            print()

"""Serve a built site to this computer alone."""

import io
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

from unroll.errors import BuildError

_THIS_COMPUTER = re.compile(r"(127\.0\.0\.1|\[::1]|([\w-]+\.)*localhost)(:\d+)?", re.IGNORECASE)
_RANGE = re.compile(r"bytes=(?=\d|-\d)(\d{0,18})-(\d{0,18})")
_MOST_BYTES = 2**23  # A player asks for all that is left of a clip, and takes what it is given.


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Browsers insist on these types, and Windows' registry often has them wrong.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reader may leave in the middle of a download.
            super().handle()

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # Another site could point a name of its own at this computer, and so read a draft.
        if _THIS_COMPUTER.fullmatch(self.headers.get("Host", "localhost")):
            return True
        self.send_error(403, "Open this page at 127.0.0.1 or localhost")
        return False

    def send_head(self) -> io.BytesIO | BinaryIO | None:
        """A player can seek only if the server will send part of a file."""
        path = Path(self.translate_path(self.path))
        wanted = _RANGE.fullmatch(self.headers.get("Range", ""))
        if not (wanted and path.is_file()):
            return super().send_head()
        size, (first, last) = path.stat().st_size, wanted.groups()
        start = int(first) if first else max(size - int(last), 0)
        stop = min(int(last) + 1 if first and last else start + _MOST_BYTES, size)
        with path.open("rb") as file:
            file.seek(min(start, size))
            part = file.read(max(stop - start, 0))
        self.send_response(206 if part else 416)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Range", f"bytes {f'{start}-{stop - 1}' if part else '*'}/{size}")
        self.send_header("Content-Length", str(len(part)))
        self.end_headers()
        return io.BytesIO(part)

    def end_headers(self) -> None:
        self.send_header("Accept-Ranges", "bytes")
        # No Access-Control-Allow-Origin, not even for a sandboxed frame: any site can make one.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: a page asks for dozens of files."""


class Server(ThreadingHTTPServer):
    handler = Files
    request_queue_size = 128  # Every tab reloads at once.
    # On Windows this option would let a second server share a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, folder: Path, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(self.handler, directory=folder.resolve()))
        except OSError as error:
            cause = f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            raise BuildError(cause) from None
        self.address = f"http://127.0.0.1:{self.server_port}/"


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Serve a folder as it is, on a free port, and give its address."""
    with Server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()

"""A local server that behaves as GitHub Pages does. It can be slow, and can misbehave."""

import gzip
import mimetypes
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

_PREFIX = "/My-Story/"
_GZIPPED = (".html", ".js", ".mjs", ".json", ".txt", ".wasm")
_PACKET = 16_000
_gzip = cache(gzip.compress)


class Line(NamedTuple):
    """The server does the slowing, because a browser's own throttle misses its workers."""

    bits_a_second: float
    latency: float


class Pages(ThreadingHTTPServer):
    def __init__(self, files: Mapping[str, bytes], line: Line | None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}{_PREFIX}"
        self.line, self.line_in_use = line, threading.Lock()
        self.requested: list[str] = []
        self.sent: list[tuple[float, int]] = []
        """When each response was asked for, and its size."""
        self.faults: dict[str, Literal["missing", "cut short", "stalled"]] = {}
        self.dripping: set[str] = set()
        """A response for one of these files sends an eighth of its body at each call of `drip`."""
        self.taps: list[threading.Semaphore] = []
        self.closing = threading.Event()
        self.deployments = 0
        self.deploy(files)

    def deploy(self, files: Mapping[str, bytes]) -> None:
        """Names match by case, on any file system, and each deployment changes every ETag."""
        self.files = dict(files)
        self.deployments += 1

    def drip(self, eighths: int = 1) -> None:
        for tap in self.taps:
            tap.release(eighths)

    def body_of(self, name: str) -> bytes:
        return _gzip(self.files[name], 6) if name.endswith(_GZIPPED) else self.files[name]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Pages

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        pages, name = self.server, unquote(urlsplit(self.path).path).removeprefix(_PREFIX)
        name += "index.html" * (name[-1:] in ("", "/"))
        fault, tag = pages.faults.get(name), f'"{pages.deployments}"'
        pages.requested.append(name)
        if name not in pages.files or fault == "missing":
            return self.send_error(404)
        unchanged = self.headers["If-None-Match"] == tag and not fault
        body = b"" if unchanged else pages.body_of(name)
        pages.sent.append((time.time(), len(body)))
        time.sleep(pages.line.latency if pages.line else 0)
        self.send_response(304 if unchanged else 200)
        if name.endswith(_GZIPPED):
            self.send_header("Content-Encoding", "gzip")
        self.send_header(
            "Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store" if fault else "max-age=600")
        self.send_header("ETag", tag)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        if name in pages.dripping:
            return self._drip(body)
        self._send(body[: len(body) // 2] if fault else body)
        if fault == "stalled":
            pages.closing.wait(120)
        self.close_connection = bool(fault)
        return None

    def _send(self, body: bytes) -> None:
        if not (line := self.server.line):
            self.wfile.write(body)
            return
        for packet in (body[start : start + _PACKET] for start in range(0, len(body), _PACKET)):
            with self.server.line_in_use:
                time.sleep(8 * len(packet) / line.bits_a_second)
            self.wfile.write(packet)

    def _drip(self, body: bytes) -> None:
        self.server.taps.append(tap := threading.Semaphore(0))
        for eighth in range(8):
            tap.acquire(timeout=120)
            self.wfile.write(body[len(body) * eighth // 8 : len(body) * (eighth + 1) // 8])

    def log_message(self, format: str, *args: Any) -> None:
        pass


def files_of(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def with_worker_prelude(page: bytes, script: str) -> bytes:
    """A built page whose worker runs `script` first."""
    start = b'<script type="text/plain" id="unroll.worker">'
    assert start in page
    return page.replace(start, start + f"{{ {script} }};".encode())


def sandbox_for(address: str) -> bytes:
    """A page that embeds another as a course's site might, leaving it with no origin."""
    frame = f'<iframe sandbox="allow-scripts" src="{address}" width="1200" height="800"></iframe>'
    return f"<!doctype html>{frame}".encode()


@contextmanager
def on_pages(files: Mapping[str, bytes], line: Line | None = None) -> Iterator[Pages]:
    with Pages(files, line) as pages:
        threading.Thread(target=pages.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield pages
        finally:
            pages.closing.set()
            pages.drip(8)
            pages.shutdown()

"""The server that tells open pages of each new build or mistake."""

import json
import threading
import time
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from unroll.commands.serve.edition import Edition, edition_of
from unroll.commands.server import Files, Server
from unroll.publish.bundles import bundles
from unroll.publish.output import PAGE
from unroll.source.course import INDEX, address_of

_KEEP_ALIVE_SECONDS = 15
# A browser opens six connections to a host, for all its tabs together. So only the newest few
# streams of news stay open. The others end, and their tabs take turns by asking again.
_OPEN_STREAMS = 3
_ASK_AGAIN_MS = 400
_BLANK = b'<!doctype html><meta charset="utf-8"><body>'


@cache
def _script() -> bytes:
    return bundles().preview.encode()


def _document(address_path: str) -> str:
    """Its path in the built site."""
    return unquote(address_path).lstrip("/") + PAGE * address_path.endswith("/")


def _page_of(document: str) -> str:
    return document.rpartition("/")[0] or INDEX


class _Refreshing(Files):
    """Adds a script to each page, which hears of each new build or mistake."""

    server: "Preview"

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        document = _document(address.path)
        asker = _document(parse_qs(address.query).get("at", ["/"])[0])
        if address.path == "/.unroll/preview.js":
            self._send("text/javascript", _script())
        elif address.path == "/.unroll/places":
            edition = self.server.edition(asker)
            self._send("application/json", json.dumps(edition.places if edition else {}).encode())
        elif address.path == "/.unroll/news":
            self._stream_news(asker)
        elif self._is_for_preview(document):
            self._send_document(document)
        else:
            super().do_GET()

    def _is_for_preview(self, document: str) -> bool:
        if document.rpartition("/")[2] != PAGE:
            return bool(self.server.edition(document))
        is_there = Path(self.translate_path(self.path)).exists()
        return _page_of(document) in self.server.pages or not is_there

    def _send_document(self, document: str) -> None:
        """One that is not there gets the script too, to say why and to wait for it."""
        self.server.note_asked(document)
        is_listed = _page_of(document) in self.server.pages
        if not (edition := self.server.edition(document)):
            earlier = Path(self.directory, document)
            edition = edition_of(
                earlier.read_bytes() if is_listed and earlier.is_file() else _BLANK
            )
        self._send("text/html; charset=utf-8", edition.html, 200 if is_listed else 404)

    def _send(self, kind: str, body: bytes, status: int = 200) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _stream_news(self, document: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Connection", "close")
        self.end_headers()
        for news in self.server.news(document):
            self.wfile.write(f"retry: {_ASK_AGAIN_MS}\ndata: {news}\n\n".encode())


class Preview(Server):
    handler = _Refreshing

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(folder, port)
        self.pages: Sequence[str] = [INDEX]
        self._editions: dict[str, dict[str, Edition]] = {}
        self._mistakes: dict[str | None, str] = {}
        self._asked_at: dict[str, float] = {}
        self._listeners: list[str] = []
        self._streams = 0
        self._changed = threading.Condition()

    @property
    def has_mistakes(self) -> bool:
        return any(self._mistakes.values())

    @property
    def galleries(self) -> set[str]:
        """Where each page that has embeds shows them. That is the last of its documents."""
        return {list(each)[-1] for each in self._editions.values() if len(each) > 1}

    def edition(self, document: str) -> Edition | None:
        return self._editions.get(_page_of(document), {}).get(document)

    def note_asked(self, document: str) -> None:
        if (page := _page_of(document)) in self.pages:
            self._asked_at[page] = time.monotonic()

    def interest_in(self, page: str) -> tuple[bool, float]:
        """Greatest for a page that is open, and among those for the last that was asked for."""
        return page in self._listeners, self._asked_at.get(page, 0)

    def list_pages(self, pages: Sequence[str]) -> None:
        """The site has been read, so there is no mistake in what its pages share."""
        with self._changed:
            self.pages = pages
            self._editions = {page: each for page, each in self._editions.items() if page in pages}
            self._mistakes = {page: each for page, each in self._mistakes.items() if page in pages}
            self._changed.notify_all()

    def refresh(self, page: str, editions: dict[str, Edition]) -> None:
        with self._changed:
            self._editions[page] = editions
            self.show(page, "")

    def show(self, page: str | None, mistake: str) -> None:
        """Lay a mistake over a page, or with None over them all. "" takes it away."""
        with self._changed:
            self._mistakes[page] = mistake
            self._changed.notify_all()

    def news(self, document: str) -> Iterator[str]:
        with self._changed:
            self._streams += 1
            last_turn = self._streams + _OPEN_STREAMS
            self._listeners.append(_page_of(document))
            self._changed.notify_all()
        try:
            while True:
                state = self._state(document)
                yield state
                with self._changed:
                    if self._streams < last_turn and state == self._state(document):
                        self._changed.wait(_KEEP_ALIVE_SECONDS)
                    if self._streams >= last_turn:
                        return
        finally:
            self._listeners.remove(_page_of(document))

    def _state(self, document: str) -> str:
        page, edition = _page_of(document), self.edition(document)
        mistake = self._mistakes.get(None) or self._mistakes.get(page, "")
        if not (mistake or edition) and (page in self._editions or page not in self.pages):
            others = "".join(f"\n  {self.address}{address_of(each)}" for each in self.pages)
            mistake = f"The site has no page at this address. It has:{others}"
        return json.dumps({"version": edition and edition.version, "mistake": mistake})

"""A file that the reader chooses. It stays on their device."""

import binascii
import os
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from unroll.live.formatting import formatted
from unroll.live.language import say
from unroll.live.own.base import Fault, OwnInput, Unusable, fault_in
from unroll.live.own.document import Document

_TEXT = (".csv", ".tsv", ".txt")


class Upload(OwnInput):
    """A `Document`. `default` is the path of a sample in the site; without one it starts as None.

    `types` are the endings that the reader's file picker offers, such as ".csv".
    """

    widget = "upload"

    def __init__(
        self,
        *,
        label: str,
        default: str | os.PathLike[str] | None = None,
        types: str | Sequence[str] = (),
        megabytes: float = 5,
    ) -> None:
        if not 0 < megabytes <= 500:
            raise ValueError(f"megabytes must be above 0 and at most 500, not {megabytes}")
        self.path = None if default is None else os.fspath(default)
        self.most_bytes = round(megabytes * 1_000_000)
        listed = types.replace(",", " ").split() if isinstance(types, str) else types
        self.types = [each if "/" in each else f".{each.lstrip('*.')}" for each in listed]
        self.default = None if self.path is None else self._sample(b"")
        super().__init__(None, label)

    @property
    def limit(self) -> str:
        """As the reader is told it."""
        if self.most_bytes >= 1e6:
            return say("{number} MB", number=formatted(self.most_bytes / 1e6, "g"))
        return say("{number} kB", number=formatted(self.most_bytes / 1e3, "g"))

    def take_sample(self, data: bytes) -> None:
        """Its bytes are read by the build, and fetched by the page as a `File`'s are."""
        self.default = self._sample(data)

    def accept(self, raw: Any) -> Document | None:
        match raw:
            case None | {"sample": True}:
                default: Document | None = self.default
                return default
            case {"name": str(name), "data": bytes(data)}:
                pass
            case {"name": str(name), "base64": str(written)}:
                data = binascii.a2b_base64(written)
            case {"name": str(name), "text": str(text)}:
                data = text.encode()
            case {"name": str(), "id": _}:
                raise Unusable("It is no longer at hand. Choose it again.")
            case _:
                raise ValueError(f"expected a file's name with its text or base64, not {raw!r:.40}")
        if len(data) > self.most_bytes:
            raise Unusable("It is larger than {limit}.", limit=self.limit)
        return Document(name, data)

    def extremes(self) -> list[Any]:
        """A sample that is text, as a spreadsheet on Windows would save it."""
        if not (self.default and self.default.name.lower().endswith(_TEXT)):
            return []
        lines = self.default.data.removeprefix("\ufeff".encode()).splitlines()
        data = "\ufeff".encode() + b"\r\n".join([*lines, b"", b""])
        saved = Document(f"with a BOM and CRLF, {self.default.name}", data)
        return [saved.as_json()] if len(data) <= self.most_bytes else []

    def for_script(self) -> dict[str, object]:
        return {"default": self.default and self.default.as_json(), "own": "file"}

    def fault(self, error: BaseException, value: Any) -> Fault:
        if isinstance(error, KeyError):
            error = Unusable("It has nothing called {name}.", name=f"{error!s:.60}")
        elif isinstance(error, UnicodeError):
            error = Unusable("It is not UTF-8 text. Save it as UTF-8, or as CSV UTF-8.")
        elif not isinstance(error, ValueError):
            error = Unusable("It is not laid out as this page expects.")
        return fault_in(error)

    def _sample(self, data: bytes) -> Document:
        return Document(PurePath(self.path or "").name, data, is_sample=True)

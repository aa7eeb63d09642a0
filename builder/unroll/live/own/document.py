"""A file's name and bytes, on their way from the reader or to them."""

import binascii
from typing import TYPE_CHECKING

from unroll.live.formatting import formatted
from unroll.live.language import say
from unroll.live.own.base import Unusable

if TYPE_CHECKING:
    from unroll.live.own.reading import Table

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Document:
    __slots__ = ("_data", "_is_sample", "_name")

    def __init__(self, name: str, data: bytes | str, *, is_sample: bool = False) -> None:
        self._name, self._is_sample = name, is_sample
        self._data = data.encode() if isinstance(data, str) else bytes(data)

    @property
    def name(self) -> str:
        return self._name

    @property
    def data(self) -> bytes:
        return self._data

    @property
    def is_sample(self) -> bool:
        """Whether it is the author's default, and not a file of the reader's."""
        return self._is_sample

    def text(self) -> str:
        """Read as UTF-8, with no byte order mark, and every line ending in a plain newline."""
        if self.data.startswith(_WORKBOOKS):
            raise Unusable("It is a workbook or an archive. Save it as CSV UTF-8 or plain text.")
        try:
            text = self.data.decode().removeprefix("\ufeff")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            raise Unusable("It is not UTF-8 text. Save it as UTF-8, or as CSV UTF-8.")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def table(self) -> "Table":
        """A CSV file's columns of text, by the names in its first row."""
        from unroll.live.own.reading import read_table

        return read_table(self.text())

    def as_json(self) -> dict[str, object]:
        if self.is_sample:
            return {"name": self.name, "sample": True}
        return {"name": self.name, "base64": binascii.b2a_base64(self.data, newline=False).decode()}

    # With these and its slots, the graph takes it for something that cannot change.
    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and (other.name, other.data) == (self.name, self.data)

    def __repr__(self) -> str:
        return say("{name} ({count} bytes)", name=self.name, count=formatted(len(self.data), ","))

"""A WebAssembly module, taken apart as far as splitting it needs, and put together again."""

from collections.abc import Callable, Iterable, Mapping
from io import BytesIO
from typing import NamedTuple, TypeVar

from unroll.live.walking import reached
from unroll.runtime.patches.parts.instructions import CALL, mentions_in
from unroll.runtime.patches.wasm import (
    MAGIC,
    as_number,
    read_number,
    read_sized,
    sections_of,
    sized,
)

_Item = TypeVar("_Item")

# Sections, in the order that a module must have them.
CUSTOM, TYPES, IMPORTS, FUNCTIONS, TABLES, MEMORIES, TAGS = 0, 1, 2, 3, 4, 5, 13
GLOBALS, EXPORTS, START, ELEMENTS, CODE, DATA = 6, 7, 8, 9, 10, 11
_ORDER = (0, 1, 2, 3, 4, 5, 13, 6, 7, 8, 9, 10, 11)
# What an import or an export can be.
FUNCTION, TABLE, MEMORY, GLOBAL, TAG = range(5)
_CONSTANT, _END = b"\x41", b"\x0b"


class Import(NamedTuple):
    source: bytes
    name: bytes
    kind: int
    details: bytes

    def encoded(self) -> bytes:
        return sized(self.source) + sized(self.name) + bytes([self.kind]) + self.details


class Export(NamedTuple):
    name: bytes
    kind: int
    target: int

    def encoded(self) -> bytes:
        return sized(self.name) + bytes([self.kind]) + as_number(self.target)


class Module:
    """Functions and globals are numbered as in the module, where the imported ones come first."""

    def __init__(self, binary: bytes) -> None:
        self.sections = dict(sections_of(binary))
        self.types = self._items(TYPES, _function_type)
        self.imports = self._items(IMPORTS, _import)
        self.exports = self._items(EXPORTS, _export)
        self.own = {
            TABLE: self._items(TABLES, lambda stream: _details(stream, TABLE)),
            MEMORY: self._items(MEMORIES, lambda stream: _details(stream, MEMORY)),
            TAG: self._items(TAGS, lambda stream: _details(stream, TAG)),
            GLOBAL: self._items(GLOBALS, lambda stream: stream.read(2) + _expression(stream)),
        }
        imported = [read_number(BytesIO(each.details)) for each in self.imported(FUNCTION)]
        self.type_of = imported + self._items(FUNCTIONS, read_number)
        self.code = dict(enumerate(self._items(CODE, read_sized), start=len(imported)))
        self.mentions = {index: list(mentions_in(code)) for index, code in self.code.items()}
        self.start = [read_number(BytesIO(self.sections[START]))] if START in self.sections else []
        [(self.first_pointer, self.pointed_to)] = self._items(ELEMENTS, _elements)
        """The functions that C may have a pointer to, in the order of their addresses."""

    def imported(self, kind: int) -> list[Import]:
        return [each for each in self.imports if each.kind == kind]

    def exported_functions(self) -> dict[str, int]:
        return {each.name.decode(): each.target for each in self.exports if each.kind == FUNCTION}

    def called_by(self, functions: Iterable[int]) -> set[int]:
        mentions = (each for index in functions for each in self.mentions.get(index, []))
        return {mention.target for mention in mentions if mention.instruction == CALL}

    def reached_from(self, functions: Iterable[int]) -> set[int]:
        """These and whatever they call by name, at any depth."""
        return reached(functions, lambda index: self.called_by([index])) & self.code.keys()

    def memory(self) -> bytearray:
        """As it starts. A shared library has no such thing, since its data can go anywhere."""
        memory = bytearray()
        for address, content in self._items(DATA, _segment):
            memory += bytes(address - len(memory)) + content
        return memory

    def _items(self, section: int, read: Callable[[BytesIO], _Item]) -> list[_Item]:
        return _read_list(BytesIO(self.sections.get(section, b"\0")), read)


def assembled(sections: Mapping[int, bytes]) -> bytes:
    present = (kind for kind in _ORDER if kind in sections)
    return MAGIC + b"\1\0\0\0" + b"".join(bytes([kind]) + sized(sections[kind]) for kind in present)


def as_list(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return as_number(len(listed)) + b"".join(listed)


def constant(value: int) -> bytes:
    """The instruction for a number that is not negative. Its seventh bit would say that it is."""
    digits = as_number(value)
    return _CONSTANT + (digits if digits[-1] < 64 else digits[:-1] + bytes([digits[-1] + 128, 0]))


def data_section(segments: Mapping[int, bytes]) -> bytes:
    return as_list(b"\0" + constant(at) + _END + sized(data) for at, data in segments.items())


def _read_list(stream: BytesIO, read: Callable[[BytesIO], _Item]) -> list[_Item]:
    return [read(stream) for _ in range(read_number(stream))]


def _function_type(stream: BytesIO) -> tuple[bytes, bytes]:
    """Its parameters and its results, a byte each."""
    stream.read(1)
    return read_sized(stream), read_sized(stream)


def _import(stream: BytesIO) -> Import:
    source, name, kind = read_sized(stream), read_sized(stream), stream.read(1)[0]
    return Import(source, name, kind, _details(stream, kind))


def _export(stream: BytesIO) -> Export:
    return Export(read_sized(stream), stream.read(1)[0], read_number(stream))


def _details(stream: BytesIO, kind: int) -> bytes:
    """The type of a function, a global or a tag, or the size of a table or a memory."""
    details = stream.read(kind in (TABLE, GLOBAL, TAG))
    first = read_number(stream)
    sizes = [read_number(stream) for _ in range(1 + first)] if kind in (TABLE, MEMORY) else []
    return details + b"".join(map(as_number, [first, *sizes]))


def _expression(stream: BytesIO) -> bytes:
    """One instruction with one number, and the end."""
    start = stream.tell()
    stream.read(1)
    read_number(stream)
    if stream.read(1) != _END:
        raise ValueError("a WebAssembly initialiser has more than one instruction")
    end = stream.tell()
    stream.seek(start)
    return stream.read(end - start)


def _elements(stream: BytesIO) -> tuple[bytes, list[int]]:
    return stream.read(1) + _expression(stream), _read_list(stream, read_number)


def _segment(stream: BytesIO) -> tuple[int, bytes]:
    stream.read(1)
    return read_number(BytesIO(_expression(stream)[1:])), read_sized(stream)

"""Just enough of WebAssembly's binary format to read what a library needs and to edit functions."""

from collections.abc import Callable, Iterator
from io import BytesIO

MAGIC = b"\0asm"
_HEADER_LENGTH = 8
_IMPORTS, _CODE = 2, 10
_NEEDED = 2  # A part of the section "dylink.0", which comes first in a shared library.


def import_section(module: bytes) -> bytes:
    """It holds the name of each symbol that the module links to."""
    return dict(sections_of(module)).get(_IMPORTS, b"")


def needed_libraries(module: bytes) -> list[str]:
    """The file names of the shared libraries that the linker loads with this one."""
    kind, first = next(sections_of(module), (None, b""))
    section = BytesIO(first)
    if kind != 0 or read_sized(section) != b"dylink.0":
        return []
    names = BytesIO(dict(sections_of(bytes(_HEADER_LENGTH) + section.read())).get(_NEEDED, b"\0"))
    return [read_sized(names).decode() for _ in range(read_number(names))]


def begun_with(function: bytes, instructions: bytes) -> bytes:
    body = BytesIO(function)
    skip_locals(body)
    return function[: body.tell()] + instructions + body.read()


def skip_locals(function: BytesIO) -> None:
    for _ in range(2 * read_number(function)):  # A count and a type each.
        read_number(function)


def edit_functions(module: bytes, edited: Callable[[int, bytes], bytes]) -> bytes:
    """`edited` gets each function's place among those that the module defines, and its code."""

    def edit(section: BytesIO) -> bytes:
        functions = [edited(index, read_sized(section)) for index in range(read_number(section))]
        return as_number(len(functions)) + b"".join(map(sized, functions))

    return module[:_HEADER_LENGTH] + b"".join(
        bytes([kind]) + sized(edit(BytesIO(section)) if kind == _CODE else section)
        for kind, section in sections_of(module)
    )


def sections_of(module: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(module[_HEADER_LENGTH:])
    while kind := stream.read(1):
        yield kind[0], read_sized(stream)


def read_number(stream: BytesIO) -> int:
    """Seven bits a byte, lowest first. The eighth says that more follow."""
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * read_number(stream)


def as_number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([128 + value % 128]) + as_number(value // 128)


def read_sized(stream: BytesIO) -> bytes:
    return stream.read(read_number(stream))


def sized(content: bytes) -> bytes:
    return as_number(len(content)) + content

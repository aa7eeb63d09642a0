"""Finds where a WebAssembly function names another function or a global variable."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from unroll.runtime.patches.wasm import read_number, skip_locals

CALL, GET_GLOBAL, SET_GLOBAL = 0x10, 0x23, 0x24
_BRANCH_TABLE = 0x0E

_NUMBER = rb"[\x80-\xff]*[\x00-\x7f]"
# Every other instruction that the pinned releases use, by what follows its first byte.
_OTHERS = re.compile(
    rb"(?:%b)*"
    % rb"|".join(
        [
            rb"[\x02-\x04\x06-\x09\x0c\x0d\x18\x20-\x22\x25\x26\x3f-\x42\xd0]N",
            rb"[\x00\x01\x05\x0b\x0f\x19-\x1b\x45-\xc4\xd1]",
            rb"[\x11\x1c\x28-\x3e]NN",
            rb"\x43.{4}|\x44.{8}",
            rb"\xfc(?:[\x00-\x07]|[\x0b\x0f-\x11]N|[\x0a\x0e]NN)",
            # Vector instructions. The last alternative is for those with nothing after their name.
            rb"\xfd(?:[\x00-\x0b\x5c\x5d]NN|[\x0c\x0d].{16}|[\x15-\x22].|[\x54-\x5b]NN.|N)",
        ]
    ).replace(b"N", _NUMBER),
    re.DOTALL,
)


class Mention(NamedTuple):
    instruction: int
    target: int
    start: int
    end: int
    """Where the target's number is in the function."""


def mentions_in(function: bytes) -> Iterator[Mention]:
    stream = BytesIO(function)
    skip_locals(stream)
    while (run := _OTHERS.match(function, stream.tell())) and run.end() < len(function):
        instruction, start = function[run.end()], stream.seek(run.end() + 1)
        number = read_number(stream)
        if instruction == _BRANCH_TABLE:
            for _ in range(number + 1):
                read_number(stream)
        elif instruction in (CALL, GET_GLOBAL, SET_GLOBAL):
            yield Mention(instruction, number, start, stream.tell())
        else:
            raise ValueError(f"unknown WebAssembly instruction {function[start - 1 :][:2].hex()}")

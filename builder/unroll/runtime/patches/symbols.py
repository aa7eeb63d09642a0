"""Pyodide links 8,500 C symbols as it starts. Drop those that nothing in the site can reach."""

import re
from collections import Counter
from collections.abc import Iterable

from unroll.runtime.archives import Files
from unroll.runtime.patches import wasm
from unroll.runtime.patches.parts.module import Export

_WORD = re.compile(rb"\w+")
_BINDING = re.compile(rb'(\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;')
_DECLARATION = re.compile(rb"(?<=,)(\w+),")
_MENTIONS_IF_UNUSED = 3  # One declares its variable, and two are in its binding.
_WAYS_TO_LOOK_UP = (b"ctypes", b"cffi", b"pyodide_js", b"__em_js", b"_em_asm")


def may_look_up_symbols(files: Files) -> bool:
    """Whether this code could ask for any symbol by name while it runs."""
    return any(way in content for content in files.values() for way in _WAYS_TO_LOOK_UP)


def without_unused_bindings(glue: bytes, loader: bytes) -> bytes:
    """The glue script gives each symbol a variable, and reads few of them."""
    mentions = Counter(_WORD.findall(glue + loader))
    unused = {name for name in _BINDING.findall(glue) if mentions[name] == _MENTIONS_IF_UNUSED}
    for pattern in (_BINDING, _DECLARATION):
        glue = pattern.sub(lambda match: b"" if match[1] in unused else match[0], glue)
    return glue


def used_exports(exports: list[Export], scripts: bytes, libraries: Iterable[bytes]) -> list[Export]:
    words, imported = set(_WORD.findall(scripts)), b"".join(map(wasm.import_section, libraries))
    # The linker's own symbols start with two underscores.
    return [
        each
        for each in exports
        if each.name.startswith(b"__") or each.name in words or each.name in imported
    ]

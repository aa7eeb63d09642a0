"""Which of the native code starts Python, and which part each other function goes to.

The numbers fit the pinned releases alone: docs/native-code.md says how to find them in others.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from unroll.runtime.patches.parts.module import Module
from unroll.runtime.patches.parts.splitting import Part

PROFILE = Path(__file__).with_name("profile.json")
"""The functions that usual sites call. `python -m tools.native_profile` writes it."""
_LIKE_A_STUB = 60  # Bytes of a function that is hardly longer than its stub would be.
_LIKE_A_SIMPLE_LOOP = 300  # NumPy has one for each operation and type.

Span = tuple[str | int, str]
"""The linker keeps a file's functions together: from one, or its number, up to another."""
Plan = tuple[set[int], dict[str, Part]]
"""The functions of the core, and the parts by name."""


@dataclass(frozen=True)
class BuiltIn:
    """Modules in the interpreter that few sites import, and what only they use."""

    modules: Sequence[str]
    code: Sequence[Span]
    data: Sequence[range] = ()
    """Constant tables that are private to those modules."""


# Any site calls a few functions that no profile has seen, so all of these are in the core.
_EVERYDAY: list[Span] = [
    (0, "PyInit__ctypes"),  # The language, and its built-in types.
    ("PyInit_zlib", "PyInit__hmac"),
    ("PyInit_array", "PyInit__asyncio"),
    ("PyInit__bisect", "PyInit__lsprof"),  # csv, heapq and json too.
    ("PyInit__struct", "PyInit__zoneinfo"),
    ("PyInit_math", "PyInit__decimal"),
    ("PyInit_binascii", "PyInit__md5"),
    ("PyInit__suggestions", "PyInit__symtable"),  # datetime, io, itertools, re and the like.
]

_CJK = ("cn", "hk", "iso2022", "jp", "kr", "tw")
_TESTS = ("buffer", "capi", "clinic", "clinic_limited", "internalcapi", "limitedcapi")
BUILT_INS = {
    "cjk": BuiltIn(
        [f"_codecs_{region}" for region in _CJK],
        [("PyInit__codecs_cn", "PyInit__multibytecodec")],
        [range(801_000, 1_389_000)],
    ),
    "unicode": BuiltIn(
        ["unicodedata"], [("PyInit_unicodedata", "PyInit_fcntl")], [range(1_391_136, 2_077_568)]
    ),
    "sqlite": BuiltIn(
        ["_sqlite3"], [(5654, "PyInit__lzma"), ("sqlite3_status64", "FSE_versionNumber")]
    ),
    "self-tests": BuiltIn(
        ["xxsubtype", "_xxtestfuzz", *(f"_test{name}" for name in _TESTS)],
        [("PyInit_xxsubtype", "PyInit_atexit")],
    ),
}
# The C library's own tables of encodings, which one function reads. Python never calls it.
_ICONV, _ICONV_TABLES = "iconv", range(2_827_936, 2_962_398)


def _profiled(name: str) -> set[int]:
    profile = json.loads(PROFILE.read_bytes())
    bits = int("".join(profile[name]), 16)
    return {index for index, bit in enumerate(reversed(f"{bits:b}")) if bit == "1"}


def modules_leading_to(part: str) -> Sequence[str]:
    """Empty for a part that any call may need."""
    return BUILT_INS[part].modules if part in BUILT_INS else []


def plan_numpy(module: Module) -> Plan:
    live = module.reached_from(_entries(module))
    core = _core(module, live, _profiled("numpy"), _LIKE_A_SIMPLE_LOOP)
    return core, {"numpy": Part(live - core)}


def plan_interpreter(module: Module, number_of: Mapping[str, int]) -> Plan:
    """`number_of` has the functions that the module exported before any were dropped."""
    entries, parts = _entries(module), {}
    exported = set(module.exported_functions().values())
    addresses = Counter(module.pointed_to)
    for name, built_in in BUILT_INS.items():
        own = _functions_in(built_in.code, number_of)
        # The linker merges functions that are alike, so one with two addresses may be shared.
        private = {
            index
            for index in own - exported
            if addresses[index] == 1 or (addresses[index] and module.called_by([index]) & own)
        }
        private |= {number_of[f"PyInit_{each}"] for each in built_in.modules}
        entries -= private
        parts[name] = Part(module.reached_from(private), built_in.data)
    reached = Counter(index for part in parts.values() for index in part.functions)
    common = module.reached_from(entries | {index for index in reached if reached[index] > 1})
    for name, part in parts.items():
        part.functions -= common
        if any(number_of[f"PyInit_{each}"] in common for each in BUILT_INS[name].modules):
            raise ValueError(f"the data of {name} could be read before its part is linked")
    parts[_ICONV] = Part({number_of[_ICONV]} & common, [_ICONV_TABLES])
    common -= parts[_ICONV].functions
    everyday = module.reached_from(_functions_in(_EVERYDAY, number_of) & common)
    core = _core(module, common, _profiled("interpreter") | everyday, _LIKE_A_STUB)
    return core, {"interpreter": Part(common - core), **parts}


def _functions_in(spans: Sequence[Span], number_of: Mapping[str, int]) -> set[int]:
    return {
        index
        for first, end in spans
        for index in range(first if isinstance(first, int) else number_of[first], number_of[end])
    }


def _entries(module: Module) -> set[int]:
    return {*module.pointed_to, *module.exported_functions().values(), *module.start}


def _core(module: Module, live: Set[int], called: Set[int], longest: int) -> set[int]:
    short = {index for index in live if len(module.code[index]) <= longest}
    # No part can be linked until the module has been instantiated.
    return (short | called) & live | module.reached_from(module.start)

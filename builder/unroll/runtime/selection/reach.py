"""Which late archives a page's own code could come to need. The rest are not fetched ahead."""

import json
import re
from collections.abc import Iterable, Set
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from unroll.runtime.archives import Files, module_name
from unroll.runtime.bytecode import python_in
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.errors import BadModule
from unroll.runtime.imports import modules_named_in
from unroll.runtime.packages import Packages
from unroll.runtime.patches.interpreter import Interpreter
from unroll.runtime.split import REST, TOOLS, Archive
from unroll.runtime.trace import START_UP, Trace

# The library reaches for the other archives unasked, as `np.median` does for `numpy.ma`.
_ONLY_BY_NAME = re.compile(
    "|".join([*REST, "late-numpy-(random|fft)", "late-package.*", "part-.*"])
)
RARE = (TOOLS, "part-cjk", "part-self-tests", "part-sqlite")
"""An offline file may do without these, unless the page's own code could reach one."""
_ANYTHING = "*"
_IMPORTS_UNSEEN = re.compile(rb"\b(?:import_module|__import__)\b")
_IMPORT_ANYTHING = {"js", "pickle", "pyodide", "pyodide_js"}
_EAST_ASIAN = rb"jis|\bgb[-_k\d]|big5|\beuc[-_]?[cjk]|\b(?:cp|ms)9[345]|iso.?2022|johab"
# An encoding whose name is not spelt out may come from the reader, or from their file.
_TAKES_AN_ENCODING = rb"\.(?:en|de)code\(|\bencoding ?=(?!=)|\b(?:str|bytes)\([\w.]+,"
_WESTERN = rb"""\)|errors|encoding|["'](?:utf|ascii|latin|(?:cp|windows-)125|iso.?8859)"""
# Python normalises such a name whenever it compiles one, as for the prose or a dataclass.
_NAME_BEYOND_ASCII = rb"^ *(?:def )?\w*[\x80-\xff][\w\x80-\xff]* ?[:=(]"
_LEADS_TO = {
    "_codecs_jp": re.compile(
        rb"(?i)%b|\bcodecs\b|(?:%b)\s*+(?!%b)" % (_EAST_ASIAN, _TAKES_AN_ENCODING, _WESTERN)
    ),
    "tarfile": re.compile(rb"(?:make|unpack)_archive"),
    "unicodedata": re.compile(
        rb"(?m)Upload|namereplace|idna|urllib|\br['\"].*\\N\{|" + _NAME_BEYOND_ASCII
    ),
}
_ATTRIBUTE = re.compile(rb"\.(\w+)")


def optional_parts(interpreter: Interpreter) -> list[Archive]:
    """The native code that only the import of a built-in module leads to."""
    parts = cast(dict[str, Any], interpreter.manifest["nativeParts"]).values()
    return [
        Archive(part["asset"], interpreter.files[part["asset"]], dict.fromkeys(part["modules"], 1))
        for part in parts
        if part["modules"]
    ]


def out_of_reach(
    late: Iterable[Archive],
    site_files: Files,
    snippets: Iterable[str],
    packages: Packages,
    version: str,
    trace: Trace,
) -> list[Archive]:
    """`version` changes whenever the listed `packages` do."""
    code = python_in(site_files)
    named = set().union(*(_named_in(path, source) for path, source in code.items()))
    for snippet in snippets:
        with suppress(BadModule):  # A sample may be there for the reader to mend.
            named |= _named_in("snippet.py", snippet.encode())
    # A name in quotation marks can lead to a package's data.
    named |= {name for name in packages.listed_as if _is_mentioned(name, code)}
    named = _through_packages(named, packages, version) | trace.loaded_by(START_UP, "site")
    if packages.late or _ANYTHING in named:
        return []

    optional = [each for each in late if _ONLY_BY_NAME.fullmatch(each.group)]
    reached = {each.group for each in optional if named & each.modules.keys()}
    # What these import in their turn has not been read: `xml.sax` leads to `urllib.request`.
    if reached & {*RARE, "late-stdlib"}:
        return []
    if reached & set(REST):
        return [each for each in optional if each.group in RARE]
    return [each for each in optional if each.group not in reached]


def _is_mentioned(name: str, code: Files) -> bool:
    return any(name.encode() in source for source in code.values())


@lru_cache(maxsize=4096)
def _named_in(path: str, source: bytes) -> Set[str]:
    """NumPy loads a part of itself, such as `np.random`, when that attribute is first read."""
    words = set(_ATTRIBUTE.findall(source))
    named = {f"numpy.{word.decode()}" for word in words} | modules_named_in(path, source)
    named |= {module for module, sign in _LEADS_TO.items() if sign.search(source)}
    tops = {name.partition(".")[0] for name in named}
    return {_ANYTHING} if tops & _IMPORT_ANYTHING or _IMPORTS_UNSEEN.search(source) else named


def _through_packages(named: Set[str], packages: Packages, version: str) -> set[str]:
    """These modules, and whatever those that are the listed packages' name in turn."""
    paths = {module_name(path): path for path in python_in(packages.files)}
    paths = {name: path for name, path in paths.items() if not path.startswith("unroll/")}
    first = sorted(named & paths.keys())

    def follow(folder: Path) -> None:
        found, waiting = set[str](), list(first)
        while waiting:
            if (name := waiting.pop()) not in found and name in paths:
                waiting.append(name.rpartition(".")[0])
                with suppress(BadModule):  # A package may hold files that it never imports.
                    waiting += _named_in(paths[name], packages.files[paths[name]])
            found.add(name)
        (folder / "named.json").write_text(json.dumps(sorted(found)))

    if packages.late or not first:
        return set(named)
    folder = cached_step("reach", {"from": json.dumps([version, first]).encode()}, follow)
    return {*named, *json.loads((folder / "named.json").read_bytes())}

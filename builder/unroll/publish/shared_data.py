"""Which of a course's shared `data` goes with one page: what its code could come to open."""

import ast
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

_FINDS_FILES = re.compile(rb"__file__|__path__|resources|pkgutil")
_BLANK = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[-\d.]*[a-zA-Z]")  # For format(), % and strftime().
_LISTS_FOLDERS = re.compile(rb"\b(?:iterdir|listdir|scandir|walk)\(")


def may_be_opened(files: Iterable[str], sources: list[bytes]) -> list[str]:
    """Those of which some text in the code spells a part: a folder, a name or a pattern for it."""
    if not any(map(_FINDS_FILES.search, sources)):
        return []
    if any(map(_LISTS_FOLDERS.search, sources)):
        return list(files)
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    words = {word for text in texts if isinstance(text, str) for word in text.split("/") if word}
    return [file for file in files if any(_spells(word, PurePosixPath(file)) for word in words)]


def _spells(word: str, file: PurePosixPath) -> bool:
    if word in (*file.parts, file.stem, file.suffix[1:]):
        return True
    # The rest may be filled in, as in f"{town}.csv".
    return ("." in word or "*" in word) and fnmatchcase(file.name, f"*{_BLANK.sub('*', word)}")

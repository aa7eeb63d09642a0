"""Read an author's text and TOML files."""

import re
import tomllib
from pathlib import Path
from typing import Any

from unroll.errors import BuildError, Place

MOST_BYTES = 1_000_000


def read_text(path: Path) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise BuildError(f"a text file may have {MOST_BYTES:,} bytes; split this one", path)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BuildError("this is not UTF-8 text; save it as UTF-8", path, line) from None
    if "\0" in text:
        raise BuildError("this is not UTF-8 text, perhaps UTF-16; save it as UTF-8", path)
    return text


class TomlFile:
    def __init__(self, path: Path, beneath: "TomlFile | None" = None) -> None:
        """`beneath` has the keys that this file leaves out."""
        self._path, self.beneath = path, beneath
        self._text = read_text(path)
        try:
            self.data: dict[str, Any] = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            stated = re.search(r"at line (\d+)", str(error))
            line = int(stated[1]) if stated else self._text.rstrip().count("\n") + 1
            hint = _toml_hint(self._text.split("\n")[line - 1])
            raise BuildError(f"not valid TOML: {error}{hint}", path, line) from None
        except RecursionError:
            raise BuildError("not valid TOML: it is nested too deeply", path) from None

    def place_of(self, *keys: str) -> Place:
        """The line of a key, or of a key inside a table."""
        if self.beneath and keys and not self._has(keys) and self.beneath._has(keys):
            return self.beneath.place_of(*keys)
        offset = 0
        for key in keys:
            pattern = re.compile(rf"""^[ \t\["']*{re.escape(key)}["' \t]*[=\].]""", re.MULTILINE)
            offset = found.start() if (found := pattern.search(self._text, offset)) else offset
        return Place(self._path, self._text.count("\n", 0, offset) + 1)

    def place_of_entry(self, key: str, entry: str) -> Place:
        """The line of some text in a list, which may run over several."""
        start = self.place_of(key)
        quoted = re.compile(rf"""[^#]*["']{re.escape(entry)}["']""")
        lines = enumerate(self._text.split("\n")[start.line - 1 :], start.line)
        return next((start._replace(line=at) for at, line in lines if quoted.match(line)), start)

    def _has(self, keys: tuple[str, ...]) -> bool:
        return keys[0] in self.data and all(key in self.data[keys[0]] for key in keys[1:])


def _toml_hint(line: str) -> str:
    if re.search(r"[=\[,]\s*[“”‘’„«]", line):
        return '; use straight quotes, like "this"'
    if "\N{NO-BREAK SPACE}" in line:
        return "; this line has a no-break space, so type its spaces again"
    if "\\" in line:
        return "; write a path with /, and a backslash as \\\\"
    if re.fullmatch(r"\s*\w+\s*(:.*|=[^\"'\[{]*)", line):
        return '; write name = "text in quotes"'
    return ""

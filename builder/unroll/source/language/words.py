"""The words that a page says for itself, the translations that ship, and `[words]` in `site.toml`.

English is the source, and is found wherever it is passed to `say`. Each file in `words/` was
translated by a language model, and is laid out as `[words]` is.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from unroll.errors import suggestion
from unroll.source.language.cldr import conventions, lineage
from unroll.source.language.typography import typeset
from unroll.source.text_files import TomlFile
from unroll.toolchain.template import TEMPLATE

SHIPPED = Path(__file__).parent / "words"
BLANK = re.compile(r"\{\w+\}")

_LIVE = Path(__file__).parents[2] / "live"


@cache
def _said(folder: Path, pattern: str, by: str = "say") -> frozenset[str]:
    text = "".join(path.read_text(encoding="utf-8") for path in folder.rglob(pattern))
    return frozenset(re.findall(rf'\b{by}\(\s*"([^"]+)"', text))


def said_by_python() -> frozenset[str]:
    return _said(_LIVE, "*.py")


def said_by_scripts() -> frozenset[str]:
    """They also say why Python could not use what the reader gave it."""
    return _said(TEMPLATE / "scripts", "*.js") | _said(_LIVE / "own", "*.py", "Unusable")


def standard_words() -> list[str]:
    """Everything that a page can say for itself."""
    everything = said_by_python() | said_by_scripts() | _said(TEMPLATE / "templates", "*.html")
    return sorted(everything, key=lambda words: (words.lower(), words))


@cache
def shipped_words(tag: str) -> Mapping[str, str]:
    """Those of the nearest language that has any, with this one's quotation marks and spaces."""
    paths = (SHIPPED / f"{name}.toml" for name in lineage(tag))
    if not (path := next(filter(Path.is_file, paths), None)):
        return {}
    language, text = conventions(tag), path.read_text(encoding="utf-8")
    if language.tag in ("de-CH", "de-LI"):
        text = text.replace("ß", "ss")
    return {english: typeset(own, language) for english, own in tomllib.loads(text).items()}


def own_words(file: TomlFile, tag: str, *, with_plain: bool) -> dict[str, str]:
    """`[words]`, if `with_plain`, and over that each `[words.TAG]` that suits the language."""
    entries: dict[str, Any] = file.data.get("words", {})
    plain = {english: own for english, own in entries.items() if isinstance(own, str)}
    found = dict(_checked(file, plain))
    found = found if with_plain else {}
    tables = {
        name: dict(_checked(file, table, name))
        for name, table in entries.items()
        if name not in plain
    }
    for name in sorted(tables, key=len):
        if _suits(name.replace("_", "-"), tag):
            found |= tables[name]
    return found


def _suits(general: str, tag: str) -> bool:
    """`[words.pt]` is for "pt-BR" too, and `[words.zh-Hant]` for "zh-TW"."""
    return f"{tag}-".lower().startswith(f"{general}-".lower()) or lineage(general)[0] in lineage(
        tag
    )


def _checked(file: TomlFile, table: Mapping[str, str], *under: str) -> Iterator[tuple[str, str]]:
    known = standard_words() if table else []
    for english, own in table.items():
        place, fuller = file.place_of("words", *under, english), list(_with_blanks(english, known))
        if english not in known and not fuller:
            raise place.error(f"the page never says '{english}'{suggestion(english, known)}")
        for blank in sorted(set(BLANK.findall(own)) - set(BLANK.findall(english))):
            hint = f"; write its English as '{fuller[0]}'" if fuller else ""
            raise place.error(f"'{english}' has no blank {blank}{hint}")
        yield from ((each, each.replace(english, own)) for each in fuller if each not in table)
        yield english, own


def _with_blanks(english: str, known: Iterable[str]) -> Iterator[str]:
    """ "Lowest" stands for "Lowest: {number}", where the blank can stay as it is."""
    return (
        each
        for each in known
        if each != english == BLANK.sub("", each).strip(" :.") and "{" in each
    )

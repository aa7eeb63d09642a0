"""`site.toml`."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, fields, replace
from typing import Any, get_origin

from unroll.errors import choices
from unroll.source.language.tags import NOT_A_TAG, as_tag
from unroll.source.text_files import TomlFile

_RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}
_WANTED = {
    str: "text in quotes",
    bool: "true or false, without quotes",
    list: 'a list, like ["one", "two"]',
    dict: "a table of text",
}


@dataclass(frozen=True)
class Settings:
    title: str
    description: str = ""
    section: str = ""
    language: str = "en"
    url: str = ""
    image: str = ""
    pages: list[str] = field(default_factory=list)
    chapters: list[str] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)
    data: list[str] = field(default_factory=list)
    embeds: list[str] = field(default_factory=list)
    working: bool = False
    words: dict[str, Any] = field(default_factory=dict)
    """As typed. `language/page.py` has those of a page."""
    macros: dict[str, str] = field(default_factory=dict)

    @property
    def direction(self) -> str:
        return "rtl" if self.language.lower().split("-")[0] in _RIGHT_TO_LEFT else "ltr"


def read_settings(file: TomlFile, *, needs_title: bool = True) -> Settings:
    kinds: dict[str, Any] = {f.name: get_origin(f.type) or f.type for f in fields(Settings)}
    for table in ("words", "macros"):
        if isinstance(entries := file.data.get(table), dict) and entries.get("working") is True:
            raise file.place_of(table, "working").error(f"move 'working' above the line [{table}]")
    for key, setting in file.data.items():
        if key not in kinds:
            raise file.place_of(key).error(f"unknown setting '{key}'{choices(key, kinds)}")
        is_text = kinds[key] is bool or _is_text(setting, nested=key == "words")
        if not isinstance(setting, kinds[key]) or not is_text:
            raise file.place_of(key).error(f"'{key}' must be {_WANTED[kinds[key]]}")
    _check_words(file, file.data.get("words", {}), kinds, "words")
    macros = dict(_macro(file, key, kinds) for key in file.data.get("macros", {}))
    if needs_title and not file.data.get("title", "").strip():
        raise file.place_of("title").error('a site needs a title, like title = "Hello"')
    settings = Settings(**{"title": "", **file.data})
    if not (language := as_tag(settings.language)):
        raise file.place_of("language").error(NOT_A_TAG)
    if settings.url and not re.fullmatch(r"https?://[^\s#?]+(?<!\.html)", settings.url):
        raise file.place_of("url").error("the url must be a folder's, like https://example.org/a/")
    if any(re.search(r"[\x00-\x1f]", name) for name in (*settings.data, settings.image)):
        key = "data" if settings.image.isprintable() else "image"
        raise file.place_of(key).error("write a path with /, since \\ starts an escape in TOML")
    return replace(
        settings,
        macros=macros,
        language=language,
        url=settings.url and settings.url.removesuffix("/") + "/",
        chapters=[name.rstrip("/") for name in settings.chapters],
    )


def _check_words(
    file: TomlFile, table: dict[str, Any], settings: Container[str], *path: str
) -> None:
    for key, words in table.items():
        place = file.place_of(*path, key)
        if key in settings:
            raise place.error(f"move '{key}' above the line [{'.'.join(path)}]")
        if isinstance(words, dict):
            if not as_tag(key):
                raise place.error(f"{NOT_A_TAG}; put words with a full stop in quotes")
            _check_words(file, words, settings, *path, key)


def _macro(file: TomlFile, key: str, settings: Container[str]) -> tuple[str, str]:
    """A command, with its backslash, and the TeX that it stands for."""
    place, tex = file.place_of("macros", key), file.data["macros"][key]
    if key in settings and "\\" not in tex:
        raise place.error(f"move '{key}' above the line [macros]")
    if not re.fullmatch(r"\\?[A-Za-z]+", key):
        raise place.error("a macro's name is only letters, like half = '\\frac{1}{2}'")
    # In double quotes, TOML reads "\beta", "\frac" and "\nu" as control characters and letters.
    if re.search(r"[\x00-\x08\x0b-\x1f]|\t[a-z]|\n(?:abla|u|e|eq|eg|ot|otin|i)\b", tex):
        raise place.error("put a macro in 'single quotes', since \\ starts an escape in TOML")
    if re.search(r"(?<!\\)%", tex):
        raise place.error("'%' starts a comment, which hides what follows; write '\\%'")
    return "\\" + key.removeprefix("\\"), tex


def _is_text(setting: Any, *, nested: bool = False) -> bool:
    """If `nested`, a table may hold tables of text too."""
    if not isinstance(setting, str | list | dict):
        return False
    parts = setting.values() if isinstance(setting, dict) else setting
    return all(
        isinstance(part, str) or (nested and isinstance(part, dict) and _is_text(part))
        for part in parts
    )

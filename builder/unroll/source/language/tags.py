"""Language tags, as `site.toml`, front matter and the command line give them."""

import re
from collections.abc import Sequence
from pathlib import Path

from unroll.errors import shown_path
from unroll.progress import advise
from unroll.source.language.cldr import is_known
from unroll.source.markdown.front_matter import stated_language
from unroll.source.text_files import TomlFile

NOT_A_TAG = 'the language must be a tag, like "fr" or "pt-BR"'


def as_tag(text: str) -> str | None:
    """None if it is not one."""
    is_tag = re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*", text)
    return text.replace("_", "-") if is_tag else None


def page_language(prose: Sequence[Path], setting: str, file: TomlFile) -> str:
    """That in the front matter of the first chapter, or else the setting."""
    for _, place in filter(None, map(stated_language, prose[1:])):
        raise place.error(
            "a page has one language; set it in site.toml, or in the front matter of the page's "
            f"first chapter, {shown_path(prose[0])}"
        )
    stated, place = stated_language(prose[0]) or (setting, file.place_of("language"))
    if not (tag := as_tag(stated)):
        raise place.error(NOT_A_TAG)
    if not is_known(tag):
        advise(f"{place}: '{tag}' is no language that CLDR knows, so numbers and dates are English")
    return tag

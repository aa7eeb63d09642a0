"""`unroll words`: everything that a page says for itself, ready to paste into `site.toml`."""

import json

from unroll.errors import BuildError
from unroll.source.language.tags import NOT_A_TAG, as_tag
from unroll.source.language.words import shipped_words, standard_words


def words_table(language: str | None) -> str:
    """Each is given in that language if Unroll has it, and otherwise in English."""
    tag = language and as_tag(language)
    if language and not tag:
        raise BuildError(NOT_A_TAG)
    words = shipped_words(tag) if tag else {}
    pairs = ((english, words.get(english, english)) for english in standard_words())
    lines = (" = ".join(json.dumps(each, ensure_ascii=False) for each in pair) for pair in pairs)
    return "\n".join([f"[words.{tag}]" if tag else "[words]", *lines])

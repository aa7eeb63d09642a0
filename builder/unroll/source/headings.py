"""What a chapter says of itself, read without its Python: its headings and its first words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.token import Token

from unroll.source.markdown.nesting import arms_of
from unroll.source.markdown.plain_text import anchor_text, plain_text

_MOST_LETTERS = 200
_NOT_PLAIN = ("expression", "block", "formula", "image")
_STOP = re.compile(r"[.!?؟][\"'’”“‘»«\u202f)]*(?= )|[。！？](?![」』）”])")
# As in "1. März", "z. B." and "Dr. No". In doubt, a sentence goes on.
_SHORTENED = re.compile(r"\b(?:\d\d?|\w|[A-Z][a-z]{1,3})\.$")


def headings_in(tokens: Sequence[Token]) -> Iterator[str]:
    """The words from which each one's anchor is made."""
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            yield anchor_text(tokens[at + 1].children)
        elif token.type == "block":
            for arm in arms_of(token):
                yield from headings_in(arm.tokens)


def first_heading(tokens: Sequence[Token]) -> list[Token]:
    """The words of the first that is in no block."""
    inline = next((b for a, b in pairwise(tokens) if a.type == "heading_open"), None)
    return inline.children or [] if inline else []


def later_sections(tokens: Sequence[Token]) -> list[tuple[Token, Token]]:
    """Each `##` after the title, and its words."""
    found = [pair for pair in pairwise(tokens) if pair[0].type == "heading_open"]
    return [(a, b) for a, b in found[1:] if a.tag == "h2" and not a.level and b.content]


def opening_title(tokens: Sequence[Token]) -> str:
    return plain_text(first_heading(tokens)).strip()


def opens_with(tokens: Sequence[Token], title: str) -> bool:
    """Whether it starts with a heading that says the same, but for capitals, spaces and quotes."""

    def plain(words: str) -> list[str]:
        return re.sub("[\"'‘’‚“”„«»‹›「」『』]", "", words).casefold().split()

    is_heading = bool(tokens) and tokens[0].type == "heading_open"
    return is_heading and plain(opening_title(tokens)) == plain(title)


def first_paragraph(tokens: Sequence[Token]) -> str:
    """Its opening sentences, as far as they are few and need neither Python nor typesetting."""
    inline = next(
        (b for a, b in pairwise(tokens) if a.type == "paragraph_open" and not a.level), None
    )
    parts = inline.children or [] if inline else []
    words = "".join(
        "\0" if part.type in _NOT_PLAIN else plain_text([part])
        for part in parts
        if part.type not in ("citation", "footnote_ref", "tag")
    )
    kept = ""
    for sentence in _sentences(re.sub(r" +(?=[.,;]( |$))", "", words)):
        if "\0" in sentence or len(kept + sentence) > _MOST_LETTERS:
            break
        kept += sentence
    return kept.strip()


def _sentences(words: str) -> Iterator[str]:
    start = 0
    for end in (stop.end() for stop in _STOP.finditer(words)):
        if not _SHORTENED.search(words, start, end) and not words[end + 1 : end + 2].islower():
            yield words[start:end]
            start = end
    yield words[start:]

"""The words of inline Markdown, for where HTML cannot go: a description, a title, an anchor."""

from collections.abc import Sequence

from markdown_it.token import Token


def plain_text(tokens: Sequence[Token] | None, live: str = "…") -> str:
    """`live` stands for each live number or passage. A formula stays TeX."""

    def words(token: Token) -> str:
        if token.type in ("expression", "block"):
            return live
        if token.type in ("softbreak", "hardbreak"):
            return " "
        return plain_text(token.children, live) if token.type == "image" else token.content

    return "".join(map(words, tokens or []))


def anchor_text(tokens: Sequence[Token] | None) -> str:
    """A heading with the spaces that were typed, so that its anchor is the same in any language."""
    typed = [each.copy(content=each.meta.get("as_typed", each.content)) for each in tokens or []]
    return plain_text(typed, live="")

"""The tags of one file's headings, and the links that lead to them."""

from collections.abc import Sequence

from markdown_it.token import Token
from markupsafe import Markup

from unroll.errors import Place
from unroll.render.anchors import Anchors, to_heading
from unroll.source.markdown.plain_text import anchor_text


class Headings:
    def __init__(self, anchors: Anchors, *, lowered: bool = False, linked: bool = False) -> None:
        """If `lowered`, each is one level down. If `linked`, each ends in a link to itself."""
        self._anchors, self._lowered, self._linked = anchors, lowered, linked
        self._indices: dict[Place, int] = {}

    def open(self, tokens: Sequence[Token], at: int) -> str:
        place, words = tokens[at].meta["place"], anchor_text(tokens[at + 1].children)
        index = self._indices[place] = self._anchors.add_heading(place.path, words)
        return f'<{self._tag(tokens[at])} data-heading="{index}">'

    def close(self, token: Token) -> str:
        link = ""
        if self._linked and token.tag != "h1":
            aim = to_heading(max(self._indices.values()))
            # The contents have the same link for the keyboard and for screen readers.
            link = f'<a {aim} class="to-heading" aria-hidden="true" tabindex="-1"></a>'
        return f"{link}</{self._tag(token)}>\n"

    def aim_at(self, heading: Token) -> Markup:
        """A link's attribute, for one that has been rendered."""
        return to_heading(self._indices[heading.meta["place"]])

    def _tag(self, token: Token) -> str:
        return f"h{min(int(token.tag[1]) + self._lowered, 6)}"

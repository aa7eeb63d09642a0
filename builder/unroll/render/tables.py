"""The tags of a table. One of sentences is marked, so that a phone can stack each row."""

from collections.abc import Sequence

from markdown_it.token import Token
from markupsafe import Markup

from unroll.source.markdown.plain_text import plain_text

_SENTENCE = 36
"""A cell of more letters than this takes a phone's whole line."""
_TERM = 16
"""A column of no more letters than this leaves room for sentences beside it."""
# Some browsers forget that it is a table once styles have changed its layout.
_ROLES = {"tr": "row", "th": "columnheader", "td": "cell"}


def table_open(tokens: Sequence[Token], at: int) -> str:
    """Also marks the table's own tokens, which are rendered next."""
    end = next(n for n in range(at, len(tokens)) if tokens[n].type == "table_close")
    inside = tokens[at:end]
    count = sum(token.type == "th_open" for token in inside)
    cells = [token for token in inside if token.type in ("th_open", "td_open")]
    words = [plain_text(token.children) for token in inside if token.type == "inline"]
    if not any(token.content for token in inside[: 3 * count + 3]):
        inside[1].attrSet("hidden", "")  # Markdown has no other way to leave the heading out.
    widths = sorted(max(map(len, words[count + n :: count]), default=0) for n in range(count))
    if widths[-1] <= _SENTENCE or sum(widths[:-1]) <= _TERM:
        return '<div class="table"><table>'
    for token in inside:
        if token.nesting == 1 and token.tag in _ROLES:
            token.attrSet("role", _ROLES[token.tag])
    # After a mere term, a second cell can only be its meaning.
    is_labelled = count > 2 or widths[0] > _SENTENCE
    for index, cell in enumerate(cells[count:] if is_labelled else []):
        if index % count:
            cell.attrSet("data-label", words[index % count])
    kind = "wordy labelled" if is_labelled else "wordy"
    return Markup('<div class="table {}"><table role="table">').format(kind)

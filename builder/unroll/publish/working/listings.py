"""Python as HTML: coloured, a line to an element, and with its references marked."""

import ast
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from pygments.lexers.python import PythonLexer
from pygments.token import STANDARD_TYPES

from unroll.publish.working.references import Reference

_COLOURED = ("k", "s", "m", "c", "ow", "nb", "nf", "nd")  # As in prose.css.
_MOST_LETTERS = 20_000  # A table of data may be written out as code.
# Where a narrow panel may break a line, as well as at a space.
_BREAKS = {"(": "(<wbr>", "[": "[<wbr>", ".": "<wbr>."}
_ARROW = (" -&gt; ", " <b>-&gt; </b>")  # Kept whole, and with the type that follows.


def listing(lines: Sequence[str], first: int, last: int, references: Iterable[Reference]) -> str:
    """Lines count from 1. A method loses the indentation of its class."""
    margin = _indent(lines[first - 1])
    text = "\n".join(line[min(margin, _indent(line)) :] for line in lines[first - 1 : last])
    if len(text) > _MOST_LETTERS:
        text = text[:_MOST_LETTERS] + " …"
    links = []
    for node, address, _ in references:
        line, column, name = _position(node)
        if first <= line <= last:
            written = lines[line - 1]
            before = written.encode()[:column].decode(errors="ignore")  # `ast` counts bytes.
            links.append((line - first, len(before) - min(margin, _indent(written)), name, address))
    return _html(text, tuple(links))


def _position(node: ast.Name | ast.Attribute | ast.arg) -> tuple[int, int, str]:
    if isinstance(node, ast.Attribute):
        return node.end_lineno or 0, (node.end_col_offset or 0) - len(node.attr.encode()), node.attr
    return node.lineno, node.col_offset, node.id if isinstance(node, ast.Name) else node.arg


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


@lru_cache(maxsize=4096)
def _html(text: str, links: tuple[tuple[int, int, str, str], ...]) -> str:
    addresses = {(line, column, name): address for line, column, name, address in links}
    rows, column = [""], 0
    for _, kind, token in PythonLexer().get_tokens_unprocessed(text + "\n"):
        colour = STANDARD_TYPES.get(kind, "")
        for count, piece in enumerate(token.split("\n")):
            if count:
                rows.append("")
                column = 0
            html = _BREAKS.get(piece) or escape(piece, quote=False)
            if not column and (indent := _indent(piece)):
                html = f"<i>{piece[:indent]}</i>{escape(piece[indent:], quote=False)}"
            if address := addresses.get((len(rows) - 1, column, piece)):
                html = f'<span data-to="{escape(address)}">{html}</span>'
            elif piece and colour.startswith(_COLOURED):
                html = f'<span class="{colour}">{html}</span>'
            rows[-1] += html
            column += len(piece)
    return "".join(
        f'<span style="--indent:{_indent(line)}">{row.replace(*_ARROW)}\n</span>'
        for line, row in zip(text.split("\n"), rows, strict=False)
    )

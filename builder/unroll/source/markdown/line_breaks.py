"""Chinese and Japanese put no space between words, so a wrapped line must not become one."""

from collections.abc import Iterable
from unicodedata import east_asian_width, name

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from unroll.live.language import current

_UNSPACED = ("ja", "yue", "zh")


def line_breaks_plugin(md: MarkdownIt) -> None:
    md.core.ruler.push("line_breaks", _join_lines)


def _join_lines(state: StateCore) -> None:
    """On a page in such a language, one side is enough: the other may be a number or a name."""
    is_unspaced = current().tag.partition("-")[0] in _UNSPACED
    for run in (token.children for token in state.tokens if token.children):
        for at, token in enumerate(run):
            if token.type == "softbreak":
                before = _nearest(run[each] for each in range(at - 1, -1, -1))[-1:]
                after = _nearest(run[each] for each in range(at + 1, len(run)))[:1]
                sides = [_needs_no_space(before), _needs_no_space(after)]
                if any(sides) if is_unspaced else all(sides):
                    token.type = "text"


def _nearest(tokens: Iterable[Token]) -> str:
    """Past the ends of emphasis, links and passages, which take no room."""
    shown = (each for each in tokens if not each.nesting and each.type != "directive")
    return next((each.content for each in shown if each.content or each.type != "text"), "")


def _needs_no_space(letter: str) -> bool:
    wide = bool(letter) and east_asian_width(letter) in ("W", "F")
    return wide and not name(letter, "").startswith("HANGUL")

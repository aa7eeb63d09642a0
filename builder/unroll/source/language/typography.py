"""Quotation marks as the page's language has them, and the spaces of French punctuation."""

import re
from collections.abc import Iterator
from unicodedata import category, east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore, smartquotes
from markdown_it.token import Token

from unroll.live.language import Language, current

# Noncharacters stand for the marks until their depth is known.
_MARKS = _OPEN, _CLOSE, _OPEN_SINGLE, _CLOSE_SINGLE = "\ufdd0\ufdd1\ufdd2\ufdd3"
_SEAM, _OTHER = "\ufdd4", "\ufffc"
"""Between one token's text and the next's, and in place of a formula, a live number or code."""
_NARROW, _NO_BREAK = "\u202f", "\u00a0"
_GAP = f"[ {_NO_BREAK}{_NARROW}{_SEAM}]*"
# Not in 12:30, https:// or ?page=2.
_ENDS_PHRASE = rf"(?=[{_SEAM}?!]*(?:[\s»”’)\].,…]|\Z))"
# As in l'été, l'*eau*, l'"eau" and {{ year }}'te.
_IN_WORD = re.compile(rf"([\w{_OTHER}]){_SEAM}*'(?={_SEAM}*(?:\"|«\s?)?{_SEAM}*([\w{_OTHER}]))")
_PLAIN = MarkdownIt("zero", {"typographer": True, "quotes": _MARKS})


def typography_plugin(md: MarkdownIt) -> None:
    md.core.ruler.at("smartquotes", _typography)


def typeset(words: str, language: Language) -> str:
    """Plain text, such as a label, as it would be in a chapter. English is left as it is."""
    if _is_english(language):
        return words
    token = Token("text", "", 0, content=words)
    _set([Token("inline", "", 0, content=words, children=[token])], language)
    return token.content


def _is_english(language: Language) -> bool:
    return language.tag.partition("-")[0] == "en"


def _typography(state: StateCore) -> None:
    if _is_english(current()):
        smartquotes(state)
    else:
        _set([token for token in state.tokens if token.children], current())


def _set(paragraphs: list[Token], language: Language) -> None:
    for paragraph in paragraphs:
        run = paragraph.children or []
        for token in run:
            if token.type == "text":
                token.meta["as_typed"] = token.content
        _rewrite(run, _paired_among_wide(_with_apostrophes(_joined(run))))
        smartquotes(StateCore("", _PLAIN, {}, [paragraph]))
        text = "".join(_with_marks(_joined(run), language.quotes))
        is_french = language.tag.partition("-")[0] == "fr"
        _rewrite(run, _spaced(text, language) if is_french else text)


def _joined(run: list[Token]) -> str:
    def piece(at: int, token: Token) -> str:
        if token.type == "text" and not (
            at and run[at - 1].markup == "autolink" and run[at - 1].nesting > 0
        ):
            return token.content.replace(_SEAM, "")
        if token.type in ("softbreak", "hardbreak"):
            return " " if token.type == "softbreak" else "\n"
        if token.type in ("citation", "footnote_ref", "image"):
            return "]"  # These follow a phrase, and are no part of a word.
        return "" if token.nesting or token.type == "directive" else _OTHER

    return _SEAM.join(piece(*each) for each in enumerate(run))


def _rewrite(run: list[Token], text: str) -> None:
    for token, piece in zip(run, text.split(_SEAM), strict=True):
        if token.type == "softbreak" and piece != " ":
            token.type, token.content = "text", piece
        elif token.type == "text" and _OTHER not in piece:
            token.content = piece


def _is_wide(letter: str) -> bool:
    """Unicode calls emoji wide too, and Python 3.11 says so of noncharacters."""
    return category(letter)[0] in "LP" and east_asian_width(letter) in ("W", "F")


def _with_apostrophes(text: str) -> str:
    """Two of them in a paragraph must not be taken for a quotation."""
    return _IN_WORD.sub(
        lambda found: found[0] if any(map(_is_wide, found.groups())) else f"{found[0][:-1]}’", text
    )


def _paired_among_wide(text: str) -> str:
    """Chinese and Japanese have no spaces to tell an opening mark from a closing one."""
    if not any(map(_is_wide, set(text))):
        return text
    for straight, marks in (('"', _MARKS[:2]), ("'", _MARKS[2:])):
        parts = text.split(straight)
        if len(parts) % 2:
            text = parts[0] + "".join(marks[at % 2] + part for at, part in enumerate(parts[1:]))
    return text


def _with_marks(text: str, quotes: list[str]) -> Iterator[str]:
    """A quotation inside another takes the inner marks, however it was typed."""
    depth = 0
    for piece in re.split(f"([{_MARKS}])", text):
        depth -= piece == _CLOSE
        if piece in (_OPEN, _CLOSE):
            yield quotes[2 * (depth % 2) + (piece == _CLOSE)]
        else:
            yield {_OPEN_SINGLE: quotes[2], _CLOSE_SINGLE: quotes[3]}.get(piece, piece)
        depth += piece == _OPEN


def _spaced(text: str, language: Language) -> str:
    """Each space is one that no line breaks at, whether or not the author typed any."""
    inside_quotes, region = language.quotes[0][1:], language.tag.partition("-")[2]

    def seams(found: re.Match[str]) -> str:
        return _SEAM * found[1].count(_SEAM)

    def before_stop(found: re.Match[str]) -> str:
        if found[2] == ":":
            return seams(found) + (_NARROW if region == "CH" else _NO_BREAK) + found[2]
        # Canada leaves these unspaced.
        is_spaced = region != "CA" or found[1].strip(_SEAM)
        return seams(found) + inside_quotes * bool(is_spaced) + found[2]

    text = re.sub(f"«({_GAP})", lambda found: f"«{inside_quotes}{seams(found)}", text)
    text = re.sub(
        f"(?<![ {_NO_BREAK}{_NARROW}{_SEAM}])({_GAP})»",
        lambda found: f"{seams(found)}{inside_quotes}»",
        text,
    )
    return re.sub(rf"(?<=[^\s{_SEAM}:;?!(\[«])({_GAP})([:;?!]){_ENDS_PHRASE}", before_stop, text)

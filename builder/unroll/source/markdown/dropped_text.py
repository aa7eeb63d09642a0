"""Stop where Markdown's own rules would drop or swallow an author's text without a word."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore

from unroll.errors import Place
from unroll.source.markdown.maths import formulas_in

_RULE_UNDER_HEADING = re.compile(r"(?=.*\|)\|?(?: *:?-+:? *\|)*+(?: *:?-+:? *)?")
# As in |x| or P(A|B). Any other bar may well be the edge of a cell, between two prices.
_BAR_IN_MATHS = re.compile(r"\\\||\|[A-Za-z\\][^|\s]*\||\([^()|]*\|[^()|]*\)")
_BARS = "write a bar as '\\|', or in maths as '\\vert'"


def losses_plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "losses", _check)


def _check(state: StateCore) -> None:
    start: Place = state.env["start"]
    lines, columns = state.src.split("\n"), 0
    for token in state.tokens:
        columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
        if not token.map:
            continue
        first, end = token.map
        place = Place(start.path, start.line + first)
        if token.nesting > 0 and token.level + 1 >= state.md.options["maxNesting"]:
            raise place.error("lists and quotations are nested too deeply here")
        # The lines of closed code are its content and two fences.
        if token.type == "fence" and _count_lines(token.content) > end - first - 2:
            raise place.error(f"unclosed code: end it with {token.markup}")
        if token.type == "tr_open" and columns and _count_cells(lines[first]) > columns:
            raise place.error(f"this row has more cells than the heading; {_BARS}")
        if token.type == "tr_open":
            _check_bars_in_maths(lines[first], place)
        if token.type == "inline":
            _check_is_no_table(token.content, place)


def _check_bars_in_maths(row: str, place: Place) -> None:
    """A bare bar would cut the formula in two, and `\\|` is one bar to a table but two to TeX."""
    for formula in formulas_in(row, 0, len(row), len(row)):
        if _BAR_IN_MATHS.search(formula.tex):
            raise place.error("in a table's maths, write '\\vert' for | and '\\Vert' for ‖")


def _check_is_no_table(paragraph: str, place: Place) -> None:
    """A table whose heading and rule disagree would be shown as a run of bars and dashes."""
    for at, (heading, rule) in enumerate(pairwise(paragraph.split("\n"))):
        if "|" in heading and "--" in rule and _RULE_UNDER_HEADING.fullmatch(rule.strip()):
            cells = f"{_count_cells(heading)} cells, and the line under it {_count_cells(rule)}"
            cause = f"this table's heading has {cells}; {_BARS}"
            raise Place(place.path, place.line + at).error(cause)


def _count_lines(text: str) -> int:
    return text.removesuffix("\n").count("\n") + bool(text)


def _count_cells(row: str) -> int:
    return len(escapedSplit(row.lstrip("> \t").removeprefix("|").rstrip("| \t")))

"""A `::: stage` block as a figure. Its parts are a picture's regions, or its numbered lines."""

import re
from collections.abc import Sequence
from itertools import count

from markdown_it.token import Token
from markupsafe import escape

from unroll.errors import Place, suggestion
from unroll.render.staging.cues import Cue
from unroll.source.markdown.code import highlighted
from unroll.source.markdown.staging.stages import Box, Stage, box_in

_LINES = re.compile(r"([1-9]\d{0,3})(?:\s*[-–]\s*([1-9]\d{0,3}))?")
_ROW_OR_TABLE = re.compile(r"<mtr\b|</?mtable\b")
_SHORT_LISTING = 12
_LINES_AROUND = 2


class Staged:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.name = stage, stage.name
        self.known = stage.regions
        self.is_shown = self._is_printed = False
        self._lines_named: list[tuple[int, Place]] = []

    @property
    def advice(self) -> str:
        if self.stage.kind == "picture":
            return "name a region with ':: part NAME LEFT TOP RIGHT BOTTOM'"
        return "give the numbers of lines, such as 2 or 4-6"

    def named(self, name: str, place: Place) -> list[str]:
        if self.stage.kind == "picture":
            return [name] if name in self.known else []
        if not (lines := _LINES.fullmatch(name)):
            return []
        first, last = int(lines[1]), int(lines[2] or lines[1])
        self._lines_named.append((last, place))
        return [str(line) for line in range(first, last + 1)]

    def region(self, names: Sequence[str], place: Place) -> Box | None:
        """What `zoom` takes in."""
        if list(names) == ["out"] and "out" not in self.known:
            return None
        boxes = []
        for name in names:
            if not (box := self.known.get(name) or box_in(name, place)):
                advice = suggestion(name, self.known) or "; give four edges, as in 'zoom 0 0 50 50'"
                raise place.error(f"there is no part '{name}' in '{self.name}'{advice}")
            boxes.append(box)
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    def check(self) -> None:
        """At its chapter's end. A formula's rows are not known until `rows` is given them."""
        if not self.is_shown:
            raise self.stage.place.error(f"nothing shows this; add '::: step {self.name}'")
        if self.stage.kind == "code":
            self._check(len(self._code()), "line")
        elif self.stage.kind == "quotation":
            self._check(sum(token.content == "line" for token in _flat(self.quotation())), "line")

    def listing(self, cue: Cue, *, is_still: bool) -> list[tuple[int, str]]:
        """Each line's number and HTML. Long code is printed whole once, and then in excerpts."""
        lines = list(enumerate(self._code(), 1))
        was_printed, self._is_printed = self._is_printed, self._is_printed or is_still
        if not (was_printed and cue.stressed) or len(lines) <= _SHORT_LISTING:
            return lines
        stressed = [int(name) for name in cue.stressed]
        return lines[max(min(stressed) - 1 - _LINES_AROUND, 0) : max(stressed) + _LINES_AROUND]

    def quotation(self) -> list[Token]:
        """Each line of the source is a part, though only a hard break shows as one."""
        numbers = count(1)

        def opening() -> Token:
            return Token("tag", "", 0, content="line", markup=f'<span data-part="{next(numbers)}">')

        def numbered(inline: Token) -> Token:
            children, depth, closing = [opening()], 0, Token("tag", "", 0, markup="</span>")
            for token in inline.children or []:
                depth += token.nesting
                is_break = token.type in ("softbreak", "hardbreak") and not depth
                children += [closing, token, opening()] if is_break else [token]
            return inline.copy(children=[*children, closing])

        return [numbered(each) if each.type == "inline" else each for each in self.stage.tokens]

    def rows(self, mathml: str) -> str:
        """The formula with its outermost rows numbered."""
        depth = rows = 0

        def number(tag: re.Match[str]) -> str:
            nonlocal depth, rows
            depth += {"<mtable": 1, "</mtable": -1}.get(tag[0], 0)
            if tag[0] != "<mtr" or depth != 1:
                return tag[0]
            rows += 1
            return f'<mtr data-part="{rows}"'

        numbered = _ROW_OR_TABLE.sub(number, mathml)
        self._check(rows, "row")
        return numbered

    def _code(self) -> list[str]:
        fence = self.stage.tokens[0]
        # Pygments drops blank lines at the start, and closes its tags at the end of each line.
        code = fence.content.strip("\n")
        html = highlighted(code, "".join(fence.info.split()[:1]), "") or str(escape(code))
        return html.removesuffix("\n").split("\n")

    def _check(self, lines: int, noun: str) -> None:
        for line, place in self._lines_named:
            if line > lines:
                raise place.error(f"there is no {noun} {line} in '{self.name}', which has {lines}")


def _flat(tokens: Sequence[Token]) -> list[Token]:
    return [child for token in tokens for child in token.children or [] if child.type == "tag"]

"""A page's formulas. Each leaves a blank in the HTML, to be filled once all have been gathered."""

import re
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup

from unroll.errors import Place
from unroll.render.maths.live_numbers import live_numbers
from unroll.render.maths.temml import Formula, typeset

_BLANK = re.compile(r'<math data-formula="(\d+)"></math>(?=([.,;:!?)’”。，]?))')
_NUMBER_BLANK = re.compile(r' data-blank="(\d+)\.(\d+)"([^<>]*>)<mn\b[^<>]*>0</mn>')
# After a digit it surely means "per cent". On the last line it would swallow the closing dollar.
_PER_CENT = re.compile(r"(?:\d|\\liveNumber\{[\d.]+\}\} *)%|%[^\n%]*\Z")


class _Appearance(NamedTuple):
    formula: int
    numbers: list[str]
    edit: Callable[[str], str] | None


class Formulas:
    def __init__(
        self,
        macros: Mapping[str, str],
        live_names: Container[str],
        live_number: Callable[[str, str, Place], str],
    ) -> None:
        """`live_number` gives the MathML of an expression in a format."""
        self._macros, self._live_names, self._live_number = macros, live_names, live_number
        self._indices: dict[tuple[Formula, int], int] = {}
        self._formulas: list[Formula] = []
        self._appearances: list[_Appearance] = []
        self.mathml: list[str] = []
        """Of each appearance, once they have been typeset."""

    def add(
        self, token: Token, edit: Callable[[str], str] | None = None, *, is_live: bool = True
    ) -> Markup:
        """A token that appears twice, as in a heading and the contents, is one formula.

        `edit` alters the MathML of this appearance alone. Unless it `is_live`, its numbers are "…".
        """
        written = Formula(token.content, token.meta["display"], token.meta["place"])
        index = self._indices.setdefault((written, token.meta["offset"]), len(self._indices))
        found, tex = list(live_numbers(written.tex, written.place, self._live_names)), written.tex
        for at, each in reversed(list(enumerate(found))):
            tex = rf"{tex[: each.start]}{{\liveNumber{{{index}.{at}}}}}{tex[each.end :]}"
        if _PER_CENT.search(re.sub(r"\\[\\%]", "", tex)):
            raise written.error("'%' starts a comment, which hides what follows; write '\\%'")
        if index == len(self._formulas):
            self._formulas.append(written._replace(tex=tex, written=written.tex))
        numbers = [
            self._live_number(each.expression, each.format, each.place) if is_live else "<mi>…</mi>"
            for each in found
        ]
        self._appearances.append(_Appearance(index, numbers, edit))
        return Markup(f'<math data-formula="{len(self._appearances) - 1}"></math>')

    def take_from(self, page: "Formulas") -> None:
        """Before any is added. A part of that page then keeps its macros and its numbering."""
        self._indices, self._formulas = dict(page._indices), list(page._formulas)

    def typeset(self) -> None:
        if self._formulas:
            with_blanks = typeset(self._formulas, self._macros)
            self.mathml = [self._filled(with_blanks[it.formula], it) for it in self._appearances]

    def fill(self, html: str) -> str:
        return _BLANK.sub(lambda blank: _boxed(self.mathml[int(blank[1])], blank[2]), html)

    def _filled(self, mathml: str, appearance: _Appearance) -> str:
        index, numbers, edit = appearance
        blanks = {(int(owner), int(at)) for owner, at, _ in _NUMBER_BLANK.findall(mathml)}
        if strays := blanks ^ {(index, at) for at in range(len(numbers))}:
            cause = "a live number cannot stand in a definition, a label, a colour or a length"
            raise self._formulas[min(strays)[0]].error(cause)
        mathml = edit(mathml) if edit else mathml
        return _NUMBER_BLANK.sub(lambda blank: blank[3] + str(numbers[int(blank[2])]), mathml)


def _boxed(mathml: str, punctuation: str) -> str:
    """The box scrolls when the formula is too wide. One that only defines macros needs none."""
    kind = "maths display" if mathml.startswith('<math display="block"') else "maths"
    box = mathml and f'<span class="{kind}">{mathml}</span>'
    return f'<span class="joined">{box}</span>' if box and punctuation and kind == "maths" else box

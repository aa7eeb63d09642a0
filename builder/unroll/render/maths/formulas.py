"""A page's formulas. Each leaves a blank in the HTML, to be filled once all have been gathered."""

import re
from collections.abc import Callable, Container, Mapping

from markdown_it.token import Token
from markupsafe import Markup

from unroll.render.maths.temml import Formula, typeset

_BLANK = re.compile(r'<math data-formula="(\d+)"(?: data-edition="(\d+)")?></math>')
# TeX's own doubled braces follow a command, a script or another group, or have no spaces inside.
_LIVE = re.compile(r"(?<![\w^{}])\{\{ [^{}]+ \}\}")
_NAME_IN_BRACES = re.compile(r"\{\{(?: +(\w++)|(\w\w++))[^{}\\]*\}\}")
# After a digit it surely means "per cent". On the last line it would swallow the closing dollar.
_PER_CENT = re.compile(r"\d%|%[^\n%]*\Z")


class Formulas:
    def __init__(self, macros: Mapping[str, str], live_names: Container[str]) -> None:
        self._macros, self._live_names = macros, live_names
        self._indices: dict[tuple[Formula, int], int] = {}
        self.mathml: list[str] = []
        self._edits: list[tuple[int, Callable[[str], str]]] = []
        self._editions: list[str] = []

    def add(self, token: Token, edit: Callable[[str], str] | None = None) -> Markup:
        """A token that appears twice, as in a heading and the contents, is one formula.

        `edit` alters the MathML of this appearance alone.
        """
        formula = Formula(token.content, token.meta["display"], token.meta["place"])
        self._check(formula)
        index = self._indices.setdefault((formula, token.meta["offset"]), len(self._indices))
        if not edit:
            return Markup(f'<math data-formula="{index}"></math>')
        self._edits.append((index, edit))
        return Markup(f'<math data-formula="{index}" data-edition="{len(self._edits) - 1}"></math>')

    def typeset(self) -> None:
        if self._indices:
            self.mathml = typeset([formula for formula, _ in self._indices], self._macros)
            self._editions = [edit(self.mathml[index]) for index, edit in self._edits]

    def fill(self, html: str) -> str:
        def mathml(blank: re.Match[str]) -> str:
            return self._editions[int(blank[2])] if blank[2] else self.mathml[int(blank[1])]

        return _BLANK.sub(lambda blank: _boxed(mathml(blank)), html)

    def _check(self, formula: Formula) -> None:
        names = (spaced or tight for spaced, tight in _NAME_IN_BRACES.findall(formula.tex))
        if _LIVE.search(formula.tex) or any(name in self._live_names for name in names):
            cause = "maths cannot be live: put '{{ }}' outside it, or write '\\$' for money"
            raise formula.place.error(cause)
        if _PER_CENT.search(re.sub(r"\\[\\%]", "", formula.tex)):
            raise formula.error("'%' starts a comment, which hides what follows; write '\\%'")


def _boxed(mathml: str) -> str:
    """The box scrolls when the formula is too wide. One that only defines macros needs none."""
    kind = "maths display" if mathml.startswith('<math display="block"') else "maths"
    return mathml and f'<span class="{kind}">{mathml}</span>'

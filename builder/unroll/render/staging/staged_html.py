"""The HTML of a `::: stage` block, for the stage or for one of its stills."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from markdown_it.token import Token
from markupsafe import Markup

from unroll.render.maths.formulas import Formulas
from unroll.render.staging.cues import Cue
from unroll.render.staging.staged import Staged


class StagedHtml:
    def __init__(
        self,
        blocks: Any,
        render: Callable[[Sequence[Token]], Markup],
        publish: Callable[[Token], tuple[str, str, str]],
        formulas: Formulas,
    ) -> None:
        self._blocks, self._render = blocks, render
        self._publish, self._formulas = publish, formulas
        self._pictures: dict[str, int] = {}

    def figure(self, staged: Staged, role: str, cue: Cue) -> Markup:
        stage, staged.is_shown = staged.stage, True
        first, after = stage.tokens[0] if stage.tokens else None, Markup()
        if first and stage.kind == "picture":
            body, after = self._picture(staged, first, cue)
        elif first and stage.kind == "formula":
            body = self._formulas.add(first, lambda mathml: _edited(mathml, staged, role, cue))
        elif stage.kind == "code":
            body = self._blocks.listing(staged.listing(cue, is_still=role == "still"))
        else:
            body = self._blocks.quotation(self._render(staged.quotation()))
        body, caption = Markup(cue.applied_to(body)), self._render(stage.caption)
        return Markup(self._blocks.staged(stage, body, caption, after, role, cue))

    def _picture(self, staged: Staged, image: Token, cue: Cue) -> tuple[Markup, Markup]:
        """The picture, and what follows it: its description and, the first time, its address."""
        kind, address, description = self._publish(image)
        if kind != "image":
            raise staged.stage.place.error(f"a stage can hold a picture, but not {kind}")
        is_new = address not in self._pictures
        number = self._pictures.setdefault(address, len(self._pictures))
        source = self._blocks.picture_source(number, address) if is_new else Markup()
        picture = self._blocks.picture(number, staged.stage.regions, cue.view)
        return picture, source + self._blocks.description(description)


def _edited(mathml: str, staged: Staged, role: str, cue: Cue) -> str:
    """A `\\label` leads to the formula on the stage, and not to its copies."""
    numbered = cue.applied_to(staged.rows(mathml))
    return re.sub(r' id="[^"<>]*"(?=[^<>]*>)', "", numbered) if role == "still" else numbered

"""`::: stage NAME`: a picture, code, a formula or a quotation, for steps to show as a figure."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it.token import Token

from unroll.errors import Place
from unroll.source.markdown.nesting import Arm, arms_of

_NUMBER = r"(\d+(?:\.\d+)?)%?"
_BOX = re.compile(r"\s+".join([_NUMBER] * 4))
_PART = re.compile(rf"(.+?)\s+({_BOX.pattern})")


class Box(NamedTuple):
    """A region, in per cent of its picture."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Stage:
    name: str
    place: Place
    kind: str
    """One of picture, code, formula and quotation."""
    tokens: list[Token]
    caption: list[Token]
    regions: dict[str, Box]


def is_stage(token: Token) -> bool:
    return token.type == "block" and arms_of(token)[0].name == "stage"


def stages_in(tokens: Iterable[Token]) -> dict[str, Stage]:
    stages: dict[str, Stage] = {}
    for stage in (_stage(arms_of(token)[0]) for token in tokens if is_stage(token)):
        if first := stages.get(stage.name):
            raise stage.place.error(f"there is a stage '{stage.name}' at {first.place} too")
        stages[stage.name] = stage
    return stages


def box_in(text: str, place: Place) -> Box | None:
    if not (written := _BOX.fullmatch(text)):
        return None
    box = Box(*map(float, written.groups()))
    if not (box.left < box.right <= 100 and box.top < box.bottom <= 100):
        raise place.error("a region is its left, top, right and bottom edges, from 0 to 100")
    return box


def _stage(arm: Arm) -> Stage:
    if not re.fullmatch(r"[\w-]+", arm.argument):
        raise arm.place.error("write '::: stage NAME', with one word for its name")
    tokens, parts = list[Token](), list[Arm]()
    for token in arm.tokens:
        if token.type == "block" and arms_of(token)[0].name == "part":
            parts += arms_of(token)
        else:
            tokens.append(token)
    length = next((at + 1 for at, t in enumerate(tokens) if not t.level and t.nesting < 1), 0)
    kind, shown = _subject(tokens[:length], arm.place)
    if parts and kind != "picture":
        raise parts[0].place.error("only a picture has named parts; lines go by their numbers")
    return Stage(arm.argument, arm.place, kind, shown, tokens[length:], _regions(parts))


def _subject(tokens: Sequence[Token], place: Place) -> tuple[str, list[Token]]:
    types = [token.type for token in tokens]
    if types == ["fence"]:
        return "code", list(tokens)
    if types[:1] == ["blockquote_open"]:
        return "quotation", list(tokens[1:-1])
    inline = tokens[1].children or [] if types[:1] == ["paragraph_open"] else []
    inline = [token for token in inline if token.type != "text" or token.content.strip()]
    if len(inline) == 1 and inline[0].type == "image":
        return "picture", inline
    if len(inline) == 1 and inline[0].type == "formula":
        return "formula", inline
    raise place.error(
        "a stage begins with one picture, block of code, formula or quotation; "
        "leave a blank line before its caption"
    )


def _regions(parts: Iterable[Arm]) -> dict[str, Box]:
    regions: dict[str, Box] = {}
    for part in parts:
        written = _PART.fullmatch(part.argument)
        if not (written and (box := box_in(written[2], part.place))):
            raise part.place.error("write ':: part NAME LEFT TOP RIGHT BOTTOM', in per cent")
        if (name := written[1].strip('"')) in regions:
            raise part.place.error(f"this picture already has a part '{name}'")
        regions[name] = box
    return regions

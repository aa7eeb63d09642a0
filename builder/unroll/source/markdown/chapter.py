"""A Markdown file as a chapter: its front matter, its tokens and its steps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from markdown_it.token import Token

from unroll.errors import BuildError, Place, choices
from unroll.live.language import current
from unroll.source.language.typography import typeset
from unroll.source.markdown.front_matter import chapter_settings
from unroll.source.markdown.nesting import Arm, arms_of
from unroll.source.markdown.parser import parse
from unroll.source.markdown.staging.beats import Beat, beats_of
from unroll.source.text_files import read_text

_SIDES = ("left", "right", "over")


@dataclass(frozen=True)
class Chapter:
    path: Path
    tokens: list[Token]
    label: str = ""
    layout: str = "chapter"


@dataclass(frozen=True)
class StepBlock:
    name: str
    figure: str
    arm: Arm
    beats: list[Beat]
    side: str
    """Where its prose stands, if it says."""


def read_chapter(path: Path) -> Chapter:
    """Its quotation marks are those of the language that is being spoken."""
    return _parsed(path, read_text(path), current().tag)


@lru_cache(maxsize=1024)  # A rebuild then parses only the file that was edited.
def _parsed(path: Path, text: str, _language: str) -> Chapter:
    # Front matter may follow blank lines. A first line of anything else keeps its indentation.
    body = re.sub(r"\A\s*(?=---)|\A\s*\n", "", text)
    tokens = parse(body, Place(path, text.count("\n", 0, len(text) - len(body)) + 1))
    if tokens and tokens[0].type == "front_matter":
        settings = chapter_settings(tokens[0].content, tokens[0].meta["place"])
        settings = {name: typeset(setting, current()) for name, setting in settings.items()}
        return Chapter(path, tokens[1:], **settings)
    if tokens and tokens[0].type == "hr" and body.startswith("---"):
        raise BuildError("unclosed front matter: end it with '---'", *tokens[0].meta["place"])
    return Chapter(path, tokens)


def step_of(token: Token) -> StepBlock | None:
    """`::: step FIGURE`, or `::: step NAME FIGURE`, and perhaps `; prose SIDE`."""
    if token.type != "block" or (arm := arms_of(token)[0]).name != "step":
        return None
    words = re.fullmatch(r"([\w-]+)(?:\s+([\w-]+))?(?:\s*;\s*prose\s+(\w+))?", arm.argument)
    if not words:
        side = ", and then '; prose left', 'right' or 'over'" if ";" in arm.argument else ""
        raise arm.place.error(f"write '::: step FIGURE' or '::: step NAME FIGURE'{side}")
    name, figure, side = words.groups("")
    if side and side not in _SIDES:
        raise arm.place.error(f"prose cannot stand '{side}'{choices(side, _SIDES)}")
    return StepBlock(name, figure or name, arm, beats_of(name, arm), side)


def step_names(chapters: Iterable[Chapter]) -> list[str]:
    """Every stop on the page: each step's name, and then a name for each of its beats."""
    places: dict[str, Place] = {}
    for step in filter(None, (step_of(token) for each in chapters for token in each.tokens)):
        if step.name in places:
            raise step.arm.place.error(f"there is a step '{step.name}' at {places[step.name]} too")
        places |= {beat.stop: beat.place for beat in step.beats}
    return list(places)

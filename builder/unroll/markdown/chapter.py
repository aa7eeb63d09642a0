"""A Markdown file as a chapter: its front matter, its tokens and its steps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import yaml
from markdown_it.token import Token

from unroll.errors import BuildError, Place, choices
from unroll.markdown.nesting import Arm, arms_of
from unroll.markdown.parser import parse
from unroll.reading import read_text

_SETTINGS = ("label", "layout")
_LAYOUTS = ("chapter", "cover")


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


def read_chapter(path: Path) -> Chapter:
    return _parsed(path, read_text(path))


@lru_cache(maxsize=1024)  # A rebuild then parses only the file that was edited.
def _parsed(path: Path, text: str) -> Chapter:
    body = text.lstrip()
    tokens = parse(body, Place(path, text.count("\n", 0, len(text) - len(body)) + 1))
    if tokens and tokens[0].type == "front_matter":
        return Chapter(path, tokens[1:], **_front_matter(tokens[0]))
    if tokens and tokens[0].type == "hr" and body.startswith("---"):
        raise BuildError("unclosed front matter: end it with '---'", *tokens[0].meta["place"])
    return Chapter(path, tokens)


def _front_matter(token: Token) -> dict[str, str]:
    path, first = token.meta["place"]
    try:
        # Nodes keep their lines, and their text as written: 00 is not 0.
        root = yaml.compose(token.content)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"bad front matter: {getattr(error, 'problem', str(error).splitlines()[0])}"
        raise BuildError(cause, path, first + 1 + (mark.line if mark else 0)) from None
    except RecursionError:
        raise BuildError("bad front matter: it is nested too deeply", path, first + 1) from None
    if root and not isinstance(root, yaml.MappingNode):
        raise BuildError("front matter is lines like 'label: Part 1'", path, first + 1)
    settings: dict[str, str] = {}
    for key, setting in root.value if root else []:
        name, place = str(key.value).lower(), Place(path, first + 1 + key.start_mark.line)
        if name not in _SETTINGS:
            hint = "; write it as '# A title'" if name == "title" else choices(name, _SETTINGS)
            raise place.error(f"unknown setting '{name}'{hint}")
        if name in settings:
            raise place.error(f"'{name}' is set twice")
        if not isinstance(setting, yaml.ScalarNode):
            raise place.error(f"'{name}' must be plain text")
        settings[name] = setting.value.lower() if name == "layout" else setting.value
        if name == "layout" and settings[name] not in _LAYOUTS:
            raise place.error(f"the layout must be {' or '.join(_LAYOUTS)}")
    return settings


def step_of(token: Token) -> StepBlock | None:
    """`::: step FIGURE`, or `::: step NAME FIGURE`."""
    if token.type != "block" or (arm := arms_of(token)[0]).name != "step":
        return None
    words = re.fullmatch(r"([\w-]+)(?:\s+(\w+))?", arm.argument)
    if not words:
        raise arm.place.error("write '::: step FIGURE' or '::: step NAME FIGURE'")
    return StepBlock(words[1], words[2] or words[1], arm)


def step_names(chapters: Iterable[Chapter]) -> list[str]:
    places: dict[str, Place] = {}
    for step in filter(None, (step_of(token) for each in chapters for token in each.tokens)):
        if step.name in places:
            raise step.arm.place.error(f"there is a step '{step.name}' at {places[step.name]} too")
        places[step.name] = step.arm.place
    return list(places)

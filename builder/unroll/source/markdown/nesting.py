"""Pair each directive with its end, turning a flat run of tokens into blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from markdown_it.token import Token

from unroll.errors import BuildError, Place, choices

BLOCKS = ("step", "if", "deep-dive", "row", "column", "drawer", "stage", "predict")
LEAVES = ("figure", "input", "share", "beat", "part")
_TAKE_NO_ARGUMENT = ("row", "column", "else", "response", "end")
_FOLLOWS = {"elif": ("if", "elif"), "else": ("if", "elif"), "response": ("predict",)}
_HOMES = {"beat": "step", "part": "stage"}
_DEEPEST = 30
_INLINE_CLOSER = "'{{ end }}'"


class StrayEnd(BuildError):
    """The author may have meant a value called `end`."""


@dataclass
class Arm:
    """What follows one directive. `elif`, `else` and `response` add arms to their block."""

    name: str
    argument: str
    place: Place
    rare: bool
    tokens: list[Token] = field(default_factory=list)


def arms_of(token: Token) -> list[Arm]:
    arms: list[Arm] = token.meta["arms"]
    return arms


def nest(tokens: Sequence[Token], closer: str = "':::'") -> list[Token]:
    """Each directive becomes one token of type `block`, which holds its arms."""
    top: list[Token] = []
    opened: list[Token] = []
    for token in tokens:
        siblings = arms_of(opened[-1])[-1].tokens if opened else top
        if opened and token.level < opened[-1].level:
            break  # The list, quotation or emphasis in which the block began has ended.
        if token.type != "directive":
            if token.children:
                token.children = nest(token.children, _INLINE_CLOSER)
            siblings.append(token)
            continue
        arm = _arm_of(token)
        if arm.name in BLOCKS + LEAVES:
            _check_depth(arm, opened, token.level)
            siblings.append(token.copy(type="block", meta={"arms": [arm]}))
            opened += siblings[-1:] if arm.name in BLOCKS else []
        elif not opened or opened[-1].level != token.level:
            what = closer if arm.name == "end" else f"'{arm.name}'"
            kind = StrayEnd if what == _INLINE_CLOSER else BuildError
            raise kind(f"{what} has no open block to belong to", *arm.place)
        elif arm.name == "end":
            opened.pop()
        elif arms_of(opened[-1])[-1].name in _FOLLOWS[arm.name]:
            arms_of(opened[-1]).append(arm)
        else:
            leaders = " or ".join(map(repr, _FOLLOWS[arm.name]))
            raise arm.place.error(f"'{arm.name}' must follow {leaders}")
    if opened:
        unclosed = arms_of(opened[-1])[0]
        raise unclosed.place.error(f"unclosed '{unclosed.name}' block: end it with {closer}")
    return top


def _arm_of(directive: Token) -> Arm:
    argument, marks = re.subn(r"#\s*rare$", "", directive.meta["argument"])
    arm = Arm(directive.meta["name"], argument.rstrip(), directive.meta["place"], rare=marks > 0)
    if arm.name in ("if", "elif", "else"):
        arm.argument = arm.argument.removesuffix(":").rstrip()  # Python's habit.
    known = (*BLOCKS, *LEAVES, *_FOLLOWS, "end")
    if arm.name not in known:
        raise arm.place.error(f"unknown block '{arm.name}'{choices(arm.name, known)}")
    if arm.name in LEAVES and directive.markup != "::":
        raise arm.place.error(f"write ':: {arm.name}', with two colons and no closing line")
    if arm.name == "else" and arm.argument.startswith("if "):
        raise arm.place.error("write 'elif' for 'else if'")
    if arm.name in ("if", "elif") and arm.argument.startswith("{{"):
        raise arm.place.error("a condition is plain Python; leave out its '{{' and '}}'")
    if arm.name not in (*_TAKE_NO_ARGUMENT, "beat") and not arm.argument:
        raise arm.place.error(f"'{arm.name}' needs something after it")
    if arm.name in _TAKE_NO_ARGUMENT and arm.argument:
        raise arm.place.error(f"unexpected '{arm.argument}' at the end of the line")
    return arm


def _check_depth(arm: Arm, opened: Sequence[Token], level: int) -> None:
    around = [arms_of(token)[0] for token in opened]
    if arm.name in ("step", "stage") and around:
        where = f"the {arm.name} on line {arm.place.line}"
        raise around[-1].place.error(f"unclosed '{around[-1].name}' block: end it before {where}")
    if arm.name in ("step", "stage", *_HOMES) and level:
        raise arm.place.error(f"a {arm.name} cannot stand inside a list, a quotation or a footnote")
    if home := _HOMES.get(arm.name):
        if not around or around[0].name != home:
            raise arm.place.error(f"a {arm.name} can stand only in a {home}")
        if around[1:]:
            where = f"the '{around[1].name}' block on line {around[1].place.line}"
            raise arm.place.error(f"a {arm.name} cannot be inside {where}; put it before that")
    if len(opened) >= _DEEPEST:
        raise arm.place.error(f"blocks may be nested {_DEEPEST} deep")

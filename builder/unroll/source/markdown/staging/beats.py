"""`:: beat show weights, bias; stress total`, which cuts a step's prose into beats."""

from dataclasses import dataclass, field

from markdown_it.token import Token

from unroll.errors import Place, choices
from unroll.live.plan import stop_name
from unroll.source.markdown.nesting import Arm, arms_of
from unroll.source.markdown.staging.names import names_in, split

ACTIONS = ("show", "hide", "stress", "zoom")


@dataclass(frozen=True)
class Beat:
    """The prose from one `:: beat` to the next. Beat 0 is whatever comes before the first."""

    stop: str
    place: Place
    actions: dict[str, list[str]] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)

    @property
    def has_prose(self) -> bool:
        """More than headings."""
        return any(
            not token.level and not token.type.startswith("heading") for token in self.tokens
        )


def beats_of(step: str, arm: Arm) -> list[Beat]:
    beats = [Beat(step, arm.place)]
    for token in arm.tokens:
        if token.type == "block" and (line := arms_of(token)[0]).name == "beat":
            beats.append(Beat(stop_name(step, len(beats)), line.place, _actions(line)))
        else:
            beats[-1].tokens.append(token)
    for beat in beats[1:]:
        if not beat.tokens:
            raise beat.place.error("a beat goes before its paragraph; join actions with ';'")
    return beats


def _actions(line: Arm) -> dict[str, list[str]]:
    actions: dict[str, list[str]] = {}
    for written in split(line.argument, ";", line.place):
        verb, *rest = written.split(maxsplit=1)
        if verb not in ACTIONS:
            raise line.place.error(f"a beat cannot '{verb}'{choices(verb, ACTIONS)}")
        if not (names := names_in("".join(rest), line.place)):
            raise line.place.error(f"'{verb}' needs the name of a part of the figure")
        actions.setdefault(verb, []).extend(names)
    return actions

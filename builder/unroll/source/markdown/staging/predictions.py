"""`::: predict CHOICE; answer EXPRESSION`, then a question, `::: response` and the response."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from unroll.errors import Place
from unroll.source.markdown.nesting import Arm

_OPENING = re.compile(r"(\w+)(?:\s*;\s*answer\b\s*(.+))?")


@dataclass(frozen=True)
class Prediction:
    choice: str
    answer: str
    """Empty where no option is right or wrong."""
    place: Place
    question: list[Token]
    response: list[Token]


def prediction_of(arms: Sequence[Arm]) -> Prediction:
    question, place = arms[0], arms[0].place
    if not (written := _OPENING.fullmatch(question.argument)):
        raise place.error("write '::: predict CHOICE' or '::: predict CHOICE; answer EXPRESSION'")
    choice, answer = written.groups("")
    if answer.startswith("{{"):
        raise place.error("an answer is plain Python; leave out its '{{' and '}}'")
    if not question.tokens:
        raise place.error("this prediction has no question; write one under this line")
    if len(arms) < 2:
        raise place.error("this prediction has no response; add '::: response' after its question")
    if not arms[1].tokens:
        raise arms[1].place.error("this response is empty; write it under this line")
    return Prediction(choice, answer, place, question.tokens, arms[1].tokens)

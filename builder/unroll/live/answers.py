"""A prediction's answer, as text that the page can read: the positions of the right options.

It is a format, so that the answer is an ordinary text cell with the author's own expression.
"""

import json
from collections.abc import Iterable

from unroll.live.from_numpy import from_numpy
from unroll.live.rounding import meant_among

AMONG = "among "


def among_format(options: Iterable[object]) -> str:
    return AMONG + json.dumps(list(options))


def positions(answer: object, spec: str) -> str:
    """`answer` is one option, or a collection of them."""
    options = json.loads(spec.removeprefix(AMONG))
    answer = from_numpy(answer)
    several = answer if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]
    right = [meant_among(from_numpy(each), options) for each in several]
    for each in right:
        if each not in options:
            raise ValueError(f"the answer {each!r:.40} is none of the options {options}")
    return " ".join(str(at) for at, option in enumerate(options) if option in right)

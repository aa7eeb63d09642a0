"""The names of colours: the theme's tones, and what CSS knows."""

import re
from functools import lru_cache
from typing import Literal, get_args

from unroll.live.marks.base import one_of

Tone = Literal["ink", "muted", "faint", "paper", "accent", "positive", "negative", "below"]
TONES: tuple[str, ...] = get_args(Tone)

_FUNCTIONS = "rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color|color-mix|light-dark|var"
# Nothing here can end the declaration, or name a file.
_CSS = rf"#(?:[\da-f]{{3,4}}|[\da-f]{{6}}|[\da-f]{{8}})|(?:{_FUNCTIONS})\([-+\w\s.,%#/()]+\)"
_WRITTEN_NAMES = """
aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown
burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue
darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange
darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise
darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia
gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo
ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue
lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon
mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue
mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin
navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen
paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red
rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue
slategray slategrey snow springgreen steelblue tan teal thistle tomato transparent turquoise violet
wheat white whitesmoke yellow yellowgreen currentcolor
"""
_CSS_NAMES = frozenset(_WRITTEN_NAMES.split())


def tone_class(tone: object) -> str:
    return f"t-{one_of(tone, TONES, 'tone')}"


def tone_css(tone: object) -> str:
    return f"var(--{one_of(tone, TONES, 'tone')})"


def color_css(color: object) -> str:
    if isinstance(color, str) and (
        found := known_color(color.strip()) or known_color(color.lower())
    ):
        return found
    raise ValueError(
        f"unknown colour '{color!s:.40}'; use a CSS colour, or one of {', '.join(TONES)}"
    )


@lru_cache(maxsize=1024)
def known_color(word: str) -> str | None:
    """As CSS, if it is a colour. A name must be in small letters, since "Orange" is a fruit."""
    if word in TONES:
        return f"var(--{word})"
    if word.isalpha():
        return word if word in _CSS_NAMES else None
    is_closed = word.count("(") == word.count(")") and "url(" not in word.lower()
    return word if is_closed and re.fullmatch(_CSS, word, re.IGNORECASE) else None

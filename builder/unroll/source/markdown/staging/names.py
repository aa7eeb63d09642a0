"""Lists such as `Rain, "Washington, D.C."`, in which quotes protect a separator."""

import re

from unroll.errors import Place


def split(text: str, separator: str, place: Place) -> list[str]:
    if text.count('"') % 2:
        raise place.error("a quotation mark here is not closed")
    pieces = re.findall(rf'(?:"[^"]*"|[^"{separator}])+', text)
    return [piece.strip() for piece in pieces if piece.strip()]


def names_in(text: str, place: Place) -> list[str]:
    names = (name.removeprefix("@") for name in split(text, ",", place))
    return [name[1:-1] if re.fullmatch(r'"[^"]+"', name) else name for name in names]

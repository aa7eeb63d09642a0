"""Whether two Pythons draw the same figure, as far as a reader could tell."""

import re
import zlib
from base64 import b64decode
from collections.abc import Iterator
from html import unescape
from itertools import chain, starmap, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unroll.publish.verify.differences import Difference, excerpt, last_place, text_difference

_TAG = re.compile(r"(<[^<>]*>)")
_READOUT = re.compile(r'<div class="m-data"([^>]*)><span class="unseen">([^<]*)</span>')
_PLACES = re.compile(r' data-(?:points|boxes)="[^"]*"')
_PLAIN_NUMBER = re.compile(r"−?\d[\d,]*(\.\d+)?(e[−+]\d+)?")
_OUTLINE = re.compile(r' (?:d|points)="([^"]*)"')
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d{1,3})?%?)")
_PICTURE = re.compile(r"data:(image/[\w+]+);base64,([\w+/=]*)")
# Drawing libraries make these up anew on every run.
_UNSEEN = re.compile(
    r"<!--.*?-->|<metadata.*?</metadata>|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b"
    r'|(?<= id=")[^"]*|(?<=href="#)[^"]*|(?<=url\(#)[^)]*',
    re.DOTALL,
)
_UNSEEN_SHIFT = 0.005  # Of a picture's width.
# Rounding can flip a choice, such as the colour of a line whose slope is all but zero.
_LINES_THAT_MAY_FLIP = 0.1


class _Line(NamedTuple):
    outline: str
    paint: str


class _Figure(NamedTuple):
    words: list[str]
    tags: list[str]
    lines: list[_Line]
    pictures: list[tuple[str, str]]
    readouts: list[list[str]]
    """Each column of the numbers behind its shapes."""


def figure_difference(here: str, there: str) -> Difference | None:
    """Words are compared first, since they tell an author most."""
    if here == there:
        return None
    ours, theirs = _read(here), _read(there)
    found = chain(
        starmap(text_difference, zip_longest(ours.words, theirs.words, fillvalue="")),
        starmap(_markup_difference, zip_longest(ours.tags, theirs.tags, fillvalue="")),
        _line_differences(ours.lines, theirs.lines),
        starmap(_readout_difference, zip_longest(ours.readouts, theirs.readouts, fillvalue=[])),
        starmap(_picture_difference, zip(ours.pictures, theirs.pictures, strict=False)),
    )
    return next(filter(None, found), None)


def _read(html: str) -> _Figure:
    tables = ([row.split("\t") for row in text.split("\n")] for _, text in _READOUT.findall(html))
    readouts = [list(column) for table in tables for column in zip(*table, strict=False)]
    # Where the numbers lie follows from the shapes, which are compared.
    shown = _PLACES.sub("", _READOUT.sub(r"<div\1>", html))
    parts = _TAG.split(_UNSEEN.sub("", _PICTURE.sub("picture", shown)))
    tags, lines = [], []
    for tag in parts[1::2]:
        if outline := _OUTLINE.search(tag):
            paint = _OUTLINE.sub("", tag)
            lines += [_Line(each, paint) for each in re.split("(?=M)", outline[1]) if each]
        elif tag != "</path>":
            tags.append(tag)
    words = [unescape(text) for text in parts[::2] if text.strip()]
    return _Figure(words, tags, lines, _PICTURE.findall(html), readouts)


def _readout_difference(ours: list[str], theirs: list[str]) -> Difference | None:
    """A sum that all but cancels is mostly rounding, so each is judged by its column's largest."""
    numbers = {
        cell: float(cell.replace(",", "").replace("−", "-"))
        for cell in filter(_PLAIN_NUMBER.fullmatch, ours + theirs)
    }
    margin = _UNSEEN_SHIFT * max(map(abs, numbers.values()), default=0)
    for here, there in zip_longest(ours, theirs, fillvalue=""):
        are_numbers = here in numbers and there in numbers
        is_near = are_numbers and abs(numbers[here] - numbers[there]) <= margin
        if not is_near and (found := text_difference(here, there)):
            return found
    return None


def _line_differences(ours: list[_Line], theirs: list[_Line]) -> Iterator[Difference]:
    """A line may have moved from one path to another, so each looks for its like among all."""
    unmatched, flipped = theirs[::-1], list[Difference]()
    for line in ours:
        alike = (at for at in reversed(range(len(unmatched))) if _coincide(line, unmatched[at]))
        if (at := next(alike, None)) is None:
            other = unmatched[-1].outline if unmatched else ""
            yield _markup_difference(line.outline, other, is_outline=True) or ("a line", "none")
        elif found := _markup_difference(line.paint, unmatched.pop(at).paint):
            flipped.append(found)
    yield from (("nothing", excerpt(line.outline)) for line in unmatched)
    yield from flipped if len(flipped) > _LINES_THAT_MAY_FLIP * len(ours) else []


def _coincide(first: _Line, second: _Line) -> bool:
    return not _markup_difference(first.outline, second.outline, is_outline=True)


def _markup_difference(here: str, there: str, is_outline: bool = False) -> Difference | None:
    if here == there:
        return None
    ours, theirs = _NUMBER.split(here), _NUMBER.split(there)
    width = max(map(abs, map(_value, ours[1::2])), default=0) if is_outline else None
    at = 0
    for index, (first, second) in enumerate(zip_longest(ours, theirs, fillvalue="")):
        are_numbers = index % 2 and first and second
        if first != second and not (are_numbers and _are_close(first, second, width)):
            return excerpt(here, at), excerpt(there, at)
        at += len(first)
    return None


def _are_close(first: str, second: str, width: float | None) -> bool:
    """A whole number is a count or an index, unless it is a point of an outline."""
    if width is None and not re.search("[.%]", first + second):
        return False
    scale = 100 if first.endswith("%") else width or abs(_value(first))
    margin = _UNSEEN_SHIFT * scale + min(last_place(first), last_place(second))
    return abs(_value(first) - _value(second)) <= margin


def _value(number: str) -> float:
    return float(number.rstrip("%"))


def _picture_difference(here: tuple[str, str], there: tuple[str, str]) -> Difference | None:
    if here == there:
        return None
    ours, theirs = b64decode(here[1]), b64decode(there[1])
    if here[0] == there[0] == "image/svg+xml":
        return figure_difference(ours.decode(), theirs.decode())
    first, second = _levels(ours), _levels(theirs)
    if first.size and first.shape == second.shape and abs(first - second).max() <= 1:
        return None
    return "one picture", "a different picture"


def _levels(png: bytes) -> NDArray[np.int16]:
    """Two versions of zlib compress the same pixels differently. Empty if it is no PNG."""
    pixels = zlib.decompressobj().decompress(b"".join(_pixel_chunks(png)))
    return np.frombuffer(pixels, np.uint8).astype(np.int16)


def _pixel_chunks(png: bytes) -> Iterator[bytes]:
    at = 8 if png.startswith(b"\x89PNG") else len(png)
    while at < len(png):
        length = int.from_bytes(png[at : at + 4])
        if png[at + 4 : at + 8] == b"IDAT":
            yield png[at + 8 : at + 8 + length]
        at += length + 12

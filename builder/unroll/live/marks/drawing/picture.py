"""Draw shapes as one picture. Lines are SVG and text is HTML, so that text keeps its size."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from unroll.live.marks.base import Mark, element
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece


def drawn(frame: Frame) -> list[Piece]:
    return [piece for shape in frame.shapes for piece in shape.draw(frame) if piece[1]]


def picture(frame: Frame, pieces: Iterable[Piece], classes: str, **extra: object) -> Mark:
    pieces = list(pieces)
    data = "".join(html for layer, html in pieces if layer == "data")
    layers = [f'<div class="m-hits" tabindex="0" role="group">{data}</div>'] if data else []
    view = f' viewBox="0 0 {WIDTH} {frame.height:.1f}" preserveAspectRatio="none"'
    for layer, run in groupby((each for each in pieces if each[0] != "data"), key=itemgetter(0)):
        html = "".join(map(itemgetter(1), run))
        if layer != "html":
            html = f'<svg class="m-{layer}"{view * (layer != "points")}>{html}</svg>'
        layers.append(html)
    style = f"aspect-ratio:{WIDTH}/{frame.height:.1f}"
    return element(
        "div", f"m-picture {classes}".strip(), Mark("".join(layers)), style=style, **extra
    )

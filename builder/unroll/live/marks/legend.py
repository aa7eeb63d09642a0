"""What the colours and sizes of a picture mean."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from unroll.live.marks.base import Content, Mark, element
from unroll.live.marks.channels import Channels
from unroll.live.marks.drawing.frame import WIDTH, Frame
from unroll.live.marks.scales.colors import UNKNOWN, Colors
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.shapes.dots import LARGEST_RADIUS
from unroll.live.marks.tones import color_css
from unroll.live.marks.words import Align, aligned

_MOST_NAMED_OTHERS = 3


def legend(entries: Mapping[Any, Content], *, align: Align = "start") -> Mark:
    """What each tone or CSS colour means."""
    keys = (_entry(color_css(color), meaning) for color, meaning in entries.items())
    return element("div", "m-legend", *keys, style=f"justify-content:{aligned(align)}")


def series_colors(shapes: Sequence[Channels], scale: Colors) -> dict[str, str]:
    """In the order in which they are drawn. A series of many colours has none."""
    found: dict[str, str] = {}
    for channels in shapes:
        source = channels.color_source(scale.listed)
        if source and source.kind != "category":
            continue
        names = source.spread(channels.shape).names if source else channels.names("label")
        if any(names or []):
            for name, color in dict.fromkeys(
                zip(names or [], channels.colors(scale, UNKNOWN), strict=True)
            ):
                if name:
                    found.setdefault(name, color)
    return found


def legend_of(frame: Frame, leaving_out: Collection[str] = ()) -> Mark | None:
    sizes = _sizes(frame, frame.size) if frame.size and frame.is_plot else None
    return legend_for(frame.channels, frame.colors, leaving_out, sizes)


def legend_for(
    shapes: Sequence[Channels],
    colors: Colors,
    leaving_out: Collection[str] = (),
    sizes: Mark | None = None,
) -> Mark | None:
    series = {k: each for k, each in series_colors(shapes, colors).items() if k not in leaving_out}
    others = [name for name, color in series.items() if color == UNKNOWN]
    entries = [_entry(color, name, name) for name, color in series.items() if color != UNKNOWN]
    if others:
        more = ", …" * (len(others) > _MOST_NAMED_OTHERS)
        entries.append(_entry(UNKNOWN, ", ".join(others[:_MOST_NAMED_OTHERS]) + more))
    if colors.ramp:
        entries.append(_ramp(colors, colors.ramp))
    title = element("b", "", colors.title) if colors.title and entries else None
    return element("div", "m-legend", title, *entries, sizes) if entries or sizes else None


def _entry(color: str, meaning: Content, part: str | None = None) -> Mark:
    return element("span", "", element("i", "", style=f"color:{color}"), meaning, data_part=part)


def _ramp(colors: Colors, scale: Scale) -> Mark:
    stops = ",".join(colors.shade(step / 8) for step in range(9))
    low, high = scale.end_words()
    bar = element("i", "", style=f"background:linear-gradient(90deg,{stops})")
    return element("span", "m-ramp", low, bar, high)


def _sizes(frame: Frame, scale: Scale) -> Mark:
    """Rings as large as the dots would be."""
    # A circle's radius is a share of its picture's diagonal, over the square root of two.
    across = 2 * LARGEST_RADIUS * ((1 + (frame.height / WIDTH) ** 2) / 2) ** 0.5
    ticks = [tick for tick in scale.ticks if tick[0] > 0]
    rings = (
        element(
            "span",
            "",
            element("i", "", style=f"width:calc((100cqw - var(--margins))*{across * at**0.5:.4f})"),
            words,
        )
        for at, words in dict.fromkeys(ticks[:1] + ticks[-1:])
    )
    return element("span", "m-sizes", scale.title or None, *rings)

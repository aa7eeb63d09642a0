"""Path commands as SVG elements, with their colours and their names."""

from collections.abc import Sequence

from unroll.live.marks.base import written
from unroll.live.marks.channels import Channels


def style(stroke: str, width: float, fill: str, opacity: float, dashed: bool = False) -> str:
    """CSS's own `opacity` is left for the page, to fade things with."""
    css = f"fill:{fill}" + (f";fill-opacity:{opacity:.2f}" if fill != "none" else "")
    if stroke != "none":
        css += f";stroke:{stroke};stroke-width:{width:.2f}px;stroke-opacity:{opacity:.2f}"
    return css + ";stroke-dasharray:3 5" * bool(dashed)


def styles(
    channels: Channels, strokes: Sequence[str], fills: Sequence[str], dashed: bool = False
) -> list[str]:
    """One for each datum, from the channels "width" and "opacity"."""
    rows = list(
        zip(strokes, channels.floats("width"), fills, channels.floats("opacity"), strict=True)
    )
    known = {row: style(*row, dashed) for row in set(rows)}
    return [known[row] for row in rows]


def path(commands: str, css: str, **names: object) -> str:
    return f'<path{written(**names) if names else ""} d="{commands}" style="{css}"></path>'


def paths(
    commands: Sequence[str],
    css: Sequence[str],
    channels: Channels,
    ids: Sequence[str] | None = None,
) -> str:
    """As one element, unless the data differ in their look or must move apart."""
    if not (ids or channels.varies("key", "label", "group") or len(set(css)) > 1):
        joined = "".join(commands)
        return joined and path(joined, css[0], data_key=channels.key, data_part=channels.parts[0])
    rows = zip(commands, css, channels.names("key"), channels.parts, ids or css, strict=True)
    elements = (
        path(outline, look, data_key=key, data_part=part, data_id=id if ids and not key else None)
        for outline, look, key, part, id in rows
        if outline
    )
    return grouped("".join(elements), channels)


def stroked(
    commands: Sequence[str], colors: Sequence[str], channels: Channels, dashed: bool = False
) -> str:
    """`paths` that have no inside."""
    return paths(commands, styles(channels, colors, ["none"] * channels.count, dashed), channels)


def grouped(elements: str, channels: Channels) -> str:
    return f"<g{written(data_key=channels.key)}>{elements}</g>"

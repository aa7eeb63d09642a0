"""The small network, drawn as far as the signal has come."""

from collections.abc import Iterator

import numpy as np

from content.interlude import diagram
from content.interlude.diagram import WIDTH, Row
from content.interlude.specimens import Panel, decimal
from unroll import Mark, marks

LAST_PANEL = 2
SUMMED, PASSED_ON = 1, 2


def progress(beat: int, layer: int) -> int:
    """Each panel takes two beats: one for its sums, and one for what it passes on."""
    return beat - 2 * layer


def neuron_name(layer: int, neuron: int) -> str:
    if layer == LAST_PANEL:
        return f"The neuron for {neuron}"
    return f"Layer {layer + 1}, neuron {neuron}"


def _edges(
    panels: list[Panel], rows: list[Row], beat: int, picked: tuple[int, int] | None
) -> Iterator[list[marks.Shape]]:
    for layer, panel in enumerate(panels):
        reached, ends = progress(beat, layer), (rows[layer], rows[layer + 1], f"edges {layer + 1}")
        if picked and picked[0] == layer:
            its_own = panel.products * (np.arange(panel.size) == picked[1])
            yield diagram.signal(its_own, *ends, each=WIDTH)
        elif reached >= 0:
            yield diagram.signal(panel.products, *ends, arrived=reached > 0, spent=reached > SUMMED)


def _hidden_row(panel: Panel, row: Row, layer: int, reached: int) -> marks.Shape:
    """A sum below zero is a blue disc, which ReLU drains through the bottom of its ring."""
    limit, below = np.abs(panel.sums).max(), panel.sums < 0
    amounts, opacity = (panel.outputs, 1.0) if reached >= SUMMED else (0 * panel.outputs, 0.4)
    level = row.radius * (reached == SUMMED)
    blue = marks.nodes(
        row.x[below],
        row.y + row.radius - level,
        panel.sums[below],
        limit=limit,
        radius=level,
        opacity=float(reached >= SUMMED),
    )
    rings = marks.circle(row.x[below], row.y, row.radius, tone="muted", line_width=1)
    return marks.part(
        f"layer {layer + 1}",
        marks.nodes(row.x, row.y, amounts, limit=limit, radius=row.radius, opacity=opacity),
        marks.part(f"silent {layer + 1}", blue, rings if reached >= SUMMED else None),
    )


def _last_row(panel: Panel, row: Row, reached: int) -> marks.Shape:
    if reached < SUMMED:
        return diagram.digit_row(row, 0 * panel.sums, [""] * panel.size, None, opacity=0.4)
    if reached == SUMMED:
        notes = [decimal(logit, 1 if -9.95 < logit < 99.95 else 0) for logit in panel.sums.tolist()]
        return diagram.digit_row(row, panel.sums, notes, None)
    notes = [diagram.share_note(share) for share in panel.outputs.tolist()]
    return diagram.digit_row(row, panel.outputs.round(2), notes, int(panel.sums.argmax()))


def _picker(rows: list[Row], opened: tuple[int, int] | None) -> Iterator[marks.Shape]:
    """A ring round the open neuron. They are too small to aim at, so a click takes the nearest."""
    x, y = np.concatenate([row.centres for row in rows]).T
    names = [neuron_name(*divmod(each, WIDTH)) for each in range(len(x))]
    index = None
    if opened:
        index, radius = opened[0] * WIDTH + opened[1], rows[opened[0]].radius + 0.16
        yield marks.circle(x[index], y[index], radius, line_width=2, key="open judge")
    yield marks.targets(x, y, text=names, pick="picked_judge", picked=index)


def wiring(
    panels: list[Panel], beat: int, height: float, opened: tuple[int, int] | None, picked: bool
) -> Mark:
    pixels = panels[0].inputs
    rows = diagram.rows([len(pixels), *(panel.size for panel in panels)], 0, height)
    return marks.canvas(
        *_edges(panels, rows, beat, opened if picked else None),
        [_hidden_row(panels[n], rows[n + 1], n, progress(beat, n)) for n in range(LAST_PANEL)],
        _last_row(panels[LAST_PANEL], rows[-1], progress(beat, LAST_PANEL)),
        diagram.strip(marks.heatmap(pixels.reshape(1, -1), limit=1, key="strip"), rows[0]),
        [marks.part(f"layer {n}", diagram.caption(rows[n], f"Layer {n}")) for n in (1, 2)],
        _picker(rows[1:], opened),
        size=(WIDTH, height),
    )

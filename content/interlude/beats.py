"""The pass itself: one figure that seven steps, or their player, move through."""

from collections.abc import Iterator

import numpy as np

from content.interlude.diagram import HEIGHT, RADII, ROWS, WIDTH, across, edges
from content.interlude.specimens import Panel, Specimen, decimal
from content.interlude.worksheet import worksheet
from content.style import percent
from unroll import Mark, Pick, Tour, figure, marks, value

BEATS = {
    "beat-input": "Input",
    "beat-sums-1": "Layer 1 adds up",
    "beat-relu-1": "ReLU",
    "beat-sums-2": "Layer 2 adds up",
    "beat-relu-2": "ReLU again",
    "beat-logits": "Logits",
    "beat-softmax": "Softmax",
}
LAST_PANEL = 2

beat = Tour(list(BEATS), label="Beat", seconds=4)
picked_judge = Pick(2 * WIDTH + 10)


def _progress(beat: int, layer: int) -> int:
    """Each panel takes two beats: 1 is its sums, and 2 what it passes on."""
    return beat - 2 * layer


@value
def open_judge(picked_judge: int | None, beat: int, panels: list[Panel]) -> tuple[int, int]:
    """A layer and a neuron: the reader's pick, or else the best example of this beat."""
    if picked_judge is not None:
        return divmod(picked_judge, WIDTH)
    layer = max(beat - 1, 0) // 2
    sums = panels[layer].sums
    silencing = layer != LAST_PANEL and _progress(beat, layer) == 2
    return layer, int(sums.argmin() if silencing else sums.argmax())


@value
def beat_news(beat: int, specimen: Specimen, panels: list[Panel]) -> str:
    first, second, last = panels
    guess = last.sums.argmax()
    return [
        f"{len(first.inputs)} pixels of {specimen.name}",
        f"{first.silent} of {first.size} sums are below zero",
        f"{first.silent} fall silent, {first.firing} fire",
        f"{second.silent} of {second.size} sums are below zero",
        f"{second.silent} fall silent, {second.firing} fire",
        f"{guess} leads, with {decimal(last.sums[guess], 1)}",
        f"It reads {guess}, with {percent(last.outputs[guess])}",
    ][beat]


@value
def beat_cost(beat: int, panels: list[Panel]) -> int:
    return sum(panel.cost for layer, panel in enumerate(panels) if _progress(beat, layer) > 0)


def _hidden_row(panel: Panel, row: int, progress: int) -> marks.Shape:
    amounts = panel.outputs if progress > 1 else panel.sums * (progress > 0)
    limit, opacity = np.abs(panel.sums).max(), 1 if progress > 0 else 0.4
    return marks.nodes(
        across(panel.size), ROWS[row], amounts, limit=limit, radius=RADII[row], opacity=opacity
    )


def _digit_row(panel: Panel, progress: int) -> Iterator[marks.Shape]:
    digits, winner = range(panel.size), int(panel.sums.argmax()) if progress > 1 else None
    if progress > 1:
        amounts = panel.outputs.round(2)
        notes = [_share(share) for share in panel.outputs.tolist()]
    else:
        amounts = panel.sums * (progress > 0)
        notes = [_logit(logit) if progress > 0 else "" for logit in panel.sums.tolist()]
    x, y, radius, opacity = across(panel.size), ROWS[-1], RADII[-1], 1 if progress > 0 else 0.4
    yield marks.nodes(x, y, amounts, radius=radius, text=digits, highlight=winner, opacity=opacity)
    tones = ["accent" if digit == winner else "muted" for digit in digits]
    yield marks.label(x, y + radius + 0.1, notes, side="below", tone=tones)


def _logit(logit: float) -> str:
    """At most four characters, which is all that fit under a neuron on a phone."""
    return decimal(logit, 1 if -9.95 < logit < 99.95 else 0)


def _share(share: float) -> str:
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _name(layer: int, neuron: int) -> str:
    return (
        f"The neuron for {neuron}" if layer == LAST_PANEL else f"Layer {layer + 1}, neuron {neuron}"
    )


def _picker(panels: list[Panel], layer: int, neuron: int) -> Iterator[marks.Shape]:
    """A ring round the open neuron. They are too small to aim at, so a click takes the nearest."""
    sizes, index = [panel.size for panel in panels], layer * WIDTH + neuron
    x, y = np.concatenate([across(size) for size in sizes]), np.repeat(ROWS[1:], sizes)
    names = [_name(*divmod(each, WIDTH)) for each in range(sum(sizes))]
    yield marks.circle(x[index], y[index], RADII[layer + 1] + 0.16, line_width=2, key="open judge")
    yield marks.targets(x, y, text=names, pick="picked_judge", picked=index)


def _wiring(panels: list[Panel], beat: int, layer: int, neuron: int, picked: bool) -> Mark:
    pixels = marks.heatmap(panels[0].inputs.reshape(1, -1), limit=1)
    connections = []
    for index, panel in enumerate(panels):
        progress, alone = _progress(beat, index), picked and index == layer
        if alone or progress > 0:
            opacity = 1 if alone or progress == 1 else 0.3
            connections.append(edges(panel, index + 1, opacity, neuron if alone else None))
    return marks.canvas(
        marks.place(pixels, 0, 0, WIDTH, ROWS[0]),
        connections,
        _hidden_row(panels[0], 1, _progress(beat, 0)),
        _hidden_row(panels[1], 2, _progress(beat, 1)),
        _digit_row(panels[LAST_PANEL], _progress(beat, LAST_PANEL)),
        _picker(panels, layer, neuron),
        marks.label(
            0, np.subtract(ROWS[1:3], 0.4), ["Layer 1", "Layer 2"], side="above-right", boxed=True
        ),
        size=(WIDTH, HEIGHT),
    )


@figure(
    alt="Every neuron of the small network, reading {{ specimen.name }}, at beat {{ beat + 1 }}. "
    "{{ beat_news }}.",
    controls=[beat],
)
def slow_pass(
    beat: int,
    beat_news: str,
    beat_cost: int,
    specimen: Specimen,
    specimen_kind: str,
    panels: list[Panel],
    open_judge: tuple[int, int],
    picked_judge: int | None,
) -> Mark:
    layer, neuron = open_judge
    picked, progress = picked_judge is not None, _progress(beat, layer)
    heading = marks.row(
        marks.heatmap(
            specimen.image, limit=255, key="digit" if specimen_kind == "drawing" else None
        ),
        marks.stat(f"{beat + 1}. {list(BEATS.values())[beat]}", beat_news),
        marks.stat(f"{beat_cost:,}", "multiply-adds", align="end"),
        widths=[1, 3.9, 0],
    )
    hint = "Pick it again to let go." if picked else "Pick any other."
    sheet = worksheet(
        panels[layer],
        neuron,
        is_last=layer == LAST_PANEL,
        summed=picked or progress > 0,
        finished=picked or progress > 1,
    )
    return marks.column(
        heading,
        _wiring(panels, beat, layer, neuron, picked),
        marks.text(marks.strong(f"{_name(layer, neuron)}. "), hint, tone="muted", size="small"),
        sheet,
        tight=True,
    )

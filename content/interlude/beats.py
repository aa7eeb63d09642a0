"""The pass itself: one figure that seven steps, or their player, move through."""

from collections.abc import Iterator

import numpy as np

from content.interlude import diagram
from content.interlude.diagram import HEIGHT, RADII, ROWS, WIDTH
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


def _hidden_row(panel: Panel, row: int, progress: int) -> Iterator[marks.Shape]:
    amounts = panel.outputs if progress > 1 else panel.sums * (progress > 0)
    yield from diagram.neurons(amounts, row, np.abs(panel.sums).max(), reached=progress > 0)
    yield diagram.minus_signs(amounts, row)


def _digit_row(panel: Panel, progress: int) -> Iterator[marks.Shape]:
    row, winner = LAST_PANEL + 1, int(panel.sums.argmax()) if progress > 1 else None
    if progress > 1:
        amounts = panel.outputs.round(2)
        notes = [_share(share) for share in panel.outputs.tolist()]
    else:
        amounts = panel.sums * (progress > 0)
        notes = [_logit(logit) if progress > 0 else "" for logit in panel.sums.tolist()]
    limit = np.abs(amounts).max() or 1
    yield from diagram.neurons(amounts, row, limit, reached=progress > 0, winner=winner)
    for digit, x in enumerate(diagram.across(panel.size).tolist()):
        # A label's halo would blot a filled circle, and paper is the one tone that has none.
        name = marks.strong(str(digit), "paper" if digit == winner else "ink")
        yield marks.label(x, ROWS[row], name, tone="paper", size="normal")
        tone: marks.Tone = "accent" if digit == winner else "muted"
        yield marks.label(x, ROWS[row] + RADII[row] + 0.1, notes[digit], side="below", tone=tone)


def _logit(logit: float) -> str:
    """At most four characters, which is all that fit under a neuron on a phone."""
    return decimal(logit, 1 if -9.95 < logit < 99.95 else 0)


def _share(share: float) -> str:
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _targets(layer: int, neuron: int) -> Iterator[marks.Shape]:
    """Hidden neurons are too small to aim at, so a clear grid over both rows takes the nearest."""
    picked, pitch = layer * WIDTH + neuron, ROWS[2] - ROWS[1]
    grid = marks.heatmap(np.zeros((2, WIDTH)), framed=False, pick="picked_judge", picked=picked)
    yield marks.place(grid, 0, ROWS[1] - pitch / 2, WIDTH, 2 * pitch)
    side = WIDTH / 10
    for digit in range(10):
        button = marks.pickable(
            None, pick="picked_judge", index=2 * WIDTH + digit, label=f"The neuron for {digit}"
        )
        yield marks.place(button, digit * side, ROWS[3] - RADII[3] - 0.3, side, side + 0.3)


def _wiring(panels: list[Panel], beat: int, layer: int, neuron: int, picked: bool) -> Mark:
    pixels = marks.heatmap(panels[0].inputs.reshape(1, -1), limit=1)
    shapes = [marks.place(pixels, 0, 0, WIDTH, ROWS[0])]
    for index, panel in enumerate(panels):
        progress, alone = _progress(beat, index), picked and index == layer
        opacity = 1 if alone or progress == 1 else 0.3 if progress > 1 else 0
        shapes += diagram.edges(panel, index + 1, opacity, neuron if alone else None)
    for index, panel in enumerate(panels[:LAST_PANEL]):
        shapes += _hidden_row(panel, index + 1, _progress(beat, index))
    x, row = diagram.across(panels[layer].size)[neuron], layer + 1
    shapes += [
        marks.circle(x, ROWS[row], RADII[row] + 0.16, line_width=2),
        *_digit_row(panels[LAST_PANEL], _progress(beat, LAST_PANEL)),
        *(
            marks.label(0, ROWS[row] - 0.4, f"Layer {row}", side="above-right", boxed=True)
            for row in (1, 2)
        ),
        *_targets(layer, neuron),
    ]
    return marks.canvas(*shapes, size=(WIDTH, HEIGHT))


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
    panels: list[Panel],
    open_judge: tuple[int, int],
    picked_judge: int | None,
) -> Mark:
    layer, neuron = open_judge
    picked, progress, is_last = (
        picked_judge is not None,
        _progress(beat, layer),
        layer == LAST_PANEL,
    )
    heading = marks.row(
        marks.heatmap(specimen.image, limit=255),
        marks.stat(f"{beat + 1}. {list(BEATS.values())[beat]}", beat_news),
        marks.stat(f"{beat_cost:,}", "multiply-adds", align="end"),
        widths=[1, 3.9, 0],
    )
    name = f"The neuron for {neuron}" if is_last else f"Layer {layer + 1}, neuron {neuron}"
    hint = "Pick it again to let go." if picked else "Pick any other."
    sheet = worksheet(
        panels[layer],
        neuron,
        is_last=is_last,
        summed=picked or progress > 0,
        finished=picked or progress > 1,
    )
    return marks.column(
        heading,
        _wiring(panels, beat, layer, neuron, picked),
        marks.text(marks.strong(f"{name}. "), hint, tone="muted", size="small"),
        sheet,
        tight=True,
    )

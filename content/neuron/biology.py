"""A nerve cell above the unit that is named after it, and what each kind costs to run."""

import numpy as np

from content.neuron.cell import AXON_END, SOMA
from content.neuron.weighing import Weighing
from unroll import Mark, Pick, Step, figure, marks, value

BRAIN_WATTS = 20
H100_WATTS = 700
WIRES = 14

PARTS = {
    "Dendrites": "Kept: weighing\nLost: the branches",
    "Soma": "Kept: adding up\nLost: the chemistry",
    "Axon": "Kept: one output\nLost: the timing",
}
cell_part = Pick(len(PARTS))


@value
def cell_in_view(step: Step) -> bool:
    return step.beat > 0


@value
def cell_tones(cell_part: int | None) -> list[marks.Tone]:
    """The dendrites stand out until the reader picks another part."""
    return ["accent" if part == (cell_part or 0) else "ink" for part in range(len(PARTS))]


@value
def cell_captions(cell_tones: list[marks.Tone], cell_part: int | None) -> Mark:
    captions = (
        marks.pickable(
            marks.panel(marks.strong(name, cell_tones[part]), None, fate, centred=True),
            pick="cell_part",
            index=part,
            picked=part == cell_part,
        )
        for part, (name, fate) in enumerate(PARTS.items())
    )
    named = (marks.part(name, caption) for name, caption in zip(PARTS, captions, strict=True))
    return marks.part("captions", marks.row(*named, align="start"))


def _unit(weighing: Weighing, tones: list[marks.Tone], side: float, x: float) -> Mark:
    """The reader's neuron, with a wire for the strongest weight in each band of rows."""
    _, sum_tone, output_tone = tones
    radius, y = 4.5, side / 2
    bands = weighing.weights.reshape(WIRES, -1)
    strongest = bands[np.arange(WIRES), abs(bands).argmax(axis=1)]
    wires = marks.links(
        [(side, (band + 0.5) * side / WIRES) for band in range(WIRES)],
        (x, y),
        strongest,
        curve="across",
        width=2.5,
        opacity=0.5 if "accent" in (sum_tone, output_tone) else 1,
        dashed="negative",
    )
    output = marks.strong(f"{weighing.activation:.2f}", output_tone)
    return marks.canvas(
        marks.part("Dendrites", wires),
        marks.place(marks.heatmap(weighing.pixels, limit=1, key="digit"), 0, 0, side),
        marks.part(
            "Axon",
            marks.arrow((x, y), (AXON_END.real - 4, y), tone=output_tone, width=2),
            marks.label(93.5, y, output, size="large"),
        ),
        marks.part(
            "Soma",
            marks.circle(x, y, radius, tone=sum_tone, fill="paper", line_width=2),
            marks.label(x, y, "Σ", size="large", tone=sum_tone),
        ),
        size=(100, side),
        key="unit",
    )


@value
def watts_in_bulbs() -> Mark:
    """One bulb for a brain, and as many as it takes for the chip."""
    bulb = "c0-.6-.65-.8-.65-1.55a1 1 0 1 1 2 0c0 .75-.65.95-.65 1.55zm.05.4h.6"
    pitch, chip_left = 2.26, 21

    def bulbs(left: float, watts: int) -> str:
        places = left + pitch * np.arange(watts // BRAIN_WATTS)
        return "".join(f"M{x + 0.65:.2f} 5.6{bulb}" for x in places)

    return marks.column(
        marks.canvas(
            marks.rule(y=0, tone="faint", dashed=False),
            marks.part("brain", marks.path(bulbs(0, BRAIN_WATTS), fill="ink", width=1)),
            marks.part(
                "chip",
                marks.path(bulbs(chip_left, H100_WATTS), tone="muted", fill="faint", width=1),
            ),
            size=(100, 6.2),
        ),
        marks.row(
            marks.part(
                "brain", marks.text("Brain ", marks.strong(f"{BRAIN_WATTS} W"), size="small")
            ),
            marks.part(
                "chip", marks.text("One H100 chip ", marks.strong(f"{H100_WATTS} W"), size="small")
            ),
            widths=[chip_left - 2, 100 - chip_left],
        ),
        tight=True,
    )


@figure(
    alt="A nerve cell's dendrites, soma and axon, above the weights, sum and output of neuron "
    "{{ neuron }}, which sends on {{ weighing.activation:.2f }}. A brain runs on the power of one "
    "bulb, and an H100 chip on that of {{ H100_WATTS // BRAIN_WATTS }}."
)
def cell_and_unit(
    cell_in_view: bool,
    drawn_cell: Mark,
    cell_tones: list[marks.Tone],
    cell_captions: Mark,
    weighing: Weighing,
    watts_in_bulbs: Mark,
) -> Mark:
    """The neuron as a diagram, and then under the cell that it copies."""
    if not cell_in_view:
        return marks.column(_unit(weighing, ["ink"] * len(PARTS), side=38, x=68))
    unit = _unit(weighing, cell_tones, side=18, x=SOMA.real)
    return marks.column(drawn_cell, cell_captions, unit, marks.part("watts", watts_in_bulbs))

"""The pass itself: one figure that seven steps, or their player, move through."""

from content.interlude.diagram import WIDTH
from content.interlude.specimens import Panel, Specimen, decimal
from content.interlude.wiring import LAST_PANEL, PASSED_ON, SUMMED, neuron_name, progress, wiring
from content.interlude.worksheet import worksheet
from content.style import percent, waiting
from digitnet import Image
from unroll import Mark, Pick, Step, Tour, figure, marks, value

BEATS = {
    "beat-input": "Input",
    "beat-sums-1": "Layer 1 adds up",
    "beat-relu-1": "ReLU",
    "beat-sums-2": "Layer 2 adds up",
    "beat-relu-2": "ReLU again",
    "beat-logits": "Logits",
    "beat-softmax": "Softmax",
}
TALL, SHORT = 18.5, 12  # The network makes room for the worksheet, so the player stays put.
ASIDE = 5.5  # How wide the reader's digit is as it makes way.

beat = Tour(list(BEATS), label="Beat", seconds=4)
picked_judge = Pick(2 * WIDTH + 10)


@value
def open_judge(picked_judge: int | None, beat: int, panels: list[Panel]) -> tuple[int, int]:
    """A layer and a neuron: the reader's pick, or else the best example of this beat."""
    if picked_judge is not None:
        return divmod(picked_judge, WIDTH)
    layer = max(beat - 1, 0) // 2
    sums = panels[layer].sums
    silencing = layer != LAST_PANEL and progress(beat, layer) == PASSED_ON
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
    """The multiply-adds spent so far: one for each weight that the signal has crossed."""
    return sum(panel.cost for layer, panel in enumerate(panels) if progress(beat, layer) > 0)


def _evidence(specimen: Specimen, picture: Mark, displaced: Image | None) -> Mark:
    """The pixels lie hidden under their picture, ready to unroll."""
    pixels = marks.heatmap(specimen.image, limit=255, framed=False, key="strip")
    left = (WIDTH - TALL) / (2 if displaced is None else 1)
    shapes = [marks.place(each, left, 1, TALL) for each in (pixels, picture)]
    if displaced is not None:
        shapes += [
            marks.place(marks.heatmap(displaced, limit=255, key="digit"), 0, 1, ASIDE),
            marks.label(ASIDE / 2, 1 + ASIDE, "Yours waits\nits turn", side="below", tone="muted"),
        ]
    return marks.canvas(shapes, size=(WIDTH, TALL + 2))


def _sheet(panels: list[Panel], beat: int, layer: int, neuron: int, picked: bool) -> Mark:
    reached = PASSED_ON if picked else progress(beat, layer)
    hint = "Pick it again to let go." if picked else "Pick any other."
    title = marks.strong(f"{neuron_name(layer, neuron)}. ")
    sums = worksheet(
        panels[layer],
        neuron,
        is_last=layer == LAST_PANEL,
        summed=reached >= SUMMED,
        finished=reached >= PASSED_ON,
    )
    heading = marks.text(title, hint, tone="muted", size="small")
    return marks.part("arithmetic", marks.column(heading, sums, tight=True))


@value
def pass_so_far(
    step: Step,
    beat: int,
    panels: list[Panel],
    open_judge: tuple[int, int],
    picked_judge: int | None,
) -> tuple[Mark, Mark | None] | None:
    """The network and its worksheet, once on show. A drawing that waits its turn leaves them be."""
    place, picked = (beat, step.beat), picked_judge is not None
    if place == (0, 0):
        return None
    if not picked and place <= (1, 0):
        return wiring(panels, beat, TALL, None, picked), None
    return wiring(panels, beat, SHORT, open_judge, picked), _sheet(
        panels, beat, *open_judge, picked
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
    image: Image,
    pass_so_far: tuple[Mark, Mark | None] | None,
) -> Mark:
    """The evidence, and then the network as far as the signal has come."""
    is_yours = specimen_kind == "drawing"
    key = "digit" if is_yours else specimen_kind
    picture = marks.part("evidence", marks.heatmap(specimen.image, limit=255, key=key))
    is_unrolled = pass_so_far is not None
    heading = marks.row(
        picture if is_unrolled else marks.canvas(size=(1, 1)),
        marks.stat(f"{beat + 1}. {list(BEATS.values())[beat]}", beat_news),
        marks.part("cost", marks.stat(f"{beat_cost:,}", "multiply-adds", align="end")),
        widths=[1, 4.8, 0],
    )
    body, sheet = pass_so_far or (_evidence(specimen, picture, None if is_yours else image), None)
    return marks.column(
        waiting(image) if is_unrolled and not is_yours else None,
        marks.column(heading, body, sheet, tight=True),
        tight=True,
    )

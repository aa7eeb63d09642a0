"""The LSTM's gates along the gesture, for one number of its memory."""

import numpy as np

import digitnet
from content.gesture.pen import POINTS, TIME_AXIS, beads, path_in_full, spots, square
from content.gesture.trajectory import backwards
from content.shared import drawing
from content.style import centred, verdict
from digitnet import Array, Gesture, Network, Strokes, Trace
from unroll import Mark, Pick, Step, claim, figure, marks, value

_GATES = {"forget": "Keep the old", "write": "Write the new", "reveal": "Reveal it"}
_OPEN_RADIUS = 0.05
_SLOTS_ACROSS = 32
_GATES_BEAT, _SLOTS_BEAT = 1, 3

picked_slot = Pick(128, reset_by=drawing)


@value
def memory_slot(picked_slot: int | None, lstm: Network, lstm_trace: Trace) -> int:
    """The reader's pick, or else the number in the memory that adds most to the verdict's score."""
    votes = lstm_trace["last"] * lstm["output"].weights[:, lstm_trace.guess]
    return int(votes.argmax()) if picked_slot is None else picked_slot


@value
def backwards_guess(lstm: Network, drawing: Strokes) -> int:
    return lstm.trace(digitnet.trajectory(backwards(drawing))).guess


@claim
def gates_alone_change_the_cell_state(lstm_trace: Trace) -> bool:
    cell, keep, write, new = (
        lstm_trace[f"memory.{part}"] for part in ("cell", "forget", "write", "candidate")
    )
    return np.allclose(cell[1:], keep[1:] * cell[:-1] + write[1:] * new[1:], atol=1e-4)


def _ribbon(places: Array, openness: Array, key: str | None) -> Mark:
    """The path, as wide at each point as the gate is open."""
    return square(
        beads(places, _OPEN_RADIUS, "faint"), beads(places, _OPEN_RADIUS * openness), key=key
    )


def _gates(places: Array, trace: Trace, slot: int) -> Mark:
    ribbons = []
    for gate, meaning in _GATES.items():
        openness = trace[f"memory.{gate}"][:, slot]
        ribbon = _ribbon(places, openness, "digit" if gate == "forget" else None)
        ribbons.append(marks.part(gate, marks.panel(meaning, ribbon)))
    note = "The line is thick where the gate is open."
    return marks.panel(None, marks.row(*ribbons, align="start"), note)


def _cell_chart(held: Array, slot: int, aspect: float) -> Mark:
    chart = marks.plot(
        marks.area(POINTS, held.clip(min=0), tip=False),
        marks.area(POINTS, held.clip(max=0), tone="below", opacity=0.3, tip=False),
        marks.line(POINTS, held, tip="Cell state"),
        x=TIME_AXIS,
        aspect=aspect,
    )
    title = f"Number {slot} of the cell state ends at {marks.number(held[-1], '.2f')}"
    return marks.keyed("cell state", marks.panel(title, chart))


def _slots(state: Array, slot: int) -> Mark:
    row, column = divmod(slot, _SLOTS_ACROSS)
    numbers = marks.heatmap(
        np.tanh(state).reshape(-1, _SLOTS_ACROSS),
        marks.box(column, row, 1, 1, tone=["paper", "accent"], line_width=[6, 3]),
        scale="sum",
        limit=1,
        pick="picked_slot",
        picked=slot,
    )
    return marks.part("slots", marks.panel(f"Pick another of the {len(state)}", numbers))


@figure(
    alt="How far three gates open along your gesture, and what they leave in number "
    "{{ memory_slot }} of the cell state. The LSTM reads {{ lstm_guess }}, with "
    "{{ percent(lstm_trace.confidence) }} belief."
)
def gate_ribbons(gesture: Gesture, lstm_trace: Trace, memory_slot: int, step: Step) -> Mark:
    cell = lstm_trace["memory.cell"]
    held = cell[:, memory_slot]
    if step.beat < _GATES_BEAT:
        return marks.column(
            centred(path_in_full(gesture), 0.3), _cell_chart(held, memory_slot, 2.5)
        )
    gates = _gates(spots(gesture), lstm_trace, memory_slot)
    if step.beat < _SLOTS_BEAT:
        return marks.column(gates, _cell_chart(held, memory_slot, 2.5))
    reading = marks.part("verdict", verdict(lstm_trace.guess, lstm_trace.confidence))
    return marks.column(
        gates,
        _cell_chart(held, memory_slot, 4),
        marks.row(_slots(cell[-1], memory_slot), reading, widths=[5, 1]),
    )

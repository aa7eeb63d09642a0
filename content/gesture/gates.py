"""The LSTM's gates along the gesture, for one number of its memory."""

import numpy as np

import digitnet
from content.gesture.pen import POINTS, TIME_AXIS, beads, spots, square
from content.gesture.trajectory import backwards
from content.shared import drawing
from content.style import verdict
from digitnet import Array, Gesture, Network, Strokes, Trace
from unroll import Mark, Pick, claim, figure, marks, value

_GATES = {"forget": "Keep the old", "write": "Write the new", "reveal": "Reveal it"}
_OPEN_RADIUS = 0.05
_SLOTS_ACROSS = 32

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


def _ribbon(places: Array, openness: Array) -> Mark:
    """The path, as wide at each point as the gate is open."""
    return square(beads(places, _OPEN_RADIUS, "faint"), beads(places, _OPEN_RADIUS * openness))


def _cell_chart(held: Array) -> Mark:
    return marks.plot(
        marks.area(POINTS, held.clip(min=0), tip=False),
        marks.area(POINTS, held.clip(max=0), tone="below", opacity=0.3, tip=False),
        marks.line(POINTS, held, tip="Cell state"),
        x=TIME_AXIS,
        aspect=4,
    )


@figure(
    alt="How far three gates open along your gesture, and what they leave in number "
    "{{ memory_slot }} of the cell state. The LSTM reads {{ lstm_guess }}, with "
    "{{ percent(lstm_trace.confidence) }} belief."
)
def gate_ribbons(gesture: Gesture, lstm_trace: Trace, memory_slot: int) -> Mark:
    places, cell = spots(gesture), lstm_trace["memory.cell"]
    gates = (
        marks.panel(meaning, _ribbon(places, lstm_trace[f"memory.{gate}"][:, memory_slot]))
        for gate, meaning in _GATES.items()
    )
    row, column = divmod(memory_slot, _SLOTS_ACROSS)
    slots = marks.heatmap(
        np.tanh(cell[-1]).reshape(-1, _SLOTS_ACROSS),
        marks.box(column, row, 1, 1, tone=["paper", "accent"], line_width=[6, 3]),
        scale="sum",
        limit=1,
        pick="picked_slot",
        picked=memory_slot,
    )
    held = marks.number(cell[-1, memory_slot], ".2f")
    return marks.column(
        marks.panel(
            None, marks.row(*gates, align="start"), "The line is thick where the gate is open."
        ),
        marks.panel(
            f"Number {memory_slot} of the cell state ends at {held}",
            _cell_chart(cell[:, memory_slot]),
        ),
        marks.row(
            marks.panel(f"Pick another of the {cell.shape[1]}", slots),
            verdict(lstm_trace.guess, lstm_trace.confidence),
            widths=[5, 1],
        ),
    )

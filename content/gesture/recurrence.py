"""A plain recurrent network reads the gesture, one point at a time."""

import digitnet
from content.gesture.pen import POINTS
from content.shared import drawing
from digitnet import Array, Gesture, Network, Trace
from digitnet.gesture import STEPS
from unroll import Choice, Player, value

THIRDS = ("First third", "Middle third", "Last third")

reading_frame = Player(STEPS, label="Time", default=STEPS // 2 - 1)
settling_hunch = Choice(THIRDS, label="When the cell makes up its mind", reset_by=drawing)


@value
def rnn() -> Network:
    return digitnet.load("rnn")


@value
def memory_size(rnn: Network) -> int:
    return len(rnn["output"].weights)


@value
def rnn_trace(rnn: Network, gesture: Gesture) -> Trace:
    """At each point in turn: memory = tanh([point, memory] @ weights + biases)."""
    return rnn.trace(gesture.sequence)


@value
def belief_so_far(rnn_trace: Trace, reading_frame: int) -> Array:
    belief: Array = rnn_trace.beliefs[reading_frame]
    return belief


@value
def rnn_settles(rnn_trace: Trace) -> int:
    """The point from which the favourite digit never changes again."""
    wavering = POINTS[rnn_trace.beliefs.argmax(axis=1) != rnn_trace.guess]
    return int(wavering.max(initial=0)) + 1


@value
def settling_third(rnn_settles: int) -> str:
    return THIRDS[(rnn_settles - 1) * len(THIRDS) // STEPS]

"""One weight's slope, tested against what a nudge really does to the loss."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from content.learning.backpropagation import steepest
from content.pixels.grid import SIDE
from content.shared import drawing
from digitnet import Gradients, Image, Network, Trace
from unroll import Mark, Pick, Slider, claim, figure, marks, value

WIDEST_NUDGE = 0.2

slope_pick = Pick(SIDE * SIDE, reset_by=drawing)
weight_nudge = Slider(
    -WIDEST_NUDGE, WIDEST_NUDGE, default=0.05, step=0.01, label="Nudge the weight", format="+z.2f"
)


@dataclass(frozen=True)
class Probe:
    """One weight of the hidden neuron that takes most blame."""

    neuron: int
    pixel: int
    slope: float
    brightness: float
    sum: float
    logits: NDArray[np.float64]
    votes: NDArray[np.float64]
    """The neuron's weights to the ten outputs."""
    truth: int

    def change(self, nudges: ArrayLike) -> NDArray[np.float64]:
        """What each nudge really does to the loss, by running the affected part forwards again."""
        sums = self.sum + np.append(0, nudges) * self.brightness
        logits = self.logits + np.outer(np.maximum(sums, 0) - max(self.sum, 0), self.votes)
        losses: NDArray[np.float64] = np.log(np.exp(logits).sum(axis=1)) - logits[:, self.truth]
        return np.asarray(losses[1:] - losses[0])


@value
def newborn_gradients(newborn_network: Network, newborn_trace: Trace, truth: int) -> Gradients:
    return newborn_network.backward(newborn_trace, truth)


@value
def probe(
    slope_pick: int | None,
    image: Image,
    newborn_network: Network,
    newborn_trace: Trace,
    newborn_gradients: Gradients,
    truth: int,
) -> Probe:
    pixel = int(image.argmax()) if slope_pick is None else slope_pick
    neuron = int(np.abs(newborn_gradients["hidden1"]).argmax())
    return Probe(
        neuron=neuron,
        pixel=pixel,
        slope=float(newborn_gradients.weights["hidden1"][pixel, neuron]),
        brightness=float(newborn_trace.input.flat[pixel]),
        sum=float(newborn_trace.sums[0][neuron]),
        logits=newborn_trace.logits.astype(float),
        votes=newborn_network["output"].weights[neuron].astype(float),
        truth=truth,
    )


@value
def predicted_change(probe: Probe, weight_nudge: float) -> float:
    return probe.slope * weight_nudge


@value
def actual_change(probe: Probe, weight_nudge: float) -> float:
    return float(probe.change(weight_nudge)[0])


@value
def crosses_bend(probe: Probe, weight_nudge: float) -> bool:
    """Whether the nudge wakes or silences the neuron."""
    return (probe.sum > 0) != (probe.sum + weight_nudge * probe.brightness > 0)


def change_text(change: float) -> str:
    return marks.number(change, "+.5f") if round(change, 5) else "0"


@claim
def slope_foretells_a_tiny_nudge(probe: Probe) -> bool:
    return bool(abs(probe.change(1e-6)[0] / 1e-6 - probe.slope) < 1e-4)


def _nudge_plot(probe: Probe, nudge: float, actual: float) -> Mark:
    nudges = np.linspace(-WIDEST_NUDGE, WIDEST_NUDGE, 81)
    changes = probe.change(nudges)
    reach = 1.15 * max(abs(probe.slope) * WIDEST_NUDGE, np.abs(changes).max(), 1e-4)
    ways = {-0.13: "weight lowered", 0.13: "weight raised"}
    return marks.plot(
        marks.rule(x=0, y=0, tone="faint", dashed=False),
        marks.line(nudges, changes, tone="accent", width=3, tip="Actual"),
        marks.line(nudges, probe.slope * nudges, dashed=True, width=1.5, tip="Forecast"),
        marks.dot(nudge, probe.slope * nudge, tone="ink", hollow=True, size=17, tip=False),
        marks.dot(nudge, actual, size=9, tip=False),
        x=marks.Axis(-WIDEST_NUDGE, WIDEST_NUDGE, ticks=ways, format="+.3f"),
        y=marks.Axis(-reach, reach, "Change in the loss", ticks={0: "0"}, format=change_text),
        aspect=2.3,
    )


@figure(
    alt="Nudging one weight was forecast to change the loss by "
    "{{ change_text(predicted_change) }}, and changed it by {{ change_text(actual_change) }}.",
    controls=[weight_nudge],
)
def slope_on_trial(
    newborn_gradients: Gradients,
    probe: Probe,
    weight_nudge: float,
    predicted_change: float,
    actual_change: float,
) -> Mark:
    slopes = newborn_gradients.weights["hidden1"][:, probe.neuron].reshape(SIDE, SIDE)
    row, column = divmod(probe.pixel, SIDE)
    weights = marks.heatmap(
        slopes,
        marks.circle(column + 0.5, row + 0.5, 1.3, tone="accent", line_width=2.5, key="probe"),
        scale="sum",
        limit=steepest(slopes) * 1.3,
        pick="slope_pick",
        picked=probe.pixel,
    )
    comparison = marks.column(
        marks.stat(change_text(predicted_change), "forecast (dashed)", align="center"),
        marks.stat(change_text(actual_change), "actual (solid)", tone="accent", align="center"),
    )
    return marks.column(
        marks.row(marks.panel("Pick a weight", weights), comparison, widths=[2, 3]),
        _nudge_plot(probe, weight_nudge, actual_change),
    )

"""One neuron's weighted sum, pixel by pixel."""

from dataclasses import dataclass

import numpy as np

import digitnet
from content.neuron.picker import neuron_strip
from content.rounding import addends, difference, multiplication
from content.shared import drawing
from digitnet import Array, Image, Network, Trace
from digitnet.images import IMAGE_SIZE
from unroll import Mark, Pick, claim, figure, marks, value

SIGN_KEY = marks.legend({"positive": "+ raises the sum", "negative": "− lowers it"}, align="center")

weighed_pixel = Pick(IMAGE_SIZE**2, reset_by=drawing)


@dataclass(frozen=True)
class Weighing:
    """What one neuron makes of one image."""

    pixels: Array
    weights: Array
    bias: float

    @property
    def products(self) -> Array:
        return self.pixels * self.weights

    @property
    def full_colour(self) -> float:
        """The weight drawn at full strength: short of the largest, so that the rest show.

        The floor keeps a neuron that has barely been trained looking as faint as it is.
        """
        return max(0.7 * float(abs(self.weights).max()), 0.1)

    @property
    def gained(self) -> float:
        return float(self.products.clip(min=0).sum())

    @property
    def lost(self) -> float:
        return abs(float(self.products.clip(max=0).sum()))

    @property
    def z(self) -> float:
        return float(self.products.sum()) + self.bias

    @property
    def printed(self) -> tuple[float, float]:
        """Gained and lost to two places, such that with the bias they make z."""
        gained, lost = addends([self.gained, -self.lost], difference(self.z, self.bias, 2), 2)
        return gained, -lost

    @property
    def activation(self) -> float:
        return max(0.0, self.z)

    @property
    def fires(self) -> bool:
        return self.z > 0


@value
def weighing(image: Image, dense: Network, portraits: Array, neuron: int) -> Weighing:
    bias = float(dense["hidden1"].biases[neuron])
    return Weighing(digitnet.to_input(image), portraits[neuron], bias)


@claim
def the_products_make_the_networks_sum(weighing: Weighing, dense_trace: Trace, neuron: int) -> bool:
    parts = weighing.gained - weighing.lost + weighing.bias
    return abs(parts - float(dense_trace.sums[0][neuron])) < 0.001


@claim
def the_printed_account_adds_up(weighing: Weighing) -> bool:
    gained, lost = weighing.printed
    return abs(gained - lost + round(weighing.bias, 2) - round(weighing.z, 2)) < 1e-6


@value
def pixel_in_hand(weighed_pixel: int | None, weighing: Weighing) -> int:
    """Until the reader picks one, the pixel that counts for most."""
    if weighed_pixel is not None:
        return weighed_pixel
    stakes = weighing.products if weighing.pixels.any() else weighing.weights
    return int(abs(stakes).argmax())


def _multiplication(weighing: Weighing, pixel: int) -> Mark:
    row, column = divmod(pixel, IMAGE_SIZE)
    cursor = marks.circle(column + 0.5, row + 0.5, 1.3, tone="accent", line_width=2.5)
    x, w, product = multiplication(
        weighing.pixels.item(pixel), weighing.weights.item(pixel), 3, "+"
    )

    def factor(title: str, values: Array, amount: str, signed: bool) -> Mark:
        picture = marks.heatmap(
            values,
            cursor,
            scale="weight" if signed else "ink",
            limit=weighing.full_colour if signed else 1,
            key=None if signed else "digit",
            pick="weighed_pixel",
            picked=pixel,
        )
        reading = marks.text(marks.strong(amount, "accent"), align="center")
        return marks.panel(title, marks.column(picture, reading, tight=True), centred=True)

    return marks.row(
        factor("Pixels, x", weighing.pixels, x, signed=False),
        marks.symbol("×"),
        factor("Weights, w", weighing.weights, w, signed=True),
        marks.symbol("="),
        factor("Products", weighing.products, marks.number(product, "+.3f"), signed=True),
        widths=[1, 0, 1, 0, 1],
    )


def _running_total(weighing: Weighing, pixel: int) -> Mark:
    products = weighing.products.ravel()
    count, z = len(products), weighing.z
    totals = np.concatenate([[0], products.cumsum()])
    # The line only bends beside an inked pixel, so the rest need no points.
    inked = np.flatnonzero(products)
    bends = np.sort(np.concatenate([[0, count], inked, inked + 1]))
    end = count + 50
    tone: marks.Tone = "ink" if weighing.fires else "below"
    reading = marks.strong(f"z = {marks.number(z, '.2f')}", tone)
    ticks = {1: "1", count // 2: "pixel", count: str(count)}
    return marks.plot(
        marks.area(bends, totals[bends].clip(min=0), opacity=0.08, tip=False),
        marks.area(bends, totals[bends].clip(max=0), tone="below", tip=False),
        marks.line(bends, totals[bends], tip="Total so far"),
        marks.line(
            [count, end, end], [totals[-1], totals[-1], z], tone="muted", dashed=True, tip=False
        ),
        marks.rule(x=pixel + 1, tone="accent"),
        marks.dot([pixel + 1, end], [totals[pixel + 1], z], tone=["accent", tone], tip=False),
        marks.label(end + 5, z, reading, side="right", size="normal"),
        x=marks.Axis(0, end + 190, ticks=ticks, format="pixel {:.0f}".format),
        aspect=3.7,
    )


@figure(
    alt="Your pixels times the weights of neuron {{ neuron }}. With the bias, the products add up "
    "to {{ weighing.z:z.2f }}."
)
def weighted_sum(weighing: Weighing, pixel_in_hand: int, dense_trace: Trace, neuron: int) -> Mark:
    return marks.column(
        marks.column(_multiplication(weighing, pixel_in_hand), SIGN_KEY, tight=True),
        marks.panel(
            f"The products added up, then the bias of {marks.number(weighing.bias, '+.2f')}",
            _running_total(weighing, pixel_in_hand),
        ),
        neuron_strip(dense_trace.sums[0], neuron),
    )

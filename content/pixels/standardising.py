"""Each stage of posing the digit, and what happens without the centring."""

import math

import numpy as np

import digitnet
from content.pixels.grid import SIDE
from content.style import article, belief_columns, percent
from digitnet import Image, Network, Stages, Trace
from digitnet.raster import CENTRE, FITTED_SIZE, MARGIN
from digitnet.strokes import SMALLEST_EXTENT
from unroll import Mark, Toggle, claim, figure, marks, value

_MASS_KEY = marks.text(marks.strong("●", "accent"), " centre of mass", tone="muted", size="small")

centring = Toggle(label="Centring", default=True)


def _in_corner(stages: Stages) -> Image:
    """The fitted digit, left in the frame's top left corner."""
    return digitnet.shift(stages.framed, -MARGIN, -MARGIN)


@value
def speck(stages: Stages, blank: bool) -> bool:
    """A tap of the pen, which is not blown up to fill the square."""
    left, top, right, bottom = stages.box
    return not blank and max(right - left, bottom - top) < SMALLEST_EXTENT


@claim
def all_but_a_speck_fills_the_square(stages: Stages, speck: bool, blank: bool) -> bool:
    span = max(int(np.ptp(places)) + 1 if places.size else 0 for places in stages.fitted.nonzero())
    return speck or blank or span >= FITTED_SIZE - 2


@value
def cornered(stages: Stages) -> Image:
    return _in_corner(stages)


@value
def cornered_trace(dense: Network, cornered: Image) -> Trace:
    return dense.trace(cornered)


@value
def samples_lost_in_corner(dense: Network) -> int:
    """How many of the pad's sample digits are misread without the centring."""
    images = [_in_corner(digitnet.standardise(digitnet.SAMPLES[digit])) for digit in range(10)]
    return sum(dense.trace(image).guess != digit for digit, image in enumerate(images))


@claim
def centring_balances_the_ink(image: Image, blank: bool) -> bool:
    """To within a pixel, since the digit moves only by whole ones."""
    return blank or math.dist(digitnet.centre_of_mass(image), CENTRE) < 1


@figure(
    alt="{{ if blank }}There is no ink to crop, scale or centre. The empty frame is read as "
    "{{ dense_guess }}.{{ else }}Your drawing is {{ if speck }}too small to scale, so it is only "
    "{{ else }}cropped, scaled and {{ end }}centred. Centred, it is read as {{ dense_guess }}; "
    "left in the corner, as {{ cornered_trace.guess }}.{{ end }}",
    controls=[centring],
)
def standardising(
    stages: Stages,
    cornered: Image,
    cornered_trace: Trace,
    dense_trace: Trace,
    centring: bool,
    blank: bool,
    speck: bool,
) -> Mark:
    left, top, right, bottom = (edge * SIDE for edge in stages.box)
    crop = marks.box(
        left - 1, top - 1, right - left + 2, bottom - top + 2, tone="accent", dashed=True
    )
    square = marks.box(0, 0, FITTED_SIZE, FITTED_SIZE, tone="accent", dashed=True)
    mass_x, mass_y = digitnet.centre_of_mass(cornered)
    right_by, down_by = (MARGIN + part if centring else 0 for part in stages.shift)
    marked = not (blank or speck)  # A speck would vanish under the marker.
    scaled = "None to scale" if blank else "Still a speck" if speck else _MASS_KEY
    posed = marks.canvas(
        marks.rule(x=CENTRE[0], y=CENTRE[1]),
        marks.place(
            marks.heatmap(stages.fitted, limit=255, framed=False), right_by, down_by, FITTED_SIZE
        ),
        marks.dot(mass_x + right_by, mass_y + down_by, size=10, key="centre of mass")
        if marked
        else None,
        size=(SIDE, SIDE),
        framed=True,
    )
    trace = dense_trace if centring else cornered_trace
    answer = f"{article(trace.guess)} {trace.guess}, at {percent(trace.confidence)}"
    moved = f"{right_by} right, {down_by} down" if centring else "Not moved"
    return marks.column(
        marks.row(
            marks.panel(
                "1. Crop",
                marks.heatmap(stages.ink, None if blank else crop, limit=255, key="digit"),
                "No ink to crop" if blank else "As you drew it",
            ),
            marks.panel(
                "2. Too small" if speck else "2. Scale",
                marks.heatmap(
                    cornered,
                    square,
                    marks.dot(mass_x, mass_y, size=10) if marked else None,
                    limit=255,
                ),
                scaled,
            ),
            marks.panel(
                "3. Centre" if centring else "3. Skipped", posed, "None to move" if blank else moved
            ),
            align="start",
        ),
        marks.panel(
            marks.text(marks.strong("4. Ask the network: "), marks.strong(answer, "accent")),
            belief_columns(trace.probabilities, trace.guess, aspect=4.2),
        ),
    )

import numpy as np

from unroll import Slider, figure, marks

HOURS = np.linspace(0, 24, 49)
height = Slider(1, 5, default=2, label="Height")


@figure(alt="A tide of {{ height }} m.")
def curve(height):
    return marks.plot(
        marks.line(HOURS, height * np.sin(HOURS / 2), key="tide"),
        marks.line(HOURS, 0 * HOURS, key="mean", tone="muted"),
        marks.line(HOURS, np.cos(HOURS / 4), key="moon", tone="below"),
        y=marks.Axis(-5, 5),
    )

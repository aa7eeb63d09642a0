"""One layer of ReLU neurons, bent to follow a curve."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from content.style import percent
from digitnet import Image
from unroll import Choice, Mark, Slider, figure, marks, value

Curve: TypeAlias = NDArray[np.float64]

_ACROSS = np.linspace(0, 1, 241)
_RIPPLES = 0.5 + 0.5 * _ACROSS * np.sin(10 * np.pi * _ACROSS**2)
# Each column of pixels spreads its ink over a narrow bell, which makes the profile smooth.
_BELLS = np.exp(-((28 * _ACROSS[:, None] - np.arange(0.5, 28)) ** 2))
_FLAT = 0.001  # As a share of the tallest ramp.

fit_width = Slider(1, 60, default=8, label="Neurons")
fit_subject = Choice({"ink": "Your ink", "ripples": "Ripples"}, default="ink", label="Curve")


def _bends(width: int) -> Curve:
    return np.arange(width, dtype=np.float64) / width


@value
def fit_target(fit_subject: str, image: Image) -> Curve:
    """The curve to follow, with its highest point at 1."""
    curve: Curve = _RIPPLES if fit_subject == "ripples" else _BELLS @ image.sum(axis=0)
    return curve / float(curve.max() or 1)


@value
def fit_ramps(fit_width: int) -> Curve:
    """A column for each neuron's output, after a column of ones for the final bias."""
    ramps = np.maximum(_ACROSS[:, None] - _bends(fit_width), 0)
    return np.column_stack([np.ones_like(_ACROSS), ramps])


@value
def fit_solver(fit_ramps: Curve) -> Curve:
    """Turns any curve into its least-squares weights, so a new stroke costs only one product."""
    return np.asarray(np.linalg.solve(fit_ramps.T @ fit_ramps, fit_ramps.T), dtype=np.float64)


@value
def fit_weights(fit_solver: Curve, fit_target: Curve) -> Curve:
    return fit_solver @ fit_target


@value
def fit_curve(fit_ramps: Curve, fit_weights: Curve) -> Curve:
    return fit_ramps @ fit_weights


@value
def fit_miss(fit_curve: Curve, fit_target: Curve) -> float:
    return float(np.abs(fit_curve - fit_target).max())


def _ramp_plot(weights: Curve) -> Mark:
    bends = _bends(len(weights))
    heights = weights * (1 - bends)
    starts = np.column_stack([bends, np.zeros_like(bends)])
    ends = np.column_stack([np.ones_like(bends), heights])
    reach = float(np.abs(heights).max()) or 1
    # The sign of a slope too slight to see may be only rounding noise, so it gets neither colour.
    signs = np.where(heights > 0, "positive", "negative")
    tones = np.where(abs(heights) > _FLAT * reach, signs, "muted")
    return marks.plot(
        marks.links(starts, ends, tone=tones, width=1.5),
        marks.dots(bends, 0, size=5, tip=False),
        x=marks.Axis(0, 1, ticks=[]),
        y=marks.Axis(-reach, reach, ticks=[0]),
        aspect=4,
    )


@figure(
    alt="A curve, and a line with {{ fit_width }} straight pieces that misses it by at most "
    "{{ percent(fit_miss) }} of its height.",
    controls=[fit_width, fit_subject],
)
def curve_fit(
    image: Image,
    fit_subject: str,
    fit_target: Curve,
    fit_curve: Curve,
    fit_weights: Curve,
    fit_miss: float,
) -> Mark:
    bends = _bends(len(fit_weights) - 1)
    ink = marks.heatmap(image, limit=255, framed=False, key="digit")
    result = f"Sum: worst miss {percent(fit_miss)}"
    chart = marks.plot(
        marks.place(ink, 0, 1.15, 1, -1.3, opacity=0.12) if fit_subject == "ink" else None,
        marks.area(_ACROSS, fit_target, base=fit_curve, tone="accent", tip=False),
        marks.line(
            _ACROSS,
            fit_target,
            tone="ink",
            width=1.5,
            dashed=True,
            label="Target (dashed)",
            tip=False,
        ),
        marks.line(
            _ACROSS, fit_curve, tone="accent", width=2.5, label=result, key="fit", tip=False
        ),
        marks.dots(bends, np.interp(bends, _ACROSS, fit_curve), tone="accent", size=7, tip=False),
        x=marks.Axis(0, 1, ticks=[]),
        y=marks.Axis(-0.2, 1.2, ticks=[0, 1]),
        aspect=2.4,
        legend=True,
    )
    subject = "the ink in each column of pixels" if fit_subject == "ink" else "the ripples"
    return marks.column(
        marks.panel("Each neuron: flat to its dot, then a ramp", _ramp_plot(fit_weights[1:])),
        marks.panel(f"Their sum follows {subject}", chart),
    )

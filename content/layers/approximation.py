"""One layer of ReLU neurons, bent to follow a curve."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from digitnet import Image
from unroll import Choice, Slider, value

Curve: TypeAlias = NDArray[np.float64]

ACROSS = np.linspace(0, 1, 241)
_RIPPLES = 0.5 + 0.5 * ACROSS * np.sin(10 * np.pi * ACROSS**2)
# Each column of pixels spreads its ink over a narrow bell, which makes the profile smooth.
_BELLS = np.exp(-((28 * ACROSS[:, None] - np.arange(0.5, 28)) ** 2))

fit_width = Slider(1, 60, default=8, label="Neurons")
fit_subject = Choice({"ink": "Your ink", "ripples": "Ripples"}, default="ink", label="Curve")


def bends_of(width: int) -> Curve:
    """Where each neuron's ramp begins."""
    return np.arange(width, dtype=np.float64) / width


@value
def fit_target(fit_subject: str, image: Image) -> Curve:
    """The curve to follow, with its highest point at 1."""
    curve: Curve = _RIPPLES if fit_subject == "ripples" else _BELLS @ image.sum(axis=0)
    return curve / float(curve.max() or 1)


@value
def fit_ramps(fit_width: int) -> Curve:
    """A column for each neuron's output, after a column of ones for the final bias."""
    ramps = np.maximum(ACROSS[:, None] - bends_of(fit_width), 0)
    return np.column_stack([np.ones_like(ACROSS), ramps])


@value
def fit_solver(fit_ramps: Curve) -> Curve:
    """Turns any curve into its least-squares weights, so a new stroke costs only one product."""
    return np.asarray(np.linalg.solve(fit_ramps.T @ fit_ramps, fit_ramps.T), dtype=np.float64)


@value
def fit_weights(fit_solver: Curve, fit_target: Curve) -> Curve:
    return fit_solver @ fit_target


@value
def fit_curve(fit_ramps: Curve, fit_weights: Curve) -> Curve:
    """Each ramp times its weight, added up."""
    return fit_ramps @ fit_weights


@value
def fit_miss(fit_curve: Curve, fit_target: Curve) -> float:
    return float(np.abs(fit_curve - fit_target).max())

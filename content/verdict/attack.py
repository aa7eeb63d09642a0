"""The fast gradient sign attack on the reader's digit, beside random noise of the same strength."""

import numpy as np

import digitnet
from digitnet import Array, Image, Network, Trace
from unroll import Slider, claim, value

STRONGEST = 64
STRENGTHS = np.arange(STRONGEST + 1, dtype=np.float32)
FAINT = 10  # Up to this strength, the noise is hard to see.
_COIN_TOSSES = np.sign(digitnet.Noise(0).uniform(28, 28) - 0.5)

attack_strength = Slider(0, STRONGEST, default=40, label="Strength")


def _at_every_strength(image: Image, signs: Array) -> Array:
    """The image with each pixel pushed the way of its sign, by 0, by 1, and so on."""
    return digitnet.to_input((image + STRENGTHS[:, None, None] * signs).clip(0, 255))


@value
def attack_signs(dense: Network, dense_trace: Trace) -> Array:
    """For each pixel, whether more ink (+1) or less (−1) lowers the belief in the guess."""
    signs: Array = np.sign(dense.backward(dense_trace, dense_trace.guess).input)
    return signs


@value
def attacks(dense: Network, image: Image, attack_signs: Array) -> Trace:
    """One example for each strength."""
    return dense.trace(_at_every_strength(image, attack_signs))


@value
def random_attacks(dense: Network, image: Image) -> Trace:
    return dense.trace(_at_every_strength(image, _COIN_TOSSES))


@value
def attacked_guess(attacks: Trace, attack_strength: int) -> int:
    return int(attacks.guesses[attack_strength])


@value
def attacked_confidence(attacks: Trace, attack_strength: int) -> float:
    return float(attacks.probabilities[attack_strength].max())


@claim
def the_attack_keeps_to_its_strength(attacks: Trace, image: Image, attack_strength: int) -> bool:
    return bool(abs(255 * attacks.input[attack_strength] - image).max() < attack_strength + 0.01)

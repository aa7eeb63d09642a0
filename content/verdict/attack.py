"""The fast gradient sign attack on the reader's digit, beside random noise of the same strength."""

import numpy as np

import digitnet
from content.style import percent, share_axis
from digitnet import Array, Image, Network, Trace
from unroll import Mark, Slider, claim, figure, marks, value

STRONGEST = 64
STRENGTHS = np.arange(STRONGEST + 1, dtype=np.float32)
FAINT = 10  # Up to this strength, the noise is hard to see.
MID_GREY = 128  # The noise is drawn to scale on this, so that taking ink away shows too.
_COIN_TOSSES = np.sign(digitnet.Noise(0).uniform(28, 28) - 0.5)

attack_strength = Slider(0, STRONGEST, default=40, label="Strength")


def _at_every_strength(image: Image, signs: Array) -> Array:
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


def _reading(guess: int, confidence: float) -> Mark:
    return marks.text(
        marks.strong(str(guess), "accent"), f" at {percent(confidence)}", align="center"
    )


def _collapse(aimed: Array, random: Array, strength: int) -> Mark:
    plot = marks.plot(
        marks.rule(x=strength),
        marks.line(STRENGTHS, random, tone="muted", dashed=True, label="Random"),
        marks.area(STRENGTHS, aimed, tone="accent", opacity=0.1, tip=False),
        marks.line(STRENGTHS, aimed, tone="accent", width=2.5, label="Aimed"),
        marks.dot(strength, aimed[strength], tip=False),
        x=marks.Axis(0, STRONGEST, "Strength: the most that a pixel changes, out of 255"),
        y=share_axis(),
        aspect=2.7,
        legend=False,
    )
    beliefs = {
        "accent": f"Aimed: {percent(aimed[strength])}",
        "muted": f"Random (dashed): {percent(random[strength])}",
    }
    return marks.column(marks.legend(beliefs), plot, tight=True)


@figure(
    alt="Your drawing, read as {{ dense_guess }}, plus aimed noise of strength "
    "{{ attack_strength }}, is read as {{ attacked_guess }} with "
    "{{ percent(attacked_confidence) }} confidence.",
    controls=[attack_strength],
)
def sign_attack(
    image: Image,
    dense_trace: Trace,
    attack_signs: Array,
    attack_strength: int,
    attacks: Trace,
    random_attacks: Trace,
    attacked_guess: int,
    attacked_confidence: float,
) -> Mark:
    guess = dense_trace.guess
    noise = marks.heatmap(MID_GREY + attack_signs * attack_strength, limit=255)
    aimed, random = (each.probabilities[:, guess] for each in (attacks, random_attacks))

    def term(title: str, picture: Mark, caption: Mark) -> Mark:
        return marks.panel(title, marks.column(picture, caption, tight=True), centred=True)

    return marks.column(
        marks.row(
            term(
                "Your drawing",
                marks.heatmap(image, limit=255, key="digit"),
                _reading(guess, dense_trace.confidence),
            ),
            marks.symbol("+"),
            term(
                "Aimed noise",
                noise,
                marks.text(marks.strong(f"±{attack_strength}"), " a pixel", align="center"),
            ),
            marks.symbol("="),
            term(
                "The forgery",
                marks.heatmap(attacks.input[attack_strength], limit=1),
                _reading(attacked_guess, attacked_confidence),
            ),
            widths=[1, 0, 1, 0, 1],
        ),
        marks.panel(
            f"Belief in {guess} as the noise grows", _collapse(aimed, random, attack_strength)
        ),
    )

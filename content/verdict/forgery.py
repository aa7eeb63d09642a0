"""The reader's digit, plus aimed noise, makes a forgery."""

from content.style import centred, percent, share_axis
from content.verdict.attack import STRENGTHS, STRONGEST, attack_strength
from digitnet import Array, Image, Trace
from unroll import Mark, Step, figure, marks, value

MID_GREY = 128  # The noise is drawn to scale on this, so that taking ink away shows too.


@value
def attack_beat(step: Step) -> int:
    return min(step.beat, 2)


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


def _term(title: str, picture: Mark, caption: Mark) -> Mark:
    body = marks.column(picture, caption, tight=True)
    return marks.part(title, marks.panel(title, body, centred=True))


@figure(
    alt="Your drawing, read as {{ dense_guess }}, plus aimed noise of strength "
    "{{ attack_strength }}, is read as {{ attacked_guess }} with "
    "{{ percent(attacked_confidence) }} confidence.",
    controls=[attack_strength],
)
def sign_attack(
    attack_beat: int,
    image: Image,
    dense_trace: Trace,
    attack_signs: Array,
    attack_strength: int,
    attacks: Trace,
    random_attacks: Trace,
    attacked_guess: int,
    attacked_confidence: float,
) -> Mark:
    guess, digit = dense_trace.guess, marks.heatmap(image, limit=255, key="digit")
    original = _term("Your drawing", digit, _reading(guess, dense_trace.confidence))
    if attack_beat == 0:
        return centred(original, 0.6)
    noise = _term(
        "Aimed noise",
        marks.heatmap(MID_GREY + attack_signs * attack_strength, limit=255),
        marks.text(marks.strong(f"±{attack_strength}"), " a pixel", align="center"),
    )
    forgery = _term(
        "The forgery",
        marks.heatmap(attacks.input[attack_strength], limit=1),
        _reading(attacked_guess, attacked_confidence),
    )
    terms = original, marks.symbol("+"), noise, marks.symbol("="), forgery
    panels = [marks.row(*terms, widths=[1, 0, 1, 0, 1])]
    if attack_beat > 1:
        aimed, random = (each.probabilities[:, guess] for each in (attacks, random_attacks))
        chart = _collapse(aimed, random, attack_strength)
        panels.append(marks.panel(f"Belief in {guess} as the noise grows", chart))
    return marks.column(*panels)

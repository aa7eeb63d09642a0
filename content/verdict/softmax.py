"""From scores to exponentials to shares, at any temperature."""

import numpy as np

import digitnet
from content.rounding import difference
from content.style import percent, share_axis, spelt
from digitnet import Trace
from unroll import Mark, Slider, claim, figure, marks, value

COLDEST, HOTTEST = 0.5, 50
NEAR_TIE = 0.05  # A smaller lead makes a ratio that prints as 1.0.
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

temperature = Slider(COLDEST, HOTTEST, default=1, log=True, label="Temperature")


def roughly(amount: float) -> str:
    """A positive number of any size, to two significant figures."""
    digits, power = f"{amount:.1e}".split("e")
    rounded = float(f"{digits}e{power}")
    if rounded >= 1e15:
        return f"{digits}×10{str(int(power)).translate(_RAISED)}"
    if rounded >= 10:
        return spelt(rounded)
    return "<0.01" if amount < 0.01 else f"{amount:.{1 if rounded >= 1 else 2}f}"


@value
def winning_gap(dense_trace: Trace, runner_up: int, temperature: float) -> float:
    """Between the top two scores, as the figure prints them."""
    scores = dense_trace.logits.astype(float) / temperature
    return difference(scores.max(), scores[runner_up], 2)


@value
def winning_ratio(winning_gap: float) -> float:
    return float(np.exp(winning_gap))


@value
def tempered(dense_trace: Trace, temperature: float) -> list[float]:
    shares: list[float] = digitnet.softmax(dense_trace.logits, temperature).tolist()
    return shares


@claim
def shares_sum_to_one_and_keep_their_winner(tempered: list[float], dense_guess: int) -> bool:
    return abs(sum(tempered) - 1) < 1e-5 and tempered[dense_guess] == max(tempered)


@claim
def the_lead_gives_the_ratio_of_the_shares(
    tempered: list[float], dense_guess: int, runner_up: int, winning_ratio: float
) -> bool:
    return abs(tempered[runner_up] * winning_ratio / tempered[dense_guess] - 1) < 0.011


def _melting(trace: Trace, temperature: float, share: float) -> Mark:
    """Every share at every temperature."""
    heats = np.geomspace(COLDEST, HOTTEST, 48, dtype=np.float32)
    curves = digitnet.softmax(trace.logits / heats[:, None]).T
    losers = np.delete(curves, trace.guess, axis=0)
    ticks = {heat: str(heat) for heat in (0.5, 1, 2, 5, 10, 20, 50)}
    return marks.plot(
        marks.rule(x=temperature),
        marks.line(heats, losers, tone="muted", width=1, opacity=0.7, tip=False),
        marks.line(
            heats, curves[trace.guess], tone="accent", width=2.5, tip=f"The share of {trace.guess}"
        ),
        marks.dot(temperature, share, tip=False),
        x=marks.Axis(COLDEST, HOTTEST, log=True, ticks=ticks, format=lambda heat: f"at {heat:.2g}"),
        y=share_axis(),
        aspect=3.3,
    )


@figure(
    alt="Ten scores become exponentials and then shares. At a temperature of {{ temperature:g }}, "
    "the share of {{ dense_guess }} is {{ percent(tempered[dense_guess]) }}.",
    controls=[temperature],
)
def sharing_out(dense_trace: Trace, temperature: float, tempered: list[float]) -> Mark:
    guess = dense_trace.guess
    # In doubles, because a cold exponential overflows single precision.
    scores = dense_trace.logits.astype(float) / temperature
    powers = np.exp(scores)
    # Heat shrinks the bars inside a fixed axis; cold would push them off it.
    stretch = max(temperature, 1)
    span = (scores.min(initial=0) * stretch, scores.max(initial=0) * stretch)
    stages = {
        "1. Score" + ("" if temperature == 1 else f" ÷ {temperature:g}"): marks.bars(
            scores, format=".2f", span=span, highlight=guess, thickness=2.3
        ),
        "2. Power of e": marks.bars(
            powers, labels=None, format=roughly, highlight=guess, thickness=2.3
        ),
        "3. Share": marks.bars(
            tempered, labels=None, format=percent, span=(0, 1), highlight=guess, thickness=2.3
        ),
    }
    return marks.column(
        # Set on their feet, the rows stay level even if a title takes two lines.
        marks.row(*(marks.panel(*stage) for stage in stages.items()), align="end"),
        marks.panel(
            marks.text(
                "The share of ",
                marks.strong(str(guess), "accent"),
                " and its rivals, by temperature",
            ),
            _melting(dense_trace, temperature, tempered[guess]),
        ),
    )

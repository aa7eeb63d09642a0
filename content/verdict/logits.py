"""The ten scores, and the hidden neurons' votes that add up to each."""

from dataclasses import dataclass

import numpy as np

from content.rounding import addends, difference, rounded
from content.shared import drawing
from content.style import inked_portrait, plural
from digitnet import Array, Image, Network, Trace
from unroll import Mark, Pick, claim, figure, marks, value

LOUDEST = 3  # How many voters on each side show their portraits.

picked_score = Pick(10, reset_by=drawing)


@dataclass(frozen=True)
class Ballot:
    """Each hidden neuron's activation times its weight, and the bias that they are added to."""

    votes: Array
    bias: float

    @property
    def total(self) -> float:
        return self.bias + float(self.votes.sum())

    @property
    def ayes(self) -> list[int]:
        """The neurons in favour, loudest first."""
        order = np.argsort(-self.votes, kind="stable")
        return [int(neuron) for neuron in order[self.votes[order] > 0]]

    @property
    def noes(self) -> list[int]:
        return Ballot(-self.votes, -self.bias).ayes

    def over(self, rival: "Ballot") -> "Ballot":
        """How much more each neuron gives to this digit than to its rival."""
        return Ballot(self.votes - rival.votes, self.bias - rival.bias)


@value
def ballots(dense: Network, dense_votes: Array) -> list[Ballot]:
    biases = dense["output"].biases.tolist()
    return [Ballot(*each) for each in zip(dense_votes, biases, strict=True)]


@claim
def votes_add_up_to_the_scores(ballots: list[Ballot], dense_trace: Trace) -> bool:
    return np.allclose([ballot.total for ballot in ballots], dense_trace.logits, atol=0.001)


@value
def runner_up(dense_trace: Trace) -> int:
    return int(np.argsort(-dense_trace.logits, kind="stable")[1])


@value
def mistake(ballots: list[Ballot], dense_guess: int, truth: int) -> Ballot:
    """The guess's lead over the digit that was meant."""
    return ballots[dense_guess].over(ballots[truth])


def score(trace: Trace, digit: int) -> str:
    return marks.number(trace.logits[digit], ".1f")


def _signed(amount: float) -> str:
    return marks.number(amount, "+.1f")


def _running_total(ballot: Ballot, sides: tuple[str, str], total: float) -> Mark:
    """Up from the bias by every vote in favour, then down by every vote against."""
    ayes, noes = ballot.ayes, ballot.noes
    sums = (ballot.votes[voters].sum() for voters in (ayes, noes))
    gained, lost = addends(sums, difference(total, ballot.bias, 1), 1)
    votes = ballot.votes[ayes + noes]
    levels, count = ballot.bias + np.cumsum([0, *votes]), len(votes)
    low, high = levels.min(initial=0), levels.max(initial=0)
    room = 0.26 * (high - low or 1)  # For the labels above, and half as much under the total.
    width = max(count, 1) * 1.17

    def flight(steps: range, tone: marks.Tone) -> marks.Shape:
        return marks.box(
            steps,
            levels[steps],
            0.8,
            votes[steps],
            tone=tone,
            fill=tone,
            line_width=1,
            key=f"{tone} votes",
        )

    def tally(count: int, side: str, amount: float, tone: marks.Tone) -> Mark:
        return marks.strong(f"{count} {plural(count, 'vote')} {side}: {_signed(amount)}", tone)

    return marks.plot(
        marks.area(np.arange(count + 1), levels, tone="muted", opacity=0.1, tip=False),
        flight(range(len(ayes)), "positive"),
        flight(range(len(ayes), count), "negative"),
        marks.label(0, high, tally(len(ayes), sides[0], gained, "positive"), side="above-right"),
        marks.label(width, high, tally(len(noes), sides[1], lost, "negative"), side="above-left"),
        marks.dot(count, ballot.total, tone="ink", size=8, tip=False),
        marks.label(
            count, ballot.total, marks.strong(f"= {marks.number(total, '.1f')}"), side="right"
        ),
        x=marks.Axis(0, width, ticks=[]),
        y=marks.Axis(min(low, ballot.total - room / 2), high + room, ticks=[0]),
        aspect=3.6,
    )


def _loudest(ballot: Ballot, voters: list[int], portraits: Array, image: Image) -> Mark:
    faces = (
        marks.panel(
            None,
            inked_portrait(portraits[neuron], image),
            _signed(ballot.votes[neuron]),
            centred=True,
        )
        for neuron in voters[:LOUDEST]
    )
    return marks.grid(faces, columns=LOUDEST)


@figure(
    alt="Ten scores as bars above and below zero, and the votes behind one of them. The highest "
    "is {{ dense_guess }}'s, at {{ score(dense_trace, dense_guess) }}."
)
def scoreboard(
    dense_trace: Trace,
    ballots: list[Ballot],
    picked_score: int | None,
    mistake: Ballot,
    misread: bool,
    truth: int,
    portraits: Array,
    image: Image,
) -> Mark:
    guess = dense_trace.guess
    digit: int | None
    if misread and picked_score is None:
        digit, ballot, sides = None, mistake, (f"for {guess}", f"for {truth}")
        total = difference(dense_trace.logits[guess], dense_trace.logits[truth], 1)
        title = f"The lead of {guess} over {truth}: biases ({_signed(ballot.bias)}), then each vote"
    else:
        digit = guess if picked_score is None else picked_score
        ballot, sides = ballots[digit], ("for", "against")
        total = rounded(dense_trace.logits[digit], 1)
        title = f"The score for {digit}: its bias ({_signed(ballot.bias)}), then each vote"
    scores = marks.columns(
        dense_trace.logits,
        format=".1f",
        highlight=guess,
        pick="picked_score",
        picked=digit,
        aspect=4.4,
    )
    loudest = (
        marks.panel(f"Loudest {side}", _loudest(ballot, voters, portraits, image))
        for side, voters in zip(sides, (ballot.ayes, ballot.noes), strict=True)
    )
    return marks.column(
        marks.panel("Ten scores. Pick one to see its votes", scores),
        marks.panel(title, _running_total(ballot, sides, total)),
        marks.row(*loudest, align="start"),
    )

"""Three networks that differ only in their starting weights, trained side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

import digitnet
from content.style import share_axis, vivid
from digitnet import Array, Digits, Network
from digitnet.architectures import CLASSES, PIXELS, Start
from unroll import Mark, figure, job, marks

_SIDE = 4
RACE_WIDTH = _SIDE**2
_ROUNDS, _BATCHES_A_ROUND, _BATCH, _RATE, _SPREAD = 25, 4, 50, 0.2, 0.01
_STARTS: dict[Start, str] = {"zero": "All zero", "equal": "All equal", "random": "Random"}
_TONES: dict[Start, marks.Tone] = {"zero": "muted", "equal": "ink", "random": "accent"}
_ROUNDING = 1e-4  # Some processors round one column of a product differently from the next.


@dataclass(frozen=True)
class Runner:
    weights: Array
    """A row for each hidden neuron."""
    accuracies: tuple[float, ...]
    """At the start, and after each round."""

    @property
    def accuracy(self) -> float:
        return self.accuracies[-1]

    @property
    def different(self) -> int:
        """How many neurons are not copies of an earlier one."""
        gaps = np.abs(self.weights[:, None] - self.weights).max(axis=-1)
        return len(set((gaps < _ROUNDING).argmax(axis=1).tolist()))


@dataclass(frozen=True)
class Race:
    seen: int
    runners: dict[Start, Runner]

    def __getitem__(self, start: Start) -> Runner:
        return self.runners[start]


def _new_network(start: Start) -> Network:
    return digitnet.new_dense((PIXELS, RACE_WIDTH, CLASSES), start=start, spread=_SPREAD)


@job(steps=_ROUNDS)
def start_race(training_digits: Digits, test_digits: Digits, test_lists: Array) -> Iterator[Race]:
    networks = {start: _new_network(start) for start in _STARTS}
    scores: dict[Start, tuple[float, ...]] = dict.fromkeys(_STARTS, ())
    lessons, seen = digitnet.batches(training_digits, _BATCH), 0
    while True:
        runners = {}
        for start, network in networks.items():
            scores[start] += (network.accuracy(test_lists, test_digits.labels),)
            runners[start] = Runner(network["hidden1"].weights.T.copy(), scores[start])
        yield Race(seen, runners)
        for batch in islice(lessons, _BATCHES_A_ROUND):
            seen += len(batch)
            for network in networks.values():
                digitnet.sgd_step(network, batch.images, batch.labels, _RATE)


def _portraits(title: str, runner: Runner) -> Mark:
    # The frames show that the neurons are there, even when they have nothing to show.
    rows, columns = np.divmod(np.arange(RACE_WIDTH), _SIDE)
    wall = marks.gallery(
        vivid(runner.weights.reshape(-1, 28, 28)),
        marks.box(columns, rows, 1, 1, tone="faint", line_width=1),
        columns=_SIDE,
        scale="weight",
        limit=1,
    )
    note = f"{runner.different} different" if runner.different > 1 else "All alike"
    return marks.part(title, marks.panel(title, wall, f"{note}\n{runner.accuracy:.1%} right"))


def _progress(race: Race) -> Mark:
    total = _ROUNDS * _BATCHES_A_ROUND * _BATCH
    accuracies = np.array([runner.accuracies for runner in race.runners.values()])
    names, tones = zip(*((_STARTS[start], _TONES[start]) for start in race.runners), strict=True)
    seen = np.linspace(0, race.seen, accuracies.shape[1])
    return marks.plot(
        marks.line(seen, accuracies, tone=tones, width=2.5, label=names),
        x=marks.Axis(0, total, "Training digits seen", ticks=[0, total / 2, total], format=",.0f"),
        y=share_axis("Test digits read correctly"),
        aspect=2.6,
    )


@figure(
    alt="Three networks in training. From zeros, one reads {{ start_race['zero'].accuracy:.1% }} "
    "of test digits; from equal weights, {{ start_race['equal'].accuracy:.1% }}; from random "
    "weights, {{ start_race['random'].accuracy:.1% }}.",
    controls=[start_race],
)
def three_starts(start_race: Race) -> Mark:
    walls = (_portraits(title, start_race[start]) for start, title in _STARTS.items())
    return marks.column(marks.row(*walls, align="start"), _progress(start_race))

"""The whole hidden layer, lit by the drawing, with neurons that the reader can silence."""

from itertools import pairwise

import numpy as np

import digitnet
from content.style import WEIGHT_KEY, article, firing_text, inked_portrait, percent, vivid
from content.verdict.logits import Ballot
from digitnet import Array, Image, Network, Trace
from unroll import Mark, Slider, Toggle, claim, figure, marks, value

WALL_COLUMNS = 16
MOST_SILENCED = 30
# The jump between these keeps a weak neuron visibly apart from one that does not fire at all.
_UNLIT, _DIMMEST = 0.04, 0.65

silence_picked = Toggle(label="Silence the picked neuron")
silence_backers = Slider(0, MOST_SILENCED, default=0, label="Silence the top backers")


def beliefs_without(dense: Network, activations: Array, neurons: list[int]) -> Array:
    kept = activations.copy()
    kept[neurons] = 0
    return digitnet.softmax(dense["output"].forward(kept[None]).output[0])


@value
def vivid_portraits(portraits: Array) -> Array:
    return vivid(portraits)


@value
def layer_activations(dense_trace: Trace) -> Array:
    return dense_trace.activations[0]


@value
def layer_firing(layer_activations: Array) -> int:
    return int(np.count_nonzero(layer_activations))


@value
def layer_backers(ballots: list[Ballot], dense_guess: int) -> list[int]:
    """The neurons that add to the guess's score, from the one that adds most."""
    return ballots[dense_guess].ayes[:MOST_SILENCED]


@value
def beliefs_without_neuron(dense: Network, layer_activations: Array, neuron: int) -> Array:
    return beliefs_without(dense, layer_activations, [neuron])


@value
def thinned_verdicts(dense_votes: Array, layer_backers: list[int], dense_trace: Trace) -> list[int]:
    """The verdict with no backer silenced, with the top one, with the top two, and so on."""
    scores = dense_trace.logits - dense_votes.T[layer_backers].cumsum(axis=0)
    return [dense_trace.guess, *scores.argmax(axis=1).tolist()]


@value
def backers_to_overturn(thinned_verdicts: list[int], dense_guess: int) -> int | None:
    return next((n for n, guess in enumerate(thinned_verdicts) if guess != dense_guess), None)


@value
def backers_to_restore(thinned_verdicts: list[int], dense_guess: int) -> int | None:
    """How many are silent when an overturned verdict first comes back, if it does."""
    turns = enumerate(pairwise(thinned_verdicts), start=1)
    return next((n for n, (before, after) in turns if before != after == dense_guess), None)


@claim
def a_verdict_returns_when_its_backer_did_more_for_the_rival(
    backers_to_restore: int | None,
    thinned_verdicts: list[int],
    layer_backers: list[int],
    dense_votes: Array,
) -> bool:
    if backers_to_restore is None:
        return True
    rival, guess = thinned_verdicts[backers_to_restore - 1 : backers_to_restore + 1]
    votes = dense_votes[:, layer_backers[backers_to_restore - 1]]
    return bool(votes[rival] > votes[guess])


@value
def silenced_neurons(
    layer_backers: list[int], silence_backers: int, neuron: int, silence_picked: bool
) -> list[int]:
    return sorted({*layer_backers[:silence_backers], *([neuron] if silence_picked else [])})


@value
def silenced_beliefs(
    dense: Network, layer_activations: Array, silenced_neurons: list[int]
) -> Array:
    return beliefs_without(dense, layer_activations, silenced_neurons)


def _crosses(neurons: list[int]) -> marks.Shape:
    rows, columns = np.divmod(neurons, WALL_COLUMNS)
    return marks.label(columns + 0.5, rows + 0.5, "×", size="large")


def _frames(light: Array, picked: int) -> marks.Shape:
    """A frame round each lit neuron, heavier for those that fire harder."""
    lit = np.flatnonzero((light > _UNLIT) & (np.arange(len(light)) != picked))
    rows, columns = np.divmod(lit, WALL_COLUMNS)
    widths, keys = 0.4 + 5 * (light[lit] - _DIMMEST), [f"frame {neuron}" for neuron in lit]
    return marks.box(columns + 0.05, rows + 0.05, 0.9, 0.9, line_width=widths, key=keys)


@figure(
    alt="The portraits of {{ len(portraits) }} neurons, of which {{ layer_firing }} fire for your "
    "drawing. With {{ len(silenced_neurons) }} silenced, the verdict is "
    "{{ silenced_beliefs.argmax() }}.",
    controls=[silence_picked, silence_backers],
)
def layer_wall(
    vivid_portraits: Array,
    image: Image,
    neuron: int,
    layer_activations: Array,
    silenced_neurons: list[int],
    silenced_beliefs: Array,
) -> Mark:
    strengths = layer_activations / (layer_activations.max() or 1)
    light = np.where(strengths > 0, _DIMMEST + (1 - _DIMMEST) * strengths, _UNLIT)
    light[silenced_neurons] = 0
    wall = marks.gallery(
        vivid_portraits,
        _frames(light, neuron),
        _crosses(silenced_neurons),
        columns=WALL_COLUMNS,
        scale="weight",
        limit=0.7,
        light=light,
        outlined=[neuron],
        pick="picked_neuron",
        picked=neuron,
    )
    activation = float(layer_activations[neuron])
    state = f"Fires at {firing_text(activation)}" if activation else "Silent"
    state = "Silenced" if neuron in silenced_neurons else state
    guess = int(silenced_beliefs.argmax())
    reading = marks.text(
        f"With {len(silenced_neurons) or 'none'} silenced: ",
        marks.strong(f"{article(guess)} {guess}, at {percent(silenced_beliefs[guess])}", "accent"),
    )
    beliefs = marks.columns(silenced_beliefs, span=(0, 1), highlight=guess, aspect=4, format=None)
    portrait = inked_portrait(vivid_portraits[neuron], image, key="digit")
    return marks.column(
        marks.panel(
            f"{len(layer_activations)} portraits. Those that fire are framed", wall, WEIGHT_KEY
        ),
        marks.row(
            marks.panel(f"Neuron {neuron}", portrait, state),
            marks.panel(reading, beliefs),
            widths=[2, 7],
            align="start",
        ),
    )

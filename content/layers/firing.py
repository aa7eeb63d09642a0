"""Which neurons of the hidden layer fire, and what the verdict does without some of them."""

from itertools import pairwise

import numpy as np

import digitnet
from content.shared import drawing
from content.verdict.logits import Ballot
from digitnet import Array, Network, Trace
from unroll import Choice, Slider, Toggle, claim, value

MOST_SILENCED = 30
FIRING_HUNCHES = (10, 40, 80, 120)

firing_hunch = Choice(FIRING_HUNCHES, label="Roughly how many fire", reset_by=drawing)
silence_picked = Toggle(label="Silence the picked neuron")
silence_backers = Slider(0, MOST_SILENCED, default=0, label="Silence the top backers")


@value
def layer_activations(dense_trace: Trace) -> Array:
    """What each hidden neuron passes on: its sum, or zero if that is negative."""
    return dense_trace.activations[0]


@value
def layer_firing(layer_activations: Array) -> int:
    return int(np.count_nonzero(layer_activations))


@value
def nearest_hunches(layer_firing: int) -> list[int]:
    """The offered count that is nearest to the true one, or both if two tie."""
    misses = {hunch: abs(hunch - layer_firing) for hunch in FIRING_HUNCHES}
    return [hunch for hunch, miss in misses.items() if miss == min(misses.values())]


@value
def layer_backers(ballots: list[Ballot], dense_guess: int) -> list[int]:
    """The neurons that add to the guess's score, from the one that adds most."""
    return ballots[dense_guess].ayes[:MOST_SILENCED]


def beliefs_without(dense: Network, activations: Array, neurons: list[int]) -> Array:
    """The ten shares of belief, when these neurons say nothing."""
    kept = activations.copy()
    kept[neurons] = 0
    return digitnet.softmax(dense["output"].forward(kept[None]).output[0])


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

"""Each token listens to those before it."""

import math

import numpy as np

from digitnet.arrays import Array
from digitnet.layers.base import Backward, Forward, Layer, Memory
from digitnet.layers.dense import Dense
from digitnet.loss import softmax

BLOCKS = ("queries", "keys", "values")


class Attention(Layer):
    """Several heads, in each of which a token's query is scored against the keys so far.

    Softmax turns the scores into shares, and the token hears that mixture of the values. The
    columns of the weights hold three equal blocks, in the order of `BLOCKS`, each head after head.
    """

    def __init__(self, name: str, weights: Array, biases: Array, heads: int) -> None:
        super().__init__(name, weights, biases)
        self.heads = heads

    def multiply_adds_for(self, tokens: int) -> int:
        """Each token and each one so far make a pair, with a score and a share of a value."""
        pairs, width = tokens * (tokens + 1) // 2, len(self.biases) // len(BLOCKS)
        return tokens * self.multiply_adds + 2 * pairs * width

    def forward(self, x: Array) -> Forward:
        return self.carry_on(x, {})

    def carry_on(self, x: Array, memory: Memory) -> Forward:
        """Earlier tokens cannot hear a new one, so their keys and values still hold."""
        queries, keys, values = self._project(x)
        if memory:
            keys = np.concatenate([memory["keys"], keys], axis=2)
            values = np.concatenate([memory["values"], values], axis=2)
        memory.update(keys=keys, values=values)
        shares = _shares(queries, keys)
        inner = {"queries": queries, "keys": keys, "values": values, "shares": shares}
        return Forward(x, _join_heads(shares @ values), inner)

    def backward(self, seen: Forward, gradient: Array, to_input: bool = True) -> Backward:
        queries, keys, values, shares = (seen.inner[name] for name in (*BLOCKS, "shares"))
        at_heard = _split_heads(gradient, self.heads)
        at_shares = at_heard @ values.swapaxes(2, 3)
        # A higher score gains its token's share at the expense of all the others.
        at_scores = at_shares - np.einsum("...k,...k->...", at_shares, shares)[..., None]
        at_scores *= shares
        scale = 1 / math.sqrt(queries.shape[-1])
        at_blocks = {
            "queries": scale * (at_scores @ keys),
            "keys": scale * (at_scores.swapaxes(2, 3) @ queries),
            "values": shares.swapaxes(2, 3) @ at_heard,
        }
        at_sums = _join_heads(np.concatenate(list(at_blocks.values()), axis=1))
        result = self._projection().backward(seen, at_sums, to_input)
        result.inner = {**at_blocks, "shares": at_shares}
        return result

    def _projection(self) -> Dense:
        return Dense(self.name, self.weights, self.biases)

    def _project(self, x: Array) -> tuple[Array, Array, Array]:
        """Each is examples × heads × tokens × numbers."""
        heads = self.heads
        sums = _split_heads(self._projection().forward(x).output, len(BLOCKS) * heads)
        return sums[:, :heads], sums[:, heads : 2 * heads], sums[:, 2 * heads :]


def _shares(queries: Array, keys: Array) -> Array:
    """For each query, how much it listens to each key. The queries are the latest tokens'."""
    asking, known = queries.shape[2], keys.shape[2]
    scores = (queries / math.sqrt(queries.shape[-1])) @ keys.swapaxes(2, 3)
    if asking > 1:  # Nothing comes after the last.
        is_later = np.arange(known) > np.arange(known - asking, known)[:, None]
        scores += np.where(is_later, -np.inf, 0).astype(scores.dtype)
    return softmax(scores)


def _split_heads(x: Array, heads: int) -> Array:
    return x.reshape(*x.shape[:2], heads, -1).swapaxes(1, 2)


def _join_heads(x: Array) -> Array:
    return x.swapaxes(1, 2).reshape(len(x), x.shape[2], -1)

"""Long short-term memory: a cell state that only its gates can touch."""

import numpy as np

from digitnet.arrays import Array, product
from digitnet.layers.base import Backward, Forward
from digitnet.layers.recurrent import Recurrent, example_first

BLOCKS = ("forget", "write", "reveal", "candidate")


class LSTM(Recurrent):
    """cell = forget × cell + write × candidate, and hidden = reveal × tanh(cell).

    The columns of the weights hold four equal blocks, in the order of `BLOCKS`.
    """

    def forward(self, x: Array) -> Forward:
        tape, hidden = self._tape(x)
        steps, examples, width = hidden.shape
        blocks = np.empty((steps, len(BLOCKS), examples, width), dtype=x.dtype)
        cell = np.empty(hidden.shape, dtype=x.dtype)
        # A gate is 1 / (1 + e^−x), and the candidate's tanh is 2 / (1 + e^−2x) − 1, so one
        # exponential does for all four. If that overflows, they are rightly 0 and −1.
        stretch = np.repeat(np.array([1, 1, 1, 2], dtype=x.dtype), width)
        inward, drop, before = -stretch, stretch - 1, np.zeros_like(cell[0])
        with np.errstate(over="ignore"):
            for step in range(steps):
                sums = product(tape[step], self.weights) + self.biases
                bent = stretch / (1 + np.exp(inward * sums)) - drop
                blocks[step] = bent.reshape(examples, len(BLOCKS), width).swapaxes(0, 1)
                forget, write, reveal, candidate = blocks[step]
                before = cell[step] = write * candidate + forget * before
                hidden[step] = reveal * np.tanh(before)

        gates = dict(zip(BLOCKS, blocks.swapaxes(0, 1), strict=True))
        inner = example_first({"tape": tape, "hidden": hidden, "cell": cell, **gates})
        return Forward(x, inner["hidden"], inner)

    def backward(self, seen: Forward, gradient: Array, to_input: bool = True) -> Backward:
        cell = seen.inner["cell"].swapaxes(0, 1)
        steps, examples, width = cell.shape
        feedback = np.ascontiguousarray(self.weights[-width:].T)
        at_hidden = gradient.swapaxes(0, 1).copy()
        at_cell = np.zeros_like(at_hidden)
        at_sums = np.empty((steps, examples, len(BLOCKS), width), dtype=at_hidden.dtype)
        for step in reversed(range(steps)):
            forget, write, reveal, candidate = (seen.inner[name][:, step] for name in BLOCKS)
            squashed = np.tanh(cell[step])
            revealed = at_hidden[step] * reveal
            at_cell[step] += revealed * (1 - squashed * squashed)
            kept, written = at_cell[step] * forget, at_cell[step] * write
            at_sums[step, :, 0] = kept * (1 - forget) * cell[step - 1] if step else 0
            at_sums[step, :, 1] = written * (1 - write) * candidate
            at_sums[step, :, 2] = revealed * (1 - reveal) * squashed
            at_sums[step, :, 3] = written * (1 - candidate * candidate)
            if step:
                at_cell[step - 1] = kept
                at_hidden[step - 1] += product(at_sums[step].reshape(examples, -1), feedback)
        return self._gather(seen, at_sums, {"hidden": at_hidden, "cell": at_cell}, to_input)

"""Running a list of layers forwards and backwards over a batch."""

from collections.abc import Sequence

from digitnet.arrays import Array
from digitnet.layers import Backward, Forward, Layer, Memory


def forward(
    layers: Sequence[Layer], batch: Array, memories: Sequence[Memory] | None = None
) -> list[Forward]:
    """What each layer did, first to last. With a memory for each, it carries a sentence on."""
    seen: list[Forward] = []
    for index, layer in enumerate(layers):
        if layer.span:
            batch = batch + seen[index - layer.span].input
        seen.append(layer.carry_on(batch, memories[index]) if memories else layer.forward(batch))
        batch = seen[-1].output
    return seen


def backward(
    layers: Sequence[Layer], seen: Sequence[Forward], gradient: Array, to_input: bool = True
) -> list[Backward]:
    """The chain rule, from the gradient at the last output. Results are listed first to last."""
    results, shortcuts = [], {}
    for index, layer in reversed(list(enumerate(layers))):
        if layer.span:
            shortcuts[index - layer.span] = gradient
        results.append(layer.backward(seen[index], gradient, to_input or index > 0))
        if index in shortcuts:
            results[-1].input = results[-1].input + shortcuts[index]
        gradient = results[-1].input
    return results[::-1]

"""One kernel sliding over the digit, with its arithmetic and the feature map that it writes."""

from dataclasses import dataclass

import numpy as np

import digitnet
from content.rounding import addends, rounded
from content.shared import drawing
from digitnet import Array, Image, Network
from digitnet.layers import Convolution
from unroll import Mark, Pick, claim, figure, marks, value

WINDOW = 5
MAP_SIDE = 24
OWN_KERNEL = 6  # It follows the six learned ones.

# A Pick holds one number, so the reader's 25 weights are the digits of a number in base three.
# Each cell is a button that picks the number with its own digit moved on by one.
_CYCLE = (0, 1, -1)
_EDGE_FINDER = [-1] * 10 + [0] * 5 + [1] * 10

_SUM_KEY = marks.legend({"ink": "+ sum", "below": "− sum"})


def _encode(weights: list[int]) -> int:
    return int("".join(str(_CYCLE.index(weight)) for weight in weights), len(_CYCLE))


def _decode(code: int) -> list[int]:
    return [_CYCLE[int(digit)] for digit in np.base_repr(code, len(_CYCLE)).zfill(WINDOW**2)]


picked_kernel = Pick(OWN_KERNEL + 1, default=OWN_KERNEL)
own_weights = Pick(len(_CYCLE) ** WINDOW**2, default=_encode(_EDGE_FINDER))
picked_window = Pick(MAP_SIDE**2, reset_by=drawing)


@dataclass(frozen=True)
class Window:
    """Where the kernel stands, by its top left corner, and the sum that it makes there."""

    row: int
    column: int
    total: float


@value
def kernel_bank(lenet: Network, own_weights: int) -> Convolution:
    """LeNet's first layer, with the reader's kernel added. Theirs has a bias of zero."""
    first = lenet["conv1"]
    own = np.array(_decode(own_weights), dtype=np.float32).reshape(1, 1, WINDOW, WINDOW)
    biases = np.append(first.biases, np.float32(0))
    return Convolution("bank", np.concatenate([first.weights, own]), biases, MAP_SIDE + WINDOW - 1)


@value
def feature_map(kernel_bank: Convolution, image: Image, picked_kernel: int) -> Array:
    sums: Array = kernel_bank.forward(digitnet.to_input(image)[None, None]).output[0, picked_kernel]
    return sums


@value
def kernel_window(feature_map: Array, picked_window: int | None) -> Window:
    """Until the reader moves it, the window rests on the largest sum, or mid-frame if all tie."""
    if picked_window is None:
        tied = np.ptp(feature_map) == 0
        picked_window = (MAP_SIDE + 1) * (MAP_SIDE // 2) if tied else int(feature_map.argmax())
    row, column = divmod(picked_window, MAP_SIDE)
    return Window(row, column, float(feature_map[row, column]))


@claim
def window_adds_up_to_its_place_on_the_map(
    image: Image, kernel_bank: Convolution, picked_kernel: int, kernel_window: Window
) -> bool:
    products = _patch(image, kernel_window) * kernel_bank.weights[picked_kernel, 0]
    return bool(
        abs(products.sum() + kernel_bank.biases[picked_kernel] - kernel_window.total) < 1e-4
    )


def _patch(image: Image, window: Window) -> Array:
    return digitnet.to_input(image[window.row :, window.column :][:WINDOW, :WINDOW])


def _numerals(values: Array, limit: float) -> marks.Shape:
    """To one decimal place, in as few characters as will say it."""
    y, x = np.indices(values.shape).reshape(2, -1) + 0.5
    words = [marks.number(round(each, 1)).replace("0.", ".") for each in values.ravel().tolist()]
    return marks.label(
        x, y, words, tone=np.where(abs(values.ravel()) > 0.58 * limit, "paper", "ink")
    )


def _balanced(patch: Array, weights: Array, total: float) -> Array:
    """The pixels, rounded so that under weights of 1, 0 and −1 they make the printed sum."""
    products = np.reshape(addends((patch * weights).ravel(), rounded(total, 1), 1), patch.shape)
    return np.where(weights == 0, patch, abs(products)).astype(np.float32)


@value
def kernel_card(kernel_bank: Convolution, picked_kernel: int, own_weights: int) -> Mark:
    weights = kernel_bank.weights[picked_kernel, 0]
    limit = float(np.abs(weights).max()) or 1
    own = _decode(own_weights)

    def button(cell: int) -> marks.Shape:
        row, column = divmod(cell, WINDOW)
        following = _CYCLE[(_CYCLE.index(own[cell]) + 1) % len(_CYCLE)]
        pickable = marks.pickable(
            marks.canvas(size=(1, 1)),
            pick="own_weights",
            index=_encode([*own[:cell], following, *own[cell + 1 :]]),
            label=f"Weight in row {row + 1}, column {column + 1}: {own[cell]}",
        )
        return marks.place(pickable, column, row, 1)

    editable = picked_kernel == OWN_KERNEL
    shapes = [_numerals(weights, limit), *map(button, range(WINDOW**2) if editable else ())]
    return marks.panel(
        "× editable kernel" if editable else "× learned kernel",
        marks.heatmap(weights, *shapes, scale="weight", limit=limit, lines=True),
    )


@value
def kernel_shelf(kernel_bank: Convolution, picked_kernel: int) -> Mark:
    return marks.gallery(
        kernel_bank.weights[:, 0],
        marks.label(1.6, 3.5, "yours", tone="muted"),
        columns=2,
        scale="weight",
        outlined=[picked_kernel],
        pick="picked_kernel",
        picked=picked_kernel,
    )


def _scanned_digit(image: Image, window: Window) -> Mark:
    """A clear sheet over the window's possible centres takes the pointer."""
    centres = marks.heatmap(
        np.zeros((MAP_SIDE, MAP_SIDE)),
        framed=False,
        pick="picked_window",
        picked=window.row * MAP_SIDE + window.column,
    )
    return marks.heatmap(
        image,
        marks.place(centres, WINDOW // 2, WINDOW // 2, MAP_SIDE),
        marks.box(
            window.column, window.row, WINDOW, WINDOW, tone="accent", line_width=2.5, key="window"
        ),
        limit=255,
        lines=True,
        key="digit",
    )


def _filling_map(sums: Array, window: Window) -> Mark:
    """Sums that the window has yet to reach, going row by row, are paler."""
    row, column = window.row, window.column
    x = [column + 1, MAP_SIDE, MAP_SIDE, 0, 0, column + 1]
    y = [row, row, MAP_SIDE, MAP_SIDE, row + 1, row + 1]
    return marks.heatmap(
        sums,
        marks.polygon(x, y, fill="paper", opacity=0.4),
        marks.box(column, row, 1, 1, tone="accent", line_width=2.5),
        scale="sum",
        limit=max(float(np.abs(sums).max()), 1),
        pick="picked_window",
        picked=row * MAP_SIDE + column,
    )


@figure(
    alt="A five by five kernel on your drawing, and the feature map that it makes. Where the "
    "window stands, the sum is {{ kernel_window.total:z.1f }}."
)
def sliding_kernel(
    image: Image,
    feature_map: Array,
    kernel_window: Window,
    kernel_bank: Convolution,
    picked_kernel: int,
    kernel_card: Mark,
    kernel_shelf: Mark,
) -> Mark:
    patch, total = _patch(image, kernel_window), kernel_window.total
    is_own = picked_kernel == OWN_KERNEL
    printed = _balanced(patch, kernel_bank.weights[OWN_KERNEL, 0], total) if is_own else patch
    # Learned weights have more decimals than their cells have room for, so the caption says so.
    working = "summed" if is_own else "unrounded"
    bias = marks.number(round(float(kernel_bank.biases[picked_kernel]), 2))
    return marks.column(
        marks.row(
            marks.panel("Drag the window", _scanned_digit(image, kernel_window)),
            marks.panel("Feature map", _filling_map(feature_map, kernel_window), _SUM_KEY),
            marks.panel("Kernels", kernel_shelf),
            widths=[2, 2, 1],
            align="start",
        ),
        marks.row(
            marks.panel(
                "The window", marks.heatmap(patch, _numerals(printed, 1), limit=1, lines=True)
            ),
            kernel_card,
            marks.stat(
                marks.number(total, ".1f"),
                f"{WINDOW**2} products\n{working},\nbias {bias}",
                tone="below" if round(total, 1) < 0 else "accent",
                align="center",
            ),
            widths=[2, 2, 1],
        ),
    )

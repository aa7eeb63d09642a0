"""The image as a list, and so as a point among other digits."""

from dataclasses import dataclass

import numpy as np

import digitnet
from content.pixels.grid import SIDE
from digitnet import Array, Digits, Image, Labels
from unroll import Mark, figure, marks, value

NEIGHBOURS = 6
COLUMNS, ROWS = 22, 12


@dataclass(frozen=True)
class Shadow:
    """A flat projection of the space of images, scaled to the figure's columns and rows."""

    directions: Array
    low: Array
    high: Array

    def of(self, lists: Array) -> Array:
        shares = (digitnet.product(lists, self.directions) - self.low) / (self.high - self.low)
        return np.asarray(shares.clip(0, 1) * (COLUMNS - 1, ROWS - 1) + 0.5, dtype=np.float32)


@value
def averages(test_lists: Array, test_digits: Digits) -> Array:
    return np.stack([test_lists[test_digits.labels == digit].mean(0) for digit in range(10)])


@value
def trio(averages: Array, truth: int) -> list[int]:
    """The reader's kind of digit, and the two kinds whose averages lie nearest to it."""
    kinds: list[int] = np.argsort(((averages - averages[truth]) ** 2).sum(1))[:3].tolist()
    return kinds


@value
def shadow(averages: Array, trio: list[int], test_lists: Array, test_digits: Digits) -> Shadow:
    """The plane through the three averages."""
    own, near, far = averages[trio]
    across = (near + far) / 2 - own
    down = near - far - across * ((near - far) @ across) / (across @ across)
    directions = np.stack([across, down], axis=1)
    cast = digitnet.product(test_lists[np.isin(test_digits.labels, trio)], directions)
    return Shadow(directions, cast.min(0), cast.max(0))


@value
def crowd(shadow: Shadow, trio: list[int], test_lists: Array, test_digits: Digits) -> Image:
    """For each cell of the map, one digit of the three kinds whose shadow falls there."""
    shown = np.isin(test_digits.labels, trio)
    columns, rows = shadow.of(test_lists[shown]).astype(int).T
    cells = np.zeros((ROWS * COLUMNS, SIDE, SIDE), dtype=np.uint8)
    cells[rows * COLUMNS + columns] = test_digits.images[shown]
    return cells


@value
def crowd_picture(crowd: Image) -> Mark:
    """A value of its own, since it is large and seldom changes as the reader draws."""
    return marks.gallery(crowd, columns=COLUMNS, limit=340)


@value
def test_lengths(test_lists: Array) -> Array:
    """The squared length of each list."""
    return np.asarray(np.einsum("ij,ij->i", test_lists, test_lists))


@value
def neighbours(image: Image, test_lists: Array, test_lengths: Array) -> Labels:
    """The nearest test digits, by distance in all the dimensions."""
    # |a − b|² is |a|² − 2 a·b + |b|², and the last is the same for them all.
    overlaps = np.einsum("ij,j->i", test_lists, digitnet.to_input(image).ravel())
    return np.argsort(test_lengths - 2 * overlaps, kind="stable")[:NEIGHBOURS]


@value
def agreeing(neighbours: Labels, test_digits: Digits, truth: int) -> int:
    return int((test_digits.labels[neighbours] == truth).sum())


def _unrolling(image: Image) -> Mark:
    grid, start, slot = 17, 24, 76 / SIDE
    rows = [
        marks.place(
            marks.heatmap(row[None], limit=255, framed=False),
            *(start + index * slot, 6, slot, 5),
            enter_from=(0, index * grid / SIDE, grid, grid / SIDE),
            delay=0.3 + index * 0.05,
        )
        for index, row in enumerate(image)
        if row.any()
    ]
    return marks.canvas(
        marks.place(marks.heatmap(image, limit=255, key="digit"), 0, 0, grid),
        marks.arrow((grid + 1.5, 8.5), (start - 1.5, 8.5)),
        marks.box(start, 6, 100 - start, 5, tone="faint", line_width=1),
        *rows,
        marks.label(start - 1, 6, marks.strong(f"{SIDE} rows, end to end"), side="above-right"),
        marks.label(start - 1, 11, "1", side="below-right", tone="muted"),
        marks.label(101, 11, str(image.size), side="below-left", tone="muted"),
        size=(100, grid),
    )


@figure(
    alt="The grid unrolled into one row, and a map of test digits on which yours is a point. Its "
    "nearest neighbours are labelled {{ ', '.join(map(str, test_digits.labels[neighbours])) }}."
)
def one_point(
    image: Image,
    trio: list[int],
    crowd_picture: Mark,
    shadow: Shadow,
    neighbours: Labels,
    test_digits: Digits,
    test_lists: Array,
) -> Mark:
    x, y = shadow.of(digitnet.to_input(image).reshape(1, -1))[0].tolist()
    nearby = shadow.of(test_lists[neighbours])
    chart = marks.canvas(
        marks.place(crowd_picture, 0, 0, COLUMNS),
        marks.segments((x, y), nearby, tone="accent", width=1.5),
        marks.dots(*nearby.T, tone="accent", size=8),
        marks.dot(x, y, size=17, key="you"),
        marks.label(
            x,
            y + (-0.2 if y > 2 else 0.2),
            marks.strong("You", "accent"),
            tone="accent",
            boxed=True,
            side="above" if y > 2 else "below",
            size="normal",
        ),
        size=(COLUMNS, ROWS),
    )
    nearest = [
        marks.panel(None, marks.heatmap(picture, limit=255), str(label), centred=True)
        for picture, label in zip(
            test_digits.images[neighbours], test_digits.labels[neighbours], strict=True
        )
    ]
    return marks.column(
        _unrolling(image),
        marks.panel("Where the {}s, {}s and {}s cast their shadows".format(*trio), chart),
        marks.row(
            marks.text(
                marks.strong("Nearest to you", "accent"), ", with their labels", size="small"
            ),
            marks.grid(nearest, columns=NEIGHBOURS),
            widths=[1, 3],
        ),
    )

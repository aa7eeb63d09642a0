from dataclasses import dataclass

import numpy as np

import digitnet
from unroll import File, Pad, Slider, Step, figure, job, marks, timing, value

from . import metal

CORNERS = 4

side = Slider(1, 9, default=3, label="Side")
sketch = Pad(default=[[[0, 0], [1, 1]]])
sample = File("a/sample.bin")


@dataclass
class Plate:
    cells: np.ndarray

    @property
    def weight(self) -> float:
        return metal.weigh(float(self.cells.sum()))


@value
def cells(side):
    return np.ones((side, side + 1))


@value
def plate(cells) -> Plate:
    return Plate(cells)


@value
def share(side):
    return 1 / (9 - side)


@value
def position(step: Step):
    return len(step.passed)


@job(steps=3)
def counted():
    yield from range(4)


@timing
def pace():
    return list


@value
def stock(sample, sketch, counted, pace):
    return len(sample) + digitnet.rasterize(sketch).ndim + counted


@figure(alt="A plate", controls=[side])
def plan(plate: Plate):
    return marks.text(f"<b>{plate.weight}</b> é {CORNERS}")


@figure(alt="Where")
def where(position):
    return marks.text(f"at {position}")

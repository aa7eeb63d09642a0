"""The network's parameters, on a ladder from the Mark I to a trillion."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from content.neuron.mark_one import ASSOCIATION_UNITS
from content.style import spelt
from digitnet import Network
from unroll import Mark, Toggle, figure, marks


class Model(NamedTuple):
    name: str
    parameters: int


MARK_ONE = Model("Mark I, 1960", ASSOCIATION_UNITS)
ALEXNET = Model("AlexNet, 2012", 60 * 10**6)
GPT_2 = Model("GPT-2, 2019", 1_500 * 10**6)
GPT_3 = Model("GPT-3, 2020", 175 * 10**9)
KIMI_K2 = Model("Kimi K2, 2025", 10**12)

_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}
_LOWEST, _RUNGS = 100, 10
_LEFT, _RIGHT, _NAMES, _TOP, _BOTTOM = 21, 27, 36, 4, 84

true_scale = Toggle(label="True scale")


def reciting_time(parameters: int) -> str:
    """How long they take to read out at one a second, to two significant figures."""
    unit = next(unit for unit, seconds in _SECONDS_IN.items() if parameters >= 1.5 * seconds)
    return f"{float(f'{parameters / _SECONDS_IN[unit]:.2g}'):,g} {unit}"


def _heights(axis: marks.Axis, counts: ArrayLike) -> NDArray[np.float64]:
    return _BOTTOM - (_BOTTOM - _TOP) * axis.fraction(counts)


def _ladder(axis: marks.Axis) -> list[marks.Shape]:
    counts = (np.geomspace if axis.log else np.linspace)(axis.low, axis.high, _RUNGS + 1).round()
    rungs = _heights(axis, counts)
    return [
        marks.line(
            [[_LEFT], [_RIGHT]], [_TOP - 2, _BOTTOM + 2], tone="muted", width=1.5, opacity=0.6
        ),
        marks.line([_LEFT, _RIGHT], rungs[:, None], tone="muted", width=1.5, opacity=0.6),
        marks.label(_LEFT, rungs, [spelt(count) for count in counts], side="left", tone="muted"),
    ]


def _entries(models: list[Model], axis: marks.Axis, tones: list[marks.Tone]) -> list[marks.Shape]:
    """A dot on the ladder for each, tied to its line in an evenly spaced list."""
    names, counts = zip(*models, strict=True)
    on_ladder, in_list = _heights(axis, counts), np.linspace(_BOTTOM - 3, _TOP + 2, len(models))
    middle = (_LEFT + _RIGHT) / 2
    ties = np.column_stack([on_ladder, on_ladder, in_list, in_list])
    headings = [marks.strong(*each) for each in zip(names, tones, strict=True)]
    return [
        marks.line([middle, _RIGHT + 1, _NAMES - 1.5, _NAMES], ties, tone=np.c_[tones], width=1),
        marks.dot(middle, on_ladder, tone=tones, size=13, key=names),
        marks.label(
            _NAMES,
            in_list,
            headings,
            "\n",
            [*map(spelt, counts)],
            side="right",
            tone=tones,
            size="normal",
        ),
        marks.label(101, in_list, [*map(reciting_time, counts)], side="left", tone=tones),
    ]


@figure(
    alt="A ladder of sizes. This network's {{ dense.parameter_count:, }} parameters stand above "
    "the Mark I's, and far below those of AlexNet, GPT-2, GPT-3 and Kimi K2.",
    controls=[true_scale],
)
def parameter_ladder(dense: Network, true_scale: bool) -> Mark:
    ours = Model("This network", dense.parameter_count)
    models = [MARK_ONE, ours, ALEXNET, GPT_2, GPT_3, KIMI_K2]
    axis = marks.Axis(0 if true_scale else _LOWEST, KIMI_K2.parameters, log=not true_scale)
    tones: list[marks.Tone] = ["accent" if model is ours else "ink" for model in models]
    rule = "Parameters, to scale" if true_scale else "Parameters, ×10 a rung"
    return marks.column(
        marks.row(
            marks.text(marks.strong(rule), size="small"),
            marks.text(marks.strong("Time to read them out"), size="small", align="end"),
        ),
        marks.canvas(_ladder(axis), _entries(models, axis, tones), size=(100, _BOTTOM + 3)),
        tight=True,
    )

"""The imitation Mark I, drawn as a machine: retina, cables, knobs and a lamp."""

import numpy as np
from numpy.typing import NDArray

from content.neuron.mark_one import ASSOCIATION_UNITS, RETINA, Lit, Response, perceptron_lesson
from content.style import article
from digitnet import Digits, Labels
from unroll import Mark, figure, marks, value

RACKS, ACROSS, PITCH = 4, 16, 2.0
RACK_LEFT, RACK_WIDTH, RACK_HEIGHT, RACK_PITCH = 46.5, 36, 16.9, 17.3
EYE_TOP, EYE_SIDE, CELL_PITCH = 18.4, 32, 1.45
SIZE = (100, RACKS * RACK_PITCH)
LAMP_X, LAMP_Y = 94, 34.4
KNOB, PHOTOCELL = 0.8, 0.58
FULL_TURN = 0.8 * np.pi

_racks, _shelves, _columns = np.indices((RACKS, ASSOCIATION_UNITS // ACROSS // RACKS, ACROSS))
KNOB_X = (RACK_LEFT + 3 + PITCH * _columns).ravel()
KNOB_Y = (1.45 + RACK_PITCH * _racks + PITCH * _shelves).ravel()
KNOBS = np.column_stack([KNOB_X, KNOB_Y])
_down, _across = np.divmod(np.arange(RETINA**2), RETINA)
CELL_X, CELL_Y = 2.225 + CELL_PITCH * _across, EYE_TOP + 2.225 + CELL_PITCH * _down

PRESS = marks.quote(
    "The Navy revealed the embryo of an electronic computer today that it expects will be able to "
    "walk, talk, see, write, reproduce itself and be conscious of its existence.",
    "The New York Times, 8 July 1958",
)


def _cables(
    plugboard: Labels, lit: Lit, tone: marks.Tone, width: float, opacity: float
) -> marks.Shape:
    """Those from the lit photocells. Of the thousands, two for each row of knobs are drawn."""
    sources = plugboard[:, 0, ::ACROSS]
    live, rows = lit[sources], np.tile(KNOB_Y[::ACROSS], (2, 1))
    starts = np.insert(CELL_Y[sources][live, None], 0, EYE_SIDE, axis=1)
    ends = np.insert(rows[live, None], 0, RACK_LEFT, axis=1)
    return marks.links(starts, ends, curve="across", tone=tone, width=width, opacity=opacity)


def _plate(left: float, top: float, width: float, height: float) -> list[marks.Shape]:
    """A metal panel, with a screw in each corner."""
    x, y = np.meshgrid([left + 1, left + width - 1], [top + 1, top + height - 1])
    return [
        marks.box(left, top, width, height, tone=None, fill="faint", opacity=0.5, rounded=True),
        marks.box(left, top, width, height, tone="muted", line_width=1, rounded=True),
        marks.circle(x, y, 0.25, tone=None, fill="muted"),
    ]


@value
def idle_cabinet(plugboard: Labels) -> Mark:
    """All that never changes. A stroke of the pen redraws only what lights up."""
    sockets = [(RACK_LEFT + RACK_WIDTH, y) for y in KNOB_Y[::ACROSS]]
    middle, cells = EYE_SIDE / 2, f"{RETINA} × {RETINA} photocells"
    units = marks.strong(f"{ASSOCIATION_UNITS} units,\na knob each")
    return marks.canvas(
        _cables(plugboard, np.ones(RETINA**2, dtype=bool), "muted", width=0.8, opacity=0.5),
        marks.links(
            sockets, (LAMP_X - 4, LAMP_Y), curve="across", tone="muted", width=0.8, opacity=0.5
        ),
        _plate(0, EYE_TOP, EYE_SIDE, EYE_SIDE),
        *(_plate(RACK_LEFT, rack * RACK_PITCH, RACK_WIDTH, RACK_HEIGHT) for rack in range(RACKS)),
        marks.circle(CELL_X, CELL_Y, PHOTOCELL, tone=None, fill="paper"),
        marks.circle(KNOB_X, KNOB_Y, KNOB, tone="faint", fill="paper", line_width=1),
        marks.label(middle, EYE_TOP, marks.strong("Retina"), side="above", size="normal"),
        marks.label(middle, EYE_TOP + EYE_SIDE, cells, side="below", tone="muted"),
        marks.label(RACK_LEFT - 5, 4.5, units, side="left", size="normal"),
        size=SIZE,
    )


@value
def pointer_tips(knob_history: Labels, perceptron_lesson: int) -> NDArray[np.float64]:
    end_stop = 2 * knob_history[-1].std() + 1
    angles = FULL_TURN * (knob_history[perceptron_lesson] / end_stop).clip(-1, 1)
    return np.asarray(KNOBS + 0.85 * KNOB * np.column_stack([np.sin(angles), -np.cos(angles)]))


@value
def knob_pointers(pointer_tips: NDArray[np.float64]) -> Mark:
    return marks.canvas(marks.segments(KNOBS, pointer_tips, tone="muted"), size=SIZE)


def _awake(response: Response, tips: NDArray[np.float64]) -> list[marks.Shape]:
    lit, units = response.photocells, np.flatnonzero(response.active)
    votes = np.array(["negative", "muted", "positive"])[np.sign(response.knobs[units]) + 1]
    keys = [f"unit {unit}" for unit in units]
    return [
        marks.circle(CELL_X[lit], CELL_Y[lit], PHOTOCELL, fill="ink", line_width=0.6),
        marks.circle(KNOB_X[units], KNOB_Y[units], KNOB, tone=votes, fill=votes, key=keys),
        marks.links(KNOBS[units], tips[units], tone="paper", width=1.3),
    ]


def _lamp(question: str, lit: bool) -> list[marks.Shape]:
    x, y = LAMP_X, LAMP_Y
    return [
        marks.circle(x, y, 6, tone=None, fill="accent", opacity=0.2 * lit),
        marks.circle(x, y, 4.6, tone="muted", fill="faint", line_width=1),
        marks.circle(x, y, 3.8, tone=None, fill="accent" if lit else "paper"),
        marks.label(x, y, "Yes" if lit else "No", tone="paper" if lit else "ink", size="normal"),
        marks.label(x, y - 6, marks.strong(question), side="above", size="normal"),
    ]


def _lesson_card(digits: Digits, lesson: int, truth: int) -> list[marks.Shape]:
    """The example that the machine has just been shown."""
    if lesson == 0:
        return []
    answer = "yes" if digits.labels[lesson - 1] == truth else "no"
    words = (marks.strong(f"Lesson {lesson}"), f"\nAnswer: {answer}")
    return [
        marks.place(marks.heatmap(digits.images[lesson - 1], limit=255), 0, 59.5, 9.3),
        marks.label(9.5, 64.2, *words, side="right", tone="muted"),
    ]


@figure(
    alt="An imitation of the Mark I. Your drawing covers {{ mark_one.photocells.sum() }} "
    "photocells and wakes {{ mark_one.active.sum() }} units. Asked whether it is "
    "{{ article(truth) }} {{ truth }}, it says {{ 'yes' if mark_one.says_yes else 'no' }}.",
    controls=[perceptron_lesson],
)
def perceptron_cabinet(
    mark_one: Response,
    plugboard: Labels,
    idle_cabinet: Mark,
    knob_pointers: Mark,
    pointer_tips: NDArray[np.float64],
    lesson_digits: Digits,
    perceptron_lesson: int,
    truth: int,
) -> Mark:
    machine = marks.canvas(
        marks.place(idle_cabinet, 0, 0, 100),
        marks.place(knob_pointers, 0, 0, 100),
        _cables(plugboard, mark_one.photocells, "ink", width=1.3, opacity=1),
        _awake(mark_one, pointer_tips),
        _lesson_card(lesson_digits, perceptron_lesson, truth),
        _lamp(f"{article(truth).title()} {truth}?", mark_one.says_yes),
        size=SIZE,
    )
    key = marks.legend(
        {"positive": "Awake and voting yes", "negative": "Awake and voting no"}, align="end"
    )
    return marks.column(PRESS, marks.column(machine, key, tight=True))

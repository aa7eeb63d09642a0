"""What training cost, and the reader's own run beside the recorded one."""

import numpy as np
from numpy.typing import ArrayLike

from content.learning.exam import Grade
from content.learning.loss import SHRUG_LOSS
from content.learning.newborn import as_portraits
from content.learning.training import DIGITS_A_STEP, Pupil, training, training_rate
from content.style import percent, share_axis, vivid
from digitnet import Image, Network, Trace
from unroll import Mark, Step, figure, marks, value

PUPIL_COLUMNS, PUPIL_ROWS = 5, 2
HIGHEST_LOSS = 3  # A higher one runs along the top of the chart.
SEEN_AXIS = marks.Axis(100, 10**6, "Digits seen", log=True, ticks=[1000, 100_000], format=",")


@value
def digits_an_epoch(dense: Network) -> int:
    return dense.record.images_seen // dense.record.epochs


def _chart(
    title: str, start: float, live: ArrayLike, recorded: ArrayLike, epoch: int, y: marks.Axis
) -> Mark:
    """The reader's run, a point to a step, and the recorded one, a point to an epoch."""
    yours, ours = np.minimum(np.append(start, live), y.high), np.asarray(recorded)
    # A logarithmic axis has no zero, so the start stands at its left edge.
    your_seen = np.maximum(np.arange(len(yours)) * DIGITS_A_STEP, SEEN_AXIS.low)
    our_seen = np.arange(1, len(ours) + 1) * epoch
    is_high = ours[0] > y.high / 2
    plot = marks.plot(
        marks.part(
            "recorded",
            marks.line(our_seen, ours, tone="muted", tip=False),
            marks.dots(our_seen, ours, tone="muted", size=5, tip="Recorded full run"),
            marks.label(
                our_seen[len(ours) // 3],
                ours[0],
                "Recorded\nfull run",
                side="below" if is_high else "above",
            ),
        ),
        marks.line(your_seen, yours, tone="accent", tip=False),
        marks.dot(your_seen[-1], yours[-1], size=10, tip=False),
        marks.label(130, start, "Yours starts here", side="right", tone="accent")
        if len(yours) == 1
        else None,
        x=SEEN_AXIS,
        y=y,
        aspect=1.15,
    )
    return marks.panel(title, plot)


@value
def training_charts(
    training: Pupil,
    firstborn_grade: Grade,
    training_accuracies: tuple[float, ...],
    dense: Network,
    digits_an_epoch: int,
) -> Mark:
    return marks.row(
        _chart(
            "Training loss",
            SHRUG_LOSS,
            training.losses,
            dense.record.epoch_losses,
            digits_an_epoch,
            marks.Axis(0, HIGHEST_LOSS, ticks={0: "0.0", 1: "1.0", 2: "2.0", HIGHEST_LOSS: "3.0+"}),
        ),
        _chart(
            f"Held out: {percent(training.grade.accuracy)} right",
            firstborn_grade.accuracy,
            training_accuracies,
            dense.record.epoch_accuracies,
            digits_an_epoch,
            share_axis(),
        ),
        align="start",
    )


@value
def pupil_portraits(training: Pupil) -> Mark:
    shown = as_portraits(training.network["hidden1"].weights, PUPIL_COLUMNS * PUPIL_ROWS)
    return marks.gallery(vivid(shown), columns=PUPIL_COLUMNS, scale="weight", limit=1, key="pupil")


@value
def training_headline(training: Pupil, training_mood: str, rate_is_rash: bool) -> Mark:
    headlines = {
        "waiting": "Your network has seen no digits yet",
        "diverged": "Diverged: the weights blew up",
        "dying": f"After {training.seen:,} digits, {training.grade.dead} neurons have died",
    }
    if rate_is_rash:
        headlines["thrashing"] = "Steps too long: it has lost ground"
    usual = f"Your network after {training.seen:,} digits"
    return marks.strong(headlines.get(training_mood, usual), "accent")


@value
def receipt(dense: Network, digits_an_epoch: int, training_debt: int) -> Mark:
    reading, epochs = dense.multiply_adds, dense.record.epochs
    lesson = 3 * reading
    lines = [
        ("lesson", "One lesson", "× 3", lesson),
        ("studies", "One round", f"× {digits_an_epoch:,}", lesson * digits_an_epoch),
        ("debt", "All the rounds", f"× {epochs}", training_debt),
    ]
    rows = [
        [marks.part(part, cell) for cell in (name, factor, f"{total:,}")]
        for part, name, factor, total in lines
    ]
    return marks.table(["The bill", "Times", "Multiply-adds"], rows, highlight=len(rows) - 1)


@figure(
    alt="A network trained here has seen {{ training.seen:, }} digits, gets "
    "{{ percent(training.grade.accuracy) }} of the held-out ones right, and reads yours as "
    "{{ pupil_trace.guess }}.",
    controls=[training, training_rate],
)
def training_room(
    step: Step,
    dense: Network,
    receipt: Mark,
    training: Pupil,
    training_charts: Mark,
    training_headline: Mark,
    pupil_portraits: Mark,
    image: Image,
    pupil_trace: Trace,
) -> Mark:
    digit = marks.heatmap(image, limit=255, key="digit")
    if step.beat == 0 and not training.seen:
        price = marks.stat(f"{dense.multiply_adds:,}", "multiply-adds for one forward pass")
        return marks.column(marks.row(digit, price, widths=[1, 2]), receipt)
    answer = marks.text(
        marks.strong(str(pupil_trace.guess), "accent"),
        f" at {percent(pupil_trace.confidence)}",
        align="center",
    )
    reading = marks.part("reading", marks.panel(None, digit, answer))
    return marks.column(
        marks.panel(training_headline, marks.row(pupil_portraits, reading, widths=[5, 1.25])),
        [receipt, None, training_charts][step.beat],
    )

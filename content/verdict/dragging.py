"""The whole network, its record, and then the reader's digit to drag off its mark."""

from content.style import beside_digit, centred, percent, plural, verdict
from content.verdict.nudge import along
from digitnet import Image, Network, Trace
from unroll import Mark, Step, figure, marks, value

COMMITTEES = {"2020 committee": 9, "2012 committee": 23}  # Their mistakes on the test set.
_NETWORK, _RECORD, _MOVED_RECORD, _ON_ITS_MARK, _FILM = range(5)


@value
def nudge_beat(step: Step) -> int:
    return min(step.beat, _FILM)


def _network(image: Image, trace: Trace) -> Mark:
    return marks.stages(
        marks.heatmap(image, limit=255, key="digit"),
        marks.heatmap(trace.activations[0].reshape(16, -1), lines=True),
        verdict(trace.guess, trace.confidence),
        names=["Pixels", "Hidden", "Verdict"],
        widths=[4, 2, 2],
    )


def _record(dense: Network, moved_errors: int | None) -> Mark:
    mistakes = {**COMMITTEES, "Ours": dense.record.test_errors}
    if moved_errors is not None:
        mistakes["Ours, moved"] = moved_errors
    return marks.bars(mistakes, format=",", highlight=len(mistakes) - 1, thickness=3.6)


def _draggable(image: Image, nudged: Image, offset: tuple[int, int]) -> Mark:
    home = marks.heatmap(image, scale="accent", limit=255, framed=False)
    ghost = marks.place(home, 0, 0, len(image), opacity=0.22 if any(offset) else 0)
    return marks.heatmap(nudged, ghost, limit=255, lines=True, key="digit", drag="nudge_drag")


def _film(
    moved_frames: Image, moved_guesses: list[int], nudge_heading: str, frame_in_view: int | None
) -> Mark:
    """The digit leaving its mark a pixel at a time, with the verdict under each frame."""

    def frame(by: int, guess: int) -> Mark:
        changed = guess != moved_guesses[0]
        reading = marks.text(
            marks.strong(str(guess), "accent") if changed else str(guess),
            size="large",
            align="center",
        )
        picture = marks.heatmap(moved_frames[by], scale="accent" if changed else "ink", limit=255)
        return marks.pickable(
            marks.column(picture, reading, tight=True),
            pick="nudge_frame",
            index=by,
            label=f"{_whereabouts(*along(nudge_heading, by))}, read as {guess}",
            picked=by == frame_in_view,
        )

    return marks.panel(
        f"Its verdict, moving {nudge_heading} a pixel at a time",
        marks.grid([frame(*each) for each in enumerate(moved_guesses)], columns=len(moved_guesses)),
    )


def _whereabouts(right: int, down: int) -> str:
    legs = ((right, "right" if right > 0 else "left"), (down, "down" if down > 0 else "up"))
    moves = [f"{abs(by)} {plural(abs(by), 'pixel')} {way}" for by, way in legs if by]
    return ", ".join(moves) or "On its mark"


@figure(
    alt="Your drawing, to be dragged off centre. Where it stands, it is read as "
    "{{ nudged_trace.guess }} with {{ percent(nudged_trace.confidence) }} confidence.",
)
def nudging(
    nudge_beat: int,
    dense: Network,
    image: Image,
    dense_trace: Trace,
    nudged_errors: int,
    nudged: Image,
    nudge_offset: tuple[int, int],
    nudged_trace: Trace,
    moved_frames: Image,
    moved_guesses: list[int],
    nudge_heading: str,
    frame_in_view: int | None,
) -> Mark:
    if nudge_beat == _NETWORK:
        return _network(image, dense_trace)
    if nudge_beat in (_RECORD, _MOVED_RECORD):
        title = marks.text(marks.strong(f"Test digits misread, of {dense.record.test_count:,}"))
        record = _record(dense, nudged_errors if nudge_beat == _MOVED_RECORD else None)
        return marks.column(beside_digit(image, title), record)
    if nudge_beat == _ON_ITS_MARK:
        digit = marks.heatmap(image, limit=255, lines=True, key="digit")
        return centred(marks.panel(f"On its mark, read as {dense_trace.guess}", digit), 0.7)
    beliefs = marks.bars(
        nudged_trace.probabilities,
        span=(0, 1),
        highlight=nudged_trace.guess,
        format=percent,
        thickness=2.9,
    )
    where = _whereabouts(*nudge_offset) + ("; ink lost" if nudged.sum() < image.sum() else "")
    return marks.column(
        marks.row(
            marks.panel("Drag your digit", _draggable(image, nudged, nudge_offset), where),
            marks.panel(f"Read as {nudged_trace.guess}", beliefs),
            widths=[5, 4],
            align="start",
        ),
        marks.part("film", _film(moved_frames, moved_guesses, nudge_heading, frame_in_view)),
    )

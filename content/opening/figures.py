"""The answer, before any explanation."""

from content.style import percent
from digitnet import Trace
from unroll import Mark, figure, marks


@figure(
    alt="The network gives each digit a share of its belief. The largest is {{ dense_guess }}'s."
)
def first_verdict(dense_trace: Trace, blank: bool) -> Mark:
    """The likeliest digit, above the share of belief that each of the ten gets."""
    guess = dense_trace.guess
    shares = marks.bars(dense_trace.probabilities, span=(0, 1), highlight=guess, format=percent)
    return marks.column(
        marks.row(
            marks.part("verdict", marks.stat(str(guess), tone="accent", size="huge")),
            marks.panel(
                "Its verdict on an empty pad" if blank else "The network’s verdict",
                marks.text(f"with {percent(dense_trace.confidence)} of its belief", tone="muted"),
            ),
            widths=[0, 1],
        ),
        marks.part("shares", shares),
    )

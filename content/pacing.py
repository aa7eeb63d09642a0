"""Which of its beats a figure shows."""

from unroll import Step


def beat_in(step: Step, name: str, last: int) -> int:
    """The reader's beat in the named step. Its figure waits at 0 before, and rests at `last`."""
    if step.name == name:
        return min(step.beat, last)
    return last if name in step.passed else 0

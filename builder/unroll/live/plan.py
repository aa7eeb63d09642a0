"""What the build tells the browser's Python about the page."""

from typing import Any, Literal, NotRequired, TypedDict


class Cell(TypedDict):
    """A place on the page that Python fills."""

    kind: Literal["text", "branch", "figure"]
    expressions: list[str]
    """The one to show or, for a branch, the conditions in order."""
    format: str
    needs: list[str]
    """The inputs and values that it names."""
    variables: dict[str, str]
    """The plain variables that it names, each with a file that has it."""
    guard: tuple[int, int] | None
    """The branch cell that it stands in, and which arm of it."""
    pinned_to: str | None
    """A stop that it takes for the reader's, wherever they are."""
    kept_between: tuple[str, str] | None
    """The first and last stops of a figure on a stage. Beyond them, it waits at the nearer."""
    at_rest: list[str]
    """The `Scroll` inputs that it takes for 1, since it is a still."""


class Plan(TypedDict):
    homes: dict[str, str]
    """For each name, a file that defines it."""
    steps: list[str]
    """Every stop in order: each step, and then each of its beats."""
    cells: list[Cell]
    options: NotRequired[dict[str, list[str | int | float]]]
    """Of each input that takes them from a value, which then need not run in the browser."""
    language: NotRequired[dict[str, Any]]
    """Whatever of the page's `Language` is not as in English."""


def stop_name(step: str, beat: int) -> str:
    return f"{step}/{beat}" if beat else step


def step_and_beat(stop: str) -> tuple[str, int]:
    step, _, beat = stop.partition("/")
    return step, int(beat or 0)


def steps_among(stops: list[str]) -> list[str]:
    return [stop for stop in stops if "/" not in stop]

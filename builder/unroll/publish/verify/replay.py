"""Show again, in the browser's Python, what the author's has shown, and find where they part."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import unescape
from typing import Literal, NamedTuple

from unroll.errors import Place
from unroll.live.definitions import Job
from unroll.live.in_maths import MATHS
from unroll.live.language import ENGLISH, speaking
from unroll.publish.assembly import Assembly
from unroll.publish.verify.differences import number_difference
from unroll.publish.verify.figure_differences import figure_difference
from unroll.publish.verify.node_session import Message, replies_to, request
from unroll.publish.verify.plain_numbers import plain_numbers, with_plain_numbers
from unroll.render.planner import PlannedCell
from unroll.render.prerenderer import Showings, Shown
from unroll.source.language.cldr import conventions
from unroll.source.python.blame import place_of
from unroll.source.python.dependencies import STEP
from unroll.source.site import Site

_JOB_STEPS_A_REQUEST = 50


@dataclass(frozen=True)
class Trial:
    """Changes to the state that the trial before it left, and what the page then showed."""

    name: str
    shown: Showings
    inputs: Mapping[str, object] = field(default_factory=dict)
    job_steps: Mapping[str, int] = field(default_factory=dict)
    """Jobs with a start button, to restart and take this far."""


class Mismatch(NamedTuple):
    place: Place
    cause: str
    kind: Literal["differs", "exception"]


class _Question(NamedTuple):
    request: Message
    place: Place
    expected: Shown | None = None


def mismatches(assembly: Assembly, trials: Sequence[Trial]) -> Iterator[tuple[Trial, Mismatch]]:
    asked = [(trial, question) for trial in trials for question in _questions(assembly, trial)]
    replies = replies_to([question.request for _, question in asked], assembly)
    for (trial, question), reply in zip(asked, replies, strict=False):
        if trace := reply.get("fault") or next(iter(reply["errors"].values()), None):
            yield trial, exception_in_browser(assembly.site, question.place, trace)
        elif refusal := next(iter(reply["refused"].values()), None):
            cause = f"this input is not the same in the browser, where {refusal['cause']}"
            yield trial, Mismatch(question.place, cause, "differs")
        elif fault := next((own["fault"] for own in reply["own"].values() if own["fault"]), None):
            words = fault["words"]
            cause = words.format_map(fault["details"]) if "details" in fault else words
            yield trial, Mismatch(question.place, f"in the browser, {cause}", "exception")
        elif question.expected:
            ((index, shown),) = reply["cells"].items()
            if mismatch := compare(assembly, assembly.cells[int(index)], question.expected, shown):
                yield trial, mismatch


def compare(
    assembly: Assembly, cell: PlannedCell, here: Shown, there: str | int | None
) -> Mismatch | None:
    written, cause = cell.expression, None
    # A cell that one side does not show lies in a passage, whose own mismatch says more.
    if here.content == there or None in (here.content, there) or cell.is_timed:
        return None
    language = conventions(assembly.site.settings.language)
    if cell.spec["kind"] == "branch":
        ours, theirs = (_passage(cell.spec["expressions"], arm) for arm in (here.content, there))
        cause = f"the browser and Python take different passages: {theirs} and {ours}"
    elif cell.spec["kind"] == "text":
        format = cell.spec["format"]
        if format.startswith(MATHS):
            here, there = here._replace(content=_unset(here.content)), _unset(there)
            format = format.split(" ", 2)[2]
        ours, theirs = (plain_numbers(str(each), language) for each in (here.content, there))
        with speaking(ENGLISH):
            found = number_difference(here._replace(content=ours), theirs, format)
        if found:
            cause = f"'{written}' is {found[1]} in the browser but {found[0]} in Python"
    else:
        ours, theirs = (with_plain_numbers(str(each), language) for each in (here.content, there))
        if found := figure_difference(ours, theirs):
            cause = f"the figure '{written}' has {found[1]} in the browser but {found[0]} in Python"
    return Mismatch(cell.place, cause, "differs") if cause else None


def _unset(number: object) -> str:
    """A number in a formula as plain text, from its MathML or from the characters of that."""
    text = unescape(re.sub("<[^<>]*>", "", str(number))) if "</m" in str(number) else str(number)
    return text.replace("×10", "e").replace("\u2009", "_")


def exception_in_browser(site: Site, otherwise: Place, trace: str) -> Mismatch:
    """It is placed at the innermost line of the site's own code."""
    frames = re.findall(r'File "(?:/site/)?content/([^"]+)", line (\d+)', trace)
    places = [otherwise, *(Place(site.folder / name, int(line)) for name, line in frames)]
    # The exception's own message follows the last frame, and may run to several lines.
    message = re.split(r"(?m)^  File .*\n(?:    .*\n)*", trace)[-1]
    return Mismatch(places[-1], f"in the browser, {' '.join(message.split()):.500}", "exception")


def _passage(conditions: list[str], arm: object) -> str:
    assert isinstance(arm, int)
    return "none" if arm < 0 else "'else'" if conditions[arm] == "True" else f"'{conditions[arm]}'"


def _questions(assembly: Assembly, trial: Trial) -> Iterator[_Question]:
    """Each asks for one thing, so that a Python that is stuck or dead can be given a line."""
    cells, definitions = assembly.cells, assembly.published.definitions
    for name, value in trial.inputs.items():
        if name in definitions:
            yield _Question(request(inputs={name: value}), place_of(definitions[name]))
    needed = frozenset().union(*(cells[index].sources for index, _ in trial.shown))
    for name in assembly.python.dependencies.order:
        job = definitions.get(name)
        if isinstance(job, Job) and (name in trial.job_steps or name in needed):
            if name in trial.job_steps:
                yield _Question(request(restart=[name]), place_of(job))
            steps = trial.job_steps.get(name, 0) if job.start else job.steps
            for done in range(0, steps, _JOB_STEPS_A_REQUEST):
                advance = [name] * min(steps - done, _JOB_STEPS_A_REQUEST)
                yield _Question(request(advance=advance), place_of(job))
    kept_back = assembly.published.kept_back
    for (index, step), shown in trial.shown.items():
        inputs = {STEP: step} if STEP in cells[index].sources else {}
        if shown.content is not None and cells[index].sources.isdisjoint(kept_back):
            yield _Question(request(inputs=inputs, cells=[index]), cells[index].place, shown)

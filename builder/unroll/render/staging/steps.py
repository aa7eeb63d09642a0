"""Steps that share a figure: their prose beat by beat, the figure, and its stills."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from markupsafe import Markup

from unroll.errors import Place
from unroll.render.html import HtmlRenderer
from unroll.render.planner import Planner
from unroll.render.staging.cues import Cue, cues_of
from unroll.render.staging.parts import Parts, find_parts
from unroll.render.staging.staged import Staged
from unroll.render.staging.stills import on_paper, stills_of
from unroll.source.markdown.chapter import StepBlock
from unroll.source.markdown.staging.stages import Box


@dataclass
class RenderedBeat:
    stop: str
    cue: Cue
    prose: Markup
    has_prose: bool
    still: Markup = field(default_factory=Markup)


@dataclass
class RenderedStep:
    name: str
    title: str
    entry: str
    """The title in the table of contents, where it may have maths."""
    shows: str
    beats: list[RenderedBeat]
    scrolls: list[str]
    """The inputs that follow the reader through it."""
    figures: Markup = field(default_factory=Markup)
    """Empty where the step before has the same figure."""


def render_steps(
    steps: Sequence[StepBlock], html: HtmlRenderer, planner: Planner
) -> list[RenderedStep]:
    """Any that an embed leaves out still decide which parts are hidden in the others."""
    sharing, steps = steps, [step for step in steps if step.name in planner.stops]
    if not steps:
        return []
    name, first = steps[0].figure, steps[0]
    parts = html.parts(name, first.arm.place, _stops(sharing))
    cues = cues_of(sharing, partial(find_parts, [parts]), partial(_region, parts))
    stops = _stops(steps)
    rendered = [_prose(step, cues, parts, html, planner) for step in steps]

    follows_step = planner.follows_step(name) and len(stops) > 1
    printed = on_paper(cues, keeps_stress=isinstance(parts, Staged))
    is_cued = any(cue != Cue() for cue in printed.values())
    if not (follows_step or planner.follows_scroll(name) or is_cued):
        with planner.pinned(first.name):
            rendered[0].figures = html.figure(name, first.arm.place)
        return rendered

    # Without a stage, as on paper, each step needs a still of a figure that changes.
    drawing = cache(lambda stop: html.drawing(name, stop) if follows_step else "")
    for step, result in zip(steps, rendered, strict=True):
        stills = stills_of(step, printed, drawing)
        for beat in (beat for beat in result.beats if beat.stop in stills):
            html.go_to(beat.stop)
            with planner.pinned(beat.stop, is_still=True):
                still = html.figure(name, step.arm.place, "still", stills[beat.stop])
            if len(stills) > 1:
                beat.still = still
            else:
                result.figures += still
    # A beat on a step's first line takes over with the step, so the figure waits as that has it.
    opening = next((beat.stop for beat in first.beats[:2] if beat.tokens), first.name)
    html.go_to(opening)
    with planner.between(opening, stops[-1]):
        rendered[0].figures = html.figure(name, first.arm.place, "moving") + rendered[0].figures
    html.go_to(stops[-1])
    return rendered


def _stops(steps: Sequence[StepBlock]) -> list[str]:
    return [beat.stop for step in steps for beat in step.beats]


def _prose(
    step: StepBlock, cues: dict[str, Cue], parts: Parts, html: HtmlRenderer, planner: Planner
) -> RenderedStep:
    beats = []
    for beat in step.beats:
        html.go_to(beat.stop)
        with planner.pinned(beat.stop):
            prose = html.render(beat.tokens, beside=parts)
        beats.append(RenderedBeat(beat.stop, cues[beat.stop], prose, beat.has_prose))
    scrolls = [name for name, followed in planner.scrolls.items() if followed == step.name]
    planner.widgets.update(scrolls)
    title, entry = html.titles(step.arm.tokens, step.name)
    return RenderedStep(step.name, title, entry, step.figure, beats, scrolls)


def _region(parts: Parts, names: Sequence[str], place: Place) -> Box | None:
    if not (isinstance(parts, Staged) and parts.stage.kind == "picture"):
        raise place.error(f"only a staged picture can zoom; use 'stress' on '{parts.name}'")
    return parts.region(names, place)

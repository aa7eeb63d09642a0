"""Lay chapters out as a page: runs of prose, and runs of steps that share a stage."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from unroll.render.html import HtmlRenderer
from unroll.render.planner import Planner
from unroll.render.staging.steps import RenderedStep, render_steps
from unroll.source.headings import opens_with
from unroll.source.markdown.chapter import Chapter, StepBlock, step_of
from unroll.source.markdown.staging.stages import is_stage, stages_in


class Scrolly(list[RenderedStep]):
    """Steps that share a stage, and the side of it on which their prose stands."""

    side = ""


@dataclass(frozen=True)
class RenderedChapter:
    anchor: str
    title: str
    entry: str
    label: str
    layout: str
    parts: list[Markup | Scrolly]
    sections: list[tuple[Markup, str]]
    """The headings that the contents list in place of its steps."""
    has_page_title: bool
    heading: Markup | None = None
    """Its opening heading, if that is the page's title, and so stands in the page's cover."""


def render_chapter(
    chapter: Chapter, anchor: str, html: HtmlRenderer, planner: Planner, page_title: str = ""
) -> RenderedChapter:
    """`page_title` is given for the first chapter."""
    # A chapter's `#` comes second to the page's title.
    stages = list(stages_in(chapter.tokens).values())
    tokens = [token for token in chapter.tokens if not is_stage(token)]
    is_reference = chapter.layout == "reference"
    opens_page = bool(page_title and tokens and tokens[0].tag == "h1")
    has_page_title = chapter.layout == "cover" or (is_reference and opens_page)
    html.begin(anchor, lower_headings=not has_page_title, link_headings=is_reference, stages=stages)
    parts: list[Markup | Scrolly] = []
    heading, body = None, tokens
    if page_title and not has_page_title and opens_with(tokens, page_title):
        # Lowered, "h0" is "h1".
        opening = [tokens[0].copy(tag="h0"), tokens[1], tokens[2].copy(tag="h0")]
        heading, body = html.render(opening), tokens[3:]
    for are_steps, run in groupby(body, key=lambda token: bool(step_of(token))):
        if are_steps:
            parts += _scrollies(filter(None, map(step_of, run)), html, planner)
        else:
            parts.append(html.render(list(run)))
    for staged in html.staged.values():
        staged.check()
    title, entry = html.titles(tokens, chapter.path.parent.name)
    sections = html.sections(tokens) if is_reference or not any(map(step_of, tokens)) else []
    return RenderedChapter(
        anchor,
        title,
        entry,
        chapter.label,
        chapter.layout,
        parts,
        sections,
        has_page_title,
        heading,
    )


def _scrollies(
    steps: Iterable[StepBlock], html: HtmlRenderer, planner: Planner
) -> Iterator[Scrolly]:
    """A step keeps the side of the one before, and a change of side starts a new stage."""
    runs: list[list[StepBlock]] = []
    for step in steps:
        if not runs or step.side not in ("", runs[-1][0].side):
            runs.append([])
        runs[-1].append(step)
    for run in runs:
        scrolly = Scrolly()
        scrolly.side = run[0].side
        for _, sharing in groupby(run, key=lambda step: step.figure):
            scrolly += render_steps(list(sharing), html, planner)
        if scrolly:  # An embed may have none of these steps.
            yield scrolly

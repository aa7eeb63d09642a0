"""The HTML of an embed: one figure or a run of steps, and whatever it needs from around it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup

from unroll.errors import Place
from unroll.live.definitions import Definition, Figure, Job, Tour
from unroll.live.inputs import Input
from unroll.render.anchors import chapter_anchor
from unroll.render.chapters import RenderedChapter, render_chapter
from unroll.render.html import HtmlRenderer
from unroll.source.embeds import Embed, Excerpt
from unroll.source.markdown.nesting import arms_of
from unroll.source.markdown.staging.stages import stages_in

_MOST_IN_VIEW = 2
_LARGE_WIDGETS = {"pad", "code", "upload"}


class Note(NamedTuple):
    anchor: str
    number: int
    html: Markup


@dataclass(frozen=True)
class RenderedEmbed:
    chapters: list[RenderedChapter]
    figure: Markup
    """For an embed that has no steps."""
    title: str
    anchor: str
    """Where it is on the full page, if it is there at all."""
    controls: list[Markup]
    """Those of a figure or, for steps, those that the full page has somewhere else."""
    are_controls_in_view: bool
    """Beside steps there is room for only a few. Any more go in a sheet."""
    scrolls: list[str]
    """The `Scroll` inputs that it needs and cannot drive: a figure's, or those of later steps."""
    notes: list[Note]


class EmbedRenderer(HtmlRenderer):
    def embed(self, embed: Embed) -> RenderedEmbed:
        chapters, notes, figure = list[RenderedChapter](), list[Note](), Markup()
        planner = self._planner
        planner.stops = embed.stops
        for excerpt in embed.excerpts if embed.stops else ():
            anchor = chapter_anchor(excerpt.number)
            chapter = replace(excerpt.chapter, layout="chapter")
            chapters.append(render_chapter(chapter, anchor, self, planner))
            notes += self._notes(excerpt)
        if embed.stops:
            parts = (part for part in chapters[0].parts if not isinstance(part, str))
            title = next(step.title for part in parts for step in part)
        else:
            figure, notes = self._figure_alone(embed)
            title = embed.name.replace("_", " ")

        reached = self._reached()
        controls = [each for each in reached if each.name not in planner.widgets]
        if not embed.stops and isinstance(drawn := self._definitions.get(embed.name), Figure):
            own = self._working(drawn.controls)
            controls = [*(each for each in controls if each not in own), *own]
        later = planner.steps[planner.steps.index(embed.stops[-1]) + 1 :] if embed.stops else None
        scrolls = [each.name for each in controls if each.name in planner.scrolls]
        controls = [each for each in controls if each.widget]
        are_small = _LARGE_WIDGETS.isdisjoint(each.widget for each in controls)
        return RenderedEmbed(
            chapters,
            figure,
            title,
            embed.step or "".join(chapter_anchor(each.number) for each in embed.excerpts),
            controls=[self._widget(each, embed.place) for each in controls],
            are_controls_in_view=not embed.stops or (are_small and len(controls) <= _MOST_IN_VIEW),
            scrolls=[name for name in scrolls if later is None or planner.scrolls[name] in later],
            notes=notes,
        )

    def _figure_alone(self, embed: Embed) -> tuple[Markup, list[Note]]:
        for excerpt in embed.excerpts:
            stages = list(stages_in(excerpt.chapter.tokens).values())
            self.begin(chapter_anchor(excerpt.number), stages=stages)
        self._prerenderer.go_to(embed.shown_at)
        with self._planner.pinned(embed.shown_at):
            figure = self.figure(embed.name, embed.place)
            return figure, [note for each in embed.excerpts for note in self._notes(each)]

    def _notes(self, excerpt: Excerpt) -> list[Note]:
        document = chapter_anchor(excerpt.number)
        return [
            Note(f"fn-{document}-{index + 1}", index + 1, self.render(tokens))
            for index, tokens in excerpt.notes.items()
        ]

    def _reached(self) -> list[Definition]:
        """The inputs, and the jobs with a button, that can change what has been rendered."""
        names = self._planner.inputs
        jobs = [each for each in map(self._definitions.get, names) if isinstance(each, Job)]
        names |= self._dependencies.sources(name for job in jobs for name in job.live)
        return [
            each
            for name, each in self._definitions.items()
            if name in names and (isinstance(each, Input) or getattr(each, "start", None))
        ]

    def _working(self, controls: Sequence[Definition]) -> list[Definition]:
        """A tour cannot go to a step that the embed lacks."""
        stops = set(self._planner.stops)
        return [each for each in controls if not isinstance(each, Tour) or stops >= set(each.steps)]

    def _controls_of(self, figure: Figure) -> Sequence[Definition]:
        return self._working(figure.controls) if self._planner.stops else ()

    def _widget(
        self, control: Definition, place: Place, *, in_sentence: bool = False, format: str = ""
    ) -> Markup:
        if not self._working([control]):
            return Markup()
        return super()._widget(control, place, in_sentence=in_sentence, format=format)

    def _block(self, token: Token) -> str:
        """An embed has no address of its own for a reader to share."""
        return "" if arms_of(token)[0].name == "share" else super()._block(token)

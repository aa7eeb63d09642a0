"""The setting `embeds`: which figure or which steps each entry names, cut out of their chapters."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile, takewhile

from markdown_it.token import Token

from unroll.errors import Place, suggestion
from unroll.live.definitions import Definition, Figure
from unroll.live.walking import reached
from unroll.source.markdown.chapter import Chapter, read_chapter, step_of
from unroll.source.markdown.nesting import arms_of
from unroll.source.markdown.staging.stages import is_stage
from unroll.source.page_names import composed
from unroll.source.site import Site

_ENTRY = re.compile(
    r"([\w-]+)(?:\s*\.\.\s*([\w-]+))?(?:\s*;\s*size\s+([0-9]{1,9})\s*[x×]\s*([0-9]{1,9}))?"
)
_FORMS = 'write "FIGURE", "STEP" or "FIRST..LAST", and perhaps "; size 800x600" after it'
_USUAL_SIZE = 600, 450
_SIDES = range(200, 4001)


@dataclass(frozen=True)
class Excerpt:
    number: int
    """Of its chapter, from 0."""
    chapter: Chapter
    """With the steps on either side too, whose beats and sides bear on those that are wanted."""
    notes: dict[int, list[Token]]
    """The footnotes that it mentions, by their numbers in the chapter."""


@dataclass(frozen=True)
class Embed:
    name: str
    place: Place
    size: tuple[int, int]
    excerpts: list[Excerpt] = field(default_factory=list)
    stops: list[str] = field(default_factory=list)
    """Its steps and their beats. A figure has none."""
    shown_at: str | None = None
    """The stop at which a figure is drawn."""
    step: str = ""
    """The step at which the full page first shows it, if any does."""

    @property
    def file(self) -> str:
        return f"embed-{self.name.replace('..', '-to-')}.html"


def read_embeds(site: Site, definitions: Mapping[str, Definition]) -> list[Embed]:
    chapters = [read_chapter(path) for path in site.chapters]
    figures = [name for name, each in definitions.items() if isinstance(each, Figure)]
    embeds: dict[str, Embed] = {}
    for entry in site.settings.embeds:
        place = site.file.place_of_entry("embeds", entry)
        embed = _embed(composed(entry.strip()), place, chapters, figures)
        # Many file systems ignore case.
        if (first := embeds.setdefault(embed.file.casefold(), embed)) is not embed:
            raise place.error(f"'{first.name}' is embedded already, as {first.file}")
    return list(embeds.values())


def _embed(
    entry: str, place: Place, chapters: Sequence[Chapter], figures: Collection[str]
) -> Embed:
    if not (written := _ENTRY.fullmatch(entry)):
        raise place.error(f"cannot embed '{entry[:80]}'; {_FORMS}")
    first, last, width, height = written.groups()
    size = (int(width), int(height)) if width else _USUAL_SIZE
    if not all(side in _SIDES for side in size):
        raise place.error(f"each side of a frame is from {_SIDES[0]} to {_SIDES[-1]} pixels")
    embed = Embed(f"{first}..{last}" if last else first, place, size)

    tokens = [token for chapter in chapters for token in chapter.tokens]
    steps = [step.name for step in map(step_of, tokens) if step]
    figures = {*figures, *(_argument(token) for token in tokens if is_stage(token))}
    if not last and first in figures:
        return _figure(embed, chapters)
    if not last and first not in steps:
        known = [*figures, *steps]
        raise place.error(f"there is no figure or step '{first}'{suggestion(first, known)}")
    for name in (first, last or first):
        if name not in steps:
            hint = "; that is a figure" if name in figures else suggestion(name, steps)
            raise place.error(f"there is no step '{name}'{hint}")
    if not (wanted := steps[steps.index(first) : steps.index(last or first) + 1]):
        raise place.error(f"'{last}' comes before '{first}'; write \"{last}..{first}\"")
    return _run(embed, wanted, chapters)


def _figure(embed: Embed, chapters: Sequence[Chapter]) -> Embed:
    """As the page leaves it, the first time that it is shown."""
    stop = None
    for number, chapter in enumerate(chapters):
        for at, token in enumerate(chapter.tokens):
            step = step_of(token)
            if embed.name not in _figures_in([token]):
                stop = step.beats[-1].stop if step else stop
                continue
            later = (step_of(each) for each in chapter.tokens[at + 1 :] if not is_stage(each))
            sharing = takewhile(lambda each: each and each.figure == embed.name, later)
            for each in filter(None, [step, *sharing] if step else []):
                stop = each.beats[-1].stop
            stages = _stages(chapter, [embed.name])
            excerpt = Excerpt(number, replace(chapter, tokens=stages), _notes(chapter, stages))
            return replace(embed, excerpts=[excerpt], shown_at=stop, step=step.name if step else "")
    return embed


def _run(embed: Embed, wanted: Sequence[str], chapters: Sequence[Chapter]) -> Embed:
    """All from the first step to the last, with any prose between them."""
    excerpts, stops = list[Excerpt](), list[str]()
    for number, chapter in enumerate(chapters):
        body = takewhile(lambda token: token.type != "footnote_block_open", chapter.tokens)
        tokens = [token for token in body if not is_stage(token)]
        steps = list(map(step_of, tokens))
        names = [step and step.name for step in steps]
        if not (excerpts or wanted[0] in names):
            continue
        start = names.index(wanted[0]) if wanted[0] in names else 0
        end = names.index(wanted[-1]) + 1 if wanted[-1] in names else len(tokens)
        own = tokens[start:end]
        stops += (beat.stop for step in steps[start:end] if step for beat in step.beats)
        before = len(list(takewhile(bool, reversed(steps[:start]))))
        after = len(list(takewhile(bool, steps[end:])))
        stages = _stages(chapter, _figures_in(own))
        cut = replace(chapter, tokens=[*stages, *tokens[start - before : end + after]])
        excerpts.append(Excerpt(number, cut, _notes(chapter, [*stages, *own])))
        if wanted[-1] in names:
            break
    return replace(embed, excerpts=excerpts, stops=stops, step=wanted[0])


def _stages(chapter: Chapter, names: Collection[str]) -> list[Token]:
    return [token for token in chapter.tokens if is_stage(token) and _argument(token) in names]


def _figures_in(tokens: Iterable[Token]) -> set[str]:
    blocks = [token for token in _all(tokens) if token.type == "block"]
    placed = (_argument(each) for each in blocks if arms_of(each)[0].name in ("figure", "drawer"))
    return {*placed, *(step.figure for step in map(step_of, blocks) if step)}


def _notes(chapter: Chapter, tokens: Sequence[Token]) -> dict[int, list[Token]]:
    known: dict[int, list[Token]] = {}
    for token in dropwhile(lambda token: token.type != "footnote_open", chapter.tokens):
        if token.type == "footnote_open":
            note = known[token.meta["id"]] = []
        elif not token.type.startswith("footnote_"):
            note.append(token)
    # One note may mention another.
    numbers = reached(_notes_named(tokens), lambda number: _notes_named(known[number]))
    return {number: known[number] for number in sorted(numbers)}


def _notes_named(tokens: Iterable[Token]) -> list[int]:
    return [token.meta["id"] for token in _all(tokens) if token.type == "footnote_ref"]


def _all(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _all(token.children or [])
        for arm in arms_of(token) if token.type == "block" else ():
            yield from _all(arm.tokens)


def _argument(block: Token) -> str:
    return arms_of(block)[0].argument

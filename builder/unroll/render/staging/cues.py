"""The state in which each beat leaves its figure, worked out whole so that no history is needed."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import unescape

from markupsafe import Markup, escape

from unroll.errors import Place
from unroll.source.markdown.chapter import StepBlock
from unroll.source.markdown.staging.stages import Box

_TAG = re.compile(r"<[a-zA-Z][^<>]*")
_NAME = re.compile(r"""\sdata-(?:key|part)=(["'])(.*?)\1""")

CONTROL = "control:"
"""On the page, a control's part is this, and then its input's name."""


@dataclass(frozen=True)
class Cue:
    hidden: frozenset[str] = frozenset()
    stressed: frozenset[str] = frozenset()
    zoom: Box | None = None

    @property
    def for_script(self) -> str:
        """Empty where it leaves the figure as it was drawn."""
        parts = {
            "hidden": sorted(self.hidden),
            "stressed": sorted(self.stressed),
            "view": self.view,
        }
        given = {name: each for name, each in parts.items() if each}
        return json.dumps(given, ensure_ascii=False, separators=(",", ":")) if given else ""

    @property
    def view(self) -> str:
        """The style that fills a picture's frame with the region, and leaves no edge bare."""
        if not (box := self.zoom):
            return ""
        scale = 100 / max(box.right - box.left, box.bottom - box.top)
        x, y = (
            min(max(50 - scale * (low + high) / 2, 100 - 100 * scale), 0)
            for low, high in ((box.left, box.right), (box.top, box.bottom))
        )
        return f"--x:{x:.2f}%;--y:{y:.2f}%;--zoom:{scale:.4f}"

    def applied_to(self, html: str) -> str:
        """For a still, which must be right without a script."""

        def mark(tag: re.Match[str]) -> str:
            if not (names := {unescape(name) for _, name in _NAME.findall(tag[0])}):
                return tag[0]
            stress = "stressed" if names & self.stressed else "faded" if self.stressed else ""
            state = "hidden" if names & self.hidden else stress
            return _NAME.sub(rf' data-is-cued="{state}"\g<0>', tag[0], count=1) if state else tag[0]

        return _TAG.sub(mark, html) if self.hidden or self.stressed else html


@lru_cache(maxsize=1024)  # Each phrase that points at a figure asks, at every save.
def parts_in(html: str) -> frozenset[str]:
    return frozenset(unescape(name) for _, name in _NAME.findall(html))


def as_part(widget: str, name: str) -> Markup:
    """A control that beats and phrases can name, whatever its template."""
    part = f' data-part="{escape(CONTROL + name)}"'
    return Markup(re.sub(r"<[a-zA-Z][\w-]*", lambda tag: tag[0] + part, widget, count=1))


def cues_of(
    steps: Sequence[StepBlock],
    find: Callable[[Iterable[str], Place], list[str]],
    region: Callable[[Sequence[str], Place], Box | None],
) -> dict[str, Cue]:
    """By stop, for steps that share a figure. `find` checks names, and `region` reads a zoom."""
    named = {
        (beat.stop, verb): frozenset(find(beat.actions.get(verb, []), beat.place))
        for step in steps
        for beat in step.beats
        for verb in ("show", "hide", "stress")
    }
    hidden = frozenset[str]()
    # A part starts hidden if the first thing that happens to it is to be shown.
    for beat in reversed([beat for step in steps for beat in step.beats]):
        hidden = hidden - named[beat.stop, "hide"] | named[beat.stop, "show"]
    cues = {}
    for step in steps:
        zoom = None
        for beat in step.beats:
            shown, gone, stressed = (named[beat.stop, verb] for verb in ("show", "hide", "stress"))
            hidden = hidden - shown | gone
            for name in sorted(hidden & (shown | stressed)):
                verb = "shows" if name in shown else "stresses"
                written = name.removeprefix(CONTROL)
                raise beat.place.error(f"this beat {verb} '{written}', which is hidden here")
            if "zoom" in beat.actions:
                zoom = region(beat.actions["zoom"], beat.place)
            cues[beat.stop] = Cue(hidden, stressed, zoom)
    return cues

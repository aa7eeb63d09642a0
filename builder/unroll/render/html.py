"""Tokens to HTML, with every live number, passage and figure in its default state."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import unescape
from pathlib import Path
from typing import Any, TypeVar

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from unroll.errors import Place, suggestion
from unroll.live.answers import among_format
from unroll.live.definitions import Definition, Figure, Tour
from unroll.live.in_maths import MATHS
from unroll.live.inputs import Choice, Input, Number, Point, Select, Slider, Text
from unroll.live.language import current
from unroll.live.plan import steps_among
from unroll.render.anchors import Anchors
from unroll.render.attachments import Attachments
from unroll.render.headings import Headings
from unroll.render.maths.formulas import Formulas
from unroll.render.planner import PlannedCell, Planner
from unroll.render.prerenderer import Prerenderer
from unroll.render.staging.cues import Cue, as_part
from unroll.render.staging.parts import Parts, drawn_parts
from unroll.render.staging.pointers import Pointers, is_pointer
from unroll.render.staging.staged import Staged
from unroll.render.staging.staged_html import StagedHtml
from unroll.render.tables import table_open
from unroll.render.templates import templates
from unroll.render.translation import with_label_typeset
from unroll.source.bibliography import Bibliography
from unroll.source.headings import first_heading, later_sections
from unroll.source.language.typography import typeset
from unroll.source.markdown.nesting import Arm, arms_of
from unroll.source.markdown.parser import dialect, parse_inline
from unroll.source.markdown.plain_text import plain_text
from unroll.source.markdown.staging.predictions import Prediction, prediction_of
from unroll.source.markdown.staging.stages import Stage
from unroll.source.python.blame import place_of
from unroll.source.python.dependencies import Dependencies
from unroll.source.site import Site

Kind = TypeVar("Kind", bound=Definition)

_AS_DRAWN = Cue()


class HtmlRenderer:
    def __init__(
        self,
        site: Site,
        definitions: Mapping[str, Definition],
        planner: Planner,
        prerenderer: Prerenderer,
        publish_file: Callable[[Path], str],
    ) -> None:
        """`publish_file` gives the address of a file that the prose shows or links to."""
        self._definitions, self._planner, self._prerenderer = definitions, planner, prerenderer
        self._dependencies = Dependencies(definitions)
        self.templates = templates(site)
        self._blocks: Any = self.templates.get_template("blocks.html").module
        self.bibliography = Bibliography(site)
        self.formulas = Formulas(site.settings.macros, definitions, self._live_text)
        self.has_italics = False
        self._stills: dict[str, int] = {}
        self._anchors = Anchors(planner.steps)
        self.attachments = Attachments(site, publish_file, self._anchors)
        self.undescribed: list[tuple[str, Place]] = []
        self._md = dialect()
        rules: dict[str, Callable[[Token], str]] = {
            "block": self._block,
            "citation": self._citation,
            "expression": self._expression,
            "formula": self.formulas.add,
            "heading_close": lambda token: self._headings.close(token),
            "image": self._media,
            "link_open": self._link,
            "footnote_caption": _footnote_letter,
            "table_close": lambda _: "</table></div>",
            "tag": lambda token: token.markup,
        }
        for name, rule in rules.items():
            self._md.add_render_rule(name, lambda _, run, at, *rest, rule=rule: str(rule(run[at])))
        self._md.add_render_rule(
            "heading_open", lambda _, run, at, *rest: self._headings.open(run, at)
        )
        self._md.add_render_rule("table_open", lambda _, run, at, *rest: str(table_open(run, at)))
        self._env: dict[str, str] = {}
        self._headings = Headings(self._anchors)
        self._pointers: Pointers | None = None
        self.staged: dict[str, Staged] = {}
        """The `::: stage` blocks of the file in hand."""
        self._staged_html = StagedHtml(self._blocks, self.render, self._published, self.formulas)

    def begin(
        self,
        document: str,
        *,
        lower_headings: bool = False,
        link_headings: bool = False,
        stages: Sequence[Stage] = (),
    ) -> None:
        """The name keeps one file's footnotes apart from the next one's."""
        self._env = {"docId": document}
        self._headings = Headings(self._anchors, lowered=lower_headings, linked=link_headings)
        self.staged = {stage.name: Staged(stage) for stage in stages}
        for stage in stages:
            if isinstance(figure := self._definitions.get(stage.name), Figure):
                raise stage.place.error(f"there is a figure '{stage.name}' at {place_of(figure)}")

    def go_to(self, step: str) -> None:
        """What is rendered next shows its state at this step."""
        self._prerenderer.go_to(step)

    def render(self, tokens: Sequence[Token], beside: Parts | None = None) -> Markup:
        """Its phrases can point at its own figures, and at the one that it stands `beside`."""
        if not self._pointers:
            self._pointers = pointers = Pointers([beside] if beside else [])
            whole = self.render(tokens)
            self._pointers = None
            return pointers.fill(whole)
        html = self._md.renderer.render(tokens, self._md.options, self._env)
        self.has_italics |= "<em>" in html
        return Markup(html)

    def titles(self, tokens: Sequence[Token], fallback: str) -> tuple[str, str]:
        """The first heading as plain text, and with its maths as an entry in the contents."""
        words = first_heading(tokens)

        def part(token: Token) -> str:
            if token.type == "formula":
                return self.formulas.add(token, is_live=False)
            return Markup(token.markup) if token.type == "tag" else plain_text([token])

        return plain_text(words) or fallback, Markup().join(map(part, words)) or fallback

    def sections(self, tokens: Sequence[Token]) -> list[tuple[Markup, str]]:
        """For each `##` after the title, once rendered: a link's attribute, and its entry."""
        return [
            (self._headings.aim_at(heading), self.titles([heading, words], "")[1])
            for heading, words in later_sections(tokens)
        ]

    def finish(self, page: str) -> str:
        """See to what depends on the whole page: its clocks, its maths and its anchors."""
        self._planner.check_clocks()
        return self.formulas.fill(self._anchors.fill(page))

    def parts(self, name: str, place: Place, stops: Sequence[str]) -> Parts:
        """Those that a figure has at any of these stops."""
        if name in self.staged:
            return self.staged[name]
        figure = self._named(name, Figure, place)
        return drawn_parts(figure, stops, self._prerenderer, is_shown=True)

    def drawing(self, name: str, stop: str) -> str:
        """What Python draws there, for comparison."""
        return "" if name in self.staged else self._prerenderer.drawing(name, stop)

    def figure(self, name: str, place: Place, role: str = "", cue: Cue = _AS_DRAWN) -> Markup:
        """`role` is "moving" for one that is only for the stage, or "still" for its stand-in."""
        beside = self._pointers.figures if self._pointers else []
        if name in self.staged:
            beside.append(self.staged[name])
            return self._staged_html.figure(self.staged[name], role, cue)
        figure = self._named(name, Figure, place)
        origin = place_of(figure)
        cell = self._planner.add("figure", [(name, origin)])
        # Hundreds of images that are not yet in view would otherwise hold Python's start back.
        drawn = str(self._show(cell) or "").replace("<img ", '<img loading="lazy" ')
        beside.append(
            drawn_parts(figure, [self._prerenderer.step], self._prerenderer, is_shown=bool(drawn))
        )
        for picked in set(re.findall(r' data-input="([^"]*)"', drawn)):
            self._planner.widgets.add(self._named(unescape(picked), Input, origin).name)
        for dragged in set(re.findall(r' data-input="([^"]*)" data-handle=', drawn)):
            self._named(unescape(dragged), Point, origin)
        if not figure.alt.strip():
            self.undescribed.append((f"the figure '{name}'", origin))
        own = self._controls_of(figure)
        controls = [as_part(self._widget(each, origin), each.name) for each in own]
        alt = self.render(parse_inline(figure.alt, origin))
        cued = Markup(cue.applied_to(drawn))
        if role == "still":
            self._stills.setdefault(cued, cell.index)
        # Only the script shows a moving figure, so it can as well copy it from a still.
        copy_of = self._stills.get(cued) if role == "moving" else None
        body = cued if copy_of is None else ""
        return Markup(
            self._blocks.figure(name, cell.index, body, alt, controls, role, cue, copy_of)
        )

    def _controls_of(self, figure: Figure) -> Sequence[Definition]:
        return figure.controls

    def _show(self, cell: PlannedCell) -> str | int | None:
        return self._prerenderer.show(cell).content

    def _named(self, name: str, kind: type[Kind], place: Place) -> Kind:
        if isinstance(found := self._definitions.get(name), kind):
            return found
        if found and kind is Point:
            raise place.error(f"'{name}' is not a Point, so a handle cannot drag it")
        known = [n for n, each in self._definitions.items() if isinstance(each, kind)]
        known += self.staged if kind is Figure else []
        raise place.error(f"unknown {kind.__name__.lower()} '{name}'{suggestion(name, known)}")

    def _widget(
        self, control: Definition, place: Place, *, in_sentence: bool = False, format: str = ""
    ) -> Markup:
        self._planner.widgets.add(control.name)
        if not control.widget:
            handle = f'draw marks.handle(x, y, drag="{control.name}")'
            advice = handle if isinstance(control, Point) else "give its name to a mark"
            raise place.error(f"'{control.name}' has no widget; {advice} instead")
        if isinstance(control, Tour):
            for step in set(control.steps) - set(steps := steps_among(self._planner.steps)):
                raise place_of(control).error(f"unknown step '{step}'{suggestion(step, steps)}")
        widget = "dragged_number" if in_sentence and isinstance(control, Slider) else control.widget
        html = self.templates.get_template(f"widgets/{widget}.html").render(
            control=with_label_typeset(control),
            in_sentence=in_sentence,
            format=format,
            live=lambda expression, format="": self._live_text(expression, format, place),
            markdown=lambda text: self.render(parse_inline(text, place_of(control))),
        )
        return Markup(html.strip())

    def _input_in_sentence(self, name: str, format: str, place: Place) -> Markup:
        control = self._named(name, Input, place)
        if not isinstance(control, Slider | Select | Number | Text):
            raise place.error(
                "only a Slider, a Select, a Number or a Text can stand in a sentence; "
                f"write ':: input {name}' on a line of its own"
            )
        if format and not isinstance(control, Slider):
            raise place.error(f"'{name}' shows what the reader types, so it takes no format")
        widget = self._widget(control, place, in_sentence=True, format=format)
        return Markup('<span class="joined">{}</span>').format(widget)

    def _expression(self, token: Token) -> str:
        if token.meta["is_input"]:
            return self._input_in_sentence(token.content, token.meta["format"], token.meta["place"])
        return self._live_text(token.content, token.meta["format"], token.meta["place"])

    def _live_text(self, expression: str, format: str, place: Place) -> Markup:
        cell = self._planner.add("text", [(expression, place)], format)
        # Not `cell.sources`: a constant is no less constant in a passage that the reader brings up.
        is_fixed = not self._dependencies.rest_on_reader(cell.spec["needs"])
        shown, tag = self._show(cell) or "", "span"
        if format.startswith(MATHS):
            shown, tag = Markup(shown), "mrow"
        return Markup(self._blocks.value(expression, cell.index, shown, is_fixed, tag))

    def _block(self, token: Token) -> str:
        arms = arms_of(token)
        name, argument, place = arms[0].name, arms[0].argument, arms[0].place
        if name == "if":
            return self._branch(arms, "div" if token.block else "span")
        if name == "predict":
            return self._prediction(prediction_of(arms))
        if name in ("step", "stage"):
            raise place.error(f"a {name} can stand only in a chapter")
        if name == "figure":
            return self.figure(argument, place)
        if name == "input":
            control = self._definitions.get(argument)
            if not (control and control.widget):
                control = self._named(argument, Input, place)
            return self._widget(control, place)
        if name == "share":
            return str(self._blocks.share(typeset(argument, current())))
        title = None
        if name == "deep-dive":
            title = self.render(parse_inline(argument, place))
        if name == "drawer":
            title = self.figure(argument, place)
        macro = getattr(self._blocks, name.replace("-", "_"))
        return str(macro(self.render(arms[0].tokens), title, f"{self._env['docId']}-{place.line}"))

    def _branch(self, arms: Sequence[Arm], tag: str) -> str:
        cell = self._planner.add("branch", [(arm.argument or "True", arm.place) for arm in arms])
        bodies = []
        for index, arm in enumerate(arms):
            if arm.rare:
                cell.rare_arms.add(index)
            with self._planner.inside(cell, index):
                bodies.append(self.render(arm.tokens) if tag == "div" else self._phrase(arm.tokens))
        return str(self._blocks.branch(tag, cell.index, bodies, self._show(cell)))

    def _prediction(self, prediction: Prediction) -> str:
        name, place = prediction.choice, prediction.place
        choice = self._definitions.get(name) or self._named(name, Choice, place)
        if not (isinstance(choice, Choice) and choice.optional) or isinstance(choice, Select):
            cause = f"a prediction needs a Choice with no default, and '{name}' is not one"
            raise place.error(f"{cause}; see {place_of(choice)}")
        answer = None
        if prediction.answer:
            format = among_format(choice.options)
            answer = self._planner.add("text", [(prediction.answer, place)], format)
        return self.templates.get_template("predict.html").render(
            name=name,
            question=self.render(prediction.question),
            options=self._widget(choice, place),
            answer=answer,
            right=(answer and self._show(answer)) or "",
            response=self.render(prediction.response),
        )

    def _phrase(self, tokens: list[Token]) -> Markup:
        return self.render([Token("inline", "", 0, children=tokens)])

    def _citation(self, token: Token) -> str:
        cited = [self.bibliography.cite(key, token.meta["place"]) for key in token.meta["keys"]]
        return str(self._blocks.citation(cited))

    def _link(self, token: Token) -> str:
        if self._pointers and is_pointer(token):
            return self._pointers.add(token)
        return f"<a{RendererHTML.renderAttrs(self.attachments.link(token))}>"

    def _published(self, token: Token) -> tuple[str, str, str]:
        """A picture's or a clip's kind, address and description."""
        place = token.meta["place"]
        if any(child.type in ("expression", "block") for child in token.children or []):
            raise place.error("an image's description cannot be live; make it a figure")
        kind, name, address = self.attachments.media(token)
        description = plain_text(token.children)
        if not description.strip():
            self.undescribed.append((f"the {kind} '{name}'", place))
        return kind, address, description

    def _media(self, token: Token) -> str:
        kind, address, description = self._published(token)
        title = token.attrs.get("title")
        if kind == "image":
            return str(self._blocks.image(address, description, title))
        return str(self._blocks.player(kind, address, description, title))


def _footnote_letter(token: Token) -> str:
    """Letters, so that a footnote is not taken for a citation."""
    rounds, letter = divmod(token.meta["id"], 26)
    return (chr(ord("a") + rounds - 1) if rounds else "") + chr(ord("a") + letter)

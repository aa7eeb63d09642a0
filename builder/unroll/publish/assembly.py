"""Run a site's Python, render its page and gather its assets. Nothing is written here."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from unroll.errors import BuildError
from unroll.live.checks import Claim
from unroll.live.language import current
from unroll.live.modules import PACKAGE
from unroll.live.own import Upload
from unroll.live.plan import Plan
from unroll.progress import advise
from unroll.publish.assets import Assets
from unroll.publish.bundles import Bundles, bundles
from unroll.publish.fonts import font_addresses, link_fonts
from unroll.publish.late_packages import wire_packages
from unroll.publish.styles import changes_fonts, own_styles
from unroll.publish.used_python import PublishedPython, opening_files, published_python
from unroll.publish.without_python import needs_python, printed_values
from unroll.publish.working import working_asset
from unroll.render.anchors import chapter_anchor
from unroll.render.by_setting import by_setting
from unroll.render.by_step import ByStep, by_step, sights
from unroll.render.chapters import render_chapter
from unroll.render.embedded import EmbedRenderer
from unroll.render.html import HtmlRenderer
from unroll.render.page_links import from_depth
from unroll.render.planner import PlannedCell, Planner
from unroll.render.prerenderer import Prerenderer
from unroll.render.readers_text import refuse_unescaped_text
from unroll.render.templates import template_faults
from unroll.render.translation import for_scripts, letters_of
from unroll.render.wiring import wiring
from unroll.runtime import PLAN, BadModule, BadPackage, Runtime, pack
from unroll.runtime.bytecode import python_in
from unroll.source.embeds import Embed, read_embeds
from unroll.source.folders import files_in
from unroll.source.language.cldr import cldr_licence
from unroll.source.markdown.chapter import read_chapter, step_names
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython, imported
from unroll.source.site import Site


@dataclass(frozen=True)
class Assembly:
    site: Site
    python: SitePython
    cells: list[PlannedCell]
    prerenderer: Prerenderer
    by_step: ByStep
    html: HtmlRenderer
    published: PublishedPython
    assets: Assets
    context: dict[str, Any]
    embeds: list[tuple[Embed, "Assembly"]] = field(default_factory=list)
    """Each is a small page of its own, which `embeds.py` writes beside this one."""

    @property
    def ships_python(self) -> bool:
        return self.context["runtime"] is not None

    def hosted_page(self, offline_copy: str = "") -> str:
        """`offline_copy` is that file's address from the site's root. This adds to `assets`."""
        own_places, root = _own_places(self.site.settings.url), self.site.root
        if self.context["embed"]:  # It may be served from anywhere, and its script narrows this.
            own_places = "'self' http: https: blob:"
        offline_copy = offline_copy and root + offline_copy
        page = self._page(own_places, offline=False, offline_copy=offline_copy, root=root)
        return self.from_depth(self.assets.link_images(page), root)

    def from_depth(self, page: str, root: str) -> str:
        """Aim a page's links from the folder in which `root`, such as `../`, leads to the root."""
        return from_depth(self.assets.from_depth(page, root), root)

    def offline_page(self) -> str:
        """The page still refers to its assets; `offline.py` puts them inside it."""
        return self._page("data: blob:", offline=True, offline_copy="", root="")

    def _page(self, own_places: str, **details: object) -> str:
        policy = _policy(self.context["bundles"], own_places)
        with template_faults(self.site):
            template = self.html.templates.get_template(
                "embed.html" if self.context["embed"] else "page.html"
            )
            return self.html.finish(template.render(self.context, policy=policy, **details))


def assemble(site: Site, *, quickly: bool = False, earlier: SitePython | None = None) -> Assembly:
    """`quickly` leaves Python uncompiled and Latin fonts whole. `earlier` may be reused."""
    with assembled(site, quickly=quickly, earlier=earlier) as assembly:
        return assembly


@contextmanager
def assembled(
    site: Site,
    *,
    quickly: bool = False,
    earlier: SitePython | None = None,
    with_claims: bool = False,
) -> Iterator[Assembly]:
    """The site's Python stays imported inside the block."""
    with _naming_the_page(site), imported(site, earlier) as python:
        with template_faults(site), python.names.explaining_stray_ends():
            assembly = _assemble(site, python, quickly, with_claims)
            assembly.embeds.extend(_embeds(assembly, quickly))
        yield assembly


@contextmanager
def _naming_the_page(site: Site) -> Iterator[None]:
    """What is shared may be at fault on one page only."""
    try:
        yield
    except BuildError as error:
        if not (site.course and error.place and site.is_shared(error.place.path)):
            raise
        raise error.place.error(f"{error.cause} (on the page '{site.name}')") from error.__cause__


def _embeds(page: Assembly, quickly: bool) -> Iterator[tuple[Embed, Assembly]]:
    site = replace(page.site, settings=replace(page.site.settings, working=False))
    last = page  # They share one graph of values, which each leaves before the first step.
    for embed in read_embeds(site, page.python.definitions):
        last.prerenderer.go_to(None)
        last = _assemble(site, page.python, quickly, False, (embed, page))
        last.prerenderer.go_to(None)
        yield embed, last


def _assemble(
    site: Site,
    python: SitePython,
    quickly: bool,
    with_claims: bool,
    part: tuple[Embed, Assembly] | None = None,
) -> Assembly:
    """The page or, with `part`, one of the embeds of a page that is assembled already."""
    assets, settings = Assets(), site.settings
    chapters = [read_chapter(path) for path in site.chapters]
    planner = Planner(python, step_names(chapters))
    prerenderer = Prerenderer(site, python, planner.plan)
    if not part:
        refuse_unescaped_text(python, prerenderer, planner.steps)
    prerenderer.finish_jobs()

    tools = site, python.definitions, planner, prerenderer, assets.link_file
    html: HtmlRenderer
    if part:
        html = EmbedRenderer(*tools)
        html.formulas.take_from(part[1].html.formulas)
        embed = html.embed(part[0])
        ledger, rendered, footer = None, embed.chapters, None
    else:
        html, embed = HtmlRenderer(*tools), None
        ledger = _margin(site, "ledger", html)
        rendered = [
            render_chapter(
                chapter, chapter_anchor(number), html, planner, "" if number else settings.title
            )
            for number, chapter in enumerate(chapters)
        ]
        footer = _margin(site, "footer", html)
    html.formulas.typeset()

    is_live = needs_python(site, python, planner)
    # With Python, a job plays out before the reader. Without, it is as constant as a file.
    baker = python.baker
    fixed = (name for name in python.paths if not isinstance(python.definitions[name], Upload))
    constant = {STEP, *fixed, *baker.results}
    ahead = [
        cell
        for cell in planner.cells
        if STEP in cell.sources
        and (cell.sources <= constant if is_live else cell.sources.isdisjoint(baker.settings))
    ]
    seen_from = sights(rendered, footer or "")
    stepped = by_step(ahead, planner.cells, seen_from, prerenderer, planner.stops)

    if is_live:
        claims = (name for name, each in python.definitions.items() if isinstance(each, Claim))
        published = published_python(site, python, planner, claims if with_claims else ())
    else:
        inputs = {
            name: python.definitions[name] for name in baker.settings if name in planner.inputs
        }
        published = PublishedPython({}, inputs, Plan(homes={}, steps=planner.steps, cells=[]))
    files = {
        name: assets.offer(path.name, path.read_bytes())
        for name, path in python.paths.items()
        if name in published.definitions
    }
    sent = published.definitions.keys() - published.kept_back
    baked = {name: each for name, each in baker.results.items() if name in sent}
    files |= {name: assets.offer("baked.bin", each.data) for name, each in baked.items()}
    later = "".join(each.letters for each in baked.values())
    wires = wiring(
        planner.cells,
        stepped,
        published.definitions,
        python.dependencies,
        files,
        published.kept_back,
    )
    own, scripts = own_styles(site, assets), bundles()
    if embed:
        scripts = replace(scripts, styles=scripts.embed_styles)
    if is_live:
        opening = opening_files(site, python, planner, published, seen_from)
        published.plan["language"] = current().as_json()
        with ThreadPoolExecutor() as meanwhile:  # Packing mostly waits for Node.
            working = settings.working and meanwhile.submit(
                working_asset, published, settings.packages, scripts
            )
            runtime = _pack(site, published, opening, quickly)
        assets.hosted_only |= runtime.hosted_only
        assets.fetched.update(runtime.files)
        wire_packages(wires, runtime, published, python.dependencies)
        if runtime.advice and not embed:
            advise(runtime.advice)
        if working:
            wires["working"] = assets.offer("working.bin", working.result())
        # The browser keeps a copy of whatever is listed here, and drops the rest.
        sizes = {name: len(data) for name, data in sorted(assets.fetched.items())}
        manifest, licences = {**runtime.manifest, "sizes": sizes}, runtime.licences
    else:
        manifest, licences = None, {}
        scripts = replace(scripts, main=scripts.without_python, worker="")
        wires["printed"] = printed_values(python, planner, prerenderer)
        if baker.settings:
            listed = by_setting(planner, python, prerenderer)
            wires["bySetting"] = listed.for_page(assets.offer)
            later = "".join([*listed.words, *listed.drawings])
    writing, maths = _all_writing(site, published, prerenderer), "".join(html.formulas.mathml)
    is_final = not (is_live or quickly)
    styles = link_fonts(scripts.styles, writing + later + own, maths, assets, is_final=is_final)
    # Fetched beside the first page, it holds nothing back, and the other pages find it there.
    is_shared = site.course and not (embed or quickly)
    context = {
        "shared_script": assets.link("page.js", scripts.main.encode()) if is_shared else None,
        "site": settings,
        "course": site.course,
        "page": site.name,
        "url": site.url,
        "chapters": rendered,
        "embed": embed,
        "ledger": ledger,
        "footer": footer,
        "sources": html.bibliography.cited,
        "preview": None if embed else _preview(site, assets),
        "bundles": scripts,
        "styles": styles + own,
        # Each late font has the story laid out again.
        "early_fonts": []
        if changes_fonts(own)
        else font_addresses(styles, italics=html.has_italics),
        "licences": assets.link_licences({**licences, **cldr_licence()}),
        "runtime": manifest,
        "wiring": {**wires, "url": site.url, **for_scripts(site)},
    }
    return Assembly(
        site, python, planner.cells, prerenderer, stepped, html, published, assets, context
    )


def _own_places(url: str) -> str:
    """In a sandboxed frame WebKit takes 'self' to mean nothing, so the folder is named as well."""
    if not url or not url.isascii():
        return "'self' blob:"
    return f"'self' {quote(url, safe=':/%')}assets/ blob:"


def _policy(scripts: Bundles, own: str) -> str:
    """No other host, and no inline script but ours. Pyodide needs to compile code as it runs."""
    digests = (hashlib.sha256(text.encode()).digest() for text in (scripts.early, scripts.main))
    inline = " ".join(f"'sha256-{b64encode(digest).decode()}'" for digest in digests)
    compiling = " 'unsafe-eval'" if scripts.worker else ""
    return (
        f"default-src {own} data:; script-src {own} {inline}{compiling}; "
        "style-src 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'"
    )


def _all_writing(site: Site, python: PublishedPython, prerenderer: Prerenderer) -> str:
    """Whatever the page could come to say: passages not yet shown, and labels not yet drawn."""
    files = site.prose_files
    files += [file for folder in site.folders for file in files_in(folder, ".toml")]
    files += [file for folder in site.layers for file in folder.glob("templates/**/*.html")]
    code = python_in(python.files).values()
    written = (text.decode(errors="ignore") for text in [*map(Path.read_bytes, files), *code])
    shown = (str(each.content) for each in prerenderer.shown.values())
    options = (str(getattr(each, "options", "")) for each in python.definitions.values())
    pages = site.course.pages if site.course else ()
    titles = (
        page.section + page.label + page.title + page.description + page.letters for page in pages
    )
    return unescape("".join([*written, *shown, *options, *titles, letters_of(site)]))


def _margin(site: Site, name: str, html: HtmlRenderer) -> Markup | None:
    path = site.markdown(name)
    html.begin(name)
    return html.render(read_chapter(path).tokens) if path else None


def _preview(site: Site, assets: Assets) -> str | None:
    if not site.settings.image:
        return None
    path = site.own_file(site.folder / site.settings.image, site.file.place_of("image"))
    return site.settings.url + assets.link_file(path)


def _pack(site: Site, python: PublishedPython, opening: set[str], quickly: bool) -> Runtime:
    files = {**python.files, PLAN: json.dumps(python.plan).encode()}
    try:
        return pack(
            site.settings.packages,
            files,
            compile_site=not quickly,
            opening=None if quickly else opening,
        )
    except BadPackage as error:
        raise site.file.place_of("packages").error(error.cause) from None
    except BadModule as error:
        path = site.folder / error.file.removeprefix(f"{PACKAGE}/")
        raise BuildError(error.cause, path, error.line) from None

"""The passes in order, from a site's imported Python to one page."""

from dataclasses import replace

from markupsafe import Markup

from unroll.live.checks import Claim
from unroll.live.own import Upload
from unroll.live.plan import Plan
from unroll.progress import advise
from unroll.publish.assembly.page import Assembly
from unroll.publish.assembly.shipping import ship_python
from unroll.publish.assembly.writing import all_writing
from unroll.publish.assets import Assets
from unroll.publish.bundles import bundles
from unroll.publish.fonts import font_addresses, link_fonts
from unroll.publish.late_packages import wire_packages
from unroll.publish.styles import changes_fonts, own_styles
from unroll.publish.used_python import PublishedPython, opening_files, published_python
from unroll.publish.without_python import needs_python, printed_values
from unroll.render.anchors import chapter_anchor
from unroll.render.by_setting import by_setting
from unroll.render.by_step import by_step, sights
from unroll.render.chapters import render_chapter
from unroll.render.embedded import EmbedRenderer
from unroll.render.html import HtmlRenderer
from unroll.render.planner import Planner
from unroll.render.prerenderer import Prerenderer
from unroll.render.readers_text import refuse_unescaped_text
from unroll.render.translation import for_scripts
from unroll.render.wiring import wiring
from unroll.source.embeds import Embed
from unroll.source.language.cldr import cldr_licence
from unroll.source.markdown.chapter import read_chapter, step_names
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython
from unroll.source.site import Site


def run_passes(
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
        runtime = ship_python(site, published, opening, scripts, assets, wires, quickly=quickly)
        wire_packages(wires, runtime, published, python.dependencies)
        if runtime.advice and not embed:
            advise(runtime.advice)
        manifest, licences = runtime.manifest, runtime.licences
    else:
        manifest, licences = None, {}
        scripts = replace(scripts, main=scripts.without_python, worker="")
        wires["printed"] = printed_values(python, planner, prerenderer)
        if baker.settings:
            listed = by_setting(planner, python, prerenderer)
            wires["bySetting"] = listed.for_page(assets.offer)
            later = "".join([*listed.words, *listed.drawings])
    writing, maths = all_writing(site, published, prerenderer), "".join(html.formulas.mathml)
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


def _margin(site: Site, name: str, html: HtmlRenderer) -> Markup | None:
    path = site.markdown(name)
    html.begin(name)
    return html.render(read_chapter(path).tokens) if path else None


def _preview(site: Site, assets: Assets) -> str | None:
    if not site.settings.image:
        return None
    path = site.own_file(site.folder / site.settings.image, site.file.place_of("image"))
    return site.settings.url + assets.link_file(path)

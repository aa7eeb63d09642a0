"""Run a site's Python, render its page and gather its assets. Nothing is written here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from unroll.errors import BuildError
from unroll.publish.assembly.page import Assembly
from unroll.publish.assembly.passes import run_passes
from unroll.render.templates import template_faults
from unroll.source.embeds import Embed, read_embeds
from unroll.source.python.importing import SitePython, imported
from unroll.source.site import Site

__all__ = ["Assembly", "assemble", "assembled"]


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
            assembly = run_passes(site, python, quickly, with_claims)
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
        last = run_passes(site, page.python, quickly, False, (embed, page))
        last.prerenderer.go_to(None)
        yield embed, last

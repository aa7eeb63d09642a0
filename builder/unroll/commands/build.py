"""A site's folder to static files, or to one. Nothing is written until all of it has worked."""

from pathlib import Path

from unroll.progress import advise
from unroll.publish.assembly import Assembly, assemble
from unroll.publish.embeds import embed_files, frames
from unroll.publish.offline import offline_file
from unroll.publish.output import write_page, write_site
from unroll.publish.sitemap import sitemap_files
from unroll.publish.verify import verify
from unroll.source.pages import read_pages
from unroll.toolchain.node_process import keeping_processes

OFFLINE_COPY = "offline.html"


def build(folder: Path, out: Path) -> list[str]:
    """Gives the snippet of each embed."""
    assemblies = _verified(folder)
    files = sitemap_files([assembly.site for assembly in assemblies])
    for assembly in assemblies:
        files |= hosted_files(assembly)
    write_site({**files, OFFLINE_COPY: offline_file(*assemblies)}, out)
    if any(each.embeds and not each.site.url for each in assemblies):
        advise("To show an embed on another site, set 'url' in site.toml to this one's address.")
    return [str(frame.snippet) for assembly in assemblies for frame in frames(assembly)]


def hosted_files(assembly: Assembly) -> dict[str, bytes]:
    """One page and its assets, by path in the built site."""
    page = assembly.hosted_page(OFFLINE_COPY).encode()
    return {
        **assembly.assets.files,
        **embed_files(assembly),
        ".nojekyll": b"",
        assembly.site.page_file: page,
    }


def export(folder: Path, out: Path) -> None:
    write_page(offline_file(*_verified(folder)), out)


def _verified(folder: Path) -> list[Assembly]:
    with keeping_processes():
        assemblies = [assemble(page) for page in read_pages(folder)]
        for assembly in assemblies:
            verify(assembly)
    return assemblies

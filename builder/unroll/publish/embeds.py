"""A page's embeds as files, and the `<iframe>` with which another page shows each."""

import re
from html import unescape
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from markupsafe import Markup

from unroll.publish.assembly import Assembly
from unroll.render.anchors import ids_in
from unroll.render.templates import template_faults
from unroll.source.embeds import Embed

GALLERY = "embeds.html"
_LINK = re.compile(r'(<a(?: data-page="[^"]*")? href=")([^"]*)"([^<>]*)')
_FRAME = Markup(
    '<iframe src="{}" title="{}" width="{}" height="{}" loading="lazy" sandbox="{}" '
    'style="border:0;max-width:100%"></iframe>'
)


class Frame(NamedTuple):
    embed: Embed
    path: str
    """In the built site."""
    html: str
    snippet: Markup
    preview: Markup
    """The same frame for the page beside it, wherever that is served from."""


def frames(page: Assembly) -> list[Frame]:
    found = []
    for embed, assembly in page.embeds:
        site, html = assembly.site, _with_links_out(assembly.hosted_page())
        path = _beside(page, embed.file)
        title = f"{site.settings.title}: {assembly.context['embed'].title}"
        url = site.settings.url
        snippet, preview = (
            _FRAME.format(address, " ".join(title.split()), *embed.size, _sandbox(html, host))
            for address, host in ((url + quote(path), url), (quote(embed.file), ""))
        )
        found.append(Frame(embed, path, html, snippet, preview))
    return found


def embed_files(page: Assembly) -> dict[str, bytes]:
    """By path in the built site: each embed, its assets, and a page that shows them all."""
    if not (framed := frames(page)):
        return {}
    files = {name: data for _, each in page.embeds for name, data in each.assets.files.items()}
    with template_faults(page.site):
        template = page.html.templates.get_template(GALLERY)
        gallery = template.render(page.context, frames=framed, root=page.site.root)
    files[gallery_path(page)] = page.from_depth(gallery, page.site.root).encode()
    return files | {frame.path: frame.html.encode() for frame in framed}


def embed_paths(page: Assembly) -> list[str]:
    """Where `embed_files` puts each embed, and the page that shows them all."""
    paths = [_beside(page, embed.file) for embed, _ in page.embeds]
    return [*paths, gallery_path(page)] if paths else []


def gallery_path(page: Assembly) -> str:
    return _beside(page, GALLERY)


def _beside(page: Assembly, name: str) -> str:
    return PurePosixPath(page.site.page_file).with_name(name).as_posix()


def _with_links_out(html: str) -> str:
    """A link to what the embed lacks leads to the full page. None may replace the embed itself."""
    anchors = ids_in(html)

    def aim(link: re.Match[str]) -> str:
        start, href, rest = link.groups()
        if " download=" in rest or (href[:1] == "#" and unquote(unescape(href[1:])) in anchors):
            return link[0]
        page = "./" if href[:1] in ("", "#") else ""
        return f'{start}{page}{href}"{rest} target="_blank"'

    return _LINK.sub(aim, html)


def _sandbox(html: str, url: str) -> str:
    """The least that lets all of it work."""
    allowed = {
        "scripts": True,
        # With no origin, it can read even its own files only from a host that sends CORS headers.
        "same-origin": not (urlsplit(url).hostname or "").endswith(".github.io"),
        "popups": True,  # For the link to the full page,
        "popups-to-escape-sandbox": True,  # which must be able to print and to download.
        "downloads": bool(re.search(r'<[^<>]* (?:download="|data-widget="download")', html)),
    }
    return " ".join(f"allow-{name}" for name, is_needed in allowed.items() if is_needed)

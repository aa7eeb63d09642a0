"""Links that lead nowhere, and pictures with no description."""

import posixpath
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from unroll.commands.build import OFFLINE_COPY
from unroll.commands.check.report import Report
from unroll.errors import suggestion
from unroll.publish.assembly import Assembly
from unroll.publish.embeds import embed_paths
from unroll.render.anchors import ids_in
from unroll.source.site import Site


def check_links(assembly: Assembly, report: Report) -> None:
    """Links to other sites are not followed, so a check needs no network."""
    anchors = {"", "top", *ids_in(assembly.hosted_page())}
    folder = posixpath.dirname(assembly.site.page_file)
    beside = {OFFLINE_COPY, *embed_paths(assembly)}
    for address, place in assembly.html.attachments.unpublished_links:
        parts = urlsplit(address)
        if posixpath.normpath(posixpath.join(folder, unquote(parts.path))) in beside:
            continue
        if parts.path:
            report.add(place, address, f"broken link: {_lack(assembly.site, unquote(parts.path))}")
        elif (anchor := unquote(parts.fragment)) not in anchors:
            report.add(place, address, f"broken link: no '#{anchor}'{suggestion(anchor, anchors)}")
    for link, fragment, place in assembly.html.attachments.page_links:
        if (anchor := unquote(link.anchor(fragment))) not in (there := {"", *link.anchors}):
            cause = f"the page '{link.page.name}' has no '#{anchor}'{suggestion(anchor, there)}"
            report.add(place, link.href(fragment), f"broken link: {cause}")
    for what, place in assembly.html.undescribed:
        report.add(place, what, f"{what} has no description")


def _lack(site: Site, path: str) -> str:
    if not site.course:
        return f"the site has no file '{path}'"
    first = next((part for part in PurePosixPath(path).parts if part not in ("..", "/")), "")
    others = [page.name for page in site.course.pages]
    hint = "" if first in others else suggestion(first, others)
    return f"the site has no page or file '{path}'{hint}"

"""An assembled page, and the HTML that it gives for a host or for the offline file."""

import hashlib
from base64 import b64encode
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from unroll.publish.assets import Assets
from unroll.publish.bundles import Bundles
from unroll.publish.used_python import PublishedPython
from unroll.render.by_step import ByStep
from unroll.render.html import HtmlRenderer
from unroll.render.page_links import from_depth
from unroll.render.planner import PlannedCell
from unroll.render.prerenderer import Prerenderer
from unroll.render.templates import template_faults
from unroll.source.embeds import Embed
from unroll.source.python.importing import SitePython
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

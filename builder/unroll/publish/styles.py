"""A site's own `style.css`."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from unroll.errors import Place
from unroll.publish.assets import Assets
from unroll.publish.old_browsers import lowered_styles
from unroll.source.site import Site
from unroll.source.text_files import read_text

_REFERENCE = re.compile(r"""/\*.*?(?:\*/|\Z)|@import\b|url\(\s*(["']?)(.*?)\1\s*\)""", re.DOTALL)
_FONT = re.compile(r"(?<![\w-])(?:--serif|--sans|font|font-family)\s*:([^;}]*)", re.IGNORECASE)
_STANDARD_FONT = re.compile(r"var\(--(?:serif|sans|mono)\)|inherit")


def changes_fonts(styles: str) -> bool:
    """If so, the standard fonts may go unused, and are not worth fetching ahead."""
    return any(not _STANDARD_FONT.search(family) for family in _FONT.findall(styles))


def own_styles(site: Site, assets: Assets) -> str:
    """The site's `style.css` for older browsers too, with its fonts and images published."""
    paths = (folder / "style.css" for folder in reversed(site.layers))
    return "".join(_published(path, site, assets) for path in paths if path.is_file())


def _published(path: Path, site: Site, assets: Assets) -> str:
    styles = read_text(site.own_file(path, Place(path, 1)))

    def publish(match: re.Match[str]) -> str:
        if match[0].startswith("/*"):
            return ""
        place = Place(path, styles.count("\n", 0, match.start()) + 1)
        address = urlsplit(match[2] or "")
        if match[0] == "@import" or address.netloc:
            raise place.error("a page calls no other host and imports no styles; copy them in")
        if address.scheme == "data" or not address.path:
            return match[0]
        file = site.own_file(path.parent / unquote(address.path), place)
        return f'url("{assets.link_file(file)}")'

    return lowered_styles(_REFERENCE.sub(publish, styles)).replace("</", "<\\/")

"""The site's own files that its prose links to or shows, which are published beside the page."""

from collections.abc import Callable
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token

from unroll.errors import Place
from unroll.render.anchors import Anchors, chapter_anchor
from unroll.render.media import MEDIA_TYPES
from unroll.render.page_links import PageLink, above_site, page_link
from unroll.source.python.blame import blamed
from unroll.source.site import Site


class Attachments:
    def __init__(self, site: Site, publish_file: Callable[[Path], str], anchors: Anchors) -> None:
        self._site, self._publish_file, self._anchors = site, publish_file, anchors
        self._chapters = {path: chapter_anchor(at) for at, path in enumerate(site.chapters)}
        self._links: list[tuple[str, Place, Path]] = []
        self.page_links: list[tuple[PageLink, str, Place]] = []
        """Those to other pages, each with its fragment."""

    @property
    def unpublished_links(self) -> list[tuple[str, Place]]:
        """Those that lead to no file, and to no heading of the file that they name."""
        return [
            (href, place)
            for href, place, path in self._links
            if not href.startswith("#") or self._anchors.heading_for(path, href[1:]) is None
        ]

    def link(self, token: Token) -> Token:
        """A link to a chapter leads to its part of the page, and one to a file is a download."""
        href, place = str(token.attrs["href"]), token.meta.get("place")
        address = urlsplit(href)
        if not place or address.scheme or address.netloc:
            return token
        if href.startswith("#"):
            return self._link_in_page(token, place.path, address.fragment)
        path = place.path.parent / unquote(address.path)
        with blamed(self._site, place):  # The system may refuse the very name.
            is_download = path.is_file() and path.suffix.lower() != ".md"
        if anchor := self._chapters.get(chapter := Path(normpath(path))):
            return self._link_in_page(token, chapter, address.fragment or anchor)
        if not is_download and (link := page_link(self._site, place.path, address.path)):
            return self._link_to_page(token, link, address.fragment)
        if above := above_site(self._site, place.path, address.path):
            return token.copy(attrs={**token.attrs, "href": address._replace(path=above).geturl()})
        if not is_download:
            self._links.append((href, place, path))
            return token
        published = self._publish_file(self._site.own_file(path, place))
        return token.copy(attrs={**token.attrs, "href": published, "download": path.name})

    def _link_to_page(self, token: Token, link: PageLink, fragment: str) -> Token:
        place = token.meta["place"]
        if link.page.name == self._site.name and (anchor := link.anchor(fragment)):
            return self._link_in_page(token, link.chapter or place.path, fragment or anchor)
        self.page_links.append((link, fragment, place))
        attrs = {"data-page": link.page.name, **token.attrs, "href": link.href(fragment)}
        return token.copy(attrs=attrs)

    def _link_in_page(self, token: Token, path: Path, fragment: str) -> Token:
        self._links.append((f"#{fragment}", token.meta["place"], path))
        index = self._anchors.add_link(path, fragment)
        return token.copy(attrs={**token.attrs, "href": f"#{fragment}", "data-link": index})

    def media(self, token: Token) -> tuple[str, str, str]:
        """The file's kind (image, video or audio), its name, and its published address."""
        place, address = token.meta["place"], urlsplit(str(token.attrs["src"]))
        if address.scheme or address.netloc:
            raise place.error("a page calls no other host; copy the file into the site's folder")
        with blamed(self._site, place):
            path = self._site.own_file(place.path.parent / unquote(address.path), place)
        if not (media_type := MEDIA_TYPES.get(path.suffix.lower())):
            raise place.error(
                f"browsers cannot show '{path.name}'; use an image, video or sound such as .png, "
                ".jpg, .svg, .mp4 or .mp3, or drop the '!' to offer it as a download"
            )
        return media_type.split("/")[0], path.name, self._publish_file(path)

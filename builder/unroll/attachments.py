"""The site's own files that its prose links to or shows, which are published beside the page."""

from urllib.parse import unquote, urlsplit

from markdown_it.token import Token

from unroll.assets import Assets
from unroll.errors import Place
from unroll.site import Site
from unroll.site_python import blamed


class Attachments:
    def __init__(self, site: Site, assets: Assets) -> None:
        self._site, self._assets = site, assets
        self.unpublished_links: list[tuple[str, Place]] = []

    def link(self, token: Token) -> Token:
        """A link to one of the site's files becomes a download. Any other stays as it is."""
        href, place = str(token.attrs["href"]), token.meta.get("place")
        address = urlsplit(href)
        if not place or address.scheme or address.netloc:
            return token
        path = place.path.parent / unquote(address.path)
        with blamed(self._site, place):  # The system may refuse the very name.
            is_download = path.is_file() and path.suffix.lower() != ".md"
        if not is_download:
            self.unpublished_links.append((href, place))
            return token
        published = self._assets.link(path.name, self._site.own_file(path, place).read_bytes())
        return token.copy(attrs={**token.attrs, "href": published, "download": path.name})

    def image(self, token: Token) -> tuple[str, str]:
        """The file's name, and its published address."""
        place, address = token.meta["place"], urlsplit(str(token.attrs["src"]))
        if address.scheme or address.netloc:
            raise place.error("a page calls no other host; copy the image into the site's folder")
        with blamed(self._site, place):
            path = self._site.own_file(place.path.parent / unquote(address.path), place)
        return path.name, self._assets.link(path.name, path.read_bytes())

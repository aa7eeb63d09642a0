"""The list of a course's pages for search engines, as sitemaps.org sets it out."""

from collections.abc import Sequence
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from unroll.source.site import Site

SITEMAP = "sitemap.xml"
SITEMAP_MARK = b"<!-- Made with Unroll. -->"


def sitemap_files(pages: Sequence[Site]) -> dict[str, bytes]:
    """Empty unless the site is a course that knows its address."""
    if not (pages[0].course and pages[0].url):
        return {}
    urls = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for page in pages:
        SubElement(SubElement(urls, "url"), "loc").text = quote(page.url, safe="%/:@!$&'()*+,;=~")
    indent(urls)
    text = tostring(urls, encoding="UTF-8", xml_declaration=True)
    return {SITEMAP: b"\n".join([text, SITEMAP_MARK, b""])}

"""A course's pages as one document, for the offline file.

They stand end to end in a `<noscript>`, so with scripts off they read as one long page. With
scripts on, a browser keeps that as text, and `choose_page.js` writes out one page from stretches
of it. So whatever the pages have in common is held once.
"""

import json
import re
from collections.abc import Iterator, Mapping, Set
from enum import Enum, auto
from html import escape
from urllib.parse import quote

from unroll.toolchain.template import TEMPLATE

_COMMON = re.compile(r'(<script\b.*?</script>|<style>.*?</style>| href="data:[^"]*")', re.DOTALL)
_FONT = re.compile(r"(@font-face\{[^}]*\})")
_PAGE_LINK = re.compile(r'<a data-page="([^"]*)" href="[^"#]*(#[^"]*)?"')
_OWN_LINK = re.compile(r'(<a\b[^>]* href="#)([^"]*)(?=")')
_ID = re.compile(r'( id=")([^"]*)(?=")')
# Every page has these, and they would lie on top of one another.
_PLAIN_STYLE = "<style>.ledger,.skip,body>div~div .no-script{display:none}</style>"


class _Use(Enum):
    OWN = auto()
    COMMON = auto()
    """Another page may have the same, which then serves both."""
    WITHOUT_SCRIPTS = auto()


def joined_pages(pages: Mapping[str, str]) -> str:
    """`pages` has each one's HTML, by name."""
    held: list[str] = []
    length = 0
    common: dict[str, tuple[int, int]] = {}
    stretches: dict[str, list[tuple[int, int]]] = {name: [] for name in pages}
    targets = _link_targets(pages)
    for name, page in pages.items():
        for use, text in _pieces(name, page, targets[name]):
            stretch = common.get(text) if use is _Use.COMMON else None
            if stretch is None:
                stretch = (length, length + len(text.encode("utf-16-le")) // 2)  # As JavaScript.
                held.append(text)
                length = stretch[1]
            if use is _Use.COMMON:
                common[text] = stretch
            if use is not _Use.WITHOUT_SCRIPTS:
                stretches[name].append(stretch)
    script = (TEMPLATE / "scripts/sharing/choose_page.js").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html data-engine="loading" data-offline>\n<head>\n'
        f'<meta charset="utf-8">\n<noscript data-pages="{escape(json.dumps(stretches))}">'
        f"{''.join(held)}{_PLAIN_STYLE}</noscript>\n<script>{script}</script>\n</body>\n</html>\n"
    )


def _link_targets(pages: Mapping[str, str]) -> dict[str, set[str]]:
    """The ids in each page that a link leads to."""
    targets = {name: {link[2] for link in _OWN_LINK.finditer(page)} for name, page in pages.items()}
    for page in pages.values():
        for name, fragment in _PAGE_LINK.findall(page):
            targets[name].add(fragment[1:])
    return targets


def _pieces(name: str, page: str, targets: Set[str]) -> Iterator[tuple[_Use, str]]:
    # A browser would change these as it read them, and so move every stretch after.
    page = re.sub(r"\r\n?", "\n", page).replace("\0", "")
    opening = re.findall(r'<html (lang="[^"]*" dir="[^"]*")', page)[:1]
    page = page.rpartition("</body>")[0]
    for index, part in enumerate(_COMMON.split(page)):
        if index % 2 == 0:
            marked = _marked(part, name, "".join(opening), targets).split("\0")
            uses = (_Use.OWN, _Use.WITHOUT_SCRIPTS)
            yield from ((uses[at % 2], text) for at, text in enumerate(marked) if text)
        elif part.startswith("<style>"):
            # Each page trims its own fonts, but most of them come out the same.
            yield _Use.OWN, "<style>"
            rules = _FONT.split(part.removeprefix("<style>").removesuffix("</style>"))
            yield from ((_Use.COMMON, text) for text in rules if text)
            yield _Use.OWN, "</style>"
        else:
            yield _Use.COMMON, part
    yield _Use.WITHOUT_SCRIPTS, "</div>"


def _marked(html: str, name: str, language: str, targets: Set[str]) -> str:
    """What only the long page needs stands between NULs. There, an id begins with its page."""

    def with_page(found: re.Match[str]) -> str:
        return found[1] + f"\0{name}/\0" * (found[2] in targets) + found[2]

    def to_page(link: re.Match[str]) -> str:
        page, fragment = link[1], link[2] or ""
        within = f'href="#{page}/{fragment[1:]}"'
        return f'<a data-page="{page}" \0{within} data-\0href="?page={quote(page)}{fragment}"'

    html = _OWN_LINK.sub(with_page, _ID.sub(with_page, html))
    html = _PAGE_LINK.sub(to_page, html)
    html = re.sub(r"<body\b[^>]*>", lambda tag: f'{tag[0]}\0<div id="{name}/" {language}>\0', html)
    return re.sub(r"</?noscript>", "\0", html)

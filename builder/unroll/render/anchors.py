"""Anchors for headings, and links to them. They are given out once all other ids are known."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote

from markupsafe import Markup

_ID = re.compile(r""" id=["']([^"']*)""")
_HEADING = re.compile(r'(<h\d) data-heading="(\d+)"')
_TO_HEADING = re.compile(r'<a data-to-heading="(\d+)"')
_LINK = re.compile(r'<a href="([^"]*)"([^<>]*?) data-link="(\d+)"')


class Anchors:
    def __init__(self, steps: Sequence[str]) -> None:
        self._steps = set(steps)
        self._slugs: list[str] = []
        self._links: list[tuple[Path, str]] = []
        # What each heading's anchor would be if its file were a page of its own.
        self._in_file: dict[tuple[Path, str], int] = {}
        self._file_names: dict[Path, _Names] = {}

    def add_heading(self, path: Path, words: str) -> int:
        self._slugs.append(slug(words))
        name = self._file_names.setdefault(path, _Names(set())).take(self._slugs[-1])
        self._in_file[path, name] = len(self._slugs) - 1
        return len(self._slugs) - 1

    def add_link(self, path: Path, fragment: str) -> int:
        """A link that means the heading in that file, if it has one of that name."""
        self._links.append((path, fragment))
        return len(self._links) - 1

    def heading_for(self, path: Path, fragment: str) -> int | None:
        if unquote(fragment) in self._steps or fragment == "top":
            return None
        return self._in_file.get((path, _folded(unquote(fragment))))

    def foreseen(self) -> list[str]:
        """The anchors that `fill` will give to the headings, for links from other pages."""
        names = _Names({"top", *self._steps})
        return [names.take(each) for each in self._slugs]

    def fill(self, page: str) -> str:
        names = _Names({"top", *map(unescape, _ID.findall(page, page.find("<body")))})
        given: dict[int | None, str] = {}

        def name(heading: re.Match[str]) -> str:
            given[int(heading[2])] = anchor = names.take(self._slugs[int(heading[2])])
            return f'{heading[1]} id="{anchor}"'

        def aim(link: re.Match[str]) -> str:
            anchor = given.get(self.heading_for(*self._links[int(link[3])]))
            return f'<a href="{"#" + quote(anchor) if anchor else link[1]}"{link[2]}'

        named = _HEADING.sub(name, page)
        named = _TO_HEADING.sub(lambda link: f'<a href="#{given.get(int(link[1]), "")}"', named)
        return _LINK.sub(aim, named)


class _Names:
    """Gives out "a", then "a-1", "a-2" and so on."""

    def __init__(self, taken: set[str]) -> None:
        self._taken, self._repeats = taken, Counter[str]()

    def take(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._repeats[wanted] += 1
            name = f"{wanted}-{self._repeats[wanted]}"
        self._taken.add(name)
        return name


def to_heading(index: int) -> Markup:
    """A link's first attribute, which `fill` turns into the address of that heading."""
    return Markup('data-to-heading="{}"').format(index)


def chapter_anchor(index: int) -> str:
    return f"chapter.{index}"


def slug(words: str) -> str:
    """As on GitHub: lower case, hyphens for spaces, and no punctuation or symbols."""
    letters = _folded(words).strip().replace(" ", "-")
    kept = (each for each in letters if each in "-_" or unicodedata.category(each)[0] in "LMN")
    return "".join(kept) or "section"


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.lower())


def ids_in(html: str) -> set[str]:
    """Whatever a link within this page can lead to."""
    return set(map(unescape, re.findall(r' id="([^"]*)"', html)))

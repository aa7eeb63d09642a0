"""Links from one page of a course to another.

Each is written as `<a data-page="NAME" href="...">`, with an address from the root of the site.
"""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from os.path import normpath
from pathlib import Path
from urllib.parse import quote, unquote

from unroll.live.plan import steps_among
from unroll.render.anchors import Anchors, chapter_anchor
from unroll.source.course import INDEX, Course, PageOutline
from unroll.source.page_names import composed
from unroll.source.site import Site

_LINK = re.compile(r'(<a data-page="[^"]*" href=")(?:\./)?')


@dataclass(frozen=True)
class PageLink:
    page: PageOutline
    chapter: Path | None = None
    """The Markdown file, if the link names one."""

    @property
    def anchors(self) -> list[str]:
        """All that a link to the page may end in."""
        chapters = map(chapter_anchor, range(len(self.page.chapters)))
        steps = steps_among(list(self.page.steps))
        return ["top", *chapters, *steps, *self._headings.foreseen()]

    def anchor(self, fragment: str) -> str:
        """A heading of the file may have had to give way to another with the same words."""
        if not fragment:
            number = self.page.chapters.index(self.chapter) if self.chapter else 0
            return chapter_anchor(number) if number else ""
        files = [self.chapter] if self.chapter else self.page.chapters
        found = (self._headings.heading_for(file, fragment) for file in files)
        index = next((each for each in found if each is not None), None)
        if index is None or (not self.chapter and unquote(fragment) in self.anchors):
            return fragment
        return quote(self._headings.foreseen()[index])

    @cached_property
    def _headings(self) -> Anchors:
        anchors = Anchors(self.page.steps)
        for path, words in self.page.headings:
            anchors.add_heading(path, words)
        return anchors

    def href(self, fragment: str) -> str:
        anchor = self.anchor(fragment)
        return (self.page.address or "./") + (anchor and f"#{anchor}")


def page_link(site: Site, written_in: Path, path: str) -> PageLink | None:
    """`path` may lead to a page's folder or file, as on GitHub, or be its address on the web."""
    if not site.course:
        return None
    path = unquote(path).replace("\\", "/")
    # An address may start from the page or from the root, since pages stand side by side.
    starts = [site.folder] if path.startswith("/") else [written_in.parent, site.home, site.folder]
    for start in starts:
        meant = composed(normpath(start / path.lstrip("/")))
        if link := _link_to(site.course, meant.removesuffix(f"{os.sep}index.html"), site.folder):
            return link
    return None


def _link_to(course: Course, meant: str, root: Path) -> PageLink | None:
    for page in course.pages:
        if meant == composed(str(page.folder)):
            return PageLink(page)
        for chapter in page.chapters:
            if meant in (composed(str(chapter)), composed(str(chapter.parent))):
                return PageLink(page, chapter)
    return PageLink(course.page(INDEX)) if meant == composed(str(root)) else None


def above_site(site: Site, written_in: Path, path: str) -> str | None:
    """The address of a folder that a course is published inside, for a link like `../../`."""
    folder = Path(normpath(written_in.parent / path))
    if not site.course or path.strip("./") or folder not in site.folder.parents:
        return None
    return site.root + "../" * (site.folder.parents.index(folder) + 1)


def from_depth(page: str, root: str) -> str:
    """`root` leads from where the page is published to the root of the site, like `../`."""
    return _LINK.sub(lambda link: link[1] + root, page) if root else page

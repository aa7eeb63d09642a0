"""Links from one page of a course to another.

Each is written as `<a data-page="NAME" href="...">`, with an address from the root of the site.
"""

import os
import re
from dataclasses import dataclass
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote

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

    def anchor(self, fragment: str) -> str:
        """A heading of the file may have had to give way to another with the same words."""
        if not self.chapter:
            return fragment
        if not fragment:
            number = self.page.chapters.index(self.chapter)
            return chapter_anchor(number) if number else ""
        anchors = Anchors(self.page.steps)
        tags = [f'<a id="{step}">' for step in self.page.steps]
        tags += (f'<h2 data-heading="{anchors.add_heading(*each)}">' for each in self.page.headings)
        tags += [f'<a href="#{fragment}" data-link="{anchors.add_link(self.chapter, fragment)}"']
        return anchors.fill("".join(["<body>", *tags])).rpartition('href="#')[2].rstrip('"')

    def href(self, fragment: str) -> str:
        anchor = self.anchor(fragment)
        return (self.page.address or "./") + (anchor and f"#{anchor}")


def page_link(site: Site, written_in: Path, path: str) -> PageLink | None:
    """`path` may lead to a page's folder or file, as on GitHub, or be its address on the web."""
    if not site.course:
        return None
    path = unquote(path)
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

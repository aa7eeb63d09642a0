"""What each page of a course knows of the others. It comes from their Markdown alone."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

INDEX = "index"


@dataclass(frozen=True)
class PageOutline:
    name: str
    title: str
    description: str
    language: str
    direction: str
    label: str
    """That of its first chapter, such as "Lesson 2"."""
    folder: Path
    chapters: tuple[Path, ...]
    steps: tuple[str, ...]
    headings: tuple[tuple[Path, str], ...]
    """The file and the words of each, in reading order."""
    section: str = ""
    """What it and its neighbours stand under in the contents, such as "Autumn term"."""
    letters: str = field(default="", compare=False)
    """The Latin ones in its prose. Trimmed fonts keep every page's, so that pages share them."""

    @property
    def address(self) -> str:
        return address_of(self.name)


@dataclass(frozen=True)
class Course:
    title: str
    language: str
    direction: str
    pages: tuple[PageOutline, ...]
    """In reading order. One of them is `index`."""

    def page(self, name: str) -> PageOutline:
        return next(page for page in self.pages if page.name == name)

    def around(self, name: str) -> tuple[PageOutline | None, PageOutline | None]:
        """The page before this one, and the page after it."""
        padded, at = [None, *self.pages, None], self.pages.index(self.page(name))
        return padded[at], padded[at + 2]


def address_of(name: str) -> str:
    """From the root of the built site."""
    return "" if name == INDEX else f"{quote(name)}/"

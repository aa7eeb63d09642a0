"""A site's folder: its settings, and which files are what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from glob import glob
from os import PathLike
from os.path import normpath, relpath
from pathlib import Path

from unroll.errors import BuildError, Place, suggestion
from unroll.live.modules import PACKAGE
from unroll.source.chapter_files import find_chapters
from unroll.source.copies import is_litter
from unroll.source.course import INDEX, Course, address_of
from unroll.source.folders import files_in
from unroll.source.language.cldr import conventions
from unroll.source.language.tags import page_language
from unroll.source.language.typography import typeset
from unroll.source.markdown.front_matter import is_draft, stated_description
from unroll.source.not_chapters import MARGINS
from unroll.source.settings import Settings, read_settings
from unroll.source.text_files import TomlFile


@dataclass(frozen=True)
class Site:
    """A site of one page, or one page of a course together with what its pages share."""

    folder: Path
    """The whole site's, which is the package `content`."""
    file: TomlFile
    settings: Settings
    chapters: list[Path]
    """The Markdown files, in reading order."""
    home: Path
    """The page's own folder. Outside a course it is the site's."""
    name: str = INDEX
    course: Course | None = None
    own_data: tuple[str, ...] = ()
    """Those patterns of `data` that a page of a course gives itself."""

    @property
    def page_file(self) -> str:
        """Where the page goes in the built site."""
        return "index.html" if self.name == INDEX else f"{self.name}/index.html"

    @property
    def root(self) -> str:
        """What leads from there to the root of the built site."""
        return "" if self.name == INDEX else "../"

    @property
    def url(self) -> str:
        """The page's address, if the site's is known."""
        return self.settings.url and self.settings.url + address_of(self.name)

    @property
    def layers(self) -> list[Path]:
        """Where to look for a file by its name: with the page, and then with what is shared."""
        return list(dict.fromkeys([self.home, self.folder]))

    @property
    def folders(self) -> list[Path]:
        """The site's own folder, then the page's, then each chapter's."""
        beside_chapters = (path.parent for path in self.chapters)
        return list(dict.fromkeys([self.folder, self.home, *beside_chapters]))

    def is_shared(self, path: Path) -> bool:
        """Whether a file is the course's, and so gives way to the page's own."""
        return not path.is_relative_to(self.home)

    def path_of(self, packed: str) -> Path:
        """The file that the browser knows by a name such as `content/waves/figures.py`."""
        return self.folder / packed.removeprefix(f"{PACKAGE}/")

    def find(self, name: str | PathLike[str], asked_at: Place) -> Path:
        """A file to publish, by its path in the page's folder or else in the site's."""
        paths = [Path(normpath(each / str(name).replace("\\", "/"))) for each in self.layers]
        return self.own_file(next(filter(Path.exists, paths), paths[0]), asked_at)

    @cached_property
    def data_files(self) -> list[Path]:
        """What the `data` setting names. A pattern never takes a hidden file or a backup."""
        return self._files_matching(self.settings.data)

    @cached_property
    def shared_data(self) -> set[Path]:
        """Those of them that only the course names, and that this page may have no use for."""
        own = self._files_matching(self.own_data) if self.course else self.data_files
        return set(self.data_files) - set(own)

    def _files_matching(self, patterns: Iterable[str]) -> list[Path]:
        found = set()
        for pattern in patterns:
            is_own = pattern in self.own_data
            place = (self.file if is_own else self.file.beneath or self.file).place_of("data")
            # Unlike Path.glob, this skips names that start with a dot.
            names = glob(pattern.replace("\\", "/"), root_dir=self.folder, recursive=True)  # noqa: PTH207
            paths = [self.folder / name for name in names if (self.folder / name).is_file()]
            paths = [path for path in paths if names == [pattern] or not is_litter(path)]
            found |= {self.own_file(path, place) for path in paths or [self.folder / pattern]}
        return sorted(found)

    @property
    def prose_files(self) -> list[Path]:
        """The chapters, then the ledger and the footer if there are any."""
        return [*self.chapters, *filter(None, map(self.markdown, MARGINS))]

    def markdown(self, name: str) -> Path | None:
        """The optional `ledger` or `footer`, unless it is a draft."""
        if name == "ledger" and not self.chapters:  # A list of pages has nothing to follow.
            return None
        files = (md for folder in self.layers for md in files_in(folder, ".md"))
        named = (md for md in files if md.stem.lower() == name)
        return next((md for md in named if not is_draft(md)), None)

    def own_file(self, path: Path, asked_at: Place) -> Path:
        """A file to publish, which must lie inside the site."""
        # A path typed on Windows must also build on the machine that publishes the site.
        path = Path(str(path).replace("\\", "/"))
        resolved = path.resolve()
        if not resolved.is_relative_to(self.folder):
            raise asked_at.error(f"'{path.name}' is outside the site's folder; copy it in")
        inside = resolved.relative_to(self.folder)
        if any(part.startswith(".") for part in inside.parts):
            raise asked_at.error(f"'{path.name}' is hidden, and hidden files are never published")
        if re.search("[\udc80-\udcff]", str(inside)):  # How Python keeps undecodable bytes.
            raise asked_at.error("this name is not in the system's encoding; rename it")
        if path.is_dir():
            raise asked_at.error(f"'{path.name}' is a folder; name the files in it")
        if not path.is_file():
            beside = asked_at.path.parent / path.name
            if path.parent == self.home and beside.is_relative_to(self.home) and beside.is_file():
                meant = beside.relative_to(self.home).as_posix()
                raise asked_at.error(f"no file '{path.name}'; did you mean '{meant}'?")
            if self.course and path.is_relative_to(here := asked_at.path.parent):
                folders = (self.folder, *(page.folder for page in self.course.pages))
                others = (folder / path.relative_to(here) for folder in folders)
                if other := next(filter(Path.is_file, others), None):
                    meant = Path(relpath(other, here)).as_posix()
                    raise asked_at.error(f"no file '{path.name}'; did you mean '{meant}'?")
            nearby = (each.name for each in path.parent.glob("*"))
            raise asked_at.error(f"no file '{path.name}'{suggestion(path.name, nearby)}")
        return path


def read_site(folder: Path) -> Site:
    """A site of one page. `read_pages` reads a course too."""
    folder = folder.resolve()
    file = settings_file(folder)
    return site_of(folder, file, read_settings(file))


def settings_file(folder: Path) -> TomlFile:
    path = folder / "site.toml"
    if not path.is_file():
        raise BuildError(f"no such file; {_where_else(folder)}", path)
    return TomlFile(path)


def site_of(folder: Path, file: TomlFile, settings: Settings, home: Path | None = None) -> Site:
    place = file.place_of("chapters" if settings.chapters or not home else "pages")
    what = f"the page '{home.name}'" if home else "the site"
    chapters = find_chapters(home or folder, settings.chapters, place, what)
    site = Site(folder, file, settings, chapters, home or folder)
    for text in site.prose_files:
        site.own_file(text, Place(text, 1))
    tag = page_language(site.prose_files, settings.language, file)
    written = settings.title, settings.description or stated_description(chapters[0])
    title, description = (typeset(each, conventions(tag)) for each in written)
    own = replace(settings, language=tag, title=title, description=description)
    return replace(site, settings=own)


def _where_else(folder: Path) -> str:
    nearby = [folder / "content", *folder.parents[:2]]
    if found := next((each for each in nearby if (each / "site.toml").is_file()), None):
        return f"did you mean the site in '{found}'?"
    return """a site needs one, with a line like title = "Hello"; 'unroll new' starts a site"""

"""A site's folder: its settings, and which files are what."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from glob import glob
from pathlib import Path

from natsort import natsort_keygen, ns

from unroll.errors import BuildError, Place, suggestion
from unroll.reading import TomlFile, read_text
from unroll.settings import Settings, read_settings

_NOT_CHAPTERS = {"readme", "license", "licence", "changelog", "ledger", "footer"}
_natural_key = lru_cache(maxsize=4096)(natsort_keygen(alg=ns.IGNORECASE))


@dataclass(frozen=True)
class Site:
    folder: Path
    file: TomlFile
    settings: Settings
    chapters: list[Path]
    """The Markdown files, in reading order."""

    @property
    def folders(self) -> list[Path]:
        """The site's own folder, then each chapter's."""
        return list(dict.fromkeys([self.folder, *(path.parent for path in self.chapters)]))

    @cached_property
    def data_files(self) -> list[Path]:
        """What the `data` setting names. A pattern never takes a hidden file."""
        place, found = self.file.place_of("data"), set()
        for pattern in self.settings.data:
            # Unlike Path.glob, this skips names that start with a dot.
            names = glob(pattern.replace("\\", "/"), root_dir=self.folder, recursive=True)  # noqa: PTH207
            paths = [self.folder / name for name in names if (self.folder / name).is_file()]
            found |= {self.own_file(path, place) for path in paths or [self.folder / pattern]}
        return sorted(found)

    def markdown(self, name: str) -> Path | None:
        """The optional `ledger` or `footer`."""
        return next((md for md in files_in(self.folder, ".md") if md.stem.lower() == name), None)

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
            nearby = (each.name for each in path.parent.glob("*"))
            raise asked_at.error(f"no file '{path.name}'{suggestion(path.name, nearby)}")
        return path


def entries_in(folder: Path) -> list[Path]:
    """In natural order, without hidden files and editors' lock files."""
    entries = (path for path in folder.iterdir() if not path.name.startswith((".", "~", "#")))
    return sorted(entries, key=lambda path: _natural_key(path.name))


def files_in(folder: Path, suffix: str) -> list[Path]:
    return [path for path in entries_in(folder) if path.suffix.lower() == suffix and path.is_file()]


def read_site(folder: Path) -> Site:
    folder = folder.resolve()
    path = folder / "site.toml"
    if not path.is_file():
        raise BuildError(f"no such file; {_where_else(folder)}", path)
    file = TomlFile(path)
    settings = read_settings(file)
    chapters = _chapters(folder, settings.chapters, file.place_of("chapters"))
    site = Site(folder, file, settings, chapters)
    for text in filter(None, [*chapters, site.markdown("ledger"), site.markdown("footer")]):
        site.own_file(text, Place(text, 1))
    for script in (script for each in site.folders for script in files_in(each, ".py")):
        read_text(script)  # Python's own complaint about UTF-16 names no file.
    return site


def _where_else(folder: Path) -> str:
    nearby = [folder / "content", *folder.parents[:2]]
    if found := next((each for each in nearby if (each / "site.toml").is_file()), None):
        return f"did you mean the site in '{found}'?"
    return """a site needs one, with a line like title = "Hello"; 'unroll new' starts a site"""


def _chapters(folder: Path, listed: list[str], place: Place) -> list[Path]:
    def markdown_of(entry: Path) -> list[Path]:
        files = files_in(entry, ".md") if entry.is_dir() else [entry]
        return [
            f for f in files if f.suffix.lower() == ".md" and f.stem.lower() not in _NOT_CHAPTERS
        ]

    found = {entry.name: files for entry in entries_in(folder) if (files := markdown_of(entry))}
    for name in listed:
        if name not in found:
            raise place.error(f"no chapter '{name}' with Markdown in it{suggestion(name, found)}")
    chapters = [path for name in dict.fromkeys(listed or found) for path in found[name]]
    if not chapters:
        raise place.error("the site has no chapter; add a folder with a Markdown file in it")
    return chapters

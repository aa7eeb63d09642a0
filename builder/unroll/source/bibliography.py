"""The works that a site cites, from the `sources.toml` beside the site or any chapter."""

from dataclasses import dataclass, fields

from unroll.errors import Place, choices, suggestion
from unroll.source.site import Site
from unroll.source.text_files import TomlFile


@dataclass(frozen=True)
class Source:
    title: str
    authors: str = ""
    published: str = ""
    year: str = ""
    url: str = ""


class Bibliography:
    def __init__(self, site: Site) -> None:
        self._known: dict[str, Source] = {}
        self._numbers: dict[str, int] = {}
        shared: dict[str, Source] = {}
        for path in (folder / "sources.toml" for folder in site.folders):
            if path.is_file():
                _read(TomlFile(path), shared if site.is_shared(path) else self._known)
        self._known = shared | self._known

    @property
    def cited(self) -> list[Source]:
        return [self._known[key] for key in self._numbers]

    def cite(self, key: str, place: Place) -> tuple[int, Source]:
        """A source and its number, which follows the order of first mention."""
        if key not in self._known:
            raise place.error(f"no source '{key}' in a sources.toml{suggestion(key, self._known)}")
        return self._numbers.setdefault(key, len(self._numbers) + 1), self._known[key]


def _read(file: TomlFile, known: dict[str, Source]) -> None:
    names = [field.name for field in fields(Source)]
    for key, entry in file.data.items():
        if key in known:
            raise file.place_of(key).error(f"the source '{key}' is in another sources.toml too")
        if not isinstance(entry, dict):
            raise file.place_of(key).error("start each source with its key, like [shannon]")
        for name in entry:
            if name not in names:
                raise file.place_of(key, name).error(f"unknown '{name}'{choices(name, names)}")
        if "title" not in entry:
            raise file.place_of(key).error(f"the source '{key}' needs a title")
        source = Source(**{name: _text(detail) for name, detail in entry.items()})
        if source.url and not source.url.lower().startswith(("http://", "https://")):
            raise file.place_of(key, "url").error("a url must start with https:// or http://")
        known[key] = source


def _text(detail: object) -> str:
    return ", ".join(map(str, detail)) if isinstance(detail, list) else str(detail)

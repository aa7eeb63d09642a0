"""Read a site as its pages. One with no `pages` setting has one."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from glob import glob
from pathlib import Path

from unroll.errors import BuildError, suggestion
from unroll.live.language import speaking
from unroll.source.chapter_files import note_outside_pages
from unroll.source.course import INDEX, Course, PageOutline
from unroll.source.headings import first_paragraph, headings_in, opening_title
from unroll.source.language.cldr import conventions
from unroll.source.language.typography import typeset
from unroll.source.markdown.chapter import read_chapter, step_names
from unroll.source.page_names import composed, page_folders
from unroll.source.settings import Settings, read_settings
from unroll.source.site import Site, settings_file, site_of
from unroll.source.text_files import TomlFile, read_text

_WHOLE_SITE = ("pages", "url")
_LATIN = re.compile("[\xa0-\xffŒœ€™]")


def read_pages(
    folder: Path, *, faults: dict[str, BuildError] | None = None, earlier: Course | None = None
) -> list[Site]:
    """In reading order. None of the site's Python is run.

    With `faults`, a page of a course that cannot be read is noted there, and the others know it as
    they did in `earlier`.
    """
    root = folder.resolve()
    file = settings_file(root)
    shared = read_settings(file)
    if not shared.pages:
        return [site_of(root, file, shared)]
    if shared.chapters:
        cause = "a site with 'pages' has no chapters of its own; move this to a page's site.toml"
        raise file.place_of("chapters").error(cause)
    if shared.embeds:
        cause = "an embed belongs to one page; move this to a site.toml in that page's folder"
        raise file.place_of("embeds").error(cause)
    title, description = (
        typeset(words, conventions(shared.language)) for words in (shared.title, shared.description)
    )
    shared = replace(shared, title=title, description=description)
    folders = page_folders(root, shared.pages, file.place_of("pages"))
    note_outside_pages(root, set(folders.values()))
    known = {outline.name: outline for outline in earlier.pages} if earlier else {}
    # With no folder for the front page, the root shows the contents.
    pages = [] if INDEX in folders else [Site(root, file, shared, [], root)]
    outlines = list(map(_outline, pages))
    for name, home in folders.items():
        page = unread = Site(root, file, replace(shared, title="", description=""), [], home, name)
        try:
            page = _page(name, home, file, shared)
            outlines.append(_outline(page))
        except BuildError as error:
            if faults is None:
                raise
            faults[name] = error
            outlines.append(
                known.get(name) or replace(_outline(unread), chapters=(*page.chapters,))
            )
        pages.append(page)
    course = Course(title, shared.language, shared.direction, tuple(outlines))
    return [
        replace(page, course=course, settings=_described(page, outline, shared))
        for page, outline in zip(pages, outlines, strict=True)
    ]


def chosen_pages(pages: Sequence[Site], name: str | None) -> list[Site]:
    """For the option `--page`."""
    wanted = name and composed(name).rstrip("/\\")
    if found := [page for page in pages if wanted in (None, page.name)]:
        return found
    raise BuildError(f"no page is named '{name}'{suggestion(name or '', (p.name for p in pages))}")


def _page(name: str, home: Path, shared_file: TomlFile, shared: Settings) -> Site:
    """Its title and its description are empty, unless its own settings give them."""
    file, settings = shared_file, replace(shared, title="", description="")
    own_data: tuple[str, ...] = ()
    if (home / "content/site.toml").is_file():  # As `unroll new` leaves it.
        cause = f"the page '{name}' holds a whole project; move what is in its 'content' up a level"
        raise shared_file.place_of("pages").error(cause)
    if (home / "site.toml").is_file():
        file = TomlFile(home / "site.toml", beneath=shared_file)
        own = read_settings(file, needs_title=False)
        for key in (key for key in _WHOLE_SITE if key in file.data):
            raise file.place_of(key).error(f"'{key}' belongs in the whole site's site.toml")
        own_data = tuple(_from_root(pattern, home) for pattern in own.data)
        settings = replace(
            replace(settings, **{key: getattr(own, key) for key in file.data}),
            image=_from_root(own.image, home) if "image" in file.data else shared.image,
            data=[*shared.data, *own_data],
            packages=list(dict.fromkeys([*shared.packages, *own.packages])),
            words=shared.words | own.words,
            macros=shared.macros | own.macros,
        )
    return replace(site_of(home.parent, file, settings, home), name=name, own_data=own_data)


def _from_root(pattern: str, home: Path) -> str:
    """A page's path means its own file, or else the shared one."""
    pattern = pattern.replace("\\", "/")

    def is_in(folder: Path) -> bool:
        found = glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
        return bool(found) or (folder / pattern).exists()

    is_shared = not pattern or (is_in(home.parent) and not is_in(home))
    return pattern if is_shared else posixpath.normpath(posixpath.join(home.name, pattern))


def _outline(page: Site) -> PageOutline:
    settings = page.settings
    with speaking(conventions(settings.language)):
        chapters = [read_chapter(path) for path in page.chapters]
    opening = chapters[0].tokens if chapters else []
    unnamed = page.name.replace("-", " ").replace("_", " ")
    return PageOutline(
        name=page.name,
        title=settings.title.strip() or opening_title(opening) or unnamed[0].upper() + unnamed[1:],
        description=settings.description or first_paragraph(opening),
        language=settings.language,
        direction=settings.direction,
        label=chapters[0].label if len(chapters) == 1 else "",
        section=settings.section,
        letters="".join(set(_LATIN.findall("".join(map(read_text, page.chapters))))),
        folder=page.home,
        chapters=tuple(page.chapters),
        steps=tuple(step_names(chapters)),
        headings=tuple(
            (each.path, words) for each in chapters for words in headings_in(each.tokens)
        ),
    )


def _described(page: Site, outline: PageOutline, shared: Settings) -> Settings:
    """The front page speaks for the whole site."""
    own = page.settings
    if page.name == INDEX:
        description = own.description or shared.description or outline.description
        return replace(own, title=own.title or shared.title, description=description)
    return replace(own, title=outline.title, description=outline.description or shared.description)

"""Which Markdown files are a site's chapters, and what other writing is passed over."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from unroll.errors import Place, shown_path, suggestion
from unroll.source.folders import entries_in, files_in
from unroll.source.markdown.front_matter import is_draft
from unroll.source.not_chapters import MARGINS, is_beneath_notice, why_set_aside

_OTHER_WRITING = {".ipynb", ".markdown", ".mdown", ".mdx", ".mkd", ".qmd", ".rmd", ".rst", ".adoc"}
_ONLY_MD = "only files that end in .md are read"
_already_said: dict[Path, list[str]] = {}
"""For each site, so that `serve` does not repeat itself at every save."""


def find_chapters(site: Path, listed: list[str], place: Place, what: str) -> list[Path]:
    """In reading order. `listed` is the setting `chapters`, and `place` is its line."""
    entries = [_listed_entry(site, name, place) for name in listed] or _unasked(site)
    wanted = list(dict.fromkeys(path for entry in entries for path in _markdown_of(entry)))
    margins = [path for path in files_in(site, ".md") if _is_margin(path, site)]
    drafts = [path for path in wanted + margins if path.is_file() and is_draft(path)]
    chapters = [path for path in wanted if path not in drafts]
    passed_over = [
        *((path, "it is a draft") for path in drafts),
        *_passed_over(site, site, {*entries, *wanted, *margins}),
    ]
    notes = [_note(path, why) for path, why in passed_over]
    if not chapters:
        cause = f"{what} has no chapter; add a folder with a Markdown file in it"
        raise place.error("\n".join([cause, *notes]))
    _say_once(site, notes)
    return chapters


def note_outside_pages(site: Path, pages: set[Path]) -> None:
    """A course shows only the writing in its pages' folders."""
    outside = (path for path in _unasked(site) if path not in pages and _markdown_of(path))
    in_folder, loose = "'pages' does not list it", "it is in no page's folder"
    _say_once(site, [_note(path, in_folder if path.is_dir() else loose) for path in outside])


def _say_once(site: Path, notes: list[str]) -> None:
    for note in notes:
        if note not in _already_said.get(site, []):
            print(note, file=sys.stderr)
    _already_said[site] = notes


def _unasked(folder: Path) -> list[Path]:
    candidates = (path for path in entries_in(folder) if _is_markdown(path) or path.is_dir())
    return [path for path in candidates if not is_beneath_notice(path) and not why_set_aside(path)]


def _markdown_of(entry: Path) -> list[Path]:
    if not entry.is_dir():
        return [entry] if _is_markdown(entry) else []
    return [path for path in _unasked(entry) if path.is_file()]


def _listed_entry(site: Path, name: str, place: Place) -> Path:
    entry, missing = site, f"no chapter '{name}' with Markdown in it"
    for part in PurePosixPath(name.replace("\\", "/")).parts:
        # Looked up in a listing, so that case matters on every system and ".." finds nothing.
        inside = {path.name: path for path in entries_in(entry)} if entry.is_dir() else {}
        if part not in inside:
            known = (each for each, path in inside.items() if _markdown_of(path))
            raise place.error(missing + suggestion(part, known))
        entry = inside[part]
    if entry == site or _is_margin(entry, site):
        raise place.error(missing)
    if not _markdown_of(entry):
        found = _passed_over(entry, site, set()) if entry.is_dir() else [(entry, _ONLY_MD)]
        notes = (_note(path, why) for path, why in found)
        raise place.error("\n".join([missing, *notes]))
    return entry


def _passed_over(folder: Path, site: Path, asked: set[Path]) -> Iterator[tuple[Path, str]]:
    """A chapter that `chapters` merely omits is no surprise, so it is not among these."""
    for path in entries_in(folder):
        is_folder = path.is_dir()
        if not is_folder and path.suffix.lower() not in {".md", *_OTHER_WRITING}:
            continue
        if path in asked:
            yield from _passed_over(path, site, asked) if is_folder else ()
        elif is_beneath_notice(path):
            continue
        elif is_folder:
            if path.is_symlink() or not os.access(path, os.R_OK | os.X_OK):
                continue
            inner, why = list(_passed_over(path, site, asked)), why_set_aside(path)
            if not why or any(each.is_relative_to(path) for each in asked):
                yield from inner
            elif inner or _markdown_of(path):
                yield path, f"{why}; {_how_to_ask(path, site)}"
        elif not _is_markdown(path):
            yield path, _ONLY_MD
        elif why := why_set_aside(path) or _why_too_deep(path, site):
            yield path, f"{why}; {_how_to_ask(path, site)}"


def _why_too_deep(path: Path, site: Path) -> str | None:
    return None if site in path.parents[:2] else "it is more than one folder deep"


def _how_to_ask(path: Path, site: Path) -> str:
    return f"""to show it, list "{path.relative_to(site).as_posix()}" in 'chapters'"""


def _is_markdown(path: Path) -> bool:
    return path.suffix.lower() == ".md"


def _is_margin(path: Path, site: Path) -> bool:
    return path.parent == site and _is_markdown(path) and path.stem.lower() in MARGINS


def _note(path: Path, why: str) -> str:
    return f"{shown_path(path)}: left out, since {why}"

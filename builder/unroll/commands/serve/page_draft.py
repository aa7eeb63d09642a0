"""One page as it was last built, and which saves can change it."""

import json
import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

from unroll.commands.build import hosted_files
from unroll.commands.serve.edition import Edition, edition_of
from unroll.errors import BuildError, shown_path
from unroll.publish.assembly import Assembly, assemble
from unroll.publish.embeds import gallery_path
from unroll.source.baking.reads import state_of
from unroll.source.course import Course
from unroll.source.python.importing import SitePython
from unroll.source.site import Site
from unroll.toolchain.cache import fingerprint

_OF_THE_PROSE = ("site.", "working.")  # The assets that hold the plan, and list the cells.


class PageDraft:
    def __init__(self) -> None:
        self.assembly: Assembly | None = None
        """The last that was written, as are the `files`."""
        self.files: dict[str, bytes] = {}
        self.is_stale = True
        self._python: SitePython | None = None
        self._reached: set[Path] = set()

    def assemble(self, site: Site) -> Assembly:
        """If only prose was edited, no value is worked out again."""
        earlier, self._python, self.is_stale = self._python, None, True
        if self.assembly and self.assembly.site.folder != site.folder:
            earlier = None  # The folder is a link, which now leads elsewhere.
        try:
            assembly = assemble(site, quickly=True, earlier=earlier)
        except BuildError as error:
            # Any other failure may leave a job half done, or a baked result half taken.
            if earlier and _is_slip_in_prose(error) and not earlier.baker.results:
                self._python = earlier
            raise
        self._python = assembly.python
        return assembly

    def keep(self, assembly: Assembly, files: dict[str, bytes]) -> None:
        self._reached = _reached(assembly)  # By the next save, its folders may be gone.
        self.assembly, self.files, self.is_stale = assembly, files, False

    @property
    def reads(self) -> dict[str, str]:
        """The state of each file that baked code has read."""
        results = self.assembly.python.baker.results.values() if self.assembly else ()
        return {source: state for result in results for source, state in result.reads.items()}

    def note_changes(self, paths: Collection[Path]) -> None:
        if self.assembly and not self.is_stale:
            site = self.assembly.site
            self.is_stale = any(_can_change(site, self._reached, path) for path in paths) or any(
                state_of(source) != state for source, state in self.reads.items()
            )

    def note_course(self, course: Course | None) -> None:
        if self.assembly and not self.is_stale:
            linked = {link.page.name for link, *_ in self.assembly.html.attachments.page_links}
            self.is_stale = _seen(course, linked) != _seen(self.assembly.site.course, linked)


def _is_slip_in_prose(error: BuildError) -> bool:
    return bool(error.place and error.place.path.suffix.lower() == ".md" and not error.__cause__)


def _reached(assembly: Assembly) -> set[Path]:
    site, python = assembly.site, assembly.python
    code = map(site.path_of, python.files)
    files = [*code, *python.paths.values(), *assembly.assets.own_files, *site.prose_files]
    return {*files, *map(Path.resolve, files)}  # A link counts, and so does what it leads to.


def _can_change(site: Site, reached: set[Path], path: Path) -> bool:
    """Any file can but another page's, and even that if this page has reached for it."""
    homes = {page.folder.resolve() for page in site.course.pages} if site.course else set()
    others = homes - {site.folder, site.home.resolve()}
    if not any(map(path.is_relative_to, others)):
        return True
    is_offered = any(
        path.match(pattern.rpartition("/")[2] or "*") for pattern in site.settings.data
    )
    return is_offered or any(each.is_relative_to(path) for each in reached)


def _seen(course: Course | None, linked: Collection[str]) -> Course | None:
    """Another page's steps and headings matter only to a link into it."""
    if not course:
        return None
    pages = (p if p.name in linked else replace(p, steps=(), headings=()) for p in course.pages)
    return replace(course, pages=tuple(pages))


def files_and_editions(assembly: Assembly) -> tuple[dict[str, bytes], dict[str, Edition]]:
    """Both are by path in the built site. The page is the first edition, and its embeds follow."""
    files = hosted_files(assembly)
    page = PurePosixPath(assembly.site.page_file)
    documents = {str(page.with_name(embed.file)): each for embed, each in assembly.embeds}
    editions = {
        path: edition_of(
            files[path],
            runtime=_runtime(each),
            plan=json.dumps(each.published.plan),
            places=_places(each),
        )
        for path, each in {str(page): assembly, **documents}.items()
    }
    if documents:
        gallery, framing = gallery_path(assembly), b"".join(files[path] for path in documents)
        editions[gallery] = edition_of(files[gallery], framing=framing)
    return files, editions


def _runtime(assembly: Assembly) -> str:
    """All that a tab would have to load afresh: its scripts, its Python and its data."""
    scripts, plan = assembly.context["bundles"], assembly.published.plan
    details = [
        [scripts.early, scripts.main, scripts.worker, assembly.site.url],
        {key: each for key, each in plan.items() if key not in ("cells", "steps", "homes")},
        sorted(name for name in assembly.assets.fetched if not name.startswith(_OF_THE_PROSE)),
    ]
    return fingerprint({**assembly.published.files, "": json.dumps(details).encode()})


def _places(assembly: Assembly) -> dict[str, object]:
    """For each cell, where each of its expressions is written."""
    folder, cells = assembly.site.folder, [cell.places for cell in assembly.cells]
    names = {path: str(shown_path(path)) for path in {at.path for cell in cells for at in cell}}
    return {
        "folder": "" if folder == Path.cwd() else f"{shown_path(folder)}{os.sep}",
        "cells": [[f"{names[at.path]}:{at.line}" for at in cell] for cell in cells],
    }

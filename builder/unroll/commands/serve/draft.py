"""A site that is built again at every save, for an author who is waiting to see a page."""

from collections.abc import Collection
from pathlib import Path

from unroll.commands.build import OFFLINE_COPY
from unroll.commands.serve.edition import Edition
from unroll.commands.serve.page_draft import PageDraft, files_and_editions
from unroll.errors import BuildError
from unroll.publish.offline import offline_file
from unroll.publish.output import names_written, write_site
from unroll.publish.sitemap import SITEMAP, sitemap_files
from unroll.publish.verify import verify
from unroll.source.pages import read_pages
from unroll.source.site import Site


class Draft:
    def __init__(self, folder: Path, out: Path) -> None:
        self._folder, self._out = folder, out
        self._sites: dict[str, Site] = {}
        self._unreadable: dict[str, BuildError] = {}
        self.pages: dict[str, PageDraft] = {}
        """By name, in reading order."""

    def look(self, changed: Collection[Path] | None = None) -> list[str]:
        """Read the site again, and name the pages to write. With None, all may have changed."""
        for page in self.pages.values():
            page.is_stale |= changed is None
            page.note_changes(changed or ())
        course, self._unreadable = next((s.course for s in self._sites.values()), None), {}
        sites = read_pages(self._folder, faults=self._unreadable, earlier=course)
        self._sites = {site.name: site for site in sites}
        self.pages = {name: self.pages.get(name) or PageDraft() for name in self._sites}
        for name, page in self.pages.items():
            page.is_stale |= name in self._unreadable
            page.note_course(self._sites[name].course)
        return [name for name, page in self.pages.items() if page.is_stale]

    def write_page(self, name: str) -> dict[str, Edition]:
        """Gives its documents, by path in the built site."""
        if not self.pages:  # This process takes over from one that was stuck.
            self.look()
        if name not in self.pages:
            raise BuildError(f"there is no longer a page '{name}'")
        if name in self._unreadable:
            raise self._unreadable[name]
        page = self.pages[name]
        assembly = page.assemble(self._sites[name])
        files, editions = files_and_editions(assembly)
        write_site(files, self._out, keeping=self._files_besides(page) - files.keys())
        page.keep(assembly, files)
        return editions

    def verify_page(self, name: str) -> None:
        """For a newer save, `serve` cuts this short by ending the programs that it has started."""
        if (page := self.pages.get(name)) and page.assembly:
            verify(page.assembly)

    def finish(self) -> None:
        """Add what belongs to the whole site, if all of it has been built."""
        pages = self.pages.values()
        assemblies = [page.assembly for page in pages if page.assembly and not page.is_stale]
        if assemblies and len(assemblies) == len(pages):
            files = {name: data for page in pages for name, data in page.files.items()}
            files |= sitemap_files(list(self._sites.values()))
            write_site({**files, OFFLINE_COPY: offline_file(*assemblies)}, self._out)

    def _files_besides(self, page: PageDraft) -> set[str]:
        others = [each for each in self.pages.values() if each is not page]
        if all(each.files for each in others):
            return {OFFLINE_COPY, SITEMAP}.union(*(each.files for each in others))
        return names_written(self._out)  # Some page's last good files are not known here.

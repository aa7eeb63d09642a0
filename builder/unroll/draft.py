"""A site that is built again at every save, for an author who is waiting to see the page."""

from pathlib import Path

from unroll.assembly import Assembly, assemble
from unroll.build import OFFLINE_COPY, hosted_files
from unroll.offline import offline_file
from unroll.output import write_site
from unroll.site import read_site


class Draft:
    def __init__(self, folder: Path, out: Path) -> None:
        self._folder, self._out = folder, out
        self._assembly: Assembly | None = None
        self._unfinished: tuple[Assembly, dict[str, bytes]] | None = None

    def write_page(self) -> None:
        """All but the offline copy. Values are kept from the last build if only prose changed."""
        # A build that fails may leave a job half done, so nothing is kept from it.
        last, self._assembly = self._assembly, None
        earlier = last.printer.python if last else None
        assembly = assemble(read_site(self._folder), quickly=True, earlier=earlier)
        files = hosted_files(assembly)
        write_site(files, self._out, keeping=[OFFLINE_COPY])
        self._assembly, self._unfinished = assembly, (assembly, files)

    def finish(self) -> None:
        """Bring the offline copy up to date with the page."""
        if self._unfinished:
            (assembly, files), self._unfinished = self._unfinished, None
            write_site({**files, OFFLINE_COPY: offline_file(assembly)}, self._out)

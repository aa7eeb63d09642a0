"""A site that is built again at every save, for an author who is waiting to see the page."""

from pathlib import Path

from unroll.assembly import Assembly, assemble
from unroll.build import OFFLINE_COPY, hosted_files
from unroll.offline import offline_file
from unroll.output import write_site
from unroll.site import read_site
from unroll.site_python import SitePython


class Draft:
    def __init__(self, folder: Path, out: Path) -> None:
        self._folder, self._out = folder, out
        self._last: tuple[Assembly, dict[str, bytes]] | None = None
        self._is_finished = True

    def write_page(self) -> None:
        """All but the offline copy, keeping the values that the latest edits cannot affect."""
        _, files = self._build(self._last[0].printer.python if self._last else None)
        write_site(files, self._out, keeping=[OFFLINE_COPY])
        self._is_finished = False

    def finish(self) -> bool:
        """Add the offline copy. True if the page had to be corrected as well."""
        if self._is_finished or not self._last:
            return False
        self._is_finished, (assembly, files) = True, self._last
        drafted = files
        if assembly.printer.python.is_patched:
            # One module can affect another without being imported by it, so make sure.
            assembly, files = self._build(None)
        write_site({**files, OFFLINE_COPY: offline_file(assembly)}, self._out)
        return files != drafted

    def _build(self, earlier: SitePython | None) -> tuple[Assembly, dict[str, bytes]]:
        self._last = None  # A build that fails may leave a job half done, so nothing is kept.
        assembly = assemble(read_site(self._folder), quickly=True, earlier=earlier)
        self._last = assembly, hosted_files(assembly)
        return self._last

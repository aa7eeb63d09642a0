"""What one page takes from the archives that all pages share, and when."""

from collections.abc import Callable
from dataclasses import dataclass

from unroll.runtime.archives import Files
from unroll.runtime.split import PACKAGES, REST, Archive, archives_of, held_by, module_at
from unroll.runtime.trace import LATE_PACKAGES, START_UP, Trace


@dataclass(frozen=True)
class Selection:
    start_up: list[Archive]
    """In the order in which to unpack them."""
    late: list[Archive]
    """Where two hold a module, the later one is the smaller."""

    def late_modules(self) -> dict[str, list[str]]:
        """By archive, the modules whose import unpacks it."""
        supplied, listed = held_by(self.start_up), {}
        for archive in reversed(self.late):
            listed[archive.name] = sorted(archive.modules.keys() - supplied)
            supplied |= archive.modules.keys()
        return listed


def select(
    shared: list[Archive], trace: Trace, files: Callable[[], Files], version: str
) -> Selection:
    """`files` gives all that the `shared` archives hold, and `version` changes when that does.

    A page that starts with most of a late archive loads it whole. If it needs less, it gets copies
    in an archive of its own, and so it does for what it imports later from the large remainders.
    """
    early = trace.loaded_by(START_UP)
    start_up = [each for each in shared if not each.is_late]
    start_up += [each for each in shared if each.is_late and each.is_mostly(early)]
    late = [each for each in shared if each not in start_up]

    remote = held_by(each for each in late if each.group in REST)
    groups = dict.fromkeys(remote & trace.stage_of.keys(), "late-site")
    groups |= dict.fromkeys(remote & trace.loaded_by(LATE_PACKAGES), "late-for-packages")
    groups |= dict.fromkeys(early - held_by(start_up), "extras")
    read = {PACKAGES + path for path in trace.files_read[START_UP] if not module_at(path)}
    own = (groups or read) and archives_of(
        "own-archives",
        [version, sorted(groups.items()), sorted(read)],
        files,
        lambda path: "extras" if path in read else groups.get(module_at(path)),
    )
    for archive in own or ():
        (late if archive.is_late else start_up).append(archive)
    return Selection(start_up, late)

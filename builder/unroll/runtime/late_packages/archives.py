"""Two archives for each late package: what the site's imports load of it, and its other modules."""

import json
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from unroll.live.walking import reached
from unroll.progress import progress
from unroll.runtime.archives import Files, browser_archive, module_name, top_of
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.late_files import LateFiles
from unroll.runtime.packages.archives import PACKAGES_FOLDER
from unroll.runtime.packages.files import is_native
from unroll.runtime.patches import wasm
from unroll.runtime.trace import LATE_PACKAGES, Trace
from unroll.toolchain.cache import hashed_name


@dataclass(frozen=True)
class LatePackages:
    others: dict[str, bytes]
    """The files that are left for the archives which all packages share."""
    archives: dict[str, bytes]
    modules: dict[str, list[str]]
    """By archive, the modules whose import unpacks it."""
    not_prefetched: list[str]
    """The worker leaves these to the page, or until Python reads them."""
    _reach: Mapping[str, Set[str]]
    _first_read: Mapping[str, Set[str]]
    _others_loaded: Set[str]

    def needs(self, late_modules: Mapping[str, list[str]]) -> dict[str, list[str]]:
        """By package, the assets that importing it reads. `late_modules` is the manifest's."""
        shared = {name for name, held in late_modules.items() if self._others_loaded & set(held)}
        return {
            package: sorted(shared.union(*(self._first_read.get(top, ()) for top in tops)))
            for package, tops in sorted(self._reach.items())
        }


def late_packages(
    files: Files, version: str, reach: Mapping[str, Set[str]], trace: Trace, late_files: LateFiles
) -> LatePackages:
    """`reach` is `Packages.late`. `version` changes whenever the compiled `files` do."""
    loaded = {module for module, stage in trace.stage_of.items() if stage == LATE_PACKAGES}
    # What start-up loads after all, through a package that does not declare it, stays there.
    early = {top for top, stage in trace.stage_of.items() if stage != LATE_PACKAGES}
    own = {path: content for path, content in files.items() if top_of(path) in reach.keys() - early}
    read = {path for path in own if module_name(path) in loaded}
    read = _with_libraries(read | own.keys() & set(trace.files_read.get(LATE_PACKAGES, ())), own)

    small = late_files.take_from(own, PACKAGES_FOLDER, keep=set())
    asset_of = {
        path: late_files.asset_of[f"{PACKAGES_FOLDER}/{path}"] for path in own - small.keys()
    }
    first_read: dict[str, set[str]] = defaultdict(set)
    for path in read & asset_of.keys():
        first_read[top_of(path)].add(asset_of[path])

    groups: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path in filter(_comes_with_an_import, small):
        groups[top_of(path)][path] = small[path]
    archives: dict[str, bytes] = {}
    modules, firsts = {}, []
    for top, group in sorted(groups.items()):
        code = (path for path in group.keys() - read if path.endswith(".pyc"))
        rest = sorted(path for path in code if module_name(path) != top)
        first, *more = _compressed(top, group, rest, version)
        archives |= dict([first, *more])
        modules[first[0]] = [top]
        modules |= {name: [str(module_name(path)) for path in rest] for name, _ in more}
        firsts.append(first[0])
        first_read[top].update([first[0]] if read & group.keys() else [])

    taken = asset_of.keys() | {path for group in groups.values() for path in group}
    return LatePackages(
        {path: content for path, content in files.items() if path not in taken},
        archives,
        modules,
        sorted([*firsts, *asset_of.values()]),
        reach,
        first_read,
        {module for module in loaded if module.partition(".")[0] not in groups},
    )


def _comes_with_an_import(path: str) -> bool:
    """Not so a shared library, which the linker may ask for before its package is imported."""
    first = path.partition("/")[0]
    return first.isidentifier() if "/" in path else first.endswith(".pyc")


def _with_libraries(paths: set[str], files: Files) -> set[str]:
    """These, and the shared libraries that the linker loads for them, unseen by the trace."""
    named: dict[str, list[str]] = defaultdict(list)
    for path in filter(is_native, files):
        named[PurePosixPath(path).name].append(path)

    def linked_to(path: str) -> list[str]:
        names = wasm.needed_libraries(files[path]) if files[path].startswith(wasm.MAGIC) else []
        return [each for name in names for each in named[name]]

    return reached(paths, linked_to)


def _compressed(top: str, files: Files, rest: list[str], version: str) -> list[tuple[str, bytes]]:
    def compress(folder: Path) -> None:
        # Empty files hold the other modules' places, for packages that list their own modules.
        parts = [{**files, **dict.fromkeys(rest, b"")}, {path: files[path] for path in rest}]
        with progress(f"Compressing {top}"):
            for number, part in enumerate(filter(None, parts), 1):
                archive = browser_archive(part, PACKAGES_FOLDER)
                (folder / str(number)).write_bytes(archive)

    division = json.dumps([version, sorted(files), rest]).encode()
    folder = cached_step("late-package", {"division": division}, compress)
    contents = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    return [
        (hashed_name(f"late-{top.lower()}-{number}.bin", content), content)
        for number, content in contents.items()
    ]

"""Assemble everything that a browser needs to run a site's Python."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from unroll.runtime.archives import module_name, read_zip
from unroll.runtime.bytecode.library import compiled_library
from unroll.runtime.bytecode.site_archive import SITE_FOLDER, site_archives, site_bytecode
from unroll.runtime.late_files import LateFiles
from unroll.runtime.late_packages.archives import late_packages
from unroll.runtime.late_packages.uses import Uses
from unroll.runtime.licences import runtime_licences
from unroll.runtime.packages import collect_packages
from unroll.runtime.packages.archives import PACKAGES_FOLDER, compiled_packages, package_archives
from unroll.runtime.patches.interpreter import interpreter_for
from unroll.runtime.selection import select
from unroll.runtime.selection.reach import RARE, optional_parts, out_of_reach
from unroll.runtime.split import (
    LIBRARY_FOLDER,
    held_by,
    in_packages,
    library_archives,
    unroll_archives,
)
from unroll.runtime.trace import START_UP, trace_shared, trace_site


@dataclass(frozen=True)
class Runtime:
    files: dict[str, bytes]
    """What to publish, side by side in one folder. Each name holds a hash of the content."""
    manifest: dict[str, Any]
    """The first argument of `startPython` in `python.js`."""
    licences: dict[str, str]
    hosted_only: set[str] = field(default_factory=set)
    """The files that an offline copy can do without."""
    late_packages: dict[str, list[str]] = field(default_factory=dict)
    """For each package that start-up leaves out, the files that importing it reads."""
    uses: Uses | None = None
    """Which of the site's code needs those packages, if there are any."""
    advice: str | None = None


def pack(
    packages: Sequence[str],
    site_files: Mapping[str, bytes],
    *,
    compile_site: bool = True,
    opening: Set[str] | None = None,
    snippets: Sequence[str] = (),
) -> Runtime:
    """Ship the host's `packages` and what they require, and `site_files` under `/site`.

    Without `compile_site` the browser compiles the site's modules, and an edit packs sooner.
    `opening` are the site's files that the first screen needs. The rest of its code may come later.
    `snippets` are the Python that the page runs from outside its modules.
    """
    shipped = collect_packages(packages)
    library = compiled_library()
    compiled = compiled_packages(shipped.files, library)
    shared = trace_shared(shipped, library, compiled)
    trace = trace_site(site_files, shipped, library, compiled, shared)

    own, *others = compiled
    listed, version = (read_zip(others[0]), others[0].parent.name) if others else ({}, "")
    late_files = LateFiles()
    late = late_packages(listed, version, shipped.late, trace, late_files)
    archives = library_archives(library, shared) + unroll_archives(own, shared)
    archives += package_archives(late.others, version, shared)
    chosen = select(
        archives,
        trace,
        lambda: library.files() | in_packages({**read_zip(own), **late.others}),
        own.parent.name + version,
    )
    packed = held_by(chosen.start_up + chosen.late)
    at_hand = {path for path in late.others if module_name(path) in packed}
    late_files.take_from(late.others, PACKAGES_FOLDER, keep={*at_hand, *trace.files_read[START_UP]})
    interpreter = interpreter_for(library, shipped.files, site_files)
    parts = optional_parts(interpreter)
    bytecode = site_bytecode(site_files, library) if compile_site else {}
    site = site_archives(site_files, bytecode, opening, late_files)
    unneeded = out_of_reach(chosen.late + parts, site_files, snippets, shipped, version, trace)
    hosted_only = {archive.name for archive in unneeded if archive.group in RARE}

    files = interpreter.files | late_files.assets | late.archives | site.files
    files |= {archive.name: archive.content for archive in chosen.start_up + chosen.late}
    stdlib = next(archive.name for archive in chosen.start_up if archive.group == "stdlib")
    manifest: dict[str, Any] = {
        **interpreter.manifest,
        "stdlib": stdlib,
        "archives": [
            *(each.name for each in chosen.start_up if each.name != stdlib),
            site.start_up,
        ],
        "lateModules": site.late_modules | chosen.late_modules() | late.modules,
        "notPrefetched": [*(archive.name for archive in unneeded), *late.not_prefetched],
        "soon": list(site.late_modules),
        "lateFiles": late_files.asset_of,
        "libraryFolder": LIBRARY_FOLDER,
        "siteFolder": SITE_FOLDER,
    }
    manifest["sizes"] = {name: len(content) for name, content in sorted(files.items())}
    licences = runtime_licences() | shipped.licences
    if not shipped.late:
        return Runtime(files, manifest, licences, hosted_only)

    uses = Uses(site_files, shipped.late.keys(), trace.plain_modules)
    lines = {f"{SITE_FOLDER}/{file}": lines for file, lines in uses.deferred_lines().items()}
    needs = late.needs(manifest["lateModules"])
    manifest["deferredImports"] = lines
    return Runtime(files, manifest, licences, hosted_only, needs, uses, shipped.advice)

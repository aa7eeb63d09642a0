"""Assemble everything that a browser needs to run a site's Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from unroll.runtime.archives import module_name, read_zip
from unroll.runtime.bytecode.library import compiled_library
from unroll.runtime.bytecode.site_archive import SITE_FOLDER, site_archive, site_bytecode
from unroll.runtime.late_files import LateFiles
from unroll.runtime.late_packages.archives import late_packages
from unroll.runtime.late_packages.uses import Uses
from unroll.runtime.licences import runtime_licences
from unroll.runtime.packages import collect_packages
from unroll.runtime.packages.archives import PACKAGES_FOLDER, compiled_packages, package_archives
from unroll.runtime.patches.interpreter import interpreter_for
from unroll.runtime.selection import select
from unroll.runtime.split import (
    LIBRARY_FOLDER,
    held_by,
    in_packages,
    library_archives,
    unroll_archives,
)
from unroll.runtime.trace import START_UP, trace_shared, trace_site
from unroll.toolchain.cache import hashed_name


@dataclass(frozen=True)
class Runtime:
    files: dict[str, bytes]
    """What to publish, side by side in one folder. Each name holds a hash of the content."""
    manifest: dict[str, Any]
    """The first argument of `startPython` in `python.js`."""
    licences: dict[str, str]
    late_packages: dict[str, list[str]] = field(default_factory=dict)
    """For each package that start-up leaves out, the files that importing it reads."""
    uses: Uses | None = None
    """Which of the site's code needs those packages, if there are any."""
    advice: str | None = None


def pack(
    packages: Sequence[str], site_files: Mapping[str, bytes], *, compile_site: bool = True
) -> Runtime:
    """Ship the host's `packages` and what they require, and `site_files` under `/site`.

    Without `compile_site` the browser compiles the site's modules, and an edit packs sooner.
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
    bytecode = site_bytecode(site_files, library) if compile_site else {}
    site = site_archive({**site_files, **bytecode}, late_files)
    site_name = hashed_name("site.bin", site)

    interpreter = interpreter_for(library, shipped.files, site_files)
    files = interpreter.files | late_files.assets | late.archives | {site_name: site}
    files |= {archive.name: archive.content for archive in chosen.start_up + chosen.late}
    stdlib = next(archive.name for archive in chosen.start_up if archive.group == "stdlib")
    manifest: dict[str, Any] = {
        **interpreter.manifest,
        "stdlib": stdlib,
        "archives": [*(each.name for each in chosen.start_up if each.name != stdlib), site_name],
        "lateModules": chosen.late_modules() | late.modules,
        "lateFiles": late_files.asset_of,
        "libraryFolder": LIBRARY_FOLDER,
        "siteFolder": SITE_FOLDER,
    }
    manifest["sizes"] = {name: len(content) for name, content in sorted(files.items())}
    licences = runtime_licences() | shipped.licences
    if not shipped.late:
        return Runtime(files, manifest, licences)

    uses = Uses(site_files, shipped.late.keys(), trace.plain_modules)
    lines = {f"{SITE_FOLDER}/{file}": lines for file, lines in uses.deferred_lines().items()}
    needs = late.needs(manifest["lateModules"])
    manifest |= {"deferredImports": lines, "notPrefetched": late.not_prefetched}
    return Runtime(files, manifest, licences, needs, uses, shipped.advice)

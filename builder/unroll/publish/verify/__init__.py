"""Stop a build whose page would change, or break, when Python starts in the reader's browser.

`replay` asks the packed runtime, under Node, for what the build has shown. The two modules of
differences say what counts as the same.
"""

import json
import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from unroll.live.inputs import Input
from unroll.progress import progress
from unroll.publish.assembly import Assembly
from unroll.publish.verify.replay import Mismatch, Trial, mismatches
from unroll.runtime.pins import NUMPY, PYTHON_VERSION
from unroll.toolchain.cache import cached_folder, fingerprint
from unroll.toolchain.node_process import end_if_reused

_REMEDIES = {
    "ZoneInfoNotFoundError": 'Install tzdata, and add "tzdata" to packages in site.toml.',
    "No module named 'content": "Add the module's file to data in site.toml.",
    "No module named '_": "The browser lacks that part of the standard library.",
    "ModuleNotFoundError": "Add the package to packages in site.toml.",
    "FileNotFoundError": (
        "Add the file to data in site.toml (in a course, the page's own), "
        "and spell its name as it is."
    ),
    "MemoryError": "Use smaller arrays: a browser gives Python about 2 GB.",
}
_SOURCES_OF_DIFFERENCE = (
    "Seed random numbers inside the function that draws them, use sorted() on a set or a list of "
    'files, give argsort kind="stable", and keep the clock out of values.'
)


def verify(assembly: Assembly) -> None:
    """A pass is cached. Rewording and reordering the prose leave it valid."""

    def run(folder: Path) -> None:
        with progress("Running the page in the browser's Python"):
            trials = [Trial("default", assembly.prerenderer.shown), *_settings_on_offer(assembly)]
            mismatch = _first_mismatch(assembly, trials)
            if mismatch and end_if_reused("session"):
                # Another page may have left something behind, which a reader would never meet.
                mismatch = _first_mismatch(assembly, trials)
            if mismatch:
                raise mismatch.place.error(f"{mismatch.cause.rstrip('.')}. {_remedy(mismatch)}")
        (folder / "passed").touch()

    if assembly.ships_python and assembly.prerenderer.shown:
        cached_folder(f"verified/{_key(assembly)}", run)
    for _, embedded in assembly.embeds:
        verify(embedded)


def _first_mismatch(assembly: Assembly, trials: list[Trial]) -> Mismatch | None:
    return next((mismatch for _, mismatch in mismatches(assembly, trials)), None)


def _settings_on_offer(assembly: Assembly) -> Iterator[Trial]:
    """The widgets are made by the build, and the browser's Python must accept what they send."""
    for name, definition in assembly.published.definitions.items():
        if isinstance(definition, Input):
            yield from (Trial(name, {}, {name: setting}) for setting in definition.extremes())


def _remedy(mismatch: Mismatch) -> str:
    versions = (
        f"Readers get Python {PYTHON_VERSION} and NumPy {NUMPY.version}, and this build has "
        f"{platform.python_version()} and {version('numpy')}: write what both compute alike, or "
        "build with theirs."
    )
    if mismatch.kind == "differs":
        return f"{_SOURCES_OF_DIFFERENCE} {versions}"
    return next((advice for sign, advice in _REMEDIES.items() if sign in mismatch.cause), versions)


def _key(assembly: Assembly) -> str:
    """All that decides the outcome. The site's archive is left out, as it orders the cells."""
    plan = assembly.published.plan
    results = {
        json.dumps([{**plan["cells"][index], "guard": None}, step, shown.content])
        for (index, step), shown in assembly.prerenderer.shown.items()
    }
    assets = [name for name in assembly.assets.fetched if not name.startswith("site.")]
    details = json.dumps([sorted(results), sorted(assets), plan["homes"], plan["steps"]])
    return fingerprint({**assembly.published.files, "": details.encode()})

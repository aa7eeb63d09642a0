"""The template's scripts and styles, bundled so that the page can carry them inline."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from unroll.errors import BuildError
from unroll.progress import progress
from unroll.publish.old_browsers import OLDEST_TO_RUN, lowered_styles
from unroll.toolchain.cache import cached_folder, fingerprint
from unroll.toolchain.downloads import npm_package
from unroll.toolchain.node import find_node
from unroll.toolchain.template import TEMPLATE
from unroll.toolchain.vendored import ESBUILD, XZ_DECODER, vendored

_ENTRIES = {
    "main": "scripts/main.js",
    "worker": "scripts/worker/main.js",
    "node": "scripts/worker/node.js",
    "preview": "scripts/preview/main.js",
    "styles": "styles/main.css",
    "embed_styles": "styles/embed.css",
}
_LATE_ENTRIES = {
    "working": "scripts/working/panel.js",
    "working_styles": "styles/working.css",
}
_BUNDLING_CODE = ("bundles.py", "old_browsers.py", "old_browsers.mjs", "../toolchain/vendored.py")
# In a browser that is too old, early.js starts nothing, and the prerendered page must stay.
_IF_STARTED = b'if(window[Symbol.for("unroll.runtime")]){%b}'
# By this `preview/rewriting.js` knows the calls of a rewritten page, whose scripts have no address.
_NAME_IN_TRACES = b"\n//# sourceURL=unroll-page-%b.js\n"


@dataclass(frozen=True)
class Bundles:
    early: str
    main: str
    without_python: str
    """What takes the place of `main` on a page that ships no Python."""
    worker: str
    node: str
    preview: str
    """What `unroll serve` adds to a page."""
    styles: str
    embed_styles: str
    working: str
    """A module that the page loads when a number or a figure is first opened."""
    working_styles: str


def bundles() -> Bundles:
    sources = [*TEMPLATE.rglob("*.js"), *TEMPLATE.rglob("*.css")]
    inputs = {path.relative_to(TEMPLATE).as_posix(): path.read_bytes() for path in sources}
    code = b"".join((Path(__file__).parent / name).read_bytes() for name in _BUNDLING_CODE)
    folder = cached_folder(f"bundles/{fingerprint({**inputs, '': code})}", _bundle)
    return Bundles(**{path.stem: path.read_text(encoding="utf-8") for path in folder.iterdir()})


def _bundle(folder: Path) -> None:
    oldest = ",".join(browser + version for browser, version in OLDEST_TO_RUN.items())
    with progress("Bundling the page's scripts"):
        _esbuild(_ENTRIES, oldest, folder, "--define:globalThis.HAS_PYTHON=true")
        _esbuild(
            {"without_python": _ENTRIES["main"]},
            oldest,
            folder,
            "--define:globalThis.HAS_PYTHON=false",
        )
        # This one tells a browser that it is too old, so any must be able to parse it.
        _esbuild({"early": "scripts/early.js"}, "es2017", folder)
        _esbuild(_LATE_ENTRIES, oldest, folder, "--format=esm")
        for main in (folder / "main.js", folder / "without_python.js"):
            main.write_bytes(_IF_STARTED % main.read_bytes())
        for name in ("early", "main", "without_python"):
            with (folder / f"{name}.js").open("ab") as script:
                script.write(_NAME_IN_TRACES % name.encode())
        for styles in list(folder.glob("*.css")):
            lowered = lowered_styles(styles.read_text(encoding="utf-8"), minify=True)
            styles.write_bytes(lowered.encode())


def _esbuild(entries: dict[str, str], target: str, folder: Path, *options: str) -> None:
    command = [
        *(find_node(), str(npm_package(ESBUILD) / "bin/esbuild")),
        *(f"{name}={path}" for name, path in entries.items()),
        *("--bundle", "--minify", f"--target={target}", "--external:*.woff2"),
        f"--alias:popover-polyfill={vendored('Popover Attribute Polyfill') / 'dist/popover-fn.js'}",
        f"--alias:xz-decompress={npm_package(XZ_DECODER) / 'dist/package/xz-decompress.js'}",
        "--external:node:*",
        f"--alias:temml={vendored('Temml') / 'dist'}",
        f"--outdir={folder}",
        *options,
    ]
    done = subprocess.run(command, cwd=TEMPLATE, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"cannot bundle the page's scripts:\n{done.stderr}")

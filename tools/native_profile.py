"""Record which native functions usual sites call: python -m tools.native_profile [BUILT ...].

Those functions start Python, and the rest come later. Run it when a pin moves, or when a page
fetches a late part before it is ready. Without folders, it builds the story and the examples.
"""

import json
import subprocess
import sys
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tools.pages import files_of, on_pages, with_worker_prelude
from tools.reader import DESKTOP, Reader
from unroll.commands.check.browser import launch
from unroll.runtime.bytecode.library import compiled_library
from unroll.runtime.patches import wasm
from unroll.runtime.patches.default_integer import NUMPY_CORE
from unroll.runtime.patches.parts.module import FUNCTION, Module, constant
from unroll.runtime.patches.parts.plan import PROFILE
from unroll.runtime.pins import NUMPY, PYODIDE, pyodide_folder

_ROOT = Path(__file__).parents[1]
_SITES = [
    _ROOT / "content",
    _ROOT / "tools/profile_site",
    *sorted(_ROOT.glob("builder/unroll/examples/*/content")),
]
# Each function marks a byte of memory, at the far end of a stack that never grows so deep.
_MARKS = {"interpreter": 4_200_000, "numpy": 4_300_000}
_MOST_FUNCTIONS = 100_000
_STORE_ONE = constant(1) + b"\x3a\0\0"
_STROKE = [[0.3, 0.2], [0.7, 0.2], [0.6, 0.5], [0.45, 0.85]]

# The worker gets the whole modules, with marks, in place of the cores.
_SWAP = """
WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, [module, imports]) {
    const part = WebAssembly.Module.imports(module).find((each) => each.module === "unroll:")?.name;
    if (!part) return new Instance(module, imports);
    const request = new XMLHttpRequest();
    request.open("GET", `%s${part}.wasm`, false);
    request.responseType = "arraybuffer";
    request.send();
    const instance = new Instance(new WebAssembly.Module(request.response), imports);
    self.memory ??= instance.exports.memory;
    return instance;
} });
"""
_READ_MARKS = "([at, length]) => [...new Uint8Array(memory.buffer, at, length)].join('')"


def marked(binary: bytes, marks: int) -> bytes:
    first = marks + len(Module(binary).imported(FUNCTION))
    return wasm.edit_functions(
        binary, lambda index, code: wasm.begun_with(code, constant(first + index) + _STORE_ONE)
    )


def read_through(reader: Reader) -> None:
    pads = reader.page.locator('[data-widget="pad"]')
    if pads.count():
        reader.draw([_STROKE], str(pads.first.get_attribute("data-name")))
    for slider in reader.page.locator("input[type=range]:visible").all()[:3]:
        slider.press("ArrowRight")
        reader.settle()
    for stop in reader.stops():
        reader.go_to(stop)


def called_by(site: Path, modules: dict[str, bytes], browser: Browser) -> dict[str, int]:
    """A bit for each function. The browser also passes for WebKit, where Pyodide calls others."""
    called, files = dict.fromkeys(_MARKS, 0), files_of(site)
    with on_pages({}) as pages:
        page = with_worker_prelude(files["index.html"], _SWAP % pages.address)
        pages.deploy(files | modules | {"index.html": page})
        for guise in ({}, {"user_agent": "AppleWebKit"}):
            reader = Reader(browser, **DESKTOP, reduced_motion="reduce", **guise)
            reader.open(pages.address)
            if not guise:
                read_through(reader)
            for worker in reader.page.workers:
                for name, at in _MARKS.items():
                    called[name] |= int(
                        worker.evaluate(_READ_MARKS, [at, _MOST_FUNCTIONS])[::-1], 2
                    )
            reader.page.close()
    return called


def built(site: Path, scratch: str) -> Path:
    out = Path(scratch, "-".join(site.parts[-2:]))
    subprocess.run([sys.executable, "-m", "unroll", "build", site, "--out", out], check=True)
    return out


def main() -> None:
    whole = {
        "interpreter": (pyodide_folder() / "pyodide.asm.wasm").read_bytes(),
        "numpy": compiled_library().files()[NUMPY_CORE],
    }
    modules = {f"{name}.wasm": marked(whole[name], at) for name, at in _MARKS.items()}
    profile = dict.fromkeys(_MARKS, 0)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch(playwright)
        for site in [*map(Path, sys.argv[1:])] or [built(site, scratch) for site in _SITES]:
            for name, called in called_by(site, modules, browser).items():
                profile[name] |= called
                print(f"{site.name}: {called.bit_count()} functions of {name}")
    lines = {name: textwrap.wrap(f"{called:x}", 90) for name, called in profile.items()}
    PROFILE.write_text(json.dumps({"pins": f"{PYODIDE}, {NUMPY}", **lines}, indent=2) + "\n")


if __name__ == "__main__":
    main()

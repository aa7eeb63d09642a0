import json
import lzma
import re
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from tests.builder.runtime.conftest import PACKAGES
from tools.pages import files_of, on_pages
from unroll.runtime import pack
from unroll.runtime.bytecode.library import compiled_library
from unroll.runtime.pins import pyodide_folder
from unroll.toolchain.downloads import npm_package
from unroll.toolchain.vendored import XZ_DECODER

SCRIPTS = Path(__file__).parents[3] / "site_template/scripts"

WORKER = b"""
import { prefetchLate, startPython } from "./worker/python.js";
let pyodide;
const commands = {
  async start(manifest) {
    const fractions = [];
    const source = { folder: new URL("assets/", location).href };
    const onProgress = (fraction) => fractions.push(fraction);
    pyodide = await startPython(manifest, source, onProgress, (python) => python);
    return fractions;
  },
  run: (code) => JSON.parse(pyodide.pyimport("json").dumps(pyodide.runPython(code))),
  prefetch: prefetchLate,
};
onmessage = async ({ data: [command, argument] }) => {
  try {
    postMessage({ result: await commands[command](argument) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
"""

AS_A_MODULE = b"""const module = {}, exports = {}, require = () => ({});
%b
export const { XzReadableStream } = module.exports;"""

ASK = """(message) => new Promise((resolve) => {
  window.worker ??= new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => data.missing || resolve(data);
  setTimeout(resolve, 60000, { error: "no answer" });
  worker.postMessage(message);
})"""


class Site:
    """A runtime served under a sub-path, and a page whose worker does as it is asked."""

    def __init__(self, page, manifest, pages):
        self.page, self.manifest, self.pages = page, manifest, pages
        self.files, self.requested = pages.files, pages.requested

    def ask(self, command, argument=None):
        answer = self.page.evaluate(ASK, [command, argument])
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    def start(self):
        return self.ask("start", self.manifest)

    def run(self, code):
        return self.ask("run", code)

    def path_of(self, pattern):
        (path,) = (path for path in self.files if re.match(f"assets/{pattern}", path))
        return path

    def late_requests(self):
        first = {f"assets/{name}" for name in self.manifest["archives"]}
        later = (path for path in self.requested if path not in first)
        return re.findall(r"late-([\w-]+)", " ".join(later))


@contextmanager
def opened(browser, runtime):
    files = {f"assets/{name}": content for name, content in runtime.files.items()}
    files |= files_of(SCRIPTS) | {"worker.js": WORKER, "index.html": b"<!doctype html>"}
    files["assets/xz.js"] = files["assets/xz.js"].replace(b'"xz-decompress"', b'"../decoder.js"')
    decoder = npm_package(XZ_DECODER) / "dist/package/xz-decompress.js"
    files["decoder.js"] = AS_A_MODULE % decoder.read_bytes()
    with on_pages(files) as pages, browser.new_context() as context:
        urls = []
        context.on("request", lambda request: urls.append(request.url))
        site = Site(context.new_page(), runtime.manifest, pages)
        site.page.goto(pages.address)
        yield site
    origin = pages.address.rsplit("/", 2)[0]
    assert [url for url in urls if not url.removeprefix("blob:").startswith(origin)] == []


@pytest.fixture
def site(browser, runtime):
    with opened(browser, runtime) as site:
        yield site


def test_decimals_and_times_are_written_as_on_linux(site):
    site.start()
    code = """
from datetime import datetime
from decimal import Decimal
from unroll.live.formatting import formatted
when = datetime(2024, 3, 1, 14, 5)
[
    *(formatted(Decimal(text), ",.2f") for text in ("-1234.5", "-0.004", "-Infinity")),
    *(when.strftime(each) for each in ("%-I%P", "[%l|%-l|%k]", "%^b %^A", "100%%P %d")),
]"""
    money, times = (
        ["-1,234.50", "0.00", "-Infinity"],
        ["2pm", "[ 2|2|14]", "MAR FRIDAY", "100%P 01"],
    )
    assert site.run(code) == money + times


def test_start_up_runs_the_site_without_a_late_archive(site):
    fractions = site.start()
    assert fractions == sorted(fractions)
    assert fractions[0] < 0.5 and fractions[-1] == 1

    assert site.run("from content.pixels import figures; figures.plan()") == {"title": "Größe"}
    code = """
import __hello__  # Frozen into the interpreter, so it needs no archive.
import gc, io, numpy as np, sample_package, unroll.live
from importlib.resources import files
weights = io.BytesIO()
np.savez_compressed(weights, bias=np.arange(2))
weights.seek(0)
[
    np.load(weights)["bias"].tolist(),
    (files("sample_package") / "tables/primes.txt").read_text(),
    (files("content") / "empty.npz").is_file(),
    sample_package.__doc__,
    gc.isenabled(),
]"""
    assert site.run(code) == [[0, 1], "2 3 5", True, "Kept.", True]
    assert site.run("import os; os.path.getsize('/site/content/data/heights.csv')") == 20_000
    assert site.run("np.linalg.norm([3, 4]).item()") == 5
    assert site.late_requests() == []

    # The site's bytecode is used: it alone lacks columns. Its source is there too.
    assert site.run("list(figures.plan.__code__.co_positions())[-1][2]") is None
    assert site.run("import inspect; inspect.getsource(figures.plan)").startswith("def plan")


def test_late_imports_work_in_the_middle_of_a_call(site):
    site.start()
    assert site.run("import numpy as np; np.linalg.solve([[2]], [6]).tolist()") == [3]
    assert site.late_requests() == ["numpy-linalg"]

    assert site.run("from content.pixels import figures; figures.rare()") == [1, [3, -1]]
    assert site.late_requests() == ["numpy-linalg", "site", "numpy-fft"]

    assert site.run("np.random.default_rng(7).random()") == np.random.default_rng(7).random()
    assert site.run("import pickle; pickle.loads(np.arange(2).dumps()).tolist()") == [0, 1]
    assert site.run("np.zeros(3).ctypes.shape[0]") == 3
    assert site.run("float(np.ma.masked_less([1, 2, 4], 2).mean())") == 3
    assert site.run("list('ж'.encode('koi8-r'))") == list("ж".encode("koi8-r"))
    assert site.run("import json.tool; json.tool.__name__") == "json.tool"
    with pytest.raises(RuntimeError, match="No module named 'pandas'"):
        site.run("import pandas")


def test_packages_load_late_with_their_data_and_native_code(site):
    site.start()
    listing = (
        "import pkgutil, sample_package as p; [m[1] for m in pkgutil.iter_modules(p.__path__)]"
    )
    assert site.run(listing) == ["on_the_host", "seldom"]
    assert site.run("from sample_package import seldom; seldom.ANSWER") == 42
    assert site.run("len(pkgutil.get_data('sample_package', 'tables/Große Zahlen.txt'))") == 20_000
    assert site.late_requests() == ["stdlib-common", "packages", "file-gro-e-zahlen"]

    code = "import fakenative; fakenative.compiled.fft([1, 2], 1.0, out=np.zeros(2, complex))"
    assert site.run(f"import numpy as np; {code}.real.tolist()") == [3, -1]
    assert site.late_requests()[-1] == "file-libhelp"
    assert site.run("from importlib import metadata; metadata.version('fakenative')") == "1.0"


def test_late_imports_and_files_recover_from_a_failed_download(site):
    site.start()
    path, read = (
        site.path_of("late-file-heights"),
        "len(open('/site/content/data/heights.csv').read())",
    )
    whole = site.files.pop(path)
    with pytest.raises(RuntimeError, match="OSError"):
        site.run(read)
    site.files[path] = whole
    assert site.run(read) == 20_000

    path = site.path_of("late-codecs")
    whole = site.files[path]
    site.files[path] = whole[:-1]
    with pytest.raises(RuntimeError, match=r"ConnectionError.*koi8_r.*late-codecs.*got \d+ of"):
        site.run("'ж'.encode('koi8-r')")
    with pytest.raises(RuntimeError, match="Could not load late-codecs"):
        site.ask("prefetch", {"everything": True})
    site.pages.deploy(site.files | {path: whole})
    assert site.run("'ж'.encode('koi8-r').hex()") == "d6"


IMPORT_EVERYTHING = """
import importlib, warnings
warnings.simplefilter("ignore")
failures = {}
for archive in %s.values():
    for name in archive:
        if name not in ("antigravity", "this") and not name.endswith("__main__"):
            try:
                importlib.import_module(name)
            except Exception as error:
                failures[name] = repr(error)
failures
"""


def test_after_the_prefetch_every_module_imports_offline(site):
    site.start()
    site.ask("prefetch", {"everything": True})
    site.files.clear()
    failures = site.run(IMPORT_EVERYTHING % json.dumps(site.manifest["lateModules"]))
    # These fail in a stock Pyodide too: they need Windows, processes or NumPy's source tree.
    hopeless = r"encodings\.(mbcs|oem)|.*windows|.*interpreter|multiprocessing\.|.*cversions"
    hopeless += "|sample_package.on_the_host"
    assert {name: why for name, why in failures.items() if not re.match(hopeless, name)} == {}
    assert site.run("from numpy import *; polynomial.Polynomial([1, 2])(3).item()") == 7
    assert site.run("len(open('/site/content/data/heights.csv').read())") == 20_000


@pytest.mark.parametrize(("asset", "kept"), [("pyodide-core", 1000), ("stdlib", 0)])
def test_a_faulty_asset_is_named(site, asset, kept):
    path = site.path_of(asset)
    site.files[path] = site.files[path][:kept]
    with pytest.raises(RuntimeError, match=f"^Could not load {path.removeprefix('assets/')}: "):
        site.start()


def test_no_library_needs_a_symbol_that_was_dropped(site, runtime):
    names = """async ([hex, list]) => {
        const module = await WebAssembly.compile(Uint8Array.fromHex(hex));
        return WebAssembly.Module[list](module).map(({ name }) => name);
    }"""

    def listed(module, which):
        return set(site.page.evaluate(names, [module.hex(), which]))

    stock = listed((pyodide_folder() / "pyodide.asm.wasm").read_bytes(), "exports")
    dropped = stock - listed(lzma.decompress(runtime.files[runtime.manifest["wasm"]]), "exports")
    assert len(dropped) > len(stock) / 2
    libraries = [code for path, code in compiled_library().files().items() if path.endswith(".so")]
    assert len(libraries) > 10
    for library in libraries:
        assert not dropped & listed(library, "imports")


def test_a_site_that_uses_ctypes_keeps_every_symbol(browser, site_files):
    code = b"import ctypes\nresults = ctypes.CDLL(None).labs(-5), ctypes.CDLL(None).ffs(8)"
    runtime = pack(PACKAGES, site_files | {"content/c.py": code}, compile_site=False)
    with opened(browser, runtime) as site:
        site.start()
        assert site.run("from content.c import results; results") == [5, 4]

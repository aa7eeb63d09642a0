"""Each trick that shortens start-up still takes hold on the pinned Pyodide and NumPy."""

import json
import lzma
import random

from unroll.publish.offline import as_text
from unroll.runtime.guest.boot import DEFERRED
from unroll.runtime.patches import wasm
from unroll.runtime.pins import NUMPY, pyodide_folder, wheel_folder
from unroll.runtime.run_pyodide import run_pyodide


def functions_of(module):
    found = []
    wasm.edit_functions(module, lambda _, code: found.append(code) or code)
    return found


def test_the_evaluation_loop_gains_its_idle_catch(runtime):
    shipped = functions_of(lzma.decompress(runtime.files[runtime.manifest["wasm"]]))
    try_block, catch_all = b"\x06\x40", b"\x19\x0b"
    for function in sorted(shipped, key=len)[-5:]:
        assert len(function) > 10_000
        assert try_block in function[:200] and catch_all in function[:200]


def test_most_symbols_are_not_bound(runtime):
    stock = (pyodide_folder() / "pyodide.asm.mjs").read_bytes().count(b"wasmExports[")
    assert (
        lzma.decompress(runtime.files[runtime.manifest["glue"]]).count(b"wasmExports[") < stock / 2
    )


def test_each_stand_in_keeps_out_a_module_that_would_otherwise_load(runtime, tmp_path):
    run_pyodide(
        "import json, sys, numpy\n"
        "with open('/job/loaded.json', 'w') as file: json.dump(list(sys.modules), file)",
        doing="listing what a stock start-up loads",
        stdlib=pyodide_folder() / "python_stdlib.zip",
        mounts={"/job": tmp_path, "/numpy": wheel_folder(NUMPY)},
        env={"PYTHONPATH": "/numpy", "PYTHONDONTWRITEBYTECODE": "1"},
    )
    in_stock = json.loads((tmp_path / "loaded.json").read_text())
    late = [name for modules in runtime.manifest["lateModules"].values() for name in modules]
    assert [name for name in DEFERRED if name not in in_stock or name not in late] == []


def test_the_offline_encoding_is_an_eighth_shorter_than_base64():
    assert len(as_text(random.Random(0).randbytes(6000))) == 8000 * 7 / 8

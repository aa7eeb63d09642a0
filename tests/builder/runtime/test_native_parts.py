"""The interpreter and NumPy, split into a core and late parts, do what the whole ones do."""

import hashlib
import json
import random
import threading
from io import BytesIO

import pytest

from tests.builder.runtime.test_python_in_browser import opened
from unroll.runtime.patches import wasm
from unroll.runtime.patches.parts.instructions import CALL, mentions_in
from unroll.runtime.patches.parts.module import constant
from unroll.runtime.patches.parts.plan import PROFILE
from unroll.runtime.pins import NUMPY, PYODIDE, pyodide_folder, wheel_folder
from unroll.runtime.run_pyodide import run_pyodide

# Each gives a checksum. The first reads the tables that stay, while those that left are absent.
PROBES = """
import sys, zlib
import numpy as np

EVERY = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x20000)]))

def checksum(results):
    return zlib.crc32(repr(results).encode())

def text():
    tests = [str.isalpha, str.isdigit, str.isprintable, str.isidentifier]
    return checksum([EVERY.upper(), EVERY.casefold(), [bytes(map(test, EVERY)) for test in tests]])

def numpy():
    import cmath
    results, numbers = [cmath.acosh(3), cmath.atanh(2j)], np.arange(1, 30)[::-1]
    functions = [each for _, each in sorted(vars(np).items()) if isinstance(each, np.ufunc)]
    for kind in "bBhHfdegFD":
        array = numbers.astype(kind)
        results += [np.sort(array), np.partition(array, 3), np.einsum("i,i", array, array)]
        for function in functions:
            try:
                with np.errstate(all="ignore"):
                    results.append(function(*[array[:3]] * function.nin))
            except (TypeError, ValueError) as error:
                results.append(type(error))
    return checksum(results)

def cjk():
    codecs = "gb18030 gb2312 big5hkscs cp950 cp932 euc_jp euc_jis_2004 iso2022_jp_2 cp949 johab"
    encoded = {codec: EVERY.encode(codec, "ignore") for codec in codecs.split()}
    return checksum([(data, data.decode(codec, "replace")) for codec, data in encoded.items()])

def unicode():
    import unicodedata as data
    names = [data.name(each, "") for each in EVERY[::7]]
    found = [data.lookup(name) for name in names if name]
    kinds = [[*map(table.category, EVERY)] for table in (data, data.ucd_3_2_0)]
    return checksum([names, found, kinds, data.normalize("NFKC", data.normalize("NFD", EVERY))])

def sqlite():
    import sqlite3
    database = sqlite3.connect(":memory:")
    database.create_function("twice", 1, lambda number: 2 * number)
    return checksum(database.execute("select twice(value) from json_each('[1, 2]')").fetchall())
"""
PARTS_OF_PROBE = {
    "text": set(),
    "numpy": {"numpy"},
    "cjk": {"cjk"},
    "unicode": {"unicode"},
    "sqlite": {"sqlite"},
}


@pytest.fixture
def site(browser, runtime):
    with opened(browser, runtime) as site:
        site.start()
        yield site


def parts_requested(site):
    parts = site.manifest["nativeParts"].items()
    return {name for name, part in parts if f"assets/{part['asset']}" in site.requested}


def test_every_part_agrees_with_stock_pyodide_and_comes_only_when_called(site, tmp_path):
    run_pyodide(
        f"{PROBES}\nimport json\nwith open('/job/sums.json', 'w') as file:\n"
        f"    json.dump({{name: globals()[name]() for name in {[*PARTS_OF_PROBE]}}}, file)",
        doing="working out the checksums",
        stdlib=pyodide_folder() / "python_stdlib.zip",
        mounts={"/job": tmp_path, "/numpy": wheel_folder(NUMPY)},
        env={"PYTHONPATH": "/numpy", "PYTHONDONTWRITEBYTECODE": "1"},
    )
    expected = json.loads((tmp_path / "sums.json").read_text())
    site.run("import unroll.live, zipfile\n" + PROBES)
    assert parts_requested(site) == set()
    for probe, parts in PARTS_OF_PROBE.items():
        before = parts_requested(site)
        assert site.run(f"{probe}()") == expected[probe], probe
        assert parts_requested(site) - before - {"interpreter"} == parts
    assert "interpreter" in parts_requested(site)


def test_python_outlives_a_part_that_fails_to_arrive(site):
    site.pages.faults = {site.path_of("part-unicode"): "cut short"}
    with pytest.raises(RuntimeError, match=r"ConnectionError.*unicodedata.*part-unicode"):
        site.run("import unicodedata")

    # A call cannot raise that, so it waits and asks again.
    path = site.path_of("part-interpreter")
    site.pages.faults = {path: "missing"}

    def mend():
        while path not in site.requested and not site.pages.closing.wait(0.01):
            pass
        site.pages.faults = {}

    threading.Thread(target=mend).start()
    assert site.run("import _sha3; _sha3.sha3_256().hexdigest()") == hashlib.sha3_256().hexdigest()
    assert site.requested.count(path) > 1
    assert site.run("import unicodedata; unicodedata.name('ж')") == "CYRILLIC SMALL LETTER ZHE"


def test_start_up_has_under_half_of_the_native_code(runtime):
    sizes, manifest = runtime.manifest["sizes"], runtime.manifest
    (numpy,) = (name for name in manifest["archives"] if name.startswith("numpy-native"))
    assert sum(sizes[name] for name in (manifest["wasm"], manifest["glue"], numpy)) < 4_500_000 / 2


def test_the_profile_is_of_the_pinned_releases():
    assert json.loads(PROFILE.read_text())["pins"] == f"{PYODIDE}, {NUMPY}"


def test_calls_are_found_among_bytes_that_look_like_them():
    chance = random.Random(0)
    lookalikes = [
        *(constant(0x10), constant(0x810), b"\x43" + b"\x10" * 4, b"\x44" + b"\x10" * 8),
        *(b"\x28\x02\x10", b"\x20\x10", b"\x0e\x02\x10\x10\x10", b"\x11\x10\x00", b"\xfc\x10\x10"),
        b"\xfd\x0c" + b"\x10" * 16,
    ]
    for _ in range(50):
        targets = [chance.randrange(20_000) for _ in range(5)]
        calls = (bytes([CALL]) + wasm.as_number(target) for target in targets)
        code = b"".join(b"".join(chance.sample(lookalikes, 3)) + call for call in calls)
        function = b"\x01\x10\x7f" + code + b"\x0b"
        found = list(mentions_in(function))
        assert [each.target for each in found] == targets
        assert [wasm.read_number(BytesIO(function[each.start :])) for each in found] == targets
    with pytest.raises(ValueError, match="unknown WebAssembly instruction d2"):
        list(mentions_in(b"\x00\xd2\x05\x0b"))

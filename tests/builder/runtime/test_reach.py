"""What is fetched ahead, and what waits until a long page's later code is wanted."""

import pytest

from tests.builder.runtime.conftest import PACKAGES
from tests.builder.runtime.test_packing import groups_of
from tests.builder.runtime.test_python_in_browser import opened
from unroll.runtime import pack

NUMPY = {"late-numpy-random", "late-numpy-fft"}
RARE = {"late-tools", "part-cjk", "part-self-tests", "part-sqlite"}
REST = {"late-stdlib", "late-numpy", "part-unicode"} | RARE


@pytest.mark.parametrize(
    ("code", "left_out"),
    [
        ("pass", NUMPY | REST),
        ("np.random.default_rng()", {"late-numpy-fft"} | REST),
        ("from numpy import fft", {"late-numpy-random"} | REST),
        ("np.polynomial.Polynomial", RARE),
        ("np.testing.assert_equal(1, 1)", set()),
        ("from unroll import Upload", NUMPY | REST - {"part-unicode"}),
        ("name.encode('shift_jis')", set()),
        ("data.decode(name)", set()),
        ("open(path, encoding=name)", set()),
        ("str(data, 'korean')", set()),
        ("data.decode(), name.encode(encoding='cp1252')", NUMPY | REST),
        ("größe: int = 1", NUMPY | REST - {"part-unicode"}),
        ("return 'Größe: 1'", NUMPY | REST),
        ("import xml.sax", set()),  # It imports urllib.request, once it is used.
        ("import shutil; shutil.unpack_archive(name)", set()),  # It may import tarfile.
        ("import argparse", set()),
        ("__import__(name)", set()),
    ],
)
def test_only_what_the_code_could_reach_is_fetched_ahead(code, left_out):
    source = f"import numpy as np\ndef f(name):\n    {code}".encode()
    runtime = pack([], {"content/a.py": source}, compile_site=False)
    assert set(groups_of(runtime.manifest["notPrefetched"])) == left_out
    assert set(groups_of(runtime.hosted_only)) == left_out & RARE


def test_the_prose_and_an_editors_samples_count_as_code():
    def left_out(*snippets):
        return set(groups_of(pack([], {}, snippets=snippets).manifest["notPrefetched"]))

    assert left_out("np.fft.fft(x)", "def broken(:") == {"late-numpy-random"} | REST
    assert left_out("import sqlite3\ndef f(): pass") == set()


def test_a_long_page_starts_on_its_opening_and_then_works_offline(browser, site_files):
    long = b"import numpy as np\nfrom content.first import ONE\n" + b"# padding\n" * 11_000
    long += b"def two():\n    return int(np.median([1, ONE + 1, 3]))\n"
    code = {"content/first.py": b"ONE = 1", "content/later/long.py": long, "content/1. A/b.py": b""}
    runtime = pack([], code, compile_site=False, opening={"content/first.py"})
    with opened(browser, runtime) as site:
        site.start()
        assert site.run("from content.first import ONE; ONE") == 1
        assert site.run("from unroll.live.modules import load; bool(load('1. A/b.py'))")
        assert site.late_requests() == []

        site.ask("prefetch", {})
        site.files.clear()
        assert site.run("from content.later.long import two; two()") == 2
        unasked = """
import datetime, pathlib, pickle, traceback, numpy as np
import unroll.live.own.writing, unroll.live.working
try:
    np.zeros(2) @ np.zeros(3)
except ValueError:
    trace = traceback.format_exc()
[
    "ValueError" in trace,
    datetime.datetime.strptime("3 May", "%d %B").month,
    np.polyfit([0, 1], [1, 3], 1).round().tolist(),
    np.unique([2, 1, 2]).tolist(),
    np.zeros(3).ctypes.shape[0],
    pickle.loads(np.arange(2).dumps()).tolist(),
    "é".encode("cp1252").hex(),
]"""
        assert site.run(unasked) == [True, 5, [2, 1], [1, 2], 3, [0, 1], "e9"]


def test_a_page_fetches_only_the_packages_that_it_names(runtime):
    code = b"def f():\n    import sample_package"
    other = pack(PACKAGES, {"content/a.py": code}, compile_site=False)
    left_out = groups_of(other.manifest["notPrefetched"])
    assert "late-package-fakenative" in left_out
    assert "late-package-sample_package" not in left_out

"""The browser's NumPy gives the whole numbers that this 64-bit machine's does."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.builder.runtime import integer_probes as probes
from unroll.runtime.bytecode.library import compiled_library
from unroll.runtime.run_pyodide import run_pyodide

# Plain Python, whose integers never overflow, gives the right-hand side.
KNOWN = {
    "np.arange(1, 100_001).sum()": sum(range(100_001)),
    "(2 ** np.arange(32)).sum()": 2**32 - 1,
    "(np.array([1400, 330]) * 1_000_000 * 10)[0]": 14 * 10**9,
    "np.array([-1])[0] * 2**31 * 4": -(2**33),
    "np.prod(range(1, 21))": 2432902008176640000,
    "np.sum([2 * 10**9, 2 * 10**9])": 4 * 10**9,
    "np.power(3, 30)": 3**30,
    "np.square(100_000)": 10**10,
    "np.dot([10**5, 1], [10**5, 1])": 10**10 + 1,
    "np.linalg.matrix_power([[1, 1], [1, 0]], 60)[0, 1]": 1548008755920,
    "(mask * 2_000_000_000 * 3)[0]": 6 * 10**9,
    "mask.sum() * 10**9": 3 * 10**9,
    "np.count_nonzero(mask) * 10**9": 3 * 10**9,
    "x.argmax() * 2 * 10**9": 4 * 10**9,
    "(x * 1e10).astype(int)[0]": 35 * 10**9,
    "pixels.sum() * 1000": 200 * 200 * 255 * 1000,
    "narrow.sum()": 4 * 10**9,
    "np.add.reduceat(np.arange(5), np.array([0, 2]))[1]": 2 + 3 + 4,
    "np.int_(2**40)": 2**40,
}

AS_ON_THE_HOST = [
    *("np.argmax([[1, 2]], 1, out=np.zeros(1, int))", "np.ldexp(1.0, np.arange(3))"),
    *(
        "narrow + narrow",
        "narrow * 3",
        "np.where(mask[:2], narrow, narrow) * 2",
        "pixels[0, 0] + 1",
    ),
    *("np.array([2**63])", "np.array([2**70, 1])", "np.array([1, 2], object) * 2**70"),
    *("np.zeros(2, int)", "np.zeros(2, 'int')", "np.zeros(2, 'uint')", "np.zeros(1, [('a', int)])"),
    *("np.mgrid[:2, :2]", "np.r_[1, 2:4]", "np.fromiter(range(3), int)", "np.iinfo(int).max"),
    *("np.loadtxt(io.StringIO('5000000000 1'), int)", "np.genfromtxt(io.StringIO('1 2'), None)"),
    *("np.vectorize(lambda n: n * 10**10)([1, 2])", "np.array([1]) < 2**70", "repr(np.arange(3))"),
    *("np.unique(x, True, True, True)", "np.unique_all([2, 2, 1])", "np.histogram(x, 2)"),
    *(
        "np.unique([[1, 2], [1, 2]], axis=0, return_inverse=True)",
        "np.ma.masked_less(x, 3).count()",
    ),
    *("np.count_nonzero(np.eye(2), axis=0)", "np.unravel_index([5], (2, 3))", "x[np.arange(2)]"),
    *("np.ravel_multi_index(([1], [2]), (2, 3))", "np.multiply.accumulate(narrow)"),
    *("np.datetime64('2020-01-01') + np.arange(2) * 2", "np.timedelta64(3, 's') * 10**10"),
    *("np.random.randint(10**12)", "np.random.randint(0, 9, 3)", "np.random.choice(9, 3)"),
    *("np.random.binomial(np.array([9, 90]), 0.5)", "np.random.RandomState(3).poisson(4, 3)"),
    *("np.random.permutation(5)", "np.random.default_rng(2).choice(9, 3, p=np.ones(9) / 9)"),
    "np.random.default_rng(3).choice(8_000_000_000, (2, 3), replace=False)",
    "np.random.default_rng(4).choice(np.int64(2**31), 4, False, shuffle=False)",
    "np.random.default_rng(5).choice(3_000_000_000, replace=False)",
    "np.random.default_rng(6).choice(2**31 - 1, 3, replace=False)",
]

NATIVE = """
import numpy as np
def positions():
    return np.argsort([2.0, 1.0]).dtype == np.intp
"""


@pytest.fixture(scope="module")
def swept():
    """Calls of all NumPy's functions that work on the host, with the types that they give."""
    outcomes = {call: probes.outcome(call, values=False) for call in probes.calls()}
    return {call: types for call, types in outcomes.items() if "raises" not in types}


@pytest.fixture(scope="module")
def in_pyodide(tmp_path_factory, swept):
    job, library = tmp_path_factory.mktemp("integers"), compiled_library()
    with zipfile.ZipFile(library.numpy) as archive:
        archive.extractall(job)
    (job / "probes.py").write_bytes(Path(probes.__file__).read_bytes())
    (job / "native").mkdir()
    (job / "native/__init__.py").write_text(NATIVE)
    (job / "native/fast.so").touch()
    script = f"""
import json, sitecustomize
sitecustomize.import_numpy()
import native, probes
found = {{each: probes.outcome(each, values=True) for each in {[*KNOWN, *AS_ON_THE_HOST]}}}
types = {{each: probes.outcome(each, values=False) for each in {list(swept)}}}
with open("/job/found.json", "w") as file:
    json.dump({{"values": found, "types": types, "native": native.positions()}}, file)
"""
    mounts, env = {"/job": job}, {"PYTHONPATH": "/job"}
    run_pyodide(script, doing="probing", stdlib=library.stdlib, mounts=mounts, env=env)
    return json.loads((job / "found.json").read_text())


def test_nothing_overflows(in_pyodide):
    found = {expression: in_pyodide["values"][expression].split()[-1] for expression in KNOWN}
    assert found == {expression: str(number) for expression, number in KNOWN.items()}


def test_types_and_values_are_the_hosts(in_pyodide):
    expected = {each: probes.outcome(each, values=True) for each in AS_ON_THE_HOST}
    assert {each: in_pyodide["values"][each] for each in expected} == expected
    assert "raises" not in str(expected)


def test_no_function_of_numpy_is_narrower_or_refuses_wide_indices(in_pyodide, swept):
    def is_a_fault(found, expected):
        narrower = str(found).count("int32") > str(expected).count("int32")
        return narrower or ("raises" in found and "int64" in found)

    assert len(swept) > 3000
    found = in_pyodide["types"]
    assert {call: found[call] for call in swept if is_a_fault(found[call], swept[call])} == {}


def test_a_package_with_compiled_code_still_gets_positions_as_wide_as_a_pointer(in_pyodide):
    assert in_pyodide["native"] is True

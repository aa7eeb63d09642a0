import json
import subprocess

import pytest

from tests.builder.runtime.conftest import PACKAGES
from unroll.runtime import BadModule, BadPackage, MissingImport, pack, trace
from unroll.runtime.bytecode import compile_python
from unroll.runtime.bytecode.library import compiled_library


def test_a_second_pack_gives_the_same_bytes_and_starts_no_program(runtime, site_files, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert pack(PACKAGES, dict(reversed(site_files.items()))) == runtime


def test_an_uncompiled_edit_changes_one_file_and_starts_no_program(
    runtime, site_files, monkeypatch
):
    monkeypatch.delattr(subprocess, "Popen")
    edit = {"content/more.py": b"import json\nfrom content.pixels import figures"}
    edited = pack(PACKAGES, site_files | edit, compile_site=False)
    changed = edited.files.keys() - runtime.files.keys()
    assert [name.partition(".")[0] for name in changed] == ["site"]


def groups_of(names):
    return sorted(name.partition(".")[0] for name in names)


def test_a_page_that_imports_nothing_new_needs_no_trace(runtime, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    monkeypatch.setattr(trace, "_run_tracer", only_shared(trace._run_tracer))
    code = b"import math, re, unroll\nfrom numpy import pi\ndef f():\n    import statistics"
    plain = pack(PACKAGES, {"content/a.py": code}, compile_site=False)
    assert "late-package-sample_package" not in groups_of(plain.manifest["archives"])
    assert "late-package-sample_package" in groups_of(runtime.manifest["archives"])


def only_shared(run):
    def checked(call, *details):
        assert "'site'" not in call
        return run(call, *details)

    return checked


def test_pages_that_import_different_things_share_all_that_is_large(runtime):
    code = b"import numpy.random, uuid, sample_package.seldom\ndef f():\n    import tarfile"
    other = pack(PACKAGES, {"content/a.py": code}, compile_site=False)
    own = {name: len(other.files[name]) for name in other.files.keys() - runtime.files.keys()}
    assert groups_of(own) == ["extras", "late-site", "site"]
    assert sum(own.values()) < 100_000
    assert "late-numpy-random" in groups_of(other.manifest["archives"])


def test_compiling_afresh_gives_the_same_bytecode():
    sources = {"a.py": b"def f(x):\n    return x in {'red', 'green', 'blue', None}"}
    stdlib = compiled_library().stdlib
    first, second = (compile_python(sources, stdlib=stdlib, strip=False) for _ in range(2))
    assert list(first.in_place_of(sources)) == ["a.pyc"]
    assert first == second


def test_what_the_browser_cannot_compile_has_its_line(site_files):
    with pytest.raises(BadModule, match="'return' outside function") as raised:
        pack(PACKAGES, site_files | {"content/slip.py": b"x = 1\nreturn x"})
    assert (raised.value.file, raised.value.line) == ("content/slip.py", 2)


def test_the_manifest_is_json_and_sizes_every_file(runtime):
    sizes = json.loads(json.dumps(runtime.manifest))["sizes"]
    assert sizes == {name: len(content) for name, content in runtime.files.items()}


def test_start_up_and_numpy_random_stay_small(runtime):
    sizes = {name.partition(".")[0]: size for name, size in runtime.manifest["sizes"].items()}
    assert sizes["stdlib"] + sizes["numpy"] + sizes["numpy-native"] < 900_000
    assert sizes["late-numpy-random"] < 380_000


def test_licences_cover_what_is_redistributed(runtime):
    assert "Mozilla Public License" in runtime.licences["Pyodide"]
    assert "Python Software Foundation" in runtime.licences["CPython"]
    assert "NumPy Developers" in runtime.licences["NumPy"]
    assert "pocketfft" in runtime.licences["NumPy"]
    assert "Do as you like" in runtime.licences["fakenative"]


def test_a_package_that_fails_in_pyodide_is_refused(site_files):
    why = r"'fakebroken'.*No module named 'rich' \(at sample_package/on_the_host.py:1\)"
    with pytest.raises(BadPackage, match=why):
        pack([*PACKAGES, "fakebroken"], site_files)


def test_a_late_import_that_fails_in_pyodide_stops_the_build(site_files):
    late = {"content/late.py": b"def f():\n    import sample_package.on_the_host"}
    with pytest.raises(MissingImport, match="No module named 'rich'") as raised:
        pack(PACKAGES, site_files | late)
    assert (raised.value.file, raised.value.line) == ("content/late.py", 2)

"""What each start-up trick gains: the story, built by a copy of Unroll that lacks it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.bench import STORY, Bench, Row
from benchmarks.start_up import hosted, time_start
from tools.pages import files_of
from unroll.runtime.guest.boot import DEFERRED

_ROOT = Path(__file__).parents[1]
_PAIRS_A_RUN = 3  # A twentieth of the time is close to the noise.


class Edit(NamedTuple):
    file: str
    old: str
    new: str


_INTERPRETER = "runtime/patches/interpreter.py"
_PLAN = "runtime/patches/parts/plan.py"
_STAND_IN = "        sys.modules[name] = StandIn(name)\n"
_LARGE_STAND_INS = ["asyncio", "numpy.linalg._umath_linalg", "pyodide.webloop"]
_STOOD_IN_FOR = {
    **{f"The stand-in for `{name}`": [name] for name in _LARGE_STAND_INS},
    "The other stand-ins": [name for name in DEFERRED if name not in _LARGE_STAND_INS],
}
SWITCHED_OFF = {
    "The idle `catch`": Edit(_INTERPRETER, "> _SLOW_TO_COMPILE", "> 10**9"),
    "Dropping unused symbols": Edit(_INTERPRETER, "if libraries is not None:", "if False:"),
    "Rare functions in late parts": Edit(_PLAN, "<= longest}", "!= longest}"),
    "Rare modules' tables in late parts": Edit(_PLAN, "in BUILT_INS.items():", "in []:"),
    **{
        trick: Edit(
            "runtime/guest/boot.py",
            _STAND_IN,
            f"        if name in {names!r}: continue\n{_STAND_IN}",
        )
        for trick, names in _STOOD_IN_FOR.items()
    },
    "Later chapters' code in a late archive": Edit(
        "runtime/bytecode/site_archive.py", "< _WORTH_A_WAIT", "< 10**9"
    ),
    "Large images beside the page": Edit("publish/assets.py", "{3000,}", "{999999999,}"),
}


def measure(bench: Bench) -> Iterator[Row]:
    without = {trick: _story_with(edit, bench.scratch) for trick, edit in SWITCHED_OFF.items()}
    for trick, folder in without.items():
        with ExitStack() as stack:
            sites = [stack.enter_context(hosted(files_of(each))) for each in (bench.story, folder)]
            pairs = [
                [time_start(bench, site.address, site) for site in sites]
                for _ in range(_PAIRS_A_RUN * bench.runs)
            ]
        time = median(1 - ours.ready / plain.ready for ours, plain in pairs)
        size = 1 - pairs[-1][0].megabytes / pairs[-1][1].megabytes
        yield Row(trick, f"saves {time:.1%} of the time, {size:.1%} of the bytes", "", "5%")
    yield _offline_encoding(bench.story / "offline.html")


def _story_with(edit: Edit, scratch: Path) -> Path:
    folder = scratch / str(hash(edit))
    package = shutil.copytree(_ROOT / "builder/unroll", folder / "unroll")
    shutil.copytree(_ROOT / "site_template", package / "site_template")
    code = (package / edit.file).read_text(encoding="utf-8")
    assert edit.old in code, edit
    (package / edit.file).write_text(code.replace(edit.old, edit.new), encoding="utf-8")
    command = [sys.executable, "-m", "unroll", "build", str(STORY), "--out", "story"]
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return folder / "story"


def _offline_encoding(file: Path) -> Row:
    page = file.read_bytes()
    packed = sum(int(part.partition(b'"')[0]) for part in page.split(b' data-bytes="')[1:])
    in_base64 = len(page) + packed * (4 / 3 - 7 / 6)
    saving = f"saves {1 - len(page) / in_base64:.1%} of its bytes"
    return Row("The offline file's text encoding", saving, f"{in_base64 / 1e6:.1f} MB", "5%")

"""Take each result from the cache if nothing that it rests on has changed, and bake the rest."""

import ast
import json
import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from unroll.errors import Place
from unroll.live.baking.results import unpacked
from unroll.live.language import current
from unroll.progress import progress, working_at
from unroll.source.baking.division import Division
from unroll.source.baking.orders import Order
from unroll.source.baking.packing import packed
from unroll.source.baking.reads import UNKNOWN, state_of
from unroll.source.python.dependencies import STEP
from unroll.toolchain.cache import cache_root, cached_folder, fingerprint

_GENERATOR = Path(__file__).parents[2]


class Result(NamedTuple):
    data: bytes
    reads: dict[str, str]
    """The state of each file that it rests on."""

    @property
    def letters(self) -> str:
        """Those beyond ASCII, which the page's fonts must have."""
        data = zlib.decompress(self.data)
        header = data[4 : 4 + int.from_bytes(data[:4], "little")]
        return "".join(sorted({each for each in set(header.decode(errors="ignore")) if each > "~"}))


class _NotCached(Exception):
    pass


class Bakery:
    def __init__(
        self, folder: Path, division: Division, paths: Mapping[str, Path], stops: Sequence[str]
    ) -> None:
        """`paths` has that of each `File`, and `stops` every stop of the page."""
        self._folder, self._division, self._paths, self._stops = folder, division, paths, stops

    def results(self, orders: Sequence[Order]) -> dict[str, Result]:
        states, libraries = cache(state_of), _libraries()
        keys = {order.name: f"baked/{self._key(order, libraries)}" for order in orders}
        results = {}
        for order in orders:
            found = _cached(keys[order.name])
            if found and all(
                states(each) == state != UNKNOWN for each, state in found.reads.items()
            ):
                results[order.result] = found
        if stale := [order for order in orders if order.result not in results]:
            with TemporaryDirectory() as scratch:
                with working_at(stale[0].place):
                    status = self._heat(stale, Path(scratch))
                for number, order in enumerate(stale):
                    results[order.result] = self._collect(order, Path(scratch), number, status)
                    _store(keys[order.name], results[order.result])
        return results

    def _heat(self, orders: Sequence[Order], scratch: Path) -> int:
        """Run the oven, and give its exit status."""
        statements = set().union(*(order.statements for order in orders))
        sources = self._division.sources
        files = {each.file for each in statements}
        files |= {file for file in sources if Path(file).name == "__init__.py"}
        job = {
            "folder": str(self._folder),
            "sources": {file: sources[file] for file in files},
            "statements": {f: sorted(s.number for s in statements if s.file == f) for f in files},
            "homes": {name: file for order in orders for name, file in order.homes.items()},
            "recipes": set(self._division.recipes),
            "files": {name: str(self._paths[name]) for order in orders for name in order.files},
            "stops": list(self._stops),
            "language": current().as_json(),
            "orders": [(order.name, order.settings) for order in orders],
        }
        (scratch / "job").write_bytes(packed(job, "the site's Python"))
        environment = {
            **os.environ,
            "MPLBACKEND": "agg",
            "PYTHONHASHSEED": "0",  # So that a set comes out in one order.
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        }
        command = [sys.executable, "-P", "-m", "unroll.source.baking.oven", str(scratch)]
        with progress(f"Baking {', '.join(order.name for order in orders)}"):
            return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL).returncode

    def _collect(self, order: Order, scratch: Path, number: int, status: int) -> Result:
        if not (scratch / f"{number}.reads").is_file():
            if not (scratch / "fault").is_file():
                raise order.place.error(f"Python crashed in '{order.name}' (exit status {status})")
            fault = unpacked((scratch / "fault").read_bytes())
            place = Place(Path(fault["place"][0]), fault["place"][1]) if fault["place"] else None
            raise (place or order.place).error(fault["cause"])
        noted = unpacked((scratch / f"{number}.reads").read_bytes())
        # By the lines that read it, since a helper that remembers a file reads it only once.
        lines = {("", 0)} | {
            (str(self._folder / each.file), line)
            for each in order.statements
            for line in range(each.first_line, (each.node.end_lineno or 0) + 1)
        }
        reads = {s: state for s, state in noted["states"].items() if noted["readers"][s] & lines}
        return Result((scratch / f"{number}.result").read_bytes(), reads)

    def _key(self, order: Order, libraries: list[str]) -> str:
        """Comments, and the lines that statements stand on, are no part of it."""
        statements = sorted(order.statements, key=lambda each: (each.file, each.number))
        code = [(each.file, ast.dump(each.node)) for each in statements]
        stops = self._stops if STEP in (order.settings or ()) else []
        files = [state_of(f"file {self._paths[name]}") for name in order.files]
        details = [str(self._folder), order.name, code, order.settings, stops, files, libraries]
        details.append(current().as_json())
        return fingerprint({"order": ascii(details).encode(), "unroll": _own_version()})


def _libraries() -> list[str]:
    """Each installed distribution's folder is named for its version."""
    records = (each for folder in sys.path for each in Path(folder).glob("*.*-info"))
    return sorted({sys.version, *(each.name for each in records)})


@cache
def _own_version() -> bytes:
    paths = [*_GENERATOR.glob("live/**/*.py"), *_GENERATOR.glob("source/baking/*.py")]
    return fingerprint({str(path): path.read_bytes() for path in paths}).encode()


def _cached(key: str) -> Result | None:
    def refuse(_: Path) -> None:
        raise _NotCached

    # Another build may be replacing it, so one file holds both parts.
    with suppress(_NotCached, OSError):
        reads, _, data = (cached_folder(key, refuse) / "result").read_bytes().partition(b"\n")
        return Result(data, json.loads(reads))
    return None


def _store(key: str, result: Result) -> None:
    def fill(folder: Path) -> Any:
        (folder / "result").write_bytes(json.dumps(result.reads).encode() + b"\n" + result.data)

    shutil.rmtree(cache_root() / key, ignore_errors=True)
    cached_folder(key, fill)

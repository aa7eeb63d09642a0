"""What a reader gets on opening a number or a figure: one file, fetched only then.

It is made from the modules that are published anyway, and holds no value's contents. Those are
worked out in the browser, which has nothing that the reader may not see.
"""

import json
import sys
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pygments

from unroll.publish.bundles import Bundles
from unroll.publish.used_python import PublishedPython
from unroll.publish.working.entries import Entries, Written
from unroll.publish.working.packages import package_state
from unroll.runtime.cached_steps import code_fingerprint
from unroll.toolchain.cache import cached_folder, fingerprint

_MOST_KEPT = 8
_kept: dict[str, Entries] = {}
"""By the Python that they describe, so that `serve` reads only a number that is new."""


def working_asset(python: PublishedPython, packages: Sequence[str], scripts: Bundles) -> bytes:
    cells = list(map(Written.of, python.plan["cells"]))
    around = [_own_version(), package_state(packages), list(python.definitions)]
    code = fingerprint({**python.files, "": json.dumps(around).encode()})

    def write(folder: Path) -> None:
        entries = _kept[code] = _kept.pop(code) if code in _kept else Entries(python, packages)
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
        opened = list(map(entries.for_cell, cells))
        working = {
            "script": scripts.working,
            "styles": scripts.working_styles,
            "cells": opened,
            "entries": entries.named_by(filter(None, opened)),
        }
        text = json.dumps(working, separators=(",", ":"))
        (folder / "working").write_bytes(zlib.compress(text.encode()))

    key = fingerprint({code: json.dumps([cells, scripts.working, scripts.working_styles]).encode()})
    return (cached_folder(f"working/{key}", write) / "working").read_bytes()


@cache
def _own_version() -> list[str]:
    return [code_fingerprint(Path(__file__).parent), pygments.__version__, sys.version]

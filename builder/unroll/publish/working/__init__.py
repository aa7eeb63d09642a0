"""What a reader gets on opening a number or a figure: one file, fetched only then.

It is made from the modules that are published anyway, and holds no value's contents. Those are
worked out in the browser, which has nothing that the reader may not see.
"""

import json
import zlib
from collections.abc import Sequence

from unroll.publish.bundles import Bundles
from unroll.publish.used_python import PublishedPython
from unroll.publish.working.entries import Entries


def working_asset(python: PublishedPython, packages: Sequence[str], scripts: Bundles) -> bytes:
    entries = Entries(python, packages)
    cells = [entries.for_cell(cell) for cell in python.plan["cells"]]
    working = {
        "script": scripts.working,
        "styles": scripts.working_styles,
        "cells": cells,
        "entries": entries.named_by(filter(None, cells)),
    }
    return zlib.compress(json.dumps(working, separators=(",", ":")).encode())

"""Put the page's requests to the runtime that ships, under Node and with no browser."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from unroll.errors import BuildError
from unroll.publish.assembly import Assembly
from unroll.toolchain.node import find_node

Message = dict[str, Any]
"""A request or a reply, as in `live/session.py`."""

SECONDS_FOR_A_REPLY = 60  # A reader's page gives up after 20.


def request(
    *,
    inputs: Mapping[str, object] | None = None,
    restart: Sequence[str] = (),
    advance: Sequence[str] = (),
    cells: Sequence[int] = (),
) -> Message:
    work = {"restart": list(restart), "advance": list(advance)}
    return {"set": inputs or {}, **work, "cells": list(cells), "get": [], "seconds": None}


def replies_to(requests: Sequence[Message], assembly: Assembly) -> list[Message]:
    """If Python dies or is stuck, the list ends early with `{"fault": cause}`."""
    job = {
        "manifest": assembly.context["runtime"],
        "files": assembly.context["wiring"]["files"],
        "requests": requests,
        "seconds": SECONDS_FOR_A_REPLY,
    }
    files = {
        **assembly.assets.fetched,
        "job.json": json.dumps(job).encode(),
        "session.cjs": assembly.context["bundles"].node.encode(),
        "replies": b"",
    }
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        command = [find_node(), "session.cjs"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
        replies = [json.loads(line) for line in Path(folder, "replies").read_bytes().splitlines()]
    if done.returncode:
        last_lines = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        raise BuildError("\n".join(["Pyodide failed while running the site:", *last_lines]))
    return replies

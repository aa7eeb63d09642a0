"""Put the page's requests to the runtime that ships, under Node and with no browser."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from unroll.publish.assembly import Assembly
from unroll.toolchain.node_process import node_process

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
    manifest = assembly.context["runtime"]
    job = {
        "manifest": manifest,
        "files": assembly.context["wiring"]["files"],
        "requests": requests,
        "seconds": SECONDS_FOR_A_REPLY,
    }

    def script(folder: Path) -> Path:
        (folder / "session.cjs").write_bytes(assembly.context["bundles"].node.encode())
        return folder / "session.cjs"

    # The last archive is the page's own. With all else the same, it can follow another page's.
    runtime = {**manifest, "archives": manifest["archives"][:-1], "sizes": None}
    with node_process("session", json.dumps(runtime), script) as process:
        for name, content in assembly.assets.fetched.items():
            if not (process.folder / name).exists():
                (process.folder / name).write_bytes(content)
        (replies := process.folder / "replies").write_bytes(b"")
        process.run(job, "Pyodide failed while running the site:")
        return [json.loads(line) for line in replies.read_bytes().splitlines()]

"""A Chromium tab with no test driver attached, since a driver keeps a copy of every response."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

import psutil
import websocket

_FLAGS = (
    *("--headless", "--window-size=1440,1043", "--remote-debugging-port=0", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
)


class BareTab:
    def __init__(self, browser: psutil.Process, socket: websocket.WebSocket) -> None:
        self._browser, self._socket = browser, socket

    def send(self, method: str, **parameters: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        result = json.loads(self._socket.recv())["result"]
        assert "exceptionDetails" not in result, result
        return result

    def call(self, function: str, *arguments: object) -> None:
        expression = f"({function})(...{json.dumps(arguments)})"
        self.send("Runtime.evaluate", expression=expression, awaitPromise=True)

    def megabytes(self) -> float:
        """What the tab's process, which holds its worker too, shares with no other."""
        children = self._browser.children(recursive=True)
        tabs = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
        return float(max(tab.memory_full_info().uss for tab in tabs) / 1e6)


@contextmanager
def bare_tab(chromium: str, address: str) -> Iterator[BareTab]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [chromium, *_FLAGS, f"--user-data-dir={profile}", address]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                time.sleep(8)  # Long enough for stock Pyodide to be ready too.
                port = Path(profile, "DevToolsActivePort").read_text().split()[0]
                with urlopen(f"http://127.0.0.1:{port}/json") as listing:
                    tab = next(each for each in json.load(listing) if each["type"] == "page")
                url = tab["webSocketDebuggerUrl"]
                with closing(websocket.create_connection(url, suppress_origin=True)) as socket:
                    yield BareTab(psutil.Process(browser.pid), socket)
            finally:
                browser.terminate()

"""`unroll serve` in a process of its own, and what it says and sends."""

import json
import re
import subprocess
import sys
import time
from urllib.request import urlopen

import psutil

# Less patient than the real one. Where a test leaves a file named "slow", finishing runs a program.
SERVE = """
import signal, sys
from unroll import cli
from unroll.commands.serve import draft_process, rebuilder

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts deaf to it.
rebuilder._PATIENCE_SECONDS = 1
draft_process._START = '''
import os, subprocess, sys
from unroll.commands.serve.draft import Draft
finish = Draft.finish
def slowly(self):
    if os.path.exists("slow"):
        program = "import os, time; os.remove('slow'); time.sleep(999)"
        subprocess.run([sys.executable, "-c", program], check=True)
    return finish(self)
Draft.finish = slowly
''' + draft_process._START
exec(sys.argv[1])
sys.exit(cli.main(["serve", "site", "--port", "0"]))
"""


def eventually(holds):
    deadline = time.monotonic() + 120  # Only a failing test waits this long.
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Served:
    def __init__(self, site, setting=""):
        """`setting` is Python to run in the server before it starts."""
        self.site, self.log = site, site.parent / "log"
        with self.log.open("w") as log:
            command = [sys.executable, "-X", "utf8", "-c", SERVE, setting]
            self.process = subprocess.Popen(command, cwd=site.parent, stdout=log, stderr=log)
        eventually(lambda: "Serving at" in self.said() or self.process.poll() is not None)
        self.address = re.search(r"http://127\.0\.0\.1:\d+/", self.said())[0]

    def said(self):
        return self.log.read_text(encoding="utf-8").replace("\\", "/")

    def page(self, at=""):
        with urlopen(self.address + at) as response:
            return response.read().decode()

    def mistake(self, at=""):
        with urlopen(f"{self.address}.unroll/news?at=/{at}") as stream:
            line = next(line for line in stream if line.startswith(b"data:"))
        return json.loads(line.removeprefix(b"data:"))["mistake"].replace("\\", "/")

    def save(self, name, text):
        """In one step, so that no build sees an empty file."""
        (self.site.parent / "saving").write_text(text, encoding="utf-8")
        (self.site.parent / "saving").replace(self.site / name)

    def wait_for(self, words, at=""):
        eventually(lambda: not self.mistake(at) and words in self.page(at))

    def wait_for_mistake(self, pattern, at=""):
        eventually(lambda: re.match(pattern, self.mistake(at)))
        assert self.mistake(at) in self.said()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

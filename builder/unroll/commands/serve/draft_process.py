"""A `Draft` in a process of its own, so that Python that hangs or crashes cannot stop `serve`."""

import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Listener
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import psutil

from unroll.commands.serve.current_line import whereabouts
from unroll.commands.serve.edition import Edition
from unroll.errors import Place

KEY = "UNROLL_WORKER_KEY"

# Ctrl+C reaches both processes, and is for `serve` to act on. Imports find what they find here.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, lambda *_: None); sys.path[:] = sys.argv[2:];"
    "from unroll.commands.serve.draft_worker import work; work(sys.argv[1])"
)


class Task(NamedTuple):
    kind: Literal["look", "write_page", "verify_page", "finish"]
    """A method of `Draft`."""
    page: str | None = None
    changed: frozenset[Path] | None = None


@dataclass(frozen=True)
class Outcome:
    pages: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    editions: dict[str, Edition] = field(default_factory=dict)
    reads: dict[str, str] = field(default_factory=dict)
    """The state of each file that baked code has read."""
    mistake: str = ""
    details: str = ""
    """For the terminal, if the fault may be Unroll's."""


class DraftProcess:
    """Takes one task at a time. Each outcome arrives in `outcomes`, and `wake` is called."""

    def __init__(self, folder: Path, out: Path, home: Path, wake: Callable[[], None]) -> None:
        self.outcomes: SimpleQueue[Outcome] = SimpleQueue()
        self._folder, self._wake = folder, wake
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._trail = TemporaryDirectory(prefix="unroll-", ignore_cleanup_errors=True)
        self._programs: set[psutil.Process] = set()
        key = secrets.token_hex()
        self._listener = Listener(authkey=key.encode())
        command = [sys.executable, "-c", _START, str(self._listener.address), *sys.path]
        self._process = subprocess.Popen(command, env={**os.environ, KEY: key})
        setting = (folder, out, home, Path(self._trail.name), os.getpid())
        threading.Thread(target=self._converse, args=[setting], daemon=True).start()

    def start(self, task: Task) -> None:
        self._tasks.put(task)

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def whereabouts(self) -> list[Place]:
        return whereabouts(Path(self._trail.name), self._folder)

    def programs(self) -> set[psutil.Process]:
        """Those that it has started, such as Node. They are remembered in case it dies."""
        self._programs = {program for program in self._programs if program.is_running()}
        if self.exit_status is None:
            with suppress(psutil.Error):
                self._programs.update(psutil.Process(self._process.pid).children(recursive=True))
        # On Windows, a virtual environment's Python is itself the child of a launcher.
        return {program for program in self._programs if not _is_worker(program)}

    def stop(self) -> None:
        self.programs()
        self._process.kill()
        end(self._programs)
        self._process.wait()
        self._tasks.put(None)
        self._listener.close()
        self._trail.cleanup()

    def _converse(self, setting: tuple[object, ...]) -> None:
        with suppress(EOFError, OSError), self._listener.accept() as line:
            line.send(setting)
            while task := self._tasks.get():
                line.send(task)
                self.outcomes.put(line.recv())
                self._wake()
        self._wake()


def end(programs: set[psutil.Process]) -> None:
    for program in programs:
        with suppress(psutil.Error):
            program.kill()


def _is_worker(program: psutil.Process) -> bool:
    try:
        return _START in program.cmdline()
    except psutil.Error:
        return False

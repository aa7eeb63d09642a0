"""Where the author's Python has got to, in files that can be read when it hangs or has died."""

import faulthandler
import mmap
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_stack
from typing import NoReturn

from unroll.errors import Place

_STACK, _CELL = "stack", "cell"
_CELL_BYTES = 8192
_BEAT_SECONDS = 0.1
_SILENCE_SECONDS = 1

_THREAD = re.compile(r"^(?=Thread|Current thread|Stack)", re.MULTILINE)
_FRAME = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)
_ESCAPE = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})")


class Trail:
    """The side that runs the author's Python."""

    def __init__(self, folder: Path) -> None:
        self._stack = (folder / _STACK).open("ab", buffering=0)
        with (folder / _CELL).open("w+b") as file:
            file.truncate(_CELL_BYTES)
            self._cell = mmap.mmap(file.fileno(), _CELL_BYTES)
        self._is_on, self._writing = threading.Event(), threading.Lock()
        threading.Thread(target=self._beat, daemon=True).start()
        faulthandler.enable(self._stack)
        self._exit = os._exit
        os._exit = self._note_and_exit  # The one way out that would leave no trace.

    @contextmanager
    def followed(self) -> Iterator[None]:
        # The work may be stuck in C before the next beat.
        faulthandler.dump_traceback_later(_SILENCE_SECONDS, file=self._stack)
        self._is_on.set()
        try:
            yield
        finally:
            with self._writing:
                self._is_on.clear()
                faulthandler.cancel_dump_traceback_later()
                self._stack.truncate(0)

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """For an expression in Markdown, whose frame names no file."""
        note = os.fsencode(f"{place.line} {place.path}\0")
        self._cell[: len(note)] = note
        try:
            yield
        finally:
            self._cell[0] = 0

    def _beat(self) -> None:
        while self._is_on.wait():
            with self._writing:
                if self._is_on.is_set():
                    # C code can keep this thread from running, but not faulthandler's.
                    faulthandler.dump_traceback_later(_SILENCE_SECONDS, file=self._stack)
                    self._write_stack()
            time.sleep(_BEAT_SECONDS)

    def _write_stack(self) -> None:
        """In faulthandler's format, so that there is one to read."""
        frames = walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        lines = [f'  File "{frame.f_code.co_filename}", line {line}\n' for frame, line in frames]
        self._stack.truncate(0)
        self._stack.write("".join(["Thread\n", *lines]).encode("ascii", "backslashreplace"))

    def _note_and_exit(self, status: int) -> NoReturn:
        faulthandler.dump_traceback(self._stack, all_threads=False)
        self._exit(status)


def whereabouts(trail: Path, site: Path) -> list[Place]:
    """The author's lines that are running, innermost first. `trail` is a `Trail`'s folder."""
    try:
        dumps = (trail / _STACK).read_bytes().decode("ascii", "replace")
        cell = os.fsdecode((trail / _CELL).read_bytes().partition(b"\0")[0])
    except OSError:  # It has not started yet.
        return []
    # The thread that crashed or else the main one, which comes last.
    threads = _THREAD.split(dumps)
    crashed = [dump for dump in threads if dump.startswith("Current") and _FRAME.search(dump)]
    folder = f"{site.resolve()}{os.sep}"
    prefix = folder.encode("ascii", "backslashreplace").decode()
    places = [
        Place(Path(folder + _unescaped(name.removeprefix(prefix))), int(line))
        for name, line in _FRAME.findall((crashed or threads)[-1])
        if name.startswith(prefix)
    ]
    # The site may hold the environment that Unroll is installed in.
    if Path(sys.prefix).is_relative_to(folder):
        places = [place for place in places if not place.path.is_relative_to(sys.prefix)]
    if note := re.fullmatch(r"(\d+) (.+)", cell):
        places.append(Place(Path(note[2]), int(note[1])))
    return list(dict.fromkeys(places))


def _unescaped(name: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1][1:], 16)), name)

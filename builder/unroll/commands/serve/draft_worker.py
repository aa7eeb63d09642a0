"""The process in which `serve` runs the author's Python, and which it can do without."""

import ctypes
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Client
from pathlib import Path

import psutil

from unroll.commands.garbage import collect_garbage_seldom
from unroll.commands.serve.current_line import Trail
from unroll.commands.serve.draft import Draft
from unroll.commands.serve.draft_process import KEY, Outcome, Task
from unroll.errors import BuildError
from unroll.progress import follower
from unroll.source.python.blame import places_in
from unroll.toolchain.cache import tidy_cache

_PR_SET_PDEATHSIG = 1


def work(address: str) -> None:
    with suppress(EOFError, OSError), Client(address, authkey=os.environ.pop(KEY).encode()) as line:
        folder, out, home, trail_folder, server_id = line.recv()
        _die_with(psutil.Process(server_id))
        draft, trail = Draft(folder, out), Trail(trail_folder)
        follower.set(trail.at)
        collect_garbage_seldom()
        while task := line.recv():
            with suppress(OSError):
                os.chdir(home)  # It may have been replaced along with the site.
            with trail.followed():
                outcome = _attempt(task, draft, folder)
            sys.stdout.flush()
            line.send(outcome)


def _die_with(server: psutil.Process) -> None:
    """Even if `serve` is killed outright, no endless loop should live on."""

    def outlast() -> None:
        server.wait()
        os._exit(1)

    if sys.platform == "linux":  # Unlike a thread, this also ends a loop in C.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    else:
        threading.Thread(target=outlast, daemon=True).start()


def _attempt(task: Task, draft: Draft, folder: Path) -> Outcome:
    try:
        return _perform(task, draft)
    except (BuildError, OSError) as error:
        return Outcome(mistake=str(error))
    except BaseException as error:  # Whatever went wrong, the next save may mend it.
        cause = f"{type(error).__name__}: {error}"
        if own := [at for at in places_in(error) if at.path.is_relative_to(folder.resolve())]:
            return Outcome(mistake=f"{own[-1]}: {cause}")
        return Outcome(mistake=cause, details=traceback.format_exc())


def _perform(task: Task, draft: Draft) -> Outcome:
    if task.kind == "look":
        stale = draft.look(task.changed)
        return Outcome(pages=list(draft.pages), stale=stale)
    if task.page is None:
        draft.finish()
        tidy_cache()
    elif task.kind == "verify_page":
        draft.verify_page(task.page)
    else:
        return Outcome(editions=draft.write_page(task.page), reads=draft.pages[task.page].reads)
    return Outcome()

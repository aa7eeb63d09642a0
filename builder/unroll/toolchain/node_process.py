"""Node processes that take one job after another, so that many pages pay for one start-up."""

import json
import subprocess
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from unroll.errors import BuildError
from unroll.toolchain.node import find_node

_DONE = b"unroll: done"
_meanwhile: ContextVar[Callable[[], object]] = ContextVar("meanwhile", default=lambda: None)


class NodeProcess:
    """Its script reads a job as JSON from each line of input, and prints `_DONE` after each."""

    def __init__(self, script: Callable[[Path], Path]) -> None:
        """`script` is given the process's working folder, and may put the script there."""
        with ExitStack() as closing:
            self.folder = Path(closing.enter_context(TemporaryDirectory()))
            self._errors = closing.enter_context(TemporaryFile())
            self._process = subprocess.Popen(
                [find_node(), script(self.folder)],
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
            )
            self._closing = closing.pop_all()
        self.jobs_done = 0

    @property
    def is_running(self) -> bool:
        return self._process.returncode is None

    def run(self, job: object, failure: str) -> None:
        """`failure` goes before the last that the script has said, if it ends with an error."""
        jobs, output = self._process.stdin, self._process.stdout
        assert jobs
        assert output
        with suppress(OSError):  # It has ended already, and will have said why.
            jobs.write(json.dumps(job, default=str).encode() + b"\n")
            jobs.flush()
        _meanwhile.get()()
        if not any(line.rstrip().endswith(_DONE) for line in output) and self._process.wait():
            self._errors.seek(0)
            said = self._errors.read().decode(errors="replace").strip().splitlines()
            raise BuildError("\n".join([failure, *said[-8:]]))
        self.jobs_done += 1

    def close(self) -> None:
        with self._closing, suppress(OSError), self._process:
            self._process.kill()


@contextmanager
def while_node_works(work: Callable[[], object]) -> Iterator[None]:
    """Call `work` during each job of the block. In a thread, it would hold up the job's start."""
    token = _meanwhile.set(work)
    try:
        yield
    finally:
        _meanwhile.reset(token)


_kept: ContextVar[dict[str, tuple[Hashable, NodeProcess]] | None] = ContextVar("kept", default=None)


@contextmanager
def keeping_processes() -> Iterator[None]:
    """Inside the block, the last process of each kind waits for another job."""
    kept: dict[str, tuple[Hashable, NodeProcess]] = {}
    token = _kept.set(kept)
    try:
        yield
    finally:
        _kept.reset(token)
        for _, process in kept.values():
            process.close()


@contextmanager
def node_process(
    kind: str, setup: Hashable, script: Callable[[Path], Path]
) -> Iterator[NodeProcess]:
    """One that has been kept, if its `setup` is the same, or else a new one."""
    kept = _kept.get()
    earlier, process = (kept or {}).pop(kind, (None, None))
    if process and (earlier != setup or not process.is_running):
        process.close()
        process = None
    process = process or NodeProcess(script)
    with ExitStack() as closing:
        closing.callback(process.close)
        yield process
        if kept is not None:
            kept[kind] = setup, process
            closing.pop_all()


def end_if_reused(kind: str) -> bool:
    """End the kept process of this kind, and say whether it had done more than one job."""
    _, process = (_kept.get() or {}).pop(kind, (None, None))
    if process:
        process.close()
    return bool(process and process.jobs_done > 1)

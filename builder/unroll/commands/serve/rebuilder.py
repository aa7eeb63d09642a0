"""Decide when to build, when to give up on a build, and what to tell the author of it."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import psutil

from unroll.commands.serve.baked_files import BakedFiles
from unroll.commands.serve.draft_process import DraftProcess, Outcome, Task, end
from unroll.commands.serve.preview import Preview
from unroll.commands.serve.watcher import Save
from unroll.errors import Place

_RELOAD_SECONDS = 1  # The browser has this long to itself before the offline copy is made.
_SAVE_WAITS_SECONDS = 2  # About what it costs to start again in a new process.
_PATIENCE_SECONDS = 5
_FIRST_FINISH_SECONDS = 10  # The first page is held back no longer for its offline copy.
_LONGEST_TICK_SECONDS = 1  # Anything longer is a computer that slept.


@dataclass
class _Work:
    task: Task
    earlier_programs: set[psutil.Process]
    started: float = field(default_factory=time.monotonic)
    python_seconds: float = 0
    """How long the author's own code has run."""
    is_reported: bool = False
    is_cut_short: bool = False


def _can_wait(task: Task) -> bool:
    """Whether it comes after the pages have been shown."""
    return task.kind in ("verify_page", "finish")


class Rebuilder:
    """`tick` moves it on, and never waits. `wake` asks for a tick sooner than usual.

    After a save it looks at the site, writes each stale page, verifies those, and finishes.
    """

    def __init__(self, folder: Path, out: Path, server: Preview, wake: Callable[[], None]) -> None:
        self.has_news = False
        """Whether there is a finished site to show yet, or else a mistake."""
        self._folder, self._out, self._home = folder.absolute(), out, Path.cwd()
        self._server, self._wake = server, wake
        self._process = self._new_process()
        self._baked_files = BakedFiles()
        self._work: _Work | None = None
        self._saved_at: float | None = None
        self._changed: Save = frozenset()
        self._to_write: list[str] = []
        self._to_verify: list[str] = []
        self._stuck: set[str] = set()
        """Pages that go last, since they have held the others up."""
        self._told: set[str] = set()
        self._announced: set[str] = set()
        self._finish_at: float | None = None
        self._ticked_at = time.monotonic()
        self._patience: float = _PATIENCE_SECONDS

    def note_save(self, save: Save) -> None:
        self._saved_at = self._saved_at or time.monotonic()
        self._changed = None if save is None or self._changed is None else self._changed | save

    def tick(self) -> None:
        now = time.monotonic()
        elapsed, self._ticked_at = min(now - self._ticked_at, _LONGEST_TICK_SECONDS), now
        with suppress(OSError):
            os.chdir(self._home)  # It may have been replaced along with the site.
        if self.has_news:
            self._announce_embeds()
        if self._work:
            self._follow(self._work, elapsed)
        if self._work:
            return
        if self._baked_files.have_changed():
            self.note_save(frozenset())
        if task := self._next_task():
            self._start(task)
        else:
            self.has_news |= self._server.has_mistakes

    def wind_up(self) -> None:
        """Ctrl+C has ended any program that was helping to finish, so that is tried again."""
        if self._work:
            self._work.is_cut_short = True

    @property
    def is_worth_waiting_for(self) -> bool:
        if not self._work:
            return bool(self._finish_at)
        return self._work.python_seconds < _SAVE_WAITS_SECONDS

    def stop(self) -> None:
        self._process.stop()

    def _new_process(self) -> DraftProcess:
        return DraftProcess(self._folder, self._home / self._out, self._home, self._wake)

    def _next_task(self) -> Task | None:
        if self._saved_at:
            task = Task("look", changed=self._changed)
            self._saved_at = self._finish_at = None
            self._changed, self._to_write, self._told = frozenset(), [], set()
            return task
        if self._to_write:
            page = max(self._to_write, key=self._urgency)
            self._to_write.remove(page)
            return Task("write_page", page)
        if not self._finish_at or time.monotonic() < self._finish_at:
            return None
        if self._to_verify:
            return Task("verify_page", max(self._to_verify, key=self._urgency))
        if self._server.has_mistakes:
            self._finish_at = None
            return None
        return Task("finish")

    def _urgency(self, page: str) -> tuple[bool, tuple[bool, float]]:
        return page not in self._stuck, self._server.interest_in(page)

    def _start(self, task: Task) -> None:
        if self._process.exit_status is not None:
            self._process.stop()
            self._process = self._new_process()
        self._work = _Work(task, self._process.programs() if _can_wait(task) else set())
        self._process.start(task)

    def _follow(self, work: _Work, elapsed: float) -> None:
        if not self._process.outcomes.empty():
            self._conclude(work, self._process.outcomes.get())
            return
        status = self._process.exit_status
        places, programs = self._process.whereabouts(), self._process.programs()
        work.python_seconds += elapsed if places else 0
        if self._finish_at and _can_wait(work.task):
            self.has_news |= time.monotonic() > self._finish_at + _FIRST_FINISH_SECONDS
        if status is not None:
            cause = f"Python crashed ({_cause_of(status)})"
            self._conclude(work, Outcome(mistake=_traced(places, cause)))
            self._process.stop()
        elif self._saved_at:
            self._make_way(work, self._saved_at, is_preparing=bool(programs) and not places)
        elif places and work.python_seconds > self._patience and not work.is_reported:
            self._report_stuck(work, places)

    def _report_stuck(self, work: _Work, places: list[Place]) -> None:
        work.is_reported, page = True, work.task.page
        cause = (
            f"Python is still running here after {work.python_seconds:.0f} s. "
            "If it is stuck, mend it and save"
        )
        self._report(page, _traced(places, cause))
        if page and not self._stuck.issuperset(self._to_write):
            self._to_write.append(page)  # It may only be slow, so it gets its time after the rest.
            self._abandon()
        else:
            self.has_news = True
        self._stuck.update([page] if page else [])

    def _make_way(self, work: _Work, saved_at: float, *, is_preparing: bool) -> None:
        """For a newer save. The process is kept if possible, for the values that it holds."""
        if _can_wait(work.task):
            work.is_cut_short = True
            end(self._process.programs() - work.earlier_programs)
        elif is_preparing and not work.is_reported:
            return  # It is downloading or compiling, which the next build would need too.
        if work.is_reported or time.monotonic() - saved_at > _SAVE_WAITS_SECONDS:
            self._abandon()

    def _abandon(self) -> None:
        self._work = None
        self._process.stop()

    def _conclude(self, work: _Work, outcome: Outcome) -> None:
        self._work, (kind, page, _) = None, work.task
        if outcome.mistake and work.is_cut_short:
            return
        if page in self._to_verify:
            self._to_verify.remove(page)
        if outcome.mistake:
            self._report(page, outcome.mistake, outcome.details)
        elif kind == "look":
            self._server.list_pages(outcome.pages)
            self._to_write = outcome.stale
            self._to_verify = [each for each in self._to_verify if each in outcome.pages]
        elif page and kind == "write_page":
            self._show(page, outcome, work)
        if kind == "finish":
            self._finish_at, self.has_news = None, True
        elif not _can_wait(work.task):
            self._finish_at = time.monotonic() + _RELOAD_SECONDS * self.has_news

    def _show(self, page: str, outcome: Outcome, work: _Work) -> None:
        self._server.refresh(page, outcome.editions)
        self._baked_files.follow(page, outcome.reads)
        self._to_verify.append(page)
        self._stuck.discard(page)
        # A site that is known to be slow is not taken for a stuck one again.
        self._patience = max(self._patience, 2 * work.python_seconds)
        built = self._out / next(iter(outcome.editions)) if self._server.pages[1:] else self._out
        print(f"Built {built} in {time.monotonic() - work.started:.1f} s", flush=True)

    def _announce_embeds(self) -> None:
        for path in sorted(self._server.galleries - self._announced):
            print(f"Embeds, with their snippets: {self._server.address}{quote(path)}", flush=True)
            self._announced.add(path)

    def _report(self, page: str | None, mistake: str, details: str = "") -> None:
        if mistake not in self._told:  # A shared file's mistake is met by every page.
            print(details or mistake, file=sys.stderr, flush=True)
        self._told.add(mistake)
        self._server.show(page, mistake)


def _traced(places: list[Place], cause: str) -> str:
    if not places:
        return cause
    return "\n  reached from ".join([f"{places[0]}: {cause}", *map(str, places[1:])])


def _cause_of(status: int) -> str:
    return (status < 0 and signal.strsignal(-status)) or f"exit status {status}"

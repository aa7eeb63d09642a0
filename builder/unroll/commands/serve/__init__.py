"""`unroll serve`: build a site, serve it to this computer, and build it again at every save.

`watcher` notices a save and `rebuilder` decides what to do. The build itself, a `draft`, runs in a
process of its own, so that an endless loop cannot take the server with it. `preview` sends each
page's new `edition` to the tabs that show it.
"""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Literal

from unroll.commands.serve.preview import Preview
from unroll.commands.serve.rebuilder import Rebuilder
from unroll.commands.serve.watcher import Save, watching

_TICK_SECONDS = 0.1
_WIND_UP_SECONDS = 10
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")

_Event = Save | Literal["wake"] | signal.Signals


def serve(folder: Path, out: Path, port: int) -> None:
    if not folder.is_dir():
        from unroll.source.pages import read_pages  # Otherwise only the building process needs it.

        read_pages(folder)  # Raises, and says what a site needs.
    events: SimpleQueue[_Event] = SimpleQueue()
    with Preview(out, port) as server, _signals_told_to(events.put), ExitStack() as stack:
        rebuilder = Rebuilder(folder, out, server, lambda: events.put("wake"))
        stack.callback(rebuilder.stop)
        stack.enter_context(watching(folder.absolute(), out.absolute(), events.put))
        stopped_by = _run(rebuilder, events, until=lambda: rebuilder.has_news)
        if not stopped_by:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print(f"Serving at {server.address} (Ctrl+C stops)", flush=True)
            stopped_by = _run(rebuilder, events, until=lambda: False)
        assert stopped_by
        if stopped_by == signal.SIGINT and rebuilder.has_news:
            _wind_up(rebuilder, events)
    raise KeyboardInterrupt if stopped_by == signal.SIGINT else SystemExit(128 + stopped_by)


def _run(
    rebuilder: Rebuilder, events: SimpleQueue[_Event], until: Callable[[], bool]
) -> signal.Signals | None:
    """Gives the signal that stopped it, if one did."""
    while not until():
        with suppress(Empty):
            event = events.get(timeout=_TICK_SECONDS)
            if isinstance(event, signal.Signals):
                return event
            if event != "wake":
                rebuilder.note_save(event)
        rebuilder.tick()
    return None


def _wind_up(rebuilder: Rebuilder, events: SimpleQueue[_Event]) -> None:
    """Leave the offline copy as new as the page, unless that is slow or Ctrl+C comes again."""
    deadline = time.monotonic() + _WIND_UP_SECONDS
    rebuilder.wind_up()
    _run(
        rebuilder, events, lambda: not rebuilder.is_worth_waiting_for or time.monotonic() > deadline
    )


@contextmanager
def _signals_told_to(hear: Callable[[signal.Signals], None]) -> Iterator[None]:
    """They do not interrupt, so none can come between starting a process and noting it."""
    with ExitStack() as stack:
        for each in signal.Signals:
            if each.name in _STOP_SIGNALS and signal.getsignal(each) != signal.SIG_IGN:  # nohup
                before = signal.signal(each, lambda number, _: hear(signal.Signals(number)))
                stack.callback(signal.signal, each, before)
        yield

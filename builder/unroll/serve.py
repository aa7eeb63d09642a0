"""Build a site, serve it to this computer, and build it again whenever a file is saved."""

import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from unroll.draft import Draft
from unroll.errors import BuildError
from unroll.output import files_written
from unroll.server import Preview
from unroll.site import read_site

_RELOAD_SECONDS = 1  # The browser has this long to itself before the offline copy is made.


def serve(folder: Path, out: Path, port: int) -> None:
    if not folder.is_dir():
        read_site(folder)  # Raises, and says what a site needs.
    with Preview(out, port) as server:
        # Watching starts first, so that a save during the first build is not missed.
        saves = _saves(folder.resolve(), out.resolve())
        next(saves)
        draft = Draft(folder, out)
        _rebuild(draft, out, server)
        _finish(draft, server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving at {server.address} (Ctrl+C stops)", flush=True)
        _follow(saves, draft, out, server)


def _follow(saves: Iterator[bool], draft: Draft, out: Path, server: Preview) -> None:
    rebuilt_at = 0.0
    try:
        for saved in saves:
            if saved:
                _rebuild(draft, out, server)
                rebuilt_at = time.monotonic()
            elif time.monotonic() - rebuilt_at > _RELOAD_SECONDS:
                _finish(draft, server)
    finally:
        _finish(draft, server)


def _saves(folder: Path, out: Path) -> Iterator[bool]:
    """Yields several times a second: whether the author has saved anything since."""
    is_not_litter = DefaultFilter()

    def counts(change: Change, name: str) -> bool:
        hidden = any(part.startswith(".") for part in Path(name).relative_to(folder).parts)
        return is_not_litter(change, name) and not hidden

    written = files_written(out)
    for changes in watch(
        folder, watch_filter=counts, step=10, rust_timeout=200, yield_on_timeout=True
    ):
        # The output may lie inside the site, and must not set off another build.
        written |= files_written(out)
        yield any(Path(name) not in written for _, name in changes)


def _rebuild(draft: Draft, out: Path, server: Preview) -> None:
    started = time.perf_counter()
    with _mistakes_shown_by(server):
        draft.write_page()
        server.refresh()
        print(f"Built {out} in {time.perf_counter() - started:.1f} s", flush=True)


def _finish(draft: Draft, server: Preview) -> None:
    with _mistakes_shown_by(server):
        if draft.finish():
            server.refresh()


@contextmanager
def _mistakes_shown_by(server: Preview) -> Iterator[None]:
    try:
        yield
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr, flush=True)
        server.refresh(str(error))
    except Exception as error:  # Whatever went wrong, the next save may mend it.
        traceback.print_exc()
        server.refresh(f"{type(error).__name__}: {error}")

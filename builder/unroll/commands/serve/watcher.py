"""Notice each save in a site's folder, even once the folder itself has been replaced."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from unroll.publish.output import files_written

_LOOK_AGAIN_SECONDS = 0.1
_is_not_litter = DefaultFilter()

Save = frozenset[Path] | None
"""What has changed. It is None as each watch begins, since anything may have changed before."""


@contextmanager
def watching(folder: Path, out: Path, on_save: Callable[[Save], None]) -> Iterator[None]:
    stop = threading.Event()

    def follow() -> None:
        polling = None
        while not stop.is_set():
            identity = _identity(folder)
            try:
                for save in _saves(folder, out.resolve(), stop, polling):
                    on_save(save)
            except (OSError, RuntimeError):
                if identity and identity == _identity(folder):
                    polling = True  # The folder is there, but the system will not watch it.
            if not _identity(folder):
                on_save(None)  # The build will say what is missing.
            while not stop.wait(_LOOK_AGAIN_SECONDS) and not _identity(folder):
                pass

    thread = threading.Thread(target=follow, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _saves(folder: Path, out: Path, stop: threading.Event, polling: bool | None) -> Iterator[Save]:
    """Ends when the folder goes. The system watches a folder, not whatever has its name."""
    identity, real, written = _identity(folder), folder.resolve(), files_written(out)
    batches = watch(
        real,
        watch_filter=None,
        step=10,
        stop_event=stop,
        rust_timeout=round(_LOOK_AGAIN_SECONDS * 1000),
        yield_on_timeout=True,
        force_polling=polling,
        ignore_permission_denied=True,
    )
    for count, changes in enumerate(batches):
        # A new folder may be given the old one's number, so its deletion counts too.
        if _identity(folder) != identity or (Change.deleted, str(real)) in changes:
            return
        if changes:  # The output may lie inside the site, and must not set off another build.
            written |= files_written(out)
        paths = ((change, Path(name)) for change, name in changes)
        saved = {path for how, path in paths if path not in written and _counts(how, path, real)}
        if saved or not count:
            yield frozenset(saved) if count else None


def _counts(change: Change, path: Path, folder: Path) -> bool:
    inside = path.relative_to(folder) if path.is_relative_to(folder) else Path(path.name)
    is_hidden = any(part.startswith(".") for part in inside.parts)
    return not is_hidden and _is_not_litter(change, str(inside))


def _identity(folder: Path) -> tuple[int, int] | None:
    try:
        status = folder.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino

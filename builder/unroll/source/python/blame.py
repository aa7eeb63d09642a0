"""Trace a fault in the author's Python to its file and line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from unroll.errors import BuildError, Place
from unroll.live.definitions import Definition
from unroll.live.modules import PACKAGE
from unroll.live.own.base import Unusable
from unroll.source.folders import files_in
from unroll.source.python.file_guard import only_declared_files
from unroll.source.site import Site


def place_of(definition: Definition) -> Place:
    return Place(Path(definition.origin.path), definition.origin.line)


def places_in(error: BaseException) -> list[Place]:
    """The lines of its traceback, innermost last."""
    frames = traceback.extract_tb(error.__traceback__)
    return [Place(Path(frame.filename), frame.lineno or 1) for frame in frames]


@contextmanager
def running(site: Site, otherwise: Place, context: str = "") -> Iterator[None]:
    """Run the author's Python, with no file that the browser would lack."""
    with blamed(site, otherwise, context), only_declared_files(site.folder, site.data_files):
        yield


@contextmanager
def blamed(site: Site, otherwise: Place, context: str = "") -> Iterator[None]:
    """Report an exception at the innermost line of the author's own code."""
    try:
        yield
    except BuildError:
        raise
    except (Exception, SystemExit) as error:
        places = places_in(error)
        cause = str(error)
        if isinstance(error, SyntaxError):
            places.append(Place(Path(error.filename or ""), error.lineno or 1))
            cause = error.msg
        elif isinstance(error, ModuleNotFoundError):
            cause += _import_hint(site, error.name)
        elif isinstance(error, ValueError) and "read-only" in cause:
            cause += "; a value's arrays are shared, so work on a .copy()"
        elif isinstance(error, AttributeError | TypeError) and "'Baked'" in cause:
            cause += "; only a function that names a baked value as a parameter gets its result"
        elif cause.startswith("figure() takes 0 positional"):
            cause = 'a figure needs a description: @figure(alt="...")'
        elif cause.startswith("simulation() missing"):
            cause = 'a simulation needs a clock and a step: @simulation("time", dt=0.01)'
        kind = "" if isinstance(error, Unusable) else f"{type(error).__name__}: "
        own = [place for place in places if place.path.is_relative_to(site.folder)]
        raise [otherwise, *own][-1].error(f"{kind}{cause}{context}") from error


def _import_hint(site: Site, missing: str | None) -> str:
    paths = (path for folder in site.folders for path in files_in(folder, ".py"))
    # A site that has become a page of a course may still say `content.model`.
    last = (missing or "").removeprefix(f"{PACKAGE}.")
    found = [path for path in paths if path.stem == last]
    found += [site.home / last] * (last != missing and (site.home / last).is_dir())
    own = [path.relative_to(site.folder).with_suffix("") for path in found]
    return f"; your own file is {'.'.join([PACKAGE, *own[0].parts])}" if own else ""

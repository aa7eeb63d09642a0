"""Tell a build's files by their content, in a folder whose list of them is empty or damaged."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from unroll.publish.sitemap import SITEMAP, SITEMAP_MARK
from unroll.toolchain.cache import cached_folder, fingerprint, hashed_name

_PAGES = ("index.html", "offline.html")
_PAGE_START = re.compile(rb'<!doctype html>\s*<html [^>]*data-engine="')
_HASH = re.compile(r"\.[0-9a-f]{16}(?=(\.[^.]*)?$)")


def recognised_files(out: Path) -> Iterator[str]:
    """Unroll's pages, and the assets whose names hold the hash of what is in them."""
    names = [*_PAGES, *(path.name for path in out.glob("embed*.html"))]
    pages = [name for name in names if _PAGE_START.match(_content(out / name) or b"")]
    yield from pages
    yield from _inner_pages(out)
    if SITEMAP_MARK in (_content(out / SITEMAP) or b""):
        yield SITEMAP
    if pages and _content(out / ".nojekyll") == b"":
        yield ".nojekyll"
    for path in [] if (out / "assets").is_symlink() else out.glob("assets/*"):
        content = _content(path)
        if content is not None and hashed_name(_HASH.sub("", path.name), content) == path.name:
            yield f"assets/{path.name}"


def _inner_pages(out: Path) -> Iterator[str]:
    """Each says how far down it is, so another site built inside this one is left alone."""
    for path in (path for depth in (1, 2, 3) for path in out.glob("*/" * depth + "*.html")):
        name, start = path.relative_to(out).as_posix(), (_content(path) or b"")[:400]
        says_so = f' data-root="{"../" * name.count("/")}"'.encode() in start
        if says_so and _PAGE_START.match(start) and path.resolve() == path:
            yield name


def set_aside(out: Path, name: str) -> None:
    """Nothing shows whether a recognised page was edited by hand, so a copy is kept."""
    if name.endswith((".html", ".xml")):
        page, file = (out / name).read_bytes(), Path(name).name
        folder = cached_folder(
            f"replaced/{fingerprint({name: page})}", lambda draft: (draft / file).write_bytes(page)
        )
        print(f"Replacing {out / name}. The old one is kept in {folder}", file=sys.stderr)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None

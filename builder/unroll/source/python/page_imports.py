"""On a page of a course, `content.model` is the page's own module, if it has one of that name.

The package `content` is the whole course, so such an import is rewritten as the source is read.
"""

import ast
import re
from contextlib import suppress
from pathlib import Path

from unroll.live.modules import PACKAGE
from unroll.source.site import Site

_MODULE = re.compile(rb"(from[\s\\]+)%b\b\.?" % PACKAGE.encode())


def with_own_imports(site: Site, path: Path, source: bytes) -> bytes:
    """Every statement keeps its line. A file means the same whichever page imports it."""
    homes = {page.folder for page in site.course.pages} - {site.folder} if site.course else set()
    if not (home := next((folder for folder in path.parents if folder in homes), None)):
        return source
    lines = source.splitlines(keepends=True)
    # A name such as "week-1" cannot be spelled in an import.
    by_name = f"{PACKAGE}.{home.name}".encode() if home.name.isidentifier() else b""
    upwards = b"." * len(path.relative_to(home).parts)

    def aimed(start: re.Match[bytes]) -> bytes:
        return start[1] + (by_name + b"." * start[0].endswith(b".") if by_name else upwards)

    with suppress(SyntaxError, ValueError):  # A later pass says where.
        nodes = ast.walk(ast.parse(source)) if _MODULE.search(source) else ()
        own = [node for node in nodes if isinstance(node, ast.ImportFrom) and _is_own(node, home)]
        for node in sorted(own, key=lambda node: -node.col_offset):
            line, at = lines[node.lineno - 1], node.col_offset
            lines[node.lineno - 1] = line[:at] + _MODULE.sub(aimed, line[at:], count=1)
    return b"".join(lines)


def _is_own(node: ast.ImportFrom, home: Path) -> bool:
    package, *parts = (node.module or "").split(".")
    if node.level or package != PACKAGE:
        return False
    meant = home.joinpath(*parts)
    holds_them = all(_is_module(meant / alias.name) for alias in node.names)
    if holds_them or parts:
        return holds_them or _is_module(meant)
    is_shared = any(_is_module(home.parent / alias.name) for alias in node.names)
    return not is_shared and (meant / "__init__.py").is_file()


def _is_module(path: Path) -> bool:
    return Path(f"{path}.py").is_file() or (path / "__init__.py").is_file()

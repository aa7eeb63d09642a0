"""Sets of files, held as a dict from path to content, and the forms they take on disk."""

import json
import lzma
import zipfile
from collections.abc import Mapping
from pathlib import Path

Files = Mapping[str, bytes]


def browser_archive(files: Files, folder: str, *, quickly: bool = False) -> bytes:
    """What `archive.js` unpacks into `folder`: a line of JSON, then the contents end to end."""
    paths = sorted(files)
    listing = json.dumps([[f"{folder}/{path}", len(files[path])] for path in paths])
    content = b"".join([listing.encode(), b"\n", *(files[path] for path in paths)])
    return compress(content, quickly=quickly)


def compress(content: bytes, *, quickly: bool = False) -> bytes:
    """As xz, which `xz.js` expands. A browser's own deflate would be a third larger."""
    return lzma.compress(content, check=lzma.CHECK_CRC32, preset=0 if quickly else 6)


def read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {
            entry.filename: archive.read(entry)
            for entry in archive.infolist()
            if not entry.is_dir()
        }


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(name, content)


def module_name(path: str) -> str | None:
    """The module that a file holds, or None for data."""
    if not path.endswith((".py", ".pyc", ".so")):
        return None
    folder, slash, file = path.rpartition("/")
    return (folder + slash + file.partition(".")[0]).replace("/", ".").removesuffix(".__init__")


def top_of(path: str) -> str:
    """The name that a file goes under: `scipy` for `scipy/io/mmio.py` and `scipy.libs/blas.so`."""
    return path.partition("/")[0].partition(".")[0]

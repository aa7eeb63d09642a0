"""Write a built site, touching no file that a build did not write."""

import hashlib
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from unroll.errors import BuildError
from unroll.publish.folder_lock import sole_writer
from unroll.publish.recovery import recognised_files, set_aside

RECORD = ".unroll-files.json"
PAGE = "index.html"
_EXPORT_MARK = b'data-engine="loading" data-offline>'


def write_site(files: Mapping[str, bytes], out: Path, keeping: Collection[str] = ()) -> None:
    """Pages are replaced last and old assets go after them, so the site is whole throughout.

    Files of the last build that are not in `files` are removed, apart from those in `keeping`.
    """
    out = out.resolve()
    with sole_writer(out) as draft:
        _write_site(files, out, keeping, draft)


def _write_site(
    files: Mapping[str, bytes], out: Path, keeping: Collection[str], draft: Path
) -> None:
    def put(name: str, data: bytes) -> None:
        draft.write_bytes(data)
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        draft.replace(out / name)

    written = _read_record(out)
    recovered = _recover(out, written)
    written |= recovered
    kept = {name: written.pop(name) for name in keeping if name in written}
    wanted = {name: _digest(data) for name, data in files.items()}
    intact = {name: wanted[name] for name in wanted if _holds(out / name, files[name])}
    present = {name: intact.get(name) or _digest_at(out / name) for name in {*written, *wanted}}
    changed = [name for name in wanted if present[name] != wanted[name]]
    for name in changed:
        for folder in (out / each for each in Path(name).parents[:-1]):
            if folder.is_symlink() or folder.is_file():
                cause = "the site needs a plain folder here; move this, or choose another --out"
                raise BuildError(cause, folder)
        if present[name] is not None and present[name] not in written.get(name, []):
            raise BuildError(
                "a build did not write this file, or it has been edited since, so it will not be "
                "replaced; move it, or choose another --out",
                out / name,
            )
    for name in sorted(recovered.keys() - intact.keys()):
        set_aside(out, name)
    # A file that was there already, with the very same bytes, still belongs to someone else.
    ours = {name: [wanted[name]] for name in wanted if name in written or name in changed}
    # Both versions are recorded first, so that an interrupted build can be run again.
    either = {name: written.get(name, []) + ours.get(name, []) for name in {*written, *ours}}
    put(RECORD, _record(kept | either))
    for name in sorted(changed, key=lambda name: name.endswith(".html")):
        put(name, files[name])
    for name in written.keys() - wanted.keys():
        if present[name] in written[name]:
            _remove(out, name)
    put(RECORD, _record(kept | ours))


def write_page(page: bytes, out: Path) -> None:
    """Write an export. It may replace an earlier export, and nothing else."""
    with sole_writer(out.parent) as draft:
        if out.is_dir() or (out.exists() and _EXPORT_MARK not in out.read_bytes()[:200]):
            raise BuildError("this is not an earlier export; move it, or choose another --out", out)
        draft.write_bytes(page)
        draft.replace(out)


def names_written(out: Path) -> set[str]:
    return set(_read_record(out.resolve()))


def files_written(out: Path) -> set[Path]:
    """The files of the last build, and the folders that hold them."""
    files = [out / RECORD]
    with suppress(OSError):  # The build will say what is wrong with the folder.
        files += (out / name for name in _read_record(out))
    return {path for file in files for path in [file, *file.parents]}


def _record(digests: Mapping[str, list[str]]) -> bytes:
    return json.dumps(digests, indent=1, sort_keys=True).encode()


def _read_record(out: Path) -> dict[str, list[str]]:
    """Empty if it is missing or damaged."""
    try:
        record = dict(json.loads((out / RECORD).read_bytes()))
        return {
            name: digests
            for name, digests in record.items()
            if isinstance(digests, list) and (out / name).resolve().is_relative_to(out)
        }
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _recover(out: Path, written: Collection[str]) -> dict[str, list[str]]:
    """What a record has lost. Every build writes the page, so a sound one lists it."""
    if PAGE in written or not (out / RECORD).exists():
        return {}
    lost = (name for name in recognised_files(out) if name not in written)
    return {name: [_digest((out / name).read_bytes())] for name in lost}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and not path.is_symlink() and path.read_bytes() == data


def _digest_at(path: Path) -> str | None:
    if path.is_symlink() or path.is_dir():
        return "not a plain file"
    return _digest(path.read_bytes()) if path.exists() else None


def _remove(out: Path, name: str) -> None:
    (out / name).unlink()
    for folder in Path(name).parents[:-1]:
        with suppress(OSError):  # It still holds something.
            (out / folder).rmdir()

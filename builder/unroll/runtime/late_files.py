"""Large data files are published one by one, and fetched when Python first reads them."""

import re
from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from unroll.runtime.archives import Files
from unroll.runtime.packages.files import is_native
from unroll.toolchain.cache import fingerprint

_WORTH_A_REQUEST = 16_000


@dataclass
class LateFiles:
    assets: dict[str, bytes] = field(default_factory=dict)
    asset_of: dict[str, str] = field(default_factory=dict)
    """By path in the browser."""

    def take_from(self, files: Files, folder: str, *, keep: Set[str]) -> dict[str, bytes]:
        """Gives the files that are left for start-up, which include those in `keep`."""
        left = {}
        for path, content in sorted(files.items()):
            if path in keep or not is_large_data(path, content):
                left[path] = content
            else:
                name = _asset_name(f"{folder}/{path}", content)
                self.assets[name], self.asset_of[f"{folder}/{path}"] = content, name
        return left


def is_large_data(path: str, content: bytes) -> bool:
    return len(content) >= _WORTH_A_REQUEST and not path.endswith((".py", ".pyc"))


def _asset_name(path: str, content: bytes) -> str:
    """They are not compressed here, so the suffix must tell a host which ones to compress."""
    file = PurePosixPath(re.sub(r"[^a-z0-9./]+", "-", path.lower()))
    suffix = ".wasm" if is_native(path) else file.suffix or ".bin"
    return f"late-file-{file.name.partition('.')[0]}.{fingerprint({path: content})}{suffix}"

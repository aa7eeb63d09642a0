"""The files beside the page. Each is named by its content, so a cache never serves an old one."""

import re
from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from unroll.source.location import without_location
from unroll.toolchain.cache import hashed_name
from unroll.toolchain.template import TEMPLATE
from unroll.toolchain.vendored import vendored_licences

FOLDER = "assets"
_ADDRESS = re.compile(rf'((?: src=| href=|url\()")({FOLDER}/[\w.-]+)(?=")')

_LARGE_IMAGE = re.compile(r'(<img loading="lazy" [^>]*?src=")data:image/(\w+);base64,([^"]{3000,})')


class Assets:
    def __init__(self) -> None:
        self.linked: dict[str, bytes] = {}
        """What the HTML and CSS refer to, by address."""
        self.fetched: dict[str, bytes] = {}
        """What the scripts ask for, by name."""
        self.hosted_only: set[str] = set()
        """Those of them that an offline file can do without."""
        self.runs_readers_code = False
        """Such code may import even those."""
        self.own_files: set[Path] = set()
        """The site's own files among those that are linked."""

    @property
    def files(self) -> dict[str, bytes]:
        return {**self.linked, **{f"{FOLDER}/{name}": data for name, data in self.fetched.items()}}

    @property
    def carried(self) -> dict[str, bytes]:
        """What an offline file must hold for its scripts."""
        return {name: data for name, data in self.fetched.items() if name not in self.hosted_only}

    def link(self, name: str, data: bytes) -> str:
        address = f"{FOLDER}/{_published_name(name, data)}"
        self.linked[address] = data
        return address

    def from_depth(self, page: str, root: str) -> str:
        """`root` leads from where the page is published to the root of the site, like `../`."""
        return _ADDRESS.sub(lambda to: to[1] + root * (to[2] in self.linked) + to[2], page)

    def link_images(self, page: str) -> str:
        """Give the large images of prerendered figures files of their own.

        Inside the page, all would have to arrive before Python could begin to.
        """
        return _LARGE_IMAGE.sub(
            lambda found: found[1] + self.link(f"figure.{found[2]}", b64decode(found[3])), page
        )

    def link_file(self, path: Path) -> str:
        self.own_files.add(path.resolve())
        return self.link(path.name, without_location(path.read_bytes()))

    def offer(self, name: str, data: bytes) -> str:
        data = without_location(data)
        name = _published_name(name, data)
        self.fetched[name] = data
        return name

    def link_licences(self, others: Mapping[str, str]) -> str:
        own = (TEMPLATE / "LICENSE.txt").read_text(encoding="utf-8")
        sections = {"Unroll": own, **others, **vendored_licences()}.items()
        joined = "\n\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in sections)
        return self.link("licences.txt", joined.encode("utf-8-sig"))


def _published_name(name: str, data: bytes) -> str:
    """Lower-case ASCII, which every host and file system treats alike."""
    plain = PurePosixPath(re.sub(r"[^a-z0-9.]+", "-", name.lower()))
    return hashed_name(plain.name.lstrip(".") or "file", data)

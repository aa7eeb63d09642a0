"""Find and change the links in Markdown, leaving every other character as it is."""

import re
from collections.abc import Callable
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote, urlsplit

# Code comes first, so that what only looks like a link inside it is passed over.
_LINK = re.compile(
    r"(?s:(?<![`\\])(?P<ticks>`+)(?!`).*?(?<!`)(?P=ticks)(?!`))|(?<=\]\()(?P<address>[^)\s]+)(?=\))"
)


def relinked(text: str, source: Path, new_address: Callable[[Path, str], str]) -> str:
    """`new_address` gets the file or folder that each relative link names, and its fragment."""

    def replace(found: re.Match[str]) -> str:
        address = urlsplit(found["address"] or "")
        if address.scheme or address.netloc or address.path[:1] in ("", "@"):
            return found[0]
        target = Path(normpath(source.parent / unquote(address.path)))
        if not target.exists():
            line = text.count("\n", 0, found.start()) + 1
            raise SystemExit(f"{source}:{line}: broken link: there is no '{address.path}'")
        return new_address(target, address.fragment)

    return _LINK.sub(replace, text)

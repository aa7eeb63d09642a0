"""Pictures that something else made."""

import re
from binascii import b2a_base64

from unroll.live.marks.base import Mark, element

_OPENING = r"\ufeff?(\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg(?>[^[>]*)(\[.*?\])?\s*>)*+<svg[\s>]"
_CLOSING = r"(</svg\s*>|/>|-->)$"


def svg(source: str) -> Mark:
    """SVG from any library. One with styles or ids is shown as an image, to keep them in."""
    source = str(source).strip()
    if not re.match(_OPENING, source, re.DOTALL) or not re.search(
        _CLOSING, source[-400:], re.DOTALL
    ):
        raise ValueError(
            f"expected SVG, not {source[:40]!r}; a figure cannot be HTML or plain text"
        )
    if source.startswith("<svg") and "<style" not in source and " id=" not in source:
        return element("div", "m-foreign", Mark(source))
    if "xmlns=" not in source:
        source = source.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return _image("image/svg+xml", source.encode(), "m-image")


def image(data: bytes) -> Mark:
    """A PNG, JPEG, GIF or WebP picture, such as the bytes of a `File`."""
    return _image("image/png", data, "")  # Browsers tell these formats apart by their bytes.


def _image(kind: str, data: bytes, classes: str) -> Mark:
    source = f"data:{kind};base64,{b2a_base64(data, newline=False).decode()}"
    return element("div", "m-foreign", Mark(f'<img class="{classes}" alt="" src="{source}">'))

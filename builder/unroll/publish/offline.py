"""The whole site as one HTML file."""

import mimetypes
import re
from base64 import b64encode

import numpy as np

from unroll.publish.assembly import Assembly
from unroll.publish.joined_pages import joined_pages
from unroll.render.media import MEDIA_TYPES

# Base64 would make the file 1.7 MB larger. Seven of these characters hold six bytes, and each is
# one byte of UTF-8. Left out: what HTML, a terminal or a change of line endings would alter.
_UNUSED = {0, 8, 9, 10, 11, 12, 13, 26, 27, ord("<"), 127}
_DIGITS = np.array([code for code in range(128) if code not in _UNUSED], dtype=np.uint8)

_ROOM = 12_000_000  # Bytes. Up to here, a file carries whatever a reader's own code might import.

_TYPES = mimetypes.MimeTypes()  # Python's own table, so that every machine builds the same bytes.
_TYPES.add_type("font/woff2", ".woff2")
for _ending, _type in MEDIA_TYPES.items():
    _TYPES.add_type(_type, _ending)


def offline_file(*pages: Assembly) -> bytes:
    html = {
        page.site.name: _inline_links(page.offline_page(), page.assets.linked) for page in pages
    }
    whole = joined_pages(html) if pages[1:] else html[pages[0].site.name]
    story, end, rest = whole.encode().rpartition(b"</body>")
    carried = {name: data for page in pages for name, data in page.assets.carried.items()}
    with_code = [page.assets for page in pages if page.assets.runs_readers_code]
    ample = carried | {name: data for each in with_code for name, data in each.fetched.items()}
    if len(story) + sum(map(len, ample.values())) * 7 // 6 <= _ROOM:
        carried = ample
    assets = (_asset(name, data) for name, data in sorted(carried.items()))
    return b"".join([story, *assets, end, rest])


def _inline_links(page: str, linked: dict[str, bytes]) -> str:
    def inline(match: re.Match[str]) -> str:
        if match[2] not in linked:
            return match[0]
        kind = _TYPES.guess_type(match[2])[0] or "application/octet-stream"
        return f'{match[1]}"data:{kind};base64,{b64encode(linked[match[2]]).decode()}"'

    return re.sub(r'( src=| href=|url\()"(assets/[\w.-]+)"', inline, page)


def _asset(name: str, data: bytes) -> bytes:
    details = f'data-asset="{name}" data-bytes="{len(data)}"'
    return b'<script type="text/plain" %b>%b</script>\n' % (details.encode(), as_text(data))


def as_text(data: bytes) -> bytes:
    """Each six bytes, lowest first, as seven digits, highest first."""
    sixes = np.frombuffer(data + bytes(-len(data) % 6), dtype=np.uint8).reshape(-1, 6)
    numbers = np.pad(sixes, ((0, 0), (0, 2))).view("<u8").ravel()
    text = np.empty((len(numbers), 7), dtype=np.uint8)
    for place in reversed(range(7)):
        higher = numbers // len(_DIGITS)
        text[:, place] = _DIGITS[numbers - higher * len(_DIGITS)]
        numbers = higher
    return text.tobytes()

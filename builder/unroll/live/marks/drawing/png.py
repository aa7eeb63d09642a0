"""An array as one small PNG. Its colours are transparent, so the page shows through."""

import struct
import zlib
from binascii import b2a_base64
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Shading = Literal["ink", "weight", "sum", "accent"]

# The light theme's tones. The dark theme's are a CSS filter away.
_INK, _ACCENT = (32, 28, 23), (194, 78, 0)
_POSITIVE, _NEGATIVE, _BELOW = (11, 122, 75), (190, 30, 135), (37, 99, 190)
_BELOW_AND_ABOVE_ZERO = {
    "ink": (_BELOW, _INK),
    "weight": (_NEGATIVE, _POSITIVE),
    "sum": (_BELOW, _INK),
    "accent": (_BELOW, _ACCENT),
}
_LEVELS = 31


def png_url(strengths: NDArray[np.float32], scale: Shading) -> str:
    """A data URL for a two-dimensional array of strengths from -1 to 1."""
    height, width = strengths.shape
    rows = np.zeros((height, width + 1), dtype=np.uint8)  # Each row starts with its filter, 0.
    rows[:, 1:] = strengths.clip(-1, 1) * _LEVELS + (_LEVELS + 0.5)
    return _encoded(rows.tobytes(), width, height, scale)


@lru_cache(maxsize=256)
def _encoded(rows: bytes, width: int, height: int, scale: Shading) -> str:
    png = b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)),
            _palette(scale),
            _chunk(b"IDAT", zlib.compress(rows, 3)),
            _chunk(b"IEND", b""),
        ]
    )
    return "data:image/png;base64," + b2a_base64(png, newline=False).decode()


@cache
def _palette(scale: Shading) -> bytes:
    below, above = _BELOW_AND_ABOVE_ZERO[scale]
    colours = bytes(below) * _LEVELS + bytes(above) * (_LEVELS + 1)
    alphas = bytes(abs(level) * 255 // _LEVELS for level in range(-_LEVELS, _LEVELS + 1))
    return _chunk(b"PLTE", colours) + _chunk(b"tRNS", alphas)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

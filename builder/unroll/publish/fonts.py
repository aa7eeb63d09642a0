"""Publish the fonts that the stylesheet names as `url("PACKAGE/FILE")`, less unused glyphs."""

import re
from collections.abc import Set
from itertools import pairwise
from pathlib import Path
from typing import Any

from unroll.progress import progress
from unroll.publish.assets import Assets
from unroll.toolchain.cache import cached_folder, fingerprint
from unroll.toolchain.vendored import vendored

_FACE = re.compile(r"@font-face\{[^}]*\}")
_FILE = re.compile(r'url\("?([\w \\]+)/([\w-]+\.woff2)"?\)')
_RANGES = re.compile(r"unicode-range:([^;}]+)")
_SCRIPT_LETTERS = re.compile(r'class="[^"]*mathscr[^>]*>([^<]*)')
# ASCII, the italic Latin and Greek that a browser swaps in for a variable, and the root sign.
_MATHS_BASICS = {
    *range(0x20, 0x7F),
    *range(0x1D434, 0x1D468),
    *range(0x1D6E2, 0x1D71C),
    0x1D6A4,
    0x1D6A5,
    0x210E,
    0x221A,
    0xAF,  # Firefox measures this bar to draw \overline and \cancel.
    *(0x302, 0x303, 0x305, 0x30C, 0x332),  # WebKit stretches these in place of wide accents.
}
# What scripts, styles and the browser may add. It also lets most sites share one trimmed font.
_LATIN_BASICS = {*range(0x20, 0x7F), *range(0x2010, 0x2027), 0xA0, 0xB0, 0xB7, 0xD7, 0x2212}
_NARROW_SPACE = 0x202F


def link_fonts(
    styles: str, text: str, maths: str, assets: Assets, *, is_final: bool = False
) -> str:
    """`text` is all that the site has written, and `maths` all of its MathML.

    `is_final` says that the page can never show any other text.
    """
    letters = "".join(set(text))
    written = set(map(ord, letters))

    def publish(face: re.Match[str]) -> str:
        file, ranges = _FILE.search(face[0]), _RANGES.search(face[0])
        if not file:  # Temml's stylesheet names a font that is not in its package.
            return face[0] if "url(" not in face[0] else ""
        package = file[1].replace("\\", "")
        font = vendored(package) / "files" / file[2]
        if package == "Noto Sans Math":
            wanted = set(map(ord, "".join(_SCRIPT_LETTERS.findall(maths))))
        elif not ranges:
            wanted = _MATHS_BASICS | set(map(ord, set(maths))) if maths else set()
            wanted |= set(map(ord, "−×∞\u2009\u00a0\u202f")) if " data-value=" in maths else set()
        else:
            wanted = _within(ranges[1], written)
        if not wanted:
            return ""
        if not (ranges and _within(ranges[1], {ord("A")})):
            data = _trimmed(font, wanted)
        elif is_final:
            # Styles may turn text into capitals, or ask for tabular figures.
            wanted |= _within(ranges[1], set(map(ord, letters.upper()))) | _LATIN_BASICS
            data = _trimmed(font, wanted, every_feature=True)
        elif _NARROW_SPACE in wanted:
            data = _trimmed(font, _within(ranges[1], set(range(0x2300))), every_feature=True)
        else:  # A live value may show any plain Latin letter.
            data = font.read_bytes()
        return face[0].replace(file[0], f'url("{assets.link(font.name, data)}")')

    return _FACE.sub(publish, styles)


def font_addresses(linked_styles: str, *, italics: bool) -> list[str]:
    addresses = re.findall(r'url\("([^"]+\.woff2)"\)', linked_styles)
    return [address for address in addresses if italics or "-italic." not in address]


def _within(ranges: str, codes: Set[int]) -> set[int]:
    found: set[int] = set()
    for written in ranges.split(","):
        ends = written.strip().removeprefix("U+").split("-")
        low, high = int(ends[0].replace("?", "0"), 16), int(ends[-1].replace("?", "F"), 16)
        found.update(code for code in codes if low <= code <= high)
    return found


def _trimmed(font: Path, codes: Set[int], *, every_feature: bool = False) -> bytes:
    def trim(folder: Path) -> None:
        from fontTools import subset  # Slow to import, and seldom needed.

        options = subset.Options(flavor="woff2", name_IDs=["*"])
        if every_feature:
            options.layout_features = ["*"]
        with progress(f"Trimming {font.stem}"), subset.load_font(font, options) as loaded:
            trimmer = subset.Subsetter(options)
            trimmer.populate(unicodes=codes | ({0x2009} if _NARROW_SPACE in codes else set()))
            trimmer.subset(loaded)
            _mend_arrows(loaded)
            if _NARROW_SPACE in codes:
                _add_narrow_space(loaded)
            subset.save_font(loaded, folder / font.name, options)

    key = fingerprint({str(sorted(codes)): font.read_bytes(), "": Path(__file__).read_bytes()})
    return (cached_folder(f"fonts/{key}", trim) / font.name).read_bytes()


def _add_narrow_space(font: Any) -> None:
    """French has one in 30 500 and before "?". Newsreader's ordinary space is narrow enough."""
    for table in font["cmap"].tables:
        if table.isUnicode() and (space := table.cmap.get(0x2009) or table.cmap.get(0x20)):
            table.cmap.setdefault(_NARROW_SPACE, space)


def _mend_arrows(font: Any) -> None:
    """STIX gives the head of "→" no overlap with its shaft, so Chromium would not stretch it."""
    if "MATH" not in font:
        return
    variants = font["MATH"].table.MathVariants
    least = variants.MinConnectorOverlap
    for assembly in filter(None, (each.GlyphAssembly for each in variants.HorizGlyphConstruction)):
        for left, right in pairwise(assembly.PartRecords):
            left.EndConnectorLength = max(left.EndConnectorLength, least)
            right.StartConnectorLength = max(right.StartConnectorLength, least)

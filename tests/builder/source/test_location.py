import base64
import io
import random
import re
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, IptcImagePlugin, PngImagePlugin

from unroll.publish.assembly import assemble
from unroll.source.location import without_location
from unroll.source.site import read_site

GPS, ORIENTATION, COPYRIGHT = 0x8825, 0x0112, 0x8298
PICTURE = Image.fromarray(np.random.default_rng(0).integers(0, 255, (16, 24, 3), dtype=np.uint8))
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="r"><rdf:Description
 xmlns:e="e" e:GPSLatitude="48,51.49N" e:Rating="5" e:City='Zzyzx'>
<e:LocationShown><rdf:Bag><rdf:li e:Name="Zzyzx"/></rdf:Bag></e:LocationShown>
<e:State/><e:rights>Ann</e:rights></rdf:Description></rdf:RDF></x:xmpmeta>"""
IPTC = b"\x1c\2\x5a\0\5Zzyzx\x1c\2\x74\0\3Ann"
PLACE = b"+48.8582+002.2945/"
LATITUDES = [struct.pack(f"{order}6I", 48, 1, 51, 1, 29, 1) for order in "<>"]
SECRETS = [*LATITUDES, b"Zzyzx", b"48,51", b"48.8582"]


def leaks(data, secrets=SECRETS):
    return [secret for secret in secrets if secret in data]


def exif(order=">"):
    tags = Image.Exif()
    tags.endian = order
    tags.update({ORIENTATION: 6, COPYRIGHT: "Ann"})
    tags[GPS] = {1: "N", 2: (48.0, 51.0, 29.0), 3: "E", 4: (2.0, 17.0, 40.0), 18: "Zzyzx"}
    return tags


def saved(kind, **options):
    file = io.BytesIO()
    PICTURE.save(file, kind, **options)
    return file.getvalue()


def photograph(kind, order=">"):
    tags, text = exif(order), PngImagePlugin.PngInfo()
    if kind == "TIFF":
        tags.update({700: XMP, 33723: IPTC})
    text.add_itxt("XML:com.adobe.xmp", XMP.decode())
    more = {"save_all": True, "append_images": [PICTURE]} if kind == "MPO" else {}
    return saved(kind, exif=tags.tobytes(), xmp=XMP, pnginfo=text, icc_profile=PROFILE, **more)


def with_segments(*segments):
    plain = saved("JPEG")
    written = (b"\xff" + kind + (len(data) + 2).to_bytes(2) + data for kind, data in segments)
    return plain[:2] + b"".join(written) + plain[2:]


def box(kind, *contents):
    return (8 + sum(map(len, contents))).to_bytes(4) + kind + b"".join(contents)


def clip():
    """Tagged as by Android, 3GPP and Apple, with a GoPro's track between two frames."""
    start = box(b"ftyp", b"isom") + box(b"mdat", b"FRAME", b"Zzyzx", b"Zzyzx!", b"FRAME")
    tables = [
        box(b"stsd", struct.pack(">2I", 0, 1), box(b"gpmd")),
        box(b"stsc", struct.pack(">5I", 0, 1, 1, 2, 1)),
        box(b"stsz", struct.pack(">5I", 0, 0, 2, 5, 6)),
        box(b"stco", struct.pack(">3I", 0, 1, start.index(b"Zzyzx"))),
    ]
    apples = {b"author": b"Ann", b"location.ISO6709": PLACE, b"location.name": b"Zzyzx"}
    keys = [box(b"mdta", b"com.apple.quicktime." + key) for key in apples]
    items = [
        box(index.to_bytes(4), box(b"data", struct.pack(">2I", 1, 0), value))
        for index, value in enumerate(apples.values(), start=1)
    ]
    return start + box(
        b"moov",
        box(b"trak", box(b"mdia", box(b"minf", box(b"stbl", *tables)))),
        box(b"udta", box(b"\xa9xyz", b"\0\x12\x15\xc7", PLACE), box(b"loci", bytes(6), b"Zzyzx")),
        box(b"meta", box(b"keys", struct.pack(">2I", 0, 3), *keys), box(b"ilst", *items)),
        box(b"uuid", bytes(16), XMP),
    )


KINDS = ["JPEG", "MPO", "PNG", "WEBP", "AVIF", "TIFF"]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", KINDS)
def test_a_photograph_loses_its_location_and_nothing_else(kind, order):
    original = photograph(kind, order)
    cleaned = without_location(original)
    assert leaks(original)
    assert leaks(cleaned) == []
    assert without_location(cleaned) == cleaned
    assert b'e:Rating="5"' in cleaned
    assert b"<e:rights>Ann</e:rights>" in cleaned
    before, after = (Image.open(io.BytesIO(data)) for data in (original, cleaned))
    assert GPS not in after.getexif()
    assert (after.getexif()[ORIENTATION], after.getexif()[COPYRIGHT]) == (6, "Ann")
    assert after.info["icc_profile"] == PROFILE
    for frame in range(getattr(before, "n_frames", 1)):
        before.seek(frame)
        after.seek(frame)
        assert after.tobytes() == before.tobytes()


def test_pictures_and_clips_inside_a_jpeg():
    inner = photograph("JPEG")
    xmp = b'<rdf:RDF a:City="Zzyzx" a:Data="%s"/>' % base64.b64encode(inner)
    pieces = [(12, xmp[12:]), (0, xmp[:12])]
    head = b"http://ns.adobe.com/xmp/extension/\0" + b"0" * 32 + len(xmp).to_bytes(4)
    outer = with_segments(*((b"\xe1", head + at.to_bytes(4) + piece) for at, piece in pieces))
    cleaned = without_location(outer + inner + clip())
    assert leaks(cleaned) == []
    assert leaks(base64.b64decode(re.search(b'Data="(.*?)"', cleaned)[1])) == []


def test_iptc_keeps_its_copyright():
    resource = b"Photoshop 3.0\x008BIM\4\4\0\0" + len(IPTC).to_bytes(4) + IPTC
    cleaned = without_location(with_segments((b"\xed", resource)))
    assert IptcImagePlugin.getiptcinfo(Image.open(io.BytesIO(cleaned))) == {(2, 116): b"Ann"}


def test_the_text_of_a_png():
    text, record = PngImagePlugin.PngInfo(), exif().tobytes()
    text.add_itxt("XML:com.adobe.xmp", XMP.decode(), zip=True)
    text.add_text("Raw profile type exif", f"\nexif\n{len(record):8}\n{record.hex()}\n", zip=True)
    text.add_text("exif:GPSLatitude", "48/1")
    text.add_text("Title", "A city")
    image = Image.open(io.BytesIO(without_location(saved("PNG", pnginfo=text))))
    assert dict(image.getexif()) == {ORIENTATION: 6, COPYRIGHT: "Ann"}
    assert leaks(image.info["xmp"]) == []
    assert ("exif:GPSLatitude" in image.text, image.text["Title"]) == (False, "A city")


def test_a_clip_keeps_its_frames_where_they_were():
    cleaned = without_location(clip())
    assert leaks(cleaned) == []
    assert (len(cleaned), without_location(cleaned)) == (len(clip()), cleaned)
    for kept in (b"FRAME", b"quicktime.author", b"\0Ann"):
        assert (cleaned.index(kept), cleaned.rindex(kept)) == (
            clip().index(kept),
            clip().rindex(kept),
        )


def test_an_svg():
    lines = base64.encodebytes(photograph("JPEG")).replace(b"\n", b"&#10;")
    svg = b'<?xml version="1.0"?>\n<svg>%s<image href="data:image/png;base64,%s"/></svg>'
    cleaned = without_location(svg % (XMP, lines))
    inner = base64.b64decode(re.search(b'base64,(.*?)"', cleaned)[1])
    assert leaks(cleaned + inner) == []
    assert Image.open(io.BytesIO(inner)).size == PICTURE.size


def test_other_files_are_untouched():
    others = [b"", b"city,GPSLatitude\n" + XMP, b"The free " + XMP, b"PK\3\4" + photograph("JPEG")]
    others += [b"<svg/>", b"wOF2" + bytes(99), b"\0asm\1\0\0\0"]
    others += [saved(kind, icc_profile=PROFILE) for kind in [*KINDS, "GIF"]]
    assert [without_location(data) for data in others] == others


@pytest.mark.parametrize("kind", [*KINDS, "clip"])
def test_damage_neither_raises_nor_leaks_coordinates(kind):
    original, chance = clip() if kind == "clip" else photograph(kind), random.Random(0)
    for _ in range(400):
        at = chance.randrange(16, len(original))
        cut, changed = original[:at], bytearray(original)
        changed[at] = chance.choice([0, 255, chance.randrange(256)])
        for damaged in (cut, bytes(changed)):
            assert leaks(without_location(damaged), [*LATITUDES, PLACE]) == [], at


def test_a_compression_bomb_is_dropped():
    content = b"zTXtComment\0\0" + zlib.compress(bytes(65_000_000), 1)
    chunk = (len(content) - 4).to_bytes(4) + content + zlib.crc32(content).to_bytes(4)
    plain = saved("PNG")
    assert without_location(plain[:33] + chunk + plain[33:]) == plain


def test_every_route_to_the_page(write_site):
    names = ["one/shown.jpg", "one/linked.bin", "styled.jpg", "preview.jpg", "read.jpg"]
    files = {name: photograph("JPEG") for name in names}
    files["site.toml"] = 'title = "a"\nimage = "preview.jpg"'
    files["style.css"] = "body { background: url(styled.jpg) }"
    python = "from unroll import File\nphoto = File('read.jpg')"
    site = write_site("![A](shown.jpg) [B](linked.bin) {{ len(photo) * size }}", python, files)
    published = assemble(read_site(site), quickly=True).assets.files.values()
    assert [leaks(data) for data in published if data.startswith(b"\xff\xd8")] == [[]] * 5

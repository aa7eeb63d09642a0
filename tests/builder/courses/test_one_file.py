"""A course as one offline file."""

import random
import re

import pytest

from unroll.commands.build import export
from unroll.publish.joined_pages import joined_pages

LESSON = """from unroll import Slider, value
angle = Slider(0, 90, default={default}, label="Angle")
"""
FILES = {
    "site.toml": 'title = "Physics"\npages = ["waves", "index", "ondées"]',
    "index/page.md": "# Welcome 🌊\n\nA claim.[^1] See [the end](../ondées/#fin).\n\n[^1]: A note.",
    "waves/page.md": "# Waves\n\n{{ input angle }} doubles to {{ 2 * angle }}.",
    "waves/figures.py": LESSON.format(default=10),
    "ondées/page.md": "# Ondées\n\n{{ input angle }} triples to {{ 3 * angle }}."
    + "\n\nPluie." * 60
    + "\n\n## Fin\n\n`</noscript>` is only text.",
    "ondées/figures.py": LESSON.format(default=20),
}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Mes leçons")
    for name, text in FILES.items():
        (folder / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "site" / name).write_bytes(text.encode())
    for _ in range(2):  # It may replace itself.
        export(folder / "site", folder / "a course.html")
    # As a mail program or git on Windows may leave it.
    (folder / "mailed.html").write_bytes(
        (folder / "a course.html").read_bytes().replace(b"\n", b"\r\n")
    )
    return folder / "mailed.html"


def test_what_pages_share_is_there_once(file):
    text = file.read_text(encoding="utf-8")
    assets = re.findall(r'data-asset="([^"]+)"', text)
    fonts = re.findall(r'url\("data:font[^"]+', text)
    assert len(assets) == len(set(assets)) > 5
    assert len(fonts) == len(set(fonts)) > 1
    assert text.count('id="unroll.worker">"use strict"') + text.count('id="unroll.worker">(') == 1


def test_a_reader_goes_from_page_to_page_and_each_keeps_its_own(file, new_reader):
    reader = new_reader().open(file.as_uri())
    page, requests = reader.page, []
    page.on("request", lambda request: requests.append(request.url))
    assert page.locator("h1").all_inner_texts() == ["Physics"]

    page.get_by_role("link", name="the end").click()
    page.wait_for_url("**#fin")
    reader.wait_for_engine()
    assert 0 <= reader.height_of(page.locator("#fin")) < 900
    reader.set("angle", 7)
    assert page.locator("main [data-value='3 * angle']").inner_text() == "21"
    link = reader.copy_link()

    page.goto(file.as_uri() + "?page=waves")
    page.reload()
    reader.wait_for_engine()
    assert (page.title(), reader.get("angle")) == ("Waves · Physics", 10)

    # The link names no address, and the front page has no angle.
    page.goto(file.as_uri() + link)
    page.wait_for_url("**?page=ond*")
    reader.wait_for_engine()
    page.locator("main [data-value='3 * angle']").get_by_text("21").wait_for()
    assert reader.errors == []
    assert {url.partition(":")[0] for url in requests} <= {"file", "blob", "data"}


def test_with_scripts_off_it_reads_as_one_long_page(file, new_reader):
    page = new_reader(java_script_enabled=False).page
    page.goto(file.as_uri())
    assert page.locator("h1").all_inner_texts() == ["Waves", "Physics", "Ondées"]
    assert page.locator("main [data-value$='* angle']").all_inner_texts() == ["20", "60"]
    assert page.locator(".no-script:visible").count() == 1
    page.get_by_role("link", name="the end").click()
    assert page.locator(":target").inner_text().startswith("Fin")
    page.get_by_role("link", name="Previous Waves").click()
    assert page.locator(":target h1").inner_text() == "Waves"


def test_each_page_comes_out_as_it_went_in(new_reader, tmp_path):
    rng = random.Random(0)
    parts = ["<p>é😀\r\n</p>", "<style>a{top:0}@font-face{src:local(x)}b{top:1px}</style>"]
    parts += ['<p id="a"><a href="#a">x</a></p>', '<a href="data:,hi">y</a>', "<script>0</script>"]
    parts += ['<script type="text/plain"><a href="#a"></script>', '<p id="b">&lt;b&gt;</p>']
    pages = {
        name: f'<html lang="{name[:2]}" dir="ltr"><body>{"".join(rng.choices(parts, k=30))}</body>'
        for name in ("index", "de", "fr")
    }
    (tmp_path / "joined.html").write_bytes(joined_pages(pages).encode())
    page = new_reader().page
    seen = "[document.documentElement.lang, document.body.innerHTML.trim()]"
    for name, html in pages.items():
        page.set_content(html)
        alone = page.evaluate(seen)
        page.goto(f"{(tmp_path / 'joined.html').as_uri()}?page={name}")
        assert page.evaluate(seen) == alone

"""A reader goes through a course, on a host that serves it from a sub-path."""

from collections import Counter

import pytest

from tools.pages import files_of, on_pages
from unroll.commands.build import build

LESSON = "# {0}\n\n:: input angle\n\nIt is {{{{ seen }}}}. [On](../{1}/#end)\n\n## End"
PYTHON = """from unroll import Slider, value
angle = Slider(0, 90, default={0}, label="Angle")
@value
def seen(angle):
    return angle * {0}
"""
KEPT = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
FILES = {
    "site.toml": 'title = "Physics"\npages = ["waves", "marées", "notes"]',
    "waves/page.md": LESSON.format("Waves", "marées"),
    "waves/figures.py": PYTHON.format(2),
    "marées/page.md": LESSON.format("Tides", "waves"),
    "marées/figures.py": PYTHON.format(3),
    "notes/page.md": "# Notes\n\nAll angles are in degrees, à la mode.",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    site, out = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("out")
    for name, text in FILES.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text(text, encoding="utf-8")
    build(site, out)
    return files_of(out)


def test_pages_share_their_downloads_and_nothing_else(files, new_reader):
    reader = new_reader()

    def follow(link):
        with reader.page.expect_navigation():
            link.click()
        reader.wait_for_engine()
        reader.settle()
        return reader.page.title()

    with on_pages(files) as host:
        reader.open(host.address)
        assert not [name for name in host.requested if "pyodide" in name]
        assert follow(reader.page.get_by_role("link", name="Waves")) == "Waves · Physics"
        reader.set("angle", 50)
        assert reader.get("seen") == 100
        link = reader.copy_link()
        # The browser stores its copies once Python has started.
        while len(reader.page.evaluate(KEPT)) < 5:
            reader.settle()

        assert follow(reader.page.get_by_role("link", name="On", exact=True)) == "Tides · Physics"
        assert reader.page.url == f"{host.address}mar%C3%A9es/#end"
        assert reader.get("seen") == 9
        assert follow(reader.page.locator("[rel=next]")) == "Notes · Physics"
        assert follow(reader.page.locator("[rel=prev]")) == "Tides · Physics"

        # A link that another page made is that page's business.
        with reader.page.expect_navigation(url=f"{host.address}waves/**"):
            reader.page.evaluate("(hash) => { location.hash = hash }", link.partition("#")[2])
        reader.wait_for_engine()
        reader.page.get_by_text("100", exact=True).wait_for()

        assets = Counter(name for name in host.requested if name.startswith("assets/"))
        assert [name for name, count in assets.items() if count > 1 and "late-" not in name] == []
        kinds = Counter(name.partition(".")[0].removeprefix("assets/") for name in assets)
        # One for the pages with Python, and one for those without.
        assert kinds["page"] == kinds["newsreader-latin-opsz-normal"] == kinds["site"] == 2
    assert reader.errors == []


def test_the_pages_can_be_read_in_turn_without_javascript(files, browser):
    with on_pages(files) as host, browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{host.address}waves/")
        page.locator("[rel=next]").click()
        assert page.locator("h1, h2").all_inner_texts() == ["Tides"]
        page.locator(".menu").click()
        page.locator(".contents").get_by_role("link", name="Physics").click()
        assert page.locator("main .page-title").all_inner_texts() == ["Waves", "Tides", "Notes"]


def test_a_page_whose_script_is_lost_is_laid_out_as_with_none(files, new_reader):
    with on_pages({name: data for name, data in files.items() if "/page." not in name}) as host:
        page = new_reader().page
        page.goto(f"{host.address}notes/")
        assert page.locator("html:not(.scripted) h1").inner_text() == "Notes"

"""`serve` writes only the pages that a save can change, and keeps each page's mistakes its own."""

import re
import shutil
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.builder.commands.serving import eventually
from unroll.commands.build import build
from unroll.commands.serve.draft import Draft
from unroll.commands.server import served as serving_folder

COURSE = {
    "site.toml": 'title = "Course"\npages = ["one", "two", "three"]\n',
    "one/figures.py": "from content.three.facts import MOONS\n",
    "two/chapter.md": "# Second\n\nLead.\n\nSee [there](../three/chapter.md#later).",
    "three/chapter.md": "# Third\n\nLead.\n\n## Later",
    "three/facts.py": "MOONS = 2\n",
    "footer.md": "Footer",
}
FIRST = "# First\n\nLead.\n\n{{ MOONS }} moons"


def main_of(path):
    return re.search("<main>.*</aside>", path.read_text(encoding="utf-8"), re.DOTALL)[0]


def test_a_save_makes_stale_only_what_it_can_change(write_site, tmp_path):
    site, out = write_site(FIRST, files=COURSE), tmp_path / "out"
    draft = Draft(site, out)
    for name in draft.look():
        draft.write_page(name)
    everything = ["index", "one", "two", "three"]
    for name, old, new, pages in [
        ("two/chapter.md", "See", "Look", ["two"]),
        ("one/chapter.md", "moons", "moons\n\n## More", ["one"]),
        ("three/facts.py", "2", "79", ["one", "three"]),
        ("three/chapter.md", "## Later", "## Sooner\n\n## Later", ["two", "three"]),
        ("three/chapter.md", "Third", "Last", everything),
        ("footer.md", "Footer", "Foot", everything),
    ]:
        (site / name).write_text((site / name).read_text().replace(old, new))
        assert draft.look({site / name}) == pages
        for page in pages:
            draft.write_page(page)
    draft.finish()
    build(site, tmp_path / "fresh")
    for path in ("index.html", "one/index.html", "two/index.html", "three/index.html"):
        assert main_of(out / path) == main_of(tmp_path / "fresh" / path)


@pytest.mark.parametrize("saved", ["one/figures.py", "three/facts.py", "zwei", "site.toml"])
def test_a_page_may_be_gone_by_the_time_a_save_is_looked_at(write_site, tmp_path, saved):
    site = write_site(FIRST, files=COURSE)
    draft = Draft(site, tmp_path / "out")
    for name in draft.look():
        draft.write_page(name)
    (site / "two").rename(site / "zwei")
    (site / "site.toml").write_text(COURSE["site.toml"].replace("two", "zwei"))
    assert draft.look({site / saved}) == ["index", "one", "zwei", "three"]


def test_pages_come_and_go_and_fail_one_by_one(write_site, serve, new_reader):
    broken = {"two/chapter.md": "# Second\n\n{{ oops", "three/chapter.md": "# Third"}
    served = serve(write_site(FIRST, files=COURSE | broken))
    assert served.mistake("two/").startswith("site/two/chapter.md:3: unclosed")
    served.wait_for("moons", "one/")
    page = new_reader().page
    overlay = page.locator("pre[role=alert]")
    page.goto(f"{served.address}two/")
    expect(overlay).to_contain_text("unclosed")
    served.save("three/chapter.md", "# Third\n\nLead.\n\nStill editable")
    served.wait_for("Still editable", "three/")
    served.save("two/chapter.md", "# Second\n\nMended")
    expect(page.locator("main")).to_contain_text("Mended")

    said = len(served.said())
    served.save("one/chapter.md", FIRST.replace("First", "Renamed"))
    expect(page.locator("nav.contents")).to_contain_text("Renamed")
    assert re.search("Built (.*) in", served.said()[said:])[1] == "dist/two/index.html"

    served.save("one/figures.py", "import unroll\nwhile True: pass")
    served.wait_for_mistake("site/one/figures.py:2: Python is still running", "one/")
    served.save("footer.md", "A new foot")
    served.wait_for("A new foot", "three/")
    assert "moons" in served.page("one/")
    served.save("one/figures.py", "MOONS = 5")

    shutil.move(served.site / "two", served.site / "zwei")
    served.save("site.toml", COURSE["site.toml"].replace("two", "zwei"))
    expect(overlay).to_contain_text(f"{served.address}zwei/")
    served.wait_for("Mended", "zwei/")
    eventually(lambda: not (served.site.parent / "dist/two").exists())
    with pytest.raises(HTTPError, match="404"):
        served.page("two/")
    (served.site / "two").mkdir()
    served.save("two/chapter.md", "# Back again")
    served.save("site.toml", COURSE["site.toml"])
    expect(page.locator("main")).to_contain_text("Back again")
    expect(overlay).to_have_count(0)


def test_embeds_are_served_and_follow_a_save(write_site, serve, new_reader):
    python = (
        "from unroll import figure, marks\n@figure(alt='A')\ndef note(): return marks.text('Old')"
    )
    files = {"site.toml": 'title = "T"\nembeds = ["note"]\n', "one/figures.py": python}
    served = serve(write_site(":: figure note", files=files))
    eventually(lambda: f"{served.address}embeds.html" in served.said())
    page = new_reader().page
    page.goto(f"{served.address}embeds.html")
    expect(page.frame_locator("iframe").locator(".drawn")).to_have_text("Old")
    served.save("one/figures.py", python.replace("Old", "New"))
    expect(page.frame_locator("iframe").locator(".drawn")).to_have_text("New")


def test_a_player_can_ask_for_any_part_of_a_file(tmp_path):
    clip = bytes(range(200))
    (tmp_path / "clip.mp4").write_bytes(clip)
    with serving_folder(tmp_path) as address:

        def ask(wanted):
            with urlopen(Request(f"{address}clip.mp4", headers={"Range": wanted})) as response:
                return response.status, response.headers["Content-Range"], response.read()

        assert ask("bytes=0-1") == (206, "bytes 0-1/200", clip[:2])
        assert ask("bytes=150-") == ask("bytes=-50") == (206, "bytes 150-199/200", clip[150:])
        assert ask("bytes=0-999") == ask("bytes=-999") == (206, "bytes 0-199/200", clip)
        assert ask("bytes=-") == ask("bytes=0-1,5-6") == (200, None, clip)
        with pytest.raises(HTTPError, match="416"):
            ask("bytes=200-")

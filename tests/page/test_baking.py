"""Baked values and figures, on a page with Python and on one without."""

import lzma
import re
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tools.pages import files_of, on_pages
from tools.reader import PHONE
from unroll.commands.build import OFFLINE_COPY, build
from unroll.commands.listing import published_files
from unroll.errors import BuildError
from unroll.publish.offline import as_text
from unroll.runtime.archives import read_zip

SITES = Path(__file__).parent / "baking"


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    build(SITES / "live", folder := tmp_path_factory.mktemp("live"))
    return folder


def unpacked(data):
    """The bytes, and whatever they hold if they are an archive."""
    yield data
    for unpack in (zlib.decompress, lzma.decompress):
        with suppress(zlib.error, lzma.LZMAError):
            yield from unpacked(unpack(data))
    if data.startswith(b"PK"):
        yield from read_zip(BytesIO(data)).values()


def test_nothing_baked_is_in_any_published_byte(live):
    files = files_of(live)
    everything = [layer for data in files.values() for layer in unpacked(data)]
    # The search does see inside the site's archive, the results and the working.
    for public in (rb"def monthly", rb'"Field"', rb'"baked":true', rb"47 crowns"):
        assert any(public in data for data in everything), public
    private = re.compile(rb"SECRET|secret_people|payroll|pay\.csv")
    assert [found for data in everything for found in private.findall(data)] == []
    carried = re.findall(rb'data-asset="([^"]+)"[^>]*>([^<]*)<', files[OFFLINE_COPY])
    assert len(carried) > 5
    assert all(text == as_text(files[f"assets/{name.decode()}"]) for name, text in carried)


def test_results_feed_live_code(live, new_reader):
    reader = new_reader().open((live / OFFLINE_COPY).as_uri())
    page = reader.page
    expect(page.locator("main")).to_contain_text("It is 22.0 crowns")
    page.get_by_text("Field").click()
    reader.set("months", 2)
    expect(page.locator("main")).to_contain_text("It is 23.5 crowns")
    expect(page.locator(".drawn")).to_have_text("47 crowns")
    page.locator("[data-working]").first.click()
    row = page.locator('li[data-name="means"]')
    expect(row).to_contain_text("worked out in the build")
    expect(row).to_contain_text("[22, 47]")
    assert reader.errors == []
    reader.set("months", 0)
    written = (SITES / "live/figures.py").read_text().split("\n")
    line = next(at for at, text in enumerate(written, 1) if text.endswith("/ months"))
    assert f'figures.py", line {line}, in monthly' in reader.errors[0]


def test_live_code_that_needs_the_library_is_pointed_to_baked(tmp_path):
    code = "import polars\nfrom unroll import Button, value\nb = Button(label='B')\n"
    files = {"site.toml": 'title = "A"', "a.md": "{{ n }}"}
    files["a.py"] = code + "@value\ndef n(b): return polars.Series([b]).sum()"
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(BuildError, match=r"a\.py:1: .*@baked"):
        build(tmp_path, tmp_path / "dist")


def test_baked_figures_follow_their_inputs_with_no_python(tmp_path, new_reader):
    build(SITES / "ahead", tmp_path)
    files = files_of(tmp_path)
    assert not [name for name in files if "pyodide" in name]
    assert files["index.html"].count(b"Power 0.1") == 2  # Once in each layout.
    assert b"Power 0.3" not in files["index.html"]
    with on_pages(files) as pages:
        reader = new_reader(**PHONE).open(pages.address)
        figure = reader.figure("curve")
        figure.get_by_role("slider").press("End")
        title = figure.locator("text:visible", has_text="Power")
        expect(title).to_have_text("Power 0.3 Ω")
        assert "Inter" in title.evaluate("(text) => getComputedStyle(text).fontFamily")
        assert "Twice that is 0.6, the most." in reader.page.locator("#curve").inner_text()
        with pytest.raises(Error, match="no such setting"):
            reader.set("power", 7)
        reader.set("shout", True)
        for stop, said in {"one/1": "FIRST1", "two": "SECOND0"}.items():
            expect(reader.figure(stop).locator(".drawn")).to_have_text(said)
        reader.page.reload()
        expect(reader.figure("curve").locator("text:visible", has_text="Power 0.3")).to_be_visible()
        assert reader.errors == []


def test_a_result_that_no_reader_can_need_is_kept_back(tmp_path, new_reader):
    build(SITES / "counted", tmp_path)
    everything = b"".join(layer for data in files_of(tmp_path).values() for layer in unpacked(data))
    assert b"PUBLIC" in everything
    assert b"SECRET" not in everything
    results = [name for form, name in published_files(SITES / "counted") if form == "result"]
    assert results == ["teams (columns team, pay)", "bonus"]
    reader = new_reader().open((tmp_path / OFFLINE_COPY).as_uri())
    reader.set("months", 3)
    expect(reader.page.locator("main")).to_contain_text("We asked 2 people, who got 5 more.")
    expect(reader.page.locator("main")).to_contain_text("They earn 90.")
    for step in ("one", "two"):
        expect(reader.figure(step).locator(".drawn")).to_have_text(f"{step}: 20")
    assert reader.get("bonus") == 5
    with pytest.raises(Error, match="no value named 'people'"):
        reader.get("people")
    reader.page.locator("[data-value='len(people)']").click()
    expect(reader.page.get_by_role("dialog")).to_contain_text("Its data is not published")
    assert reader.errors == []

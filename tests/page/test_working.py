"""A number or a figure opens, to show its Python and what it rests on."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.pages import on_pages
from tools.reader import PHONE, Reader
from unroll.publish.assembly import assemble
from unroll.publish.offline import offline_file
from unroll.source.site import read_site

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def assembly():
    return assemble(read_site(Path(__file__).parent / "working"), quickly=True)


@pytest.fixture(scope="module")
def address(assembly):
    with on_pages({"index.html": assembly.hosted_page().encode(), **assembly.assets.files}) as host:
        yield host.address


@pytest.fixture(scope="module")
def shared(browser, address):
    reader = Reader(browser, reduced_motion="reduce").open(address)
    yield reader
    reader.page.close()


@pytest.fixture
def reader(shared):
    yield shared
    if shared.page.get_by_role("dialog").is_visible():
        shared.page.keyboard.press("Escape")
    shared.page.evaluate("scrollTo(0, 0)")
    shared.set("side", 3)


def number(page, expression):
    return page.locator(f'[data-working][data-value="{expression}"]')


def row(page, name):
    return page.locator(f'.working li[data-name="{name}"]')


def test_a_number_leads_back_to_the_input_and_follows_it(reader):
    page, panel = reader.page, reader.page.get_by_role("dialog")
    number(page, "plate.weight").click()
    expect(panel.locator("h3")).to_have_text(f"{3 * 4 * 7.85:.1f}")
    expect(panel.locator(".working-name code")).to_have_text(["plate", "cells", "side"])
    expect(row(page, "cells").locator("summary")).to_contain_text("3 × 4 float64")
    expect(row(page, "cells").locator("summary img")).to_be_visible()
    row(page, "cells").locator("summary").click()
    expect(row(page, "cells").locator("pre")).to_contain_text("np.ones((side, side + 1))")

    for helper in ("Plate.weight", "weigh", "DENSITY"):
        panel.get_by_role("button", name=helper, exact=True).click()
    expect(panel.locator(".working-helper .working-line")).to_have_text("7.85 float")

    before = panel.bounding_box()["x"]
    panel.get_by_role("button", name="Move to the other side").click()
    assert abs(panel.bounding_box()["x"] - before) > 720

    reader.set("side", 4)
    expect(panel.locator(".working-head")).to_have_text("157.0")  # Nothing has been rounded.
    reader.set("side", 5)
    expect(panel.locator("h3")).to_have_text(f"{5 * 6 * 7.85:.1f}")
    expect(row(page, "cells").locator("summary")).to_contain_text("5 × 6")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate("axe.run().then((all) => all.violations.map((v) => v.id))") == []
    assert reader.errors == []


def test_a_value_that_raises_says_so(reader):
    number(reader.page, "share").click()
    reader.set("side", 9)
    expect(row(reader.page, "share")).to_contain_text("raised ZeroDivisionError")
    expect(row(reader.page, "side").locator("summary b")).to_have_text("9")


def test_a_number_keeps_to_its_step_and_a_figure_follows_the_reader(reader):
    page, position = reader.page, row(reader.page, "position").locator("summary b")
    reader.go_to("late")
    page.locator('#early [data-value="position"]').dispatch_event("click")
    expect(position).to_have_text("1")
    page.locator("[data-shown] > [data-working]").click()
    expect(page.locator(".working-result pre")).to_contain_text("def where(position):")
    expect(position).to_have_text("2")
    reader.go_to("early")
    expect(position).to_have_text("1")


def test_files_drawings_jobs_timings_and_packages(reader):
    page = reader.page
    reader.go_to("late")
    number(page, "stock").click()
    for name, text in {"sample": "3 bytes", "counted": "3 / 3", "pace": " ms"}.items():
        expect(row(page, name).locator("summary")).to_contain_text(text)
    expect(row(page, "sketch").locator("summary .m-pen")).to_be_attached()
    row(page, "stock").locator('[data-to="@pace"]').click()
    expect(row(page, "pace").locator("pre")).to_be_visible()
    row(page, "stock").get_by_role("button", name="rasterize").click()
    expect(page.locator(".working-helper:visible")).to_contain_text("def rasterize(")


def test_the_keyboard_has_one_stop_a_paragraph_and_keeps_its_place(reader):
    page, panel = reader.page, reader.page.get_by_role("dialog")
    stop = page.locator("p", has=number(page, "share")).locator('[tabindex="0"]')
    expect(stop).to_have_attribute("data-value", "plate.weight")
    stop.press("Enter")
    expect(panel).to_be_focused()
    for key in ("End", "ArrowRight", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(panel.locator("pre").first).to_have_text("CORNERS")
    for leave in (["Shift+Tab"], ["Enter", "Escape"]):
        for key in leave:
            expect(panel).to_be_visible()
            page.keyboard.press(key)
        expect(stop).to_be_focused()
    expect(panel).to_be_hidden()
    assert page.evaluate("scrollY") == 0


def test_it_loads_when_opened_and_shows_the_code_without_python(without_python, address):
    page = without_python(address, **PHONE).page
    fetched = "performance.getEntriesByType('resource').some((r) => r.name.includes('working'))"
    assert not page.evaluate(fetched)
    page.route("**/working.*", lambda route: route.abort(), times=1)
    opener = page.locator('[data-figure="plan"] > [data-working]')
    opener.tap()
    expect(page.locator(".notice")).to_contain_text("did not arrive")
    opener.tap()
    panel = page.get_by_role("dialog")
    expect(panel).to_contain_text('marks.text(f"<b>{plate.weight}</b> é {CORNERS}")')
    expect(panel.locator('[data-to$=":CORNERS"]')).to_have_text("CORNERS")
    expect(panel.get_by_role("status")).to_contain_text("could not")
    assert page.locator(".working-body").evaluate("(e) => e.scrollWidth <= e.clientWidth")
    page.emulate_media(media="print")
    expect(page.locator(".working:visible, button[data-working]:visible")).to_have_count(0)


def test_the_offline_file_has_it(new_reader, assembly, tmp_path):
    (tmp_path / "a.html").write_bytes(offline_file(assembly))
    page = new_reader(offline=True).page
    page.goto((tmp_path / "a.html").as_uri())
    number(page, "plate.weight").click()
    expect(row(page, "cells").locator("summary")).to_contain_text("3 × 4")

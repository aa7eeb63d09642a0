"""Tooltips, picking by nearness, and a chart's numbers for a screen reader."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.reader import PHONE, Reader
from unroll.commands.build import hosted_files
from unroll.commands.server import served
from unroll.publish.assembly import assemble
from unroll.publish.output import write_site
from unroll.source.site import read_site

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("charts")
    site = read_site(Path(__file__).parent / "charts")
    write_site(hosted_files(assemble(site, quickly=True)), folder)
    with served(folder) as address:
        yield address


@pytest.fixture(scope="module")
def reader(browser, address):
    reader = Reader(browser, reduced_motion="reduce").open(address)
    yield reader
    reader.page.close()
    assert reader.errors == []


def spot(figure, across, up):
    """On screen, from fractions of the picture."""
    box = figure.locator(".m-picture").bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def tooltip(reader):
    return reader.page.get_by_role("tooltip")


def says(reader, words):
    expect(tooltip(reader)).to_have_text(words, use_inner_text=True)


def test_a_pointer_reads_the_nearest_line_and_follows_a_redraw(reader):
    figure, mouse = reader.figure("prices"), reader.page.mouse
    mouse.move(*spot(figure, 0.56, 0.7))
    says(reader, "<i>Coffee</i> Year 2002 Price 90")
    marker = reader.page.locator(".tooltip-marker").bounding_box()
    assert (marker["x"], marker["y"]) == pytest.approx(spot(figure, 0.5, 0.9), abs=1)
    mouse.move(*spot(figure, 0.7, 0.4))
    says(reader, "Tea Year 2003 Price 30")
    reader.set("gain", 2)
    says(reader, "Tea Year 2003 Price 60")
    reader.set("gain", 1)
    mouse.move(5, 300)
    expect(tooltip(reader)).to_be_hidden()


def test_a_part_that_is_not_revealed_has_no_tooltip(reader):
    figure = reader.figure("revealed", as_named=True)
    reader.scroll_to(reader.page.locator("[data-beat]"), 600)
    reader.page.mouse.move(*spot(figure, 0.25, 0.2))
    says(reader, "<i>Coffee</i> Year 2001 Price 80")
    reader.scroll_to(reader.page.locator("[data-beat]"), 300)
    reader.page.mouse.move(*spot(figure, 0.25, 0.2))
    says(reader, "Tea Year 2001 Price 20")
    reader.page.mouse.move(5, 300)


def test_keys_move_through_the_data_and_not_the_page(reader):
    page, chart = reader.page, reader.figure("prices").locator(".m-hits")
    chart.focus()
    for key, words in [
        ("End", "Tea Year 2004 Price 25"),
        ("ArrowRight", "Tea Year 2004 Price 25"),
        ("ArrowLeft", "Tea Year 2003 Price 30"),
        ("ArrowUp", "<i>Coffee</i> Year 2003 Price 85"),
        ("Home", "<i>Coffee</i> Year 2000 Price 70"),
    ]:
        page.keyboard.press(key)
        says(reader, words)
    expect(page.locator(".announcer")).to_have_text("<i>Coffee</i>, Year 2000, Price 70")
    page.keyboard.press("Escape")
    expect(tooltip(reader)).to_be_hidden()
    expect(chart).to_be_focused()
    expect(page.locator("[data-active]")).to_have_id("prices")
    page.keyboard.press("ArrowRight")
    says(reader, "<i>Coffee</i> Year 2001 Price 80")
    reader.go_to("spread")
    expect(tooltip(reader)).to_be_hidden()


def test_a_click_a_drag_and_enter_pick_the_nearest_dot(reader):
    figure, page = reader.figure("towns"), reader.page
    chart = figure.locator(".m-hits")
    for place, cursor in [((0.9, 0.9), "auto"), ((0.22, 0.52), "pointer")]:
        page.mouse.click(*spot(figure, *place))
        reader.settle()
        page.mouse.move(*spot(figure, *place))
        expect(chart).to_have_css("cursor", cursor)
    assert reader.get("town") == 1
    page.mouse.down()
    page.mouse.move(*spot(figure, 0.95, 0.05), steps=3)
    page.mouse.up()
    assert reader.get("town") == 0
    page.mouse.move(5, 300)
    for key, picked in [("Enter", None), ("ArrowLeft", None), (" ", 2)]:
        page.keyboard.press(key)
        assert reader.get("town") == picked
        reader.settle()
        expect(chart).to_be_focused()
    says(reader, "Bodø x 5 y 8")


def test_bare_targets_take_any_click_and_arrows_set_them(reader):
    figure, page = reader.figure("corners"), reader.page
    page.mouse.click(*spot(figure, 0.6, 0.6))
    assert reader.get("corner") == 1
    for key, corner in [("ArrowDown", 3), ("ArrowDown", 3), ("ArrowLeft", 2), ("ArrowUp", 0)]:
        page.keyboard.press(key)
        assert reader.get("corner") == corner
    expect(page.locator(".announcer")).to_have_text("NW")
    expect(tooltip(reader)).to_be_hidden()


def test_rows_with_tips_keep_the_focus_through_a_redraw(reader):
    figure, page = reader.figure("rows"), reader.page
    figure.locator(".m-bar").last.hover()
    says(reader, "Third")
    page.mouse.move(5, 300)
    figure.get_by_role("group").focus()
    page.keyboard.press("ArrowDown")
    says(reader, "Second")
    reader.set("gain", 2)
    page.keyboard.press("ArrowDown")
    says(reader, "Third")
    reader.set("gain", 1)
    page.keyboard.press("Escape")


def test_boxes_and_ten_thousand_dots(reader):
    reader.page.mouse.move(*spot(reader.figure("spread"), 0.3, 0.1))
    expect(tooltip(reader)).to_contain_text("3")
    figure = reader.figure("lattice")
    for x, y in [(0, 99), (37, 62), (99, 0)]:
        reader.page.mouse.move(*spot(figure, (x + 1.2) / 101, (y + 0.9) / 101))
        says(reader, f"x {x} y {y}")


def test_tables_hold_the_numbers_and_pass_axe(reader):
    figure, page = reader.figure("prices"), reader.page
    reader.set("gain", 2)
    expect(figure.locator("tbody tr").nth(1).locator("> *")).to_have_text(["Tea", "2001", "40"])
    expect(figure.get_by_role("columnheader")).to_have_text(["Name", "Year", "Price"])
    expect(figure.get_by_role("rowheader")).to_have_count(10)
    # Some browsers keep from a screen reader what they have not laid out.
    is_laid_out = "(table) => table.checkVisibility({ contentVisibilityAuto: true })"
    page.wait_for_function(is_laid_out, arg=figure.locator("table").element_handle())
    assert "2001\t" not in figure.locator(".board").inner_text()
    assert reader.layout_faults(figure) == []
    expect(page.locator("[data-figure=lattice] caption")).to_contain_text("1,000 / 10,000")
    expect(page.locator("[data-figure=corners] table")).to_have_count(0)
    page.mouse.move(*spot(figure, 0.5, 0.5))
    page.evaluate(AXE.read_text(encoding="utf-8"))
    run = "axe.run(['[data-shown], .tooltip']).then((all) => all.violations.map((v) => v.id))"
    assert page.evaluate(run) == []


def test_a_finger_taps_slides_and_scrolls_with_no_python(address, without_python):
    reader = without_python(address, **PHONE, reduced_motion="reduce")
    figure, page = reader.figure("prices"), reader.page
    session = page.context.new_cdp_session(page)

    def swipe(start, end):
        for part in range(7):
            x, y = (a + (b - a) * part / 6 for a, b in zip(start, end, strict=True))
            touch = {"type": "touchMove" if part else "touchStart"}
            session.send("Input.dispatchTouchEvent", {**touch, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    x, y = spot(figure, 0.98, 0.95)
    page.touchscreen.tap(x, y)
    says(reader, "<i>Coffee</i> Year 2004 Price 100")
    box = tooltip(reader).bounding_box()
    left, top, right, bottom = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
    assert min(left, top, 390 - right) >= 0
    assert max(left - x, x - right, top - y, y - bottom) > 30
    page.touchscreen.tap(200, 800)
    expect(tooltip(reader)).to_be_hidden()
    swipe(spot(figure, 0.75, 0.2), spot(figure, 0.25, 0.2))
    says(reader, "Tea Year 2001 Price 20")
    before = page.evaluate("scrollY")
    swipe(spot(figure, 0.5, 0.1), spot(figure, 0.5, 0.9))
    page.wait_for_function("(before) => scrollY > before", arg=before)
    expect(tooltip(reader)).to_be_hidden()

import numpy as np
import pytest
from playwright.sync_api import expect

from tools.reader import PHONE

CORNER = [[0.25, 0.25], [0.75, 0.25], [0.75, 0.75]]


def on_pad(reader, points):
    pad = reader.page.locator('[data-input="sketch"]')
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    return [
        {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in points
    ]


def test_numbers_follow_during_the_stroke(reader):
    mouse = reader.page.mouse
    for count, point in enumerate(on_pad(reader, CORNER), start=1):
        mouse.move(**point)
        if count == 1:
            mouse.down()
        reader.settle()
        assert f"Points: [{count}]" in reader.page.inner_text("main")
    mouse.up()


def test_undo_clear_and_samples(reader):
    reader.draw([CORNER, [[0.1, 0.9]]], "sketch")
    lengths = []
    for button in ("Undo", "Clear", "Undo", "Sample dot"):
        reader.page.get_by_role("button", name=button).click()
        lengths.append([len(stroke) for stroke in reader.get("sketch")])
    assert lengths == [[3], [], [3], [1]]


@pytest.mark.parametrize("pointer", ["touch", "pen"])
def test_touch_and_pen_draw_without_scrolling(new_reader, lab, pointer):
    reader = new_reader(**PHONE).open(lab)
    points = on_pad(reader, CORNER[::-1])
    before = reader.page.evaluate("scrollY")
    device = reader.page.context.new_cdp_session(reader.page)
    for phase, point in zip([0, 1, 1, 2], [*points, points[-1]], strict=True):
        if pointer == "touch":
            kind = ["touchStart", "touchMove", "touchEnd"][phase]
            touches = [point] * (phase < 2)
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        else:
            kind = ["mousePressed", "mouseMoved", "mouseReleased"][phase]
            pen = {"type": kind, "pointerType": "pen", "button": "left", "buttons": int(phase < 2)}
            device.send("Input.dispatchMouseEvent", {**pen, **point})
    assert np.allclose(reader.get("sketch"), [CORNER[::-1]], atol=0.01)
    assert reader.page.evaluate("scrollY") == before


def test_ink_drawn_before_python_starts_is_kept_and_then_read(new_reader, lab):
    reader, held = new_reader(), []
    page = reader.page
    page.context.route("**/pyodide-core.*", lambda route: held.append(route))
    page.goto(lab)
    first, *others = on_pad(reader, CORNER)
    page.mouse.move(**first)
    page.mouse.down()
    for point in others:
        page.mouse.move(**point)
    page.mouse.up()
    count = page.locator('[data-value*="stroke"]')
    assert page.get_attribute(".pad-surface path", "d") == "M250 250h0L750 250L750 750"
    assert (count.inner_text(), count.get_attribute("data-pending")) == ("[2]", "")
    expect(count).to_have_css("opacity", "0.38")
    assert page.get_attribute("html", "data-engine") == "loading"
    assert page.get_attribute("html", "data-busy") == ""
    while not held:
        page.evaluate("new Promise(requestAnimationFrame)")
    held[0].continue_()
    reader.wait_for_engine()
    assert (count.inner_text(), count.get_attribute("data-pending")) == ("[3]", None)


def test_a_huge_scribble_is_read_whole_but_inked_sparingly(reader):
    reader.page.evaluate("""() => unroll.set("sketch", [
        Array.from({ length: 100_000 }, (_, n) => [(n * 0.618) % 1, (n * 0.27) % 1]),
    ])""")
    assert "Points: [100000]" in reader.page.inner_text("main")
    assert 2000 < reader.page.get_attribute(".pad-surface path", "d").count("L") <= 4001


def test_clearing_in_mid_stroke_ends_the_stroke(reader):
    page, (first, second, third) = reader.page, on_pad(reader, CORNER)
    page.get_by_role("button", name="Clear").click()
    page.mouse.move(**first)
    page.mouse.down()
    page.mouse.move(**second)
    page.get_by_role("button", name="Clear").press("Enter")
    page.mouse.move(**third)
    page.mouse.up()
    page.get_by_role("button", name="Undo").click()
    assert [len(stroke) for stroke in reader.get("sketch")] == [2]


def test_drawing_replaces_a_sample_however_it_got_there(reader):
    reader.set("sketch", [[[0.5, 0.5]]])
    reader.page.mouse.click(**on_pad(reader, CORNER)[0])
    assert len(reader.get("sketch")) == 1


def test_a_hint_to_clear_shows_while_more_strokes_would_join_the_ink(reader):
    def hint():
        surface = reader.page.locator(".pad-surface")
        return surface.evaluate("(pad) => getComputedStyle(pad, '::after').content")

    reader.draw([CORNER], "sketch")
    hints = [hint()]
    for button in ("Clear", "Undo", "Sample dot"):
        reader.page.get_by_role("button", name=button).click()
        hints.append(hint())
    assert hints == ['"Clear the pad to start afresh"', "none"] * 2

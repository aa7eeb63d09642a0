from playwright.sync_api import expect

from tools.reader import PHONE


def active(reader):
    return reader.page.locator("[data-active]")


def test_the_contents_lead_to_every_step_and_mark_the_place(reader):
    page = reader.page
    contents = page.locator("nav.contents")
    targets = contents.locator("li li a").evaluate_all("all => all.map((a) => a.hash.slice(1))")
    assert targets == reader.steps()
    page.locator(".menu").click()
    contents.get_by_role("link", name="Tock").click()
    expect(active(reader)).to_have_id("tock")
    expect(contents).to_be_hidden()
    assert contents.locator("[aria-current]").text_content() == "Tock"
    assert "--read: 0.0%" not in page.get_attribute(".progress i", "style")


def test_arrow_keys_move_between_steps_but_not_from_a_slider(reader):
    reader.go_to("controls").focus()
    for key, step in [("Right", "fragile"), ("Right", "again"), ("Left", "fragile")]:
        reader.page.keyboard.press(f"Arrow{key}")
        expect(active(reader)).to_have_id(step)
        expect(active(reader)).to_be_focused()
    reader.figure("controls").get_by_label("Size").press("ArrowRight")
    expect(active(reader)).to_have_id("controls")


def test_a_tour_follows_scrolling_and_scrolls_when_played(reader):
    reader.set("size", 2)
    figure = reader.figure("tock")
    assert figure.locator(".drawn").inner_text() == "beat 1 of size 2"
    assert figure.get_by_role("slider").input_value() == "1"
    figure.get_by_role("button", name="Back").click()
    expect(active(reader)).to_have_id("tick")
    figure.get_by_role("button", name="Play").click()
    expect(figure.locator(".drawn")).to_have_text("beat 2 of size 2")
    expect(active(reader)).to_have_id("tuck")


def test_print_has_a_still_beside_each_step_and_no_controls(reader):
    page = reader.page
    reader.set("size", 6)
    expect(page.locator("[data-pending]")).to_have_count(0)
    page.emulate_media(media="print")
    stills = page.locator("[data-still] .drawn").all_inner_texts()
    controls = page.locator(".controls:visible, .ledger:visible").count()
    step, still = page.locator("#tock").bounding_box(), page.locator("#tock + *").bounding_box()
    page.emulate_media(media="screen")
    assert (stills, controls) == ([f"beat {beat} of size 6" for beat in range(3)], 0)
    assert still["x"] > step["x"] + step["width"]
    assert abs(still["y"] + still["height"] / 2 - step["y"] - step["height"] / 2) < 2


def test_the_result_is_announced_once_the_stroke_ends(reader):
    reader.draw([[[0.2, 0.2], [0.5, 0.5]], [[0.7, 0.7]]], "sketch")
    announcer = reader.page.locator("[aria-live]")
    expect(announcer).to_have_text("2 strokes")
    reader.page.mouse.down()
    reader.settle()
    assert announcer.text_content() == "2 strokes"
    reader.page.mouse.up()
    expect(announcer).to_have_text("3 strokes")


def test_reload_and_back_keep_the_place_the_inputs_and_the_theme(new_reader, lab):
    reader = new_reader(**PHONE).open(lab)
    page, sketch = reader.page, [[[0.1, 0.2], [0.3, 0.4]]]
    for name, value in {"sketch": sketch, "size": 8, "colour": "red"}.items():
        reader.set(name, value)
    page.locator(".menu").click()
    page.get_by_role("button", name="Dark theme").click()
    reader.go_to("again")
    for leave_and_return in (page.reload, lambda: (page.goto(lab + ".nojekyll/"), page.go_back())):
        leave_and_return()
        reader.wait_for_engine()
        assert [reader.get(name) for name in ("sketch", "size", "colour")] == [sketch, 8, "red"]
        expect(active(reader)).to_have_id("again")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_stage_follows_the_tab_key(reader):
    page = reader.page
    reader.go_to("again").locator(".permalink").focus()
    # The next step is now in view, so the browser has no reason to scroll to it.
    page.evaluate("scrollBy(0, counting.firstElementChild.getBoundingClientRect().top - 850)")
    page.keyboard.press("Tab")
    expect(active(reader)).to_have_id("counting")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Count")).to_be_focused()


def test_a_tour_has_one_playback_which_any_scroll_pauses(reader):
    reader.go_to("tick")
    labels = reader.page.evaluate("""async () => {
        const [first, ...others] = document.querySelectorAll("[data-widget=tour] .primary");
        first.click();
        const playing = others.at(-1).textContent;
        tock.scrollIntoView();
        await unroll.get("beat");
        return [playing, first.textContent];
    }""")
    assert labels == ["Pause", "Play"]
    expect(active(reader)).to_have_id("tock")


def test_printing_keeps_the_place(reader):
    reader.go_to("tock")
    reader.page.pdf()
    reader.settle()
    expect(active(reader)).to_have_id("tock")


def test_a_covers_step_headings_stand_well_below_its_title(reader):
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    title, *steps = reader.page.locator(".cover :is(h1, h2)").evaluate_all(sizes)
    assert steps and max(steps) < title / 2

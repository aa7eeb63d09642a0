import pytest
from playwright.sync_api import Error, expect


def live(reader, expression):
    return reader.page.locator(f'[data-value="{expression}"]').first


def test_numbers_and_passages_follow_an_input(reader):
    reader.set("size", 4)
    assert "Square: 16. Late: unused. Inverse: 0.25." in reader.page.inner_text("main")
    reader.set("size", 0)
    assert "Square: 0. Late: unused. No inverse." in reader.page.inner_text("main")


def test_what_is_off_screen_is_pending_and_then_catches_up(reader):
    far = live(reader, "size * 100")
    assert far.evaluate("(far) => (unroll.set('size', 7), far.hasAttribute('data-pending'))")
    expect(far).to_have_text("700")
    expect(live(reader, "total")).to_have_text("35")
    expect(reader.page.locator("[data-pending]")).to_have_count(0)


def test_a_late_answer_never_passes_for_a_newer_one(reader):
    seen = live(reader, "slow_square").evaluate("""async (square) => {
        const seen = [];
        const note = () => seen.push([square.textContent, square.hasAttribute("data-pending")]);
        new MutationObserver(note).observe(square, { childList: true, attributes: true });
        unroll.set("size", 11);
        await new Promise((done) => setTimeout(done, 30));
        await unroll.set("size", 12);
        return seen;
    }""")
    assert [text for text, pending in seen if not pending] == ["144"]
    assert seen[-1] == ["144", False]


def test_imports_in_a_rare_branch_work(reader):
    reader.set("rare", True)
    assert live(reader, "late_result").inner_text() == "3/4 10.0"


def test_a_timing_is_measured_on_the_device(reader):
    assert 0 < float(live(reader, "seconds").inner_text()) < 1


def test_a_bad_value_is_refused_and_the_last_good_one_kept(reader):
    reader.set("size", 5)
    with pytest.raises(Error, match="size: expected a number from 0 to 20"):
        reader.set("size", "many")
    with pytest.raises(Error, match="no input named 'nothing'"):
        reader.set("nothing", 1)
    assert reader.get("slow_square") == 25
    assert reader.page.input_value('[data-input="size"]') == "5"


def test_a_figure_that_raises_leaves_the_rest_alone_and_recovers(reader):
    reader.set("size", 0)
    assert "could not be drawn" in reader.figure("fragile").inner_text()
    assert live(reader, "size + 1").inner_text() == "1"
    reader.set("size", 8)
    expect(reader.figure("fragile").locator(".m-text")).to_have_text(["1.5"])


def test_a_file_is_fetched_only_when_needed(new_reader, lab):
    reader, requests = new_reader(), []
    reader.page.context.on("request", lambda request: requests.append(request.url))
    reader.open(lab)
    assert not any("words" in address for address in requests)
    assert reader.figure("reading").locator(".drawn").inner_text() == "from a file"
    assert sum("words" in address for address in requests) == 1
    assert all(address.startswith((lab, "data:", "blob:")) for address in requests)


def test_inside_a_step_the_step_is_its_own(reader):
    reader.go_to("controls")
    reader.set("size", 2)
    expect(reader.page.locator("#gap")).to_contain_text("Fifth: 10.")


def test_get_waits_for_a_job_that_is_off_screen(reader):
    reader.go_to("controls")
    assert reader.page.evaluate("unroll.set('size', 6), unroll.get('total')") == 30


def test_a_job_that_raises_has_no_result(reader):
    reader.set("size", 14)
    with pytest.raises(Error, match="the job 'total' raised"):
        reader.get("total")
    expect(live(reader, "total")).to_have_text("?")
    reader.set("size", 2)
    assert reader.get("total") == 10


def test_get_knows_of_a_scroll_in_the_same_frame(reader):
    step = reader.page.locator("#gap").evaluate(
        "(gap) => (gap.scrollIntoView(), unroll.get('step'))"
    )
    assert step["name"] == "gap"

"""Whatever goes wrong, the story stays readable, says so, and keeps the drawing."""

import re

import pytest
from playwright.sync_api import expect

SKETCH = [[[0.1, 0.2], [0.3, 0.4], [0.5, 0.9]]]
FORGET = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
START_UP = re.compile(r"assets/(pyodide|stdlib|numpy|unroll|site)[.-]")


def set_sketch(page):
    page.evaluate("(sketch) => { unroll.set('sketch', sketch).catch(() => {}) }", SKETCH)


def outwait(page, selector):
    """Let the page's patience run out, without spending the time."""
    for _ in range(600):
        if page.locator(selector).count():
            return
        page.clock.fast_forward(21_000)
    raise AssertionError("the page never gave up")


def assert_failed_gracefully(page, message):
    expect(page.locator("html")).to_have_attribute("data-engine", "failed")
    expect(page.locator(".status")).to_contain_text(message)
    assert page.get_attribute("html", "data-busy") is None
    assert page.get_attribute(".pad-surface path", "d") == "M100 200h0L300 400L500 900"
    assert "Square: 9." in page.inner_text("main")


def assert_recovers(reader):
    reader.page.get_by_role("button", name="Try again").click()
    reader.wait_for_engine()
    assert reader.get("sketch") == SKETCH
    expect(reader.page.locator(".status")).to_be_hidden()


def test_each_start_up_asset_in_turn(new_reader, pages):
    reader = new_reader()
    page, assets = reader.page, sorted(filter(START_UP.match, pages.files))
    assert len(assets) == 8
    page.clock.install()
    pages.faults = {assets[0]: "missing"}
    page.goto(pages.address)
    set_sketch(page)
    for asset in assets:
        for fault in ("missing", "cut short", "stalled"):
            assert_failed_gracefully(page, "Python could not be loaded")
            page.evaluate(FORGET)
            pages.faults, pages.requested = {asset: fault}, []
            page.get_by_role("button", name="Try again").click()
            while asset not in pages.requested:
                page.evaluate("0")
            if fault == "stalled":
                outwait(page, "[data-engine=failed]")
    assert_failed_gracefully(page, "Python could not be loaded")
    pages.faults = {}
    assert_recovers(reader)


def test_fonts_late_archives_and_data_files(new_reader, pages):
    reader = new_reader()
    page, (words,) = reader.page, [name for name in pages.files if "words" in name]
    pages.faults = {name: "missing" for name in pages.files if re.search("woff2|late-|words", name)}
    page.clock.install()
    reader.open(pages.address)
    reader.set("rare", True)
    assert "Square: 9. Late: ?." in page.inner_text("main")
    assert "could not be drawn" in reader.figure("reading").inner_text()
    for fault in ("cut short", "stalled", None):
        expect(page.locator(".status")).to_contain_text("Some data did not arrive")
        pages.faults = {words: fault}
        page.get_by_role("button", name="Try again").click()
        expect(page.locator('[data-value="late_result"]')).to_have_text("3/4 10.0")
        if fault == "stalled":
            outwait(page, ".status:not([hidden])")
    expect(page.locator("[data-figure=reading] .drawn")).to_have_text("from a file")


def test_without_webassembly_there_is_no_retry(new_reader, lab):
    reader = new_reader()
    reader.page.add_init_script("delete window.WebAssembly")
    reader.page.goto(lab)
    set_sketch(reader.page)
    assert_failed_gracefully(reader.page, "WebAssembly switched off")
    expect(reader.page.get_by_role("button", name="Try again")).to_be_hidden()
    reader.go_to("again")
    assert reader.page.inner_text(".ledger [data-value]") == "3"


# The worker's script is made into a blob, which lets a test put its own line in front.
BREAK_STORAGE = """
const refuse = () => { throw new DOMException("No", "%(error)s") };
%(page)s
const RealBlob = Blob;
window.Blob = class extends RealBlob {
  constructor(parts, kind) { super([`const refuse = ${refuse}; %(worker)s;`, ...parts], kind) }
};
"""
STORAGE = {
    "denied": {
        "error": "SecurityError",
        "page": "for (const name of ['localStorage', 'sessionStorage', 'caches'])"
        " Object.defineProperty(window, name, { get: refuse });",
        "worker": "Object.defineProperty(self, 'caches', { get: refuse })",
    },
    "full": {
        "error": "QuotaExceededError",
        "page": "Storage.prototype.setItem = Cache.prototype.put = refuse;",
        "worker": "Cache.prototype.put = refuse",
    },
}


@pytest.mark.parametrize("fault", STORAGE)
def test_the_story_needs_no_storage(new_reader, lab, fault):
    reader = new_reader()
    reader.page.add_init_script(BREAK_STORAGE % STORAGE[fault])
    reader.open(lab)
    reader.page.locator(".menu").click()
    reader.page.get_by_role("button", name="Dark theme").click()
    assert (reader.get("words_length"), reader.errors) == (11, [])


def test_a_dead_worker_and_an_endless_loop(new_reader, lab):
    reader = new_reader()
    page = reader.page
    page.clock.install()
    reader.open(lab)
    page.workers[0].evaluate("setTimeout(close)")
    while page.workers:
        page.evaluate("0")
    set_sketch(page)
    outwait(page, "[data-engine=failed]")
    assert_failed_gracefully(page, "Python stopped answering")
    assert_recovers(reader)

    page.evaluate("() => { unroll.set('size', 20).catch(() => {}) }")
    outwait(page, "[data-engine=failed]")
    assert_failed_gracefully(page, "Python stopped answering")
    page.evaluate("() => { unroll.set('size', 3).catch(() => {}) }")
    assert_recovers(reader)

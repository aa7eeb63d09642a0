"""The page runs wherever Pyodide does, and still reads where it does not."""

import json
import re

import pytest
from playwright.sync_api import expect

from tools.newer_features import newer_in_script, newer_in_styles, newer_members
from tools.pages import with_worker_prelude
from unroll.publish.bundles import bundles
from unroll.publish.old_browsers import lowered_styles

# To use something newer, give it a fallback or see that the page does without, and then list it.
NEWER_IN_SCRIPTS = {
    *("popover", "popoverTargetAction", "popoverTargetElement"),  # These have a polyfill.
    *("showPopover", "hidePopover", "togglePopover", "beforetoggle_event"),
    *("getCoalescedEvents", "ClipboardItem"),  # The page does without where they are missing.
    *("handle", "install", "scheduler", "side", "take", "zip"),  # Names of our own.
    *("dispose", "memory"),  # Names in the xz decoder.
}
POLISH = {
    *("break-after", "content-visibility", "font-size-adjust", "math-shift", "overflow-anchor"),
    *("print-color-adjust", "scrollbar-color", "scrollbar-width", "text-decoration", "text-wrap"),
    *("font-family", "page", "property", "-webkit-tap-highlight-color"),
    *("hyphenate-limit-chars", "word-break"),
}
WITH_FALLBACKS = {
    ("css.properties.grid-template-columns.subgrid", ".m-bars .m-bar"),
    # Without this, a column's amount only stands higher when its name is shorter.
    ("css.properties.grid-template-rows.subgrid", ".m-columns .m-bar"),
    ("css.selectors.has", ".ledger-title:has(+:not(.menu))"),
    # Without this, a notice only stays at the foot of the screen.
    ("css.selectors.has", r".ledger:has(.drawer>:is(:popover-open,.\:popover-open))~.notices"),
}

REMOVE = """for (const [owner, member] of %s) {
    if (!member) delete globalThis[owner];
    const found = globalThis[owner];
    if (member && found) for (const each of [found, found.prototype ?? {}]) {
        Reflect.deleteProperty(each, member);
    }
}"""


def test_the_scripts_use_nothing_newer():
    scripts = bundles()
    each = (scripts.early, scripts.main, scripts.worker, scripts.working)
    used = set().union(*map(newer_in_script, each))
    assert used - NEWER_IN_SCRIPTS == set()


def test_the_styles_use_nothing_newer():
    styles = bundles().styles + bundles().working_styles
    used = newer_in_styles(styles) - WITH_FALLBACKS
    rewritten = {"popover-open"}
    assert {use for use in used if use[0].split(".")[2] not in POLISH | rewritten} == set()
    assert "&" not in styles


def test_those_checks_see_what_is_newer():
    script = "Promise.withResolvers();a.checkVisibility();b.keys().map(f);new Highlight;c.at(0)"
    assert newer_in_script(script) == {
        "Promise.withResolvers",
        "checkVisibility",
        "Iterator.map",
        "Highlight",
    }
    styles = "a:has(b){color:light-dark(red,blue);top:1lh}@starting-style{a{color:rgb(from red)}}"
    found = {feature.rpartition(".")[2] for feature, _ in newer_in_styles(styles)}
    assert found == {"has", "light-dark", "lh", "starting-style", "relative_syntax"}


def test_the_page_runs_without_what_is_newer(new_reader, pages):
    reader, remove = new_reader(), REMOVE % json.dumps(newer_members())
    page = reader.page
    page.add_init_script(remove)
    pages.files["index.html"] = with_worker_prelude(pages.files["index.html"], remove)
    reader.open(pages.address)
    assert page.workers[0].evaluate("typeof Promise.withResolvers") == "undefined"
    reader.set("rare", True)
    assert reader.get("late_result") == "3/4 10.0"
    page.locator(".menu").click()
    expect(page.locator(".contents")).to_have_class(re.compile(":popover-open"))
    page.locator(".contents").get_by_role("link", name="Tock").click()
    expect(page.locator(".contents")).to_be_hidden()
    expect(page.locator("#tock")).to_have_attribute("data-active", "")
    assert reader.errors == []


def test_bars_line_up_without_subgrid(new_reader, pages):
    boxes = "(all) => all.map((bar) => bar.getBoundingClientRect()).map((b) => [b.x, b.width])"
    found = []
    for keyword in (b"subgrid", b"unknown"):
        pages.files["index.html"] = pages.files["index.html"].replace(b"subgrid", keyword)
        page = new_reader(java_script_enabled=False).page
        page.goto(pages.address)
        found.append(sum(page.locator(".m-track").evaluate_all(boxes), []))  # noqa: RUF017
    assert found[0] and found[1] == pytest.approx(found[0], abs=1)


def test_a_browser_that_is_too_old_gets_the_printed_page(new_reader, lab):
    reader = new_reader()
    reader.page.add_init_script("delete window.DecompressionStream")
    reader.page.goto(lab)
    expect(reader.page.get_by_text("This browser is too old")).to_be_in_viewport()
    assert reader.page.get_attribute("html", "data-engine") == "failed"
    assert "Square: 9." in reader.page.inner_text("main")
    for figure in ("controls", "fragile", "reading"):
        expect(reader.page.locator(f"[data-figure={figure}] .drawn")).to_be_visible()
    assert (reader.page.workers, reader.errors) == ([], [])


@pytest.mark.parametrize("device", ["light", "dark"])
def test_an_authors_colours_follow_the_theme_switch(new_reader, pages, device):
    own = lowered_styles(":root { --own: light-dark(red, blue); h1 { color: var(--own) } } }{ ?")
    assert "light-dark(" not in own
    end = b"</style>"
    pages.files["index.html"] = pages.files["index.html"].replace(end, own.encode() + end, 1)
    page = new_reader(color_scheme=device).page
    page.goto(pages.address)
    colours = ["rgb(255, 0, 0)", "rgb(0, 0, 255)"][:: 1 if device == "light" else -1]
    expect(page.locator("h1")).to_have_css("color", colours[0])
    page.locator(".menu").click()
    page.get_by_role("button", name="Dark theme").click()
    expect(page.locator("h1")).to_have_css("color", colours[1])
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(255, 0, 0)")

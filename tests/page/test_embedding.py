"""Embeds, each in a sandboxed frame on a page from another origin."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools import drivers
from tools.pages import on_pages
from unroll.commands.build import hosted_files
from unroll.publish.assembly import assemble
from unroll.runtime.bytecode import python_in
from unroll.source.site import read_site

SITE = Path(__file__).parent / "embedding"
SIZES = [(600, 450), (320, 480), (900, 600)]
CUT_OFF = """() => {
    const floor = document.querySelector(".embed-bar").getBoundingClientRect().top;
    const isOut = ({ left, top, right, bottom, width }) =>
        width && (left < 0 || top < 0 || right > innerWidth || bottom > floor + 1);
    const parts = [...document.querySelectorAll(".board *, .controls *")];
    const out = parts.filter((e) => !e.closest(".unseen") && isOut(e.getBoundingClientRect()));
    const scrolls = (e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
    const boxes = [...document.querySelectorAll("html, .controls, [data-overfull]")];
    return [...out, ...boxes.filter(scrolls)].map((e) => e.cloneNode().outerHTML);
}"""


@pytest.fixture(scope="module")
def assembly():
    return assemble(read_site(SITE), quickly=True)


@pytest.fixture(scope="module")
def files(assembly):
    return hosted_files(assembly)


@pytest.fixture(scope="module")
def site(files):
    with on_pages(files) as pages:
        yield pages


def host_for(address):
    frame = f'<iframe sandbox="allow-scripts" src="{address}" width="600" height="450"></iframe>'
    host = f"""<!doctype html><link rel="icon" href="data:,"><input id="own" autofocus>
        <div style="height:200px"></div>{frame}<div style="height:3000px"></div>"""
    return on_pages({"index.html": host.encode()})


@pytest.fixture
def framed(new_reader, site):
    def frame(name, *, python=False, **options):
        reader = new_reader(reduced_motion="reduce", **options)
        if not python:
            reader.page.add_init_script("delete window.WebAssembly")
        reader.page.goto(stack.enter_context(host_for(f"{site.address}embed-{name}")).address)
        inner = reader.page.frames[1]
        inner.evaluate("document.fonts.ready")
        if not python:
            inner.evaluate("document.querySelector('.status').remove()")
        return reader, inner

    with ExitStack() as stack:
        yield frame


def resize(reader, frame, size):
    resizing = "(e, [width, height]) => Object.assign(e, { width, height })"
    reader.page.locator("iframe").evaluate(resizing, size)
    frame.wait_for_function(f"() => innerWidth === {size[0]}")
    frame.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")


def test_an_embed_holds_only_its_own_prose_and_python(assembly, files):
    shipped = {embed.name: each for embed, each in assembly.embeds}
    assert len(set(re.findall(rb"[A-Z-]+-ONLY", files["index.html"]))) == 5
    for embed, _ in assembly.embeds:
        assert not re.findall(rb"[A-Z-]+-ONLY|Laplace", files[embed.file])
    assert list(python_in(shipped["curve"].published.files)) == ["content/a-tides/tides.py"]
    assert {name for name, each in shipped.items() if not each.ships_python} == {
        "ranking",
        "chart",
        "still",
    }
    own = shipped["curve"].assets.fetched.items() - assembly.assets.fetched.items()
    assert sum(len(data) for _, data in own) < 100_000


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("curve", ["height"]),
        ("ranking", []),
        ("chart", []),
        ("sketch", ["doodle"]),
        ("mixer", ["moon", "sun", "port", "mean", "days"]),
    ],
)
def test_a_figure_brings_its_controls_and_fits(framed, name, inputs):
    reader, frame = framed(f"{name}.html")
    widgets = frame.locator("[data-widget]:visible")
    assert widgets.evaluate_all("all => all.map((e) => e.dataset.name)") == inputs
    for size in SIZES:
        resize(reader, frame, size)
        assert frame.evaluate(CUT_OFF) == [], size
        if "port" in inputs:
            frame.get_by_role("combobox").click()
            box = frame.get_by_role("listbox").evaluate("e => e.getBoundingClientRect().toJSON()")
            assert 0 <= box["top"] < box["bottom"] <= size[1] and box["right"] <= size[0]
            frame.get_by_role("combobox").blur()
    reader.page.mouse.move(200, 300)
    reader.page.mouse.wheel(0, 100)
    reader.page.wait_for_function("() => scrollY > 0")


def test_steps_are_live_keep_their_story_and_leave_the_host_alone(framed, site):
    reader, frame = framed("rise-to-fall.html?theme=dark", python=True)
    page, count = reader.page, frame.locator(".stepper span")
    frame.wait_for_selector("html[data-engine=ready]", state="attached")
    assert page.evaluate("[document.activeElement.id, scrollY]") == ["own", 0]
    assert frame.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"
    entries = page.evaluate("history.length")

    frame.get_by_role("slider").fill("5")
    expect(frame.locator("#rise")).to_contain_text("rises by 10 m")
    expect(frame.locator("#fall")).to_contain_text("after 3 steps")
    expect(frame.locator("#rise .display")).to_contain_text("(2)")
    # A step before the embed hides one, and a step after it shows the other.
    hidden = frame.locator("[data-shown] [data-key][data-is-cued=hidden]")
    assert set(hidden.evaluate_all("all => all.map((e) => e.dataset.key)")) == {"mean", "moon"}
    end = frame.get_by_role("link", name="the end").evaluate("a => [a.href, a.target]")
    assert end == [f"{site.address}#the-end", "_blank"]

    for link, words in ((".citation a", "Isaac Newton"), (".footnote-ref a", "Twice a day.")):
        frame.locator(link).click()
        expect(frame.locator(".sought")).to_contain_text(words, use_inner_text=True)
        page.keyboard.press("Escape")
    for size in SIZES[::-1]:
        resize(reader, frame, size)
        frame.get_by_role("button", name="Next").evaluate("e => e.click()")
        expect(count).to_have_text("2 / 3")
        page.keyboard.press("ArrowRight")
        expect(count).to_have_text("3 / 3")
        frame.get_by_role("link", name="the rise").evaluate("a => a.click()")
        expect(count).to_have_text("1 / 3")
    assert page.evaluate("[scrollY, history.length]") == [0, entries]

    page.mouse.move(100, 400)
    page.mouse.wheel(0, 2000)
    expect(count).to_have_text("3 / 3")
    for _ in range(2):  # The wheel passes to the host once its gesture ends.
        page.wait_for_timeout(600)
        page.mouse.wheel(0, 50)
    page.wait_for_function("() => scrollY > 0")
    assert reader.errors == []

    frame.locator(".whole").click()  # This sandbox allows no new tab.
    expect(frame.locator(".notice input")).to_have_value(f"{site.address}#rise")


def test_webkit_runs_a_sandboxed_embed_that_has_no_url(site):
    try:
        with drivers.webkit() as driver, host_for(f"{site.address}embed-rise-to-fall.html") as host:
            driver.set_script_timeout(120)
            driver.get(host.address)
            driver.switch_to.frame(0)
            script = "return unroll.set('height', 4).then(() => rise.textContent)"
            assert "rises by 8 m" in driver.execute_script(script)
    except drivers.MissingProgramError as error:
        if os.environ.get("UNROLL_ALL_BROWSERS"):
            raise
        pytest.skip(f"webkit was not tried: {error}")

"""The hosted story and the offline file, in three browser engines."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from selenium.webdriver import ActionChains

from tests.page.conftest import SITE
from tests.story.conftest import DRAWINGS
from tests.story.reference import Dense
from tests.story.screen import reads_as
from tools import drivers
from tools.pages import files_of, on_pages, sandbox_for, with_worker_prelude
from tools.reader import Reader
from unroll.commands.build import build

# Each runs in the page, and is the body of an async function.
UNTIL = """const until = async (holds) => {
    do await new Promise((done) => setTimeout(done, 20)); while (!holds());
};
const html = document.documentElement;"""
START = "await until(() => html.dataset.engine !== 'loading'); return html.dataset.engine;"
NUMBERS = """
await unroll.set("drawing", argument);
await until(() => !document.querySelector("[data-pending], [data-busy]"));
const timed = JSON.parse(document.getElementById("unroll.wiring").textContent).cells;
return [...document.querySelectorAll("main [data-value]")]
    .filter((value) => !timed[value.dataset.cell].timed)
    .map((value) => [value.closest("article").id, value.dataset.value, value.textContent]);"""
VISIT = """
const step = document.getElementById(argument);
step.scrollIntoView();
await until(() => step.matches("[data-active]") && !("busy" in html.dataset));
return document.querySelectorAll("[data-failed]").length;"""
TRAIN = """
const job = document.querySelector("[data-job=training]");
job.querySelector("[data-action=run]").click();
await until(() => job.querySelector("progress").value >= 20);
job.querySelector("[data-action=run]").click();
return unroll.get("training_accuracies");"""

# Whatever of wasm-gc Pyodide compiles has the instruction ref.test. Late modules are far larger.
CRASH_ON_WASM_GC = """
const inspect = (bytes) => {
    if (bytes.length < 1000 && bytes.join().includes("251,20")) postMessage({ fault: "wasm-gc" });
};
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => (inspect(bytes), compile(bytes));
WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => (inspect(bytes), new Module(bytes)),
});"""


class Chromium:
    is_webkit = False

    def __init__(self, browser):
        self.reader = Reader(browser)
        self.open, self.draw = self.reader.page.goto, self.reader.draw

    def run(self, body, argument=None):
        innermost = self.reader.page.frames[-1]
        return innermost.evaluate(f"async (argument) => {{ {UNTIL} {body} }}", argument)

    def screenshot(self, path):
        self.reader.page.screenshot(path=path, animations="disabled")


class Selenium:
    def __init__(self, driver):
        self.driver, self.screenshot = driver, driver.save_screenshot
        self.is_webkit = driver.name != "firefox"
        driver.set_window_size(1440, 980)
        driver.set_script_timeout(110)

    def open(self, address):
        self.driver.get(address)
        for frame in self.driver.find_elements("tag name", "iframe"):
            self.driver.switch_to.frame(frame)

    def run(self, body, argument=None):
        script = f"return (async (argument) => {{ {UNTIL} {body} }})(arguments[0])"
        return self.driver.execute_script(script, argument)

    def draw(self, strokes):
        pad = self.driver.find_element("css selector", '[data-input="drawing"]')
        mouse = ActionChains(self.driver, duration=0)
        for stroke in strokes:
            for index, point in enumerate(stroke):
                offsets = (int((share - 0.5) * pad.size["width"]) for share in point)
                mouse.move_to_element_with_offset(pad, *offsets)
                if index == 0:
                    mouse.click_and_hold()
            mouse.release()
        mouse.perform()


@pytest.fixture(scope="module")
def addresses(story_folder, tmp_path_factory):
    file = tmp_path_factory.mktemp("Mes leçons") / "a digit.html"
    shutil.copy(story_folder / "offline.html", file)
    with on_pages(files_of(story_folder)) as pages:
        yield {"hosted": pages.address, "file": file.as_uri()}


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def engine(request, browser):
    if request.param == "chromium":
        chromium = Chromium(browser)
        yield chromium
        chromium.reader.page.close()
        return
    try:
        with getattr(drivers, request.param)() as driver:
            yield Selenium(driver)
    except drivers.MissingProgramError as error:
        if os.environ.get("UNROLL_ALL_BROWSERS"):
            raise
        pytest.skip(f"{request.param} was not tried: {error}")


@pytest.fixture(scope="module")
def expected_numbers(reader):
    """From the page that each chapter's own tests check against independent calculations."""
    return reader.page.evaluate(f"async (argument) => {{ {UNTIL} {NUMBERS} }}", DRAWINGS["four"])


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A small site that knows its own address, as WebKit needs for a sandboxed frame."""
    folder = tmp_path_factory.mktemp("lab")
    with on_pages({}) as pages:
        shutil.copytree(SITE, folder / "site")
        (folder / "site/site.toml").write_text(f'title = "Lab"\nurl = "{pages.address}"')
        build(folder / "site", folder / "dist")
        files = files_of(folder / "dist")
        files["crashing.html"] = with_worker_prelude(files["index.html"], CRASH_ON_WASM_GC)
        files |= {f"framed-{name}": sandbox_for(name) for name in ("index.html", "offline.html")}
        pages.deploy(files)
        yield pages.address


@pytest.mark.parametrize("page", ["index.html", "offline.html"])
def test_python_runs_in_a_sandboxed_frame(engine, lab, page):
    engine.open(f"{lab}framed-{page}")
    assert (engine.run(START), engine.run("return origin")) == ("ready", "null")
    late = "await unroll.set('rare', true); return unroll.get('late_result')"
    assert (engine.run(late), engine.run("return unroll.get('words_length')")) == ("3/4 10.0", 11)


def test_webkit_alone_does_without_wasm_gc(engine, lab):
    engine.open(lab + "crashing.html")
    assert engine.run(START) == ("ready" if engine.is_webkit else "failed")


@pytest.mark.parametrize("form", ["hosted", "file"])
def test_the_whole_story_runs(engine, addresses, expected_numbers, form, request):
    engine.open(addresses[form])
    assert engine.run(START) == "ready"

    engine.draw(DRAWINGS["four"])
    dense = Dense(np.array(engine.run("return unroll.get('image')")))
    assert engine.run("return unroll.get('dense_guess')") == dense.guess == 4
    shown = "document.querySelector('.cover .m-highlight .m-amount').textContent"
    assert reads_as(engine.run(f"return {shown}"), dense.confidence)

    assert engine.run(NUMBERS, DRAWINGS["four"]) == expected_numbers
    assert len({chapter for chapter, _, _ in expected_numbers}) == 11

    folder = os.environ.get("UNROLL_SCREENSHOTS")
    for step in ("grid", "sum", "softmax", "lenet", "lstm", "finishing", "bill"):
        assert engine.run(VISIT, step) == 0
        if folder:
            engine.run("await new Promise((done) => setTimeout(done, 2500))")  # For animations.
            engine.screenshot(Path(folder, f"{request.node.callspec.id}-{step}.png"))
    assert engine.run(TRAIN)[-1] > 0.6

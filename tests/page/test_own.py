"""The reader's own code and files, and a download, in one visit to one small site."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.reader import Reader
from unroll.commands.build import build, export
from unroll.commands.check import _try_extremes
from unroll.commands.check.expected import ExpectedPage
from unroll.commands.check.report import Report
from unroll.commands.server import served
from unroll.publish.assembly import assembled
from unroll.source.site import read_site

SITE = Path(__file__).parent / "own"
MINE = "\ufeffMonth;Rain\r\n\r\n=Mär;4,5\r\nApr;1\r\n".encode()
DOUBLE = "def runoff(rain, extra):\n    rain *= 2\n    return rain"
ENDLESS = "def runoff(rain, extra):\n    while True:\n        pass"
NOTE_MESSAGES = """{
    const post = Worker.prototype.postMessage;
    window.sent = [];
    Worker.prototype.postMessage = function (message) {
        if (message.request) sent.push([message.request, message.files.length]);
        post.call(this, message);
    };
}"""


class Owner(Reader):
    def __init__(self, browser):
        super().__init__(browser, reduced_motion="reduce")
        self.editor, self.upload = (self.page.locator(f".{each}") for each in ("editor", "upload"))
        self.area = self.editor.locator("textarea")
        self.page.add_init_script(NOTE_MESSAGES)

    def choose(self, name, data):
        file = {"name": name, "mimeType": "text/csv", "buffer": data}
        self.upload.locator("input").set_input_files(file)

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def reads(self, fell, ran_off):
        expect(self.page.locator("#rain")).to_contain_text(f"{fell} mm fell and {ran_off} mm ran")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    build(SITE, folder)
    return folder


@pytest.fixture(scope="module")
def visit(browser, folder):
    with served(folder) as address:
        owner = Owner(browser).open(address)
        yield owner
        owner.page.close()


@pytest.fixture
def owner(visit):
    visit.set("gauge", {"name": "sample.csv", "sample": True})
    visit.set("extra", 1)
    visit.press("Reset")
    visit.reads(60.5, 33.25)
    yield visit
    assert visit.errors == []


def test_only_the_default_file_is_published(folder):
    assert [path.read_bytes() for path in folder.rglob("*.csv")] == [
        (SITE / "sample.csv").read_bytes()
    ]


def test_a_file_is_sent_once_and_can_be_refused_or_removed(owner):
    owner.page.evaluate("sent.length = 0")
    owner.choose("mine.csv", MINE)
    owner.reads(5.5, 4.75)
    expect(owner.page.locator(".ledger")).to_contain_text("rain from mine.csv")
    # What follows the step and a file must not be worked out ahead, as if the file were constant.
    assert "byStep" not in owner.page.locator('[id="unroll.wiring"]').text_content()
    for extra in (2, 3):
        owner.set("extra", extra)
    sent = owner.page.evaluate("sent")
    assert sum(files for _, files in sent) == 1
    assert sum("mine.csv" in request for request, _ in sent) == 1

    owner.choose("huge.csv", b"1" * 10_001)
    expect(owner.upload).to_contain_text("not using huge.csv. It is larger than 10 kB.")
    owner.choose("snow.csv", b"month,snow\nJan,1")
    expect(owner.upload).to_contain_text("not using snow.csv. Die Spalte rain fehlt.")
    expect(owner.upload).to_contain_text("Showing mine.csv.")
    owner.reads(5.5, 8.75)
    owner.press("Remove")
    owner.reads(60.5, 39.25)

    dropped = """() => {
        const dropped = new DataTransfer();
        dropped.items.add(new File(["month,rain\\nMay,8"], "may.csv"));
        return dropped;
    }"""
    owner.upload.dispatch_event("drop", {"dataTransfer": owner.page.evaluate_handle(dropped)})
    owner.reads(8.0, 7.0)


def test_a_download_is_made_on_the_click(owner):
    owner.choose("mine.csv", MINE)
    owner.reads(5.5, 4.75)
    assert not any("results" in request for request, _ in owner.page.evaluate("sent"))
    with owner.page.expect_download() as saving:
        owner.press("Save the table")
    assert saving.value.suggested_filename == "runoff.csv"
    expected = "\ufeffmonth,loss\r\n'=Mär,-3.25\r\nApr,-1.5\r\n"
    assert saving.value.path().read_bytes() == expected.encode()


def test_the_editor_indents_shows_mistakes_and_loses_nothing(owner):
    keys = owner.page.keyboard
    owner.area.fill("")
    keys.type("def runoff(rain, extra):\nrain *= 2\nreturn rain")
    assert owner.area.input_value() == DOUBLE
    owner.reads(60.5, 121.0)
    expect(owner.page.locator("#rain")).to_contain_text("grow to 27.0")

    keys.press("Home")
    keys.press("Shift+Tab")
    expect(owner.editor.get_by_role("status")).to_contain_text("Line 3: SyntaxError")
    keys.press("Tab")
    assert owner.area.input_value() == DOUBLE
    keys.press("Escape")
    keys.press("Tab")
    expect(owner.area).not_to_be_focused()

    owner.area.fill(broken := DOUBLE + " / drought")
    expect(owner.editor.get_by_role("status")).to_contain_text("Line 3: NameError")
    expect(owner.editor.locator("[data-faulty]")).to_contain_text("drought")
    owner.reads(60.5, 121.0)
    assert owner.page.locator("[data-failed]").count() == 0
    owner.press("Reset")
    owner.reads(60.5, 33.25)
    owner.press("Undo")
    assert owner.area.input_value() == broken


def test_no_link_carries_or_sets_either(owner):
    owner.choose("mine.csv", MINE)
    owner.set("rule", DOUBLE)
    owner.set("extra", 2)
    owner.reads(5.5, 11.0)
    packed = owner.copy_link().partition("#link1.")[2]
    assert json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))["inputs"] == {
        "extra": 2
    }
    notice = owner.page.locator(".notice")
    expect(notice).to_contain_text("Your file is not in the link")
    expect(notice).to_contain_text("Your code is not in the link")
    assert "mine" not in owner.page.evaluate("location.href + JSON.stringify(history.state)")

    for inputs in ({"rule": "def runoff(a, b): return 0"}, {"gauge": {"name": "a", "text": "x"}}):
        state = json.dumps({"step": "rain", "inputs": inputs, "drawings": {}}).encode()
        crafted = base64.urlsafe_b64encode(zlib.compress(state)).decode().rstrip("=")
        notice.evaluate("(notice) => notice.replaceChildren()")
        owner.page.evaluate("(link) => { location.hash = link }", f"link1.{crafted}")
        expect(notice).to_contain_text("That link is damaged")
        assert (owner.get("rule"), owner.get("gauge")["name"]) == (DOUBLE, "mine.csv")


def test_an_endless_loop_can_be_stopped_and_does_not_outlast_a_reload(owner):
    owner.choose("mine.csv", MINE)
    owner.set("extra", 3)
    owner.set("rule", DOUBLE)
    owner.area.fill(ENDLESS)
    owner.press("Stop")
    owner.wait_for_engine()
    assert (owner.get("flow"), owner.get("extra")) == ([9, 2], 3)
    assert owner.area.input_value() == ENDLESS

    owner.press("Run")
    owner.page.get_by_role("button", name="Stop").wait_for()
    owner.page.reload()
    owner.wait_for_engine()
    owner.reads(5.5, 11.0)
    assert owner.area.input_value() == ENDLESS
    expect(owner.editor).to_contain_text("was not run again")


def test_a_reload_after_mistakes_keeps_the_code_and_the_file_that_worked(owner):
    owner.choose("mine.csv", MINE)
    owner.set("rule", DOUBLE)
    owner.reads(5.5, 11.0)
    owner.choose("snow.csv", b"month,snow\nJan,1")
    owner.area.fill(broken := DOUBLE + " ^ 2")
    expect(owner.editor).to_contain_text(cause := "Line 3: For a power")
    owner.page.reload()
    owner.wait_for_engine()
    owner.reads(5.5, 11.0)
    assert owner.area.input_value() == broken
    expect(owner.editor).to_contain_text(cause)


def test_check_tries_the_code_the_file_and_the_download(tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    code = (site / "figures.py").read_text(encoding="utf-8")
    # Each is fine with the defaults.
    code = code.replace('"loss": -flow', '"loss": flow * (1 / int(flow[1] != 20.5))')
    code += "\n@claim\ndef naive(gauge):\n    return gauge.data.decode()[0] == 'm'\n"
    (site / "figures.py").write_text(code, encoding="utf-8")
    with assembled(read_site(site), with_claims=True) as assembly:
        _try_extremes(assembly, ExpectedPage(assembly, report := Report()), report)
    assert report.mentions("ZeroDivisionError: division by zero, with rule = ")
    assert report.mentions("'naive' is false, with gauge = {'name': 'with a BOM and CRLF")


def test_the_offline_file_has_rare_modules_if_there_is_room_and_else_says_so(
    browser, folder, tmp_path, monkeypatch
):
    monkeypatch.setattr("unroll.publish.offline._ROOM", 0)
    export(SITE, tmp_path / "full.html")
    assert b'data-asset="late-tools' in (folder / "offline.html").read_bytes()
    owner = Owner(browser).open((tmp_path / "full.html").as_uri())
    owner.area.fill(f"import sqlite3\n{DOUBLE}")
    expect(owner.editor).to_contain_text("this offline copy leaves out 'sqlite3'")
    owner.area.fill(f"import fractions, uuid\n{DOUBLE}")
    owner.reads(60.5, 121.0)
    expect(owner.page.get_by_role("button", name="Try again")).to_be_hidden()
    owner.page.close()

"""A page that only scrolling can change ships no Python, and its figures move without any."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tools.pages import files_of, on_pages
from tools.reader import Reader
from unroll.commands.build import build
from unroll.commands.listing import published_files
from unroll.errors import BuildError
from unroll.publish.assembly import assemble
from unroll.runtime import Runtime
from unroll.source.site import read_site

SITE = Path(__file__).parent / "plain"
RAIN = [250, 190, 180, 140, 110, 130]
NO_PYTHON = "delete window.WebAssembly; delete window.Worker"
FAILS_LATER = """\
@figure(alt="A")
def left(step):
    return marks.bars([1 / (1 - len(step.passed))])

@figure(alt="B")
def fixed():
    return marks.text("B")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr("unroll.publish.assembly.shipping.pack")
        patch.delattr("unroll.publish.verify.mismatches")
        build(SITE, folder)
    return folder


@pytest.fixture(scope="module")
def reader(browser, folder):
    with on_pages(files_of(folder)) as pages:
        reader = Reader(browser, reduced_motion="reduce")
        reader.page.add_init_script(NO_PYTHON)
        yield reader.open(pages.address)
        reader.page.close()
    assert reader.errors == []


def small_site(folder, markdown, python=""):
    start = "from unroll import Slider, figure, job, marks, timing, value\n"
    start += "size = Slider(1, 9, default=3, label='Size')\n"
    files = {"site.toml": 'title = "A"', "a.md": markdown, "a.py": start + python}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return assemble(read_site(folder), quickly=True)


def test_the_whole_folder_is_under_a_megabyte_and_holds_no_python_or_data(folder):
    files = files_of(folder)
    assert sum(map(len, files.values())) < 1_000_000
    assert {Path(name).suffix for name in files if "assets/" in name} == {".woff2", ".txt"}
    for unwanted in (b"SECRET", b"def so_far", b"Mozilla Public License", b"unsafe-eval"):
        assert not any(unwanted in data for data in files.values())
    assert published_files(SITE) == [("prose", "rain/chapter.md"), ("prose", "ledger.md")]


def test_each_drawing_is_sent_once_and_only_where_it_can_be_seen(folder):
    page = (folder / "index.html").read_text(encoding="utf-8")
    wiring = json.loads(re.search(r'id="unroll.wiring">(.*?)</script>', page)[1])
    sent = [re.sub("<.*?>", "", each) for each in wiring["drawings"] if isinstance(each, str)]
    # The stills and the ledger's first state are in the page. A stage is seen a step early.
    assert [each for each in sent if "Read" not in each] == []
    assert len(sent) == 5
    figures = [cell for cell in wiring["cells"] if cell["kind"] == "figure" and "byStep" in cell]
    assert [[at for at, _ in cell["byStep"]] for cell in figures] == [
        [0, 1, 2, 3, 4, 5],
        [0, 2, 3],
        [3, 5, 6],
    ]


def test_figures_follow_the_step_in_any_order(reader):
    expect(reader.page.locator(".status")).to_be_hidden()
    for step, months in [("summer", 6), ("winter", 2), ("spring", 4)]:
        expect(reader.figure(step)).to_contain_text(f"{sum(RAIN[:months])} of {sum(RAIN)} mm")
        expect(reader.page.locator(".ledger")).to_contain_text(f"Read {months // 2}")
    expect(reader.figure("later")).to_contain_text("wetter")
    reader.scroll_to(reader.page.locator("[data-beat]"), 300)
    expect(reader.page.locator("[data-shown]")).to_contain_text("wetter!")
    assert reader.get("step")["beat"] == 1
    expect(reader.page.locator("[data-pending], [data-busy]")).to_have_count(0)


def test_a_script_can_get_what_the_prose_prints(reader):
    reader.go_to("spring")
    assert (reader.get("total"), reader.get("months")) == (sum(RAIN), 4)
    assert reader.get("step")["passed"] == ["winter", "spring"]
    with pytest.raises(Error, match="no Python"):
        reader.get("rows")


def test_a_reload_and_a_link_keep_the_place(reader, new_reader):
    reader.go_to("summer")
    reader.page.reload()
    expect(reader.page.locator("[data-shown]")).to_contain_text(f"{sum(RAIN)} of")
    other = new_reader().open(reader.copy_link())
    expect(other.page.locator("[data-active]")).to_have_id("summer")
    expect(other.page.locator(".notice")).to_be_hidden()


def test_the_offline_file_moves_and_prints_every_step(folder, tmp_path, new_reader):
    reader = new_reader().open(Path(shutil.copy(folder / "offline.html", tmp_path)).as_uri())
    expect(reader.figure("spring")).to_contain_text(f"{sum(RAIN[:4])} of")
    reader.page.emulate_media(media="print")
    printed = re.findall(r"(\d+) of 1000", reader.page.inner_text("main"))
    assert (printed, reader.errors) == ([str(sum(RAIN[:n])) for n in (2, 4, 6)], [])


@pytest.mark.parametrize(
    ("markdown", "python"),
    [
        ("{{ size }}", ""),
        (":: input size", ""),
        ("{{ speed }}", "speed = timing(lambda: int)"),
        ("{{ run }}", "@job(steps=1, start='Go')\ndef run(): yield 1"),
        ("{{ run }}", "@job(steps=1, live=['size'])\ndef run(size): yield 1"),
        ("{{ run }}", "@job(steps=1)\ndef run(step): yield 1"),
        (":: input run", "@job(steps=1)\ndef run(): yield 1"),
    ],
)
def test_what_the_build_cannot_foresee_needs_python(tmp_path, monkeypatch, markdown, python):
    monkeypatch.setattr(
        "unroll.publish.assembly.shipping.pack", lambda *_, **__: Runtime({}, {}, {})
    )
    assert small_site(tmp_path, markdown, python).ships_python


def test_a_figure_in_the_ledger_must_be_drawn_at_every_step(tmp_path):
    (tmp_path / "ledger.md").write_text(":: figure left")
    with pytest.raises(BuildError, match=r"a\.py:5: ZeroDivisionError"):
        small_site(tmp_path, "::: step fixed\nOne\n:::", FAILS_LATER)

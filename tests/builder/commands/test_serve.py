import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from unroll.commands.serve.draft import Draft
from unroll.errors import BuildError

STEPS = "::: step square\nOne\n:::\n\n::: step second square\nArea {{ area }}\n:::\n"


@pytest.fixture
def site(write_site):
    return write_site("{{ broken")


@pytest.fixture
def address(site):
    # The output is inside the site, where writing it must not set off another build.
    command = [sys.executable, "-m", "unroll", "serve", site, "--out", site / "out", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        assert server.poll() is None
        server.terminate()
        assert server.stdout.read().count("Built") <= 3


def test_saving_refreshes_the_page_and_a_mistake_is_an_overlay(site, address, new_reader):
    reader, chapter = new_reader(), site / "one/chapter.md"
    page, overlay = reader.page, reader.page.get_by_role("alert")
    page.goto(address)
    expect(overlay).to_contain_text("chapter.md:1: unclosed '{{'")

    chapter.write_text(STEPS)
    page.wait_for_selector("[data-engine=ready]")
    reader.set("size", 7)
    reader.go_to("second")

    chapter.write_text(STEPS + "\n{{ <b>aera }}")
    expect(overlay).to_contain_text("chapter.md:9: bad expression '<b>aera'")
    expect(page.locator("#second")).to_contain_text("Area 49")

    chapter.write_text(STEPS + "{{ chr(0xD800) }}")  # Text that no file can hold.
    expect(overlay).to_contain_text("chapter.md:8: UnicodeEncodeError")

    chapter.write_text("A new paragraph.\n\n" * 40 + STEPS.replace("Area", "Surface"))
    expect(page.locator("#second")).to_contain_text("Surface 49")
    expect(page.locator("[data-active]")).to_have_id("second")
    expect(overlay).to_have_count(0)


def rebuild(draft):
    for name in draft.look():
        draft.write_page(name)


COUNTED = """
import os
from unroll import File, job

os.environ.setdefault("IMPORTS", "")  # For the browser's Python.
os.environ["IMPORTS"] += "i"
numbers = File("one/numbers.txt")

@job(steps=1)
def total(numbers):
    yield 0
    os.environ["IMPORTS"] += "j"
    yield sum(map(int, numbers.split()))

@job(steps=1, live=["numbers"])
def first(numbers):
    yield 0
    yield numbers()[:1].decode()
"""


def test_a_rebuild_redoes_only_what_a_save_can_change(write_site, tmp_path, monkeypatch):
    monkeypatch.setenv("IMPORTS", "")
    site = write_site("# A\n\nSum {{ total }}", COUNTED, {"one/numbers.txt": "1 2"})
    draft, page = Draft(site, tmp_path / "out"), tmp_path / "out/index.html"

    def save(name, text):
        (site / "one" / name).write_text(text)
        os.environ["IMPORTS"] = ""
        rebuild(draft)
        shown = re.findall(r'data-cell="\d+">(\d+)<', page.read_text(encoding="utf-8"))
        return os.environ["IMPORTS"], shown

    assert save("numbers.txt", "1 2") == ("ij", ["3"])
    assert save("chapter.md", "# A\n\n{{ total }} {{ area }}") == ("", ["3", "9"])
    with pytest.raises(BuildError, match="unknown name"):
        save("chapter.md", "{{ totl }}")
    assert save("chapter.md", "# A\n\n{{ total }} {{ area }}") == ("", ["3", "9"])
    assert save("numbers.txt", "1 7") == ("j", ["8", "9"])
    code = (site / "one/figures.py").read_text().replace("size * size", "size + size")
    assert save("figures.py", code) == ("ij", ["8", "6"])
    for _ in range(2):
        with pytest.raises(BuildError, match="invalid literal"):
            save("numbers.txt", "one")
    assert save("numbers.txt", "5") == ("ij", ["5", "6"])
    assert save("chapter.md", "# A\n\n{{ first }}") == ("", ["5"])
    assert save("numbers.txt", "4") == ("j", ["4"])
    assert '<h2 id="a">A</h2>' in page.read_text(encoding="utf-8")

    draft.finish()
    assert b'data-cell="0">4<' in (tmp_path / "out/offline.html").read_bytes()


def test_a_site_gains_python_with_its_first_input_and_loses_it_again(write_site, tmp_path):
    out = tmp_path / "out"
    draft = Draft(write_site(), out)
    for markdown, has_python in [("{{ 2 + 2 }}", False), ("{{ size }}", True), ("Hello", False)]:
        write_site(markdown)
        rebuild(draft)
        assert bool(list(out.glob("assets/pyodide-core.*"))) == has_python
    draft.finish()
    assert (out / "offline.html").stat().st_size < 1_000_000


def test_a_setting_of_numpys_goes_when_its_line_is_deleted(write_site, tmp_path):
    draft, page = Draft(write_site(), tmp_path / "out"), tmp_path / "out/index.html"
    for line, shown in [("np.set_printoptions(2)", "[0.33]"), ("", "[0.33333333]")]:
        write_site("{{ str(np.ones(1) / 3) }}", f"import numpy as np\n{line}")
        rebuild(draft)
        assert shown in page.read_text(encoding="utf-8")


def test_an_edit_to_any_python_imports_all_of_it_afresh(write_site, tmp_path):
    files = {"base.py": "SEEN = []", "one/more.py": "from content import base\nbase.SEEN += [10]"}
    python = "from content.base import SEEN\nfrom . import more"
    site = write_site("{{ sum(SEEN) }}", python, files)
    draft, page = Draft(site, tmp_path / "out"), tmp_path / "out/index.html"
    for number in ("10", "20", "30"):
        (site / "one/more.py").write_text(files["one/more.py"].replace("10", number))
        rebuild(draft)
        assert f'data-cell="0">{number}<' in page.read_text(encoding="utf-8")

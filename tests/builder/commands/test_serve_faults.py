"""`serve` carries on, whatever happens to the site's folder or in its Python."""

import re
import shutil
import signal
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.builder.commands.serving import eventually


def test_watching_goes_on_when_the_folder_is_replaced(write_site, serve, tmp_path):
    site = write_site("Edition 0")
    served = serve(site)

    def delete_and_wait():
        shutil.rmtree(site)
        served.wait_for_mistake(r"site/site.toml:1: no such file")
        assert "Edition 0 again" in served.page()

    served.save("one/chapter.md", "Edition 0 again")
    served.wait_for("Edition 0 again")
    removals = [delete_and_wait, lambda: shutil.rmtree(site), lambda: site.rename(tmp_path / "old")]
    for number, remove in enumerate(removals, 1):
        remove()
        write_site(f"Edition {number}")
        served.wait_for(f"Edition {number}")
        served.save("one/chapter.md", f"Edition {number} again")
        served.wait_for(f"Edition {number} again")


SWALLOWING = """from unroll import value
@value
def spin():
    while True:
        try:
            while True: pass
        except BaseException: pass
"""
IN_A_JOB = """from unroll import job
@job(steps=1)
def work():
    yield 0
    sum(iter(int, 1))
"""
STUCK = ": Python is still running here"


def test_stuck_or_crashed_python_is_placed_and_the_next_save_mends_it(write_site, serve):
    served = serve(write_site("Mended", files={"one/größe.py": "import unroll\nwhile True: pass"}))
    assert served.mistake().startswith(f"site/one/größe.py:2{STUCK}")
    assert "preview.js" in served.page()
    served.save("one/größe.py", "")
    served.wait_for("Mended")

    for python, markdown, mistake in [
        ("", "\n\n{{ sum(iter(int, 1)) }}", f"chapter.md:3{STUCK}"),
        (SWALLOWING, "{{ spin }}", f"größe.py:6{STUCK}.*\n  reached from site/one/chapter.md:1"),
        (IN_A_JOB, "A job", f"größe.py:5{STUCK}"),
        ("import os, unroll\n\nos.abort()", "Abort", "größe.py:3: Python crashed"),
        ("import os, unroll\nos._exit(0)", "Exit", r"größe.py:2: Python crashed \(exit status 0\)"),
        ("import unroll; raise KeyboardInterrupt", "Raise", "größe.py:1: KeyboardInterrupt"),
    ]:
        # The page must not be whole between the two saves.
        served.save("one/chapter.md", "{{ unclosed")
        served.save("one/größe.py", python)
        served.save("one/chapter.md", markdown)
        served.wait_for_mistake(f"site/one/{mistake}")
        assert "Mended" in served.page()
    served.save("one/größe.py", "")
    served.save("one/chapter.md", "Area {{ area }}")
    served.wait_for(">9<")
    offline = served.site.parent / "dist/offline.html"
    eventually(lambda: offline.exists() and b">9<" in offline.read_bytes())


def test_a_save_cuts_a_slow_finish_short_and_ctrl_c_finishes(write_site, serve, tmp_path):
    served = serve(write_site("First"))
    (tmp_path / "slow").touch()
    served.save("one/chapter.md", "Second")
    eventually(lambda: not (tmp_path / "slow").exists())
    served.save("one/chapter.md", "Third edition")
    served.wait_for("Third edition")
    if sys.platform != "win32":
        served.process.send_signal(signal.SIGINT)
        assert served.process.wait() == 130
        assert b"Third edition" in (tmp_path / "dist/offline.html").read_bytes()


WITH_A_CHILD = """import subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
sum(iter(int, 1))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="these signals cannot be sent to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_stopping_leaves_no_process_behind(write_site, serve, stop):
    served = serve(write_site(files={"one/stuck.py": f"import unroll\n{WITH_A_CHILD}"}))
    eventually(lambda: len(served.descendants()) == 2)
    descendants = served.descendants()
    served.process.send_signal(stop)
    assert served.process.wait() == 128 + stop
    eventually(lambda: not any(map(is_alive, descendants)))


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


FRAGILE = """from unroll import job, value

@value
def share(size):
    return 12 // (size - 5)

@job(steps=1)
def work(size):
    yield 0
    yield {7: "seven"}[size] if size == 8 else 1
"""


def test_an_error_at_the_current_input_is_placed_in_any_of_many_tabs(write_site, serve, browser):
    markdown = ":: figure square\n\n{{ share }} {{ work }}\n\n{{ 12 // (size - 6) }}"
    served = serve(write_site(markdown, files={"one/fragile.py": FRAGILE}))
    with browser.new_context() as window:
        page = window.new_page()
        page.goto(served.address)
        page.wait_for_selector("[data-engine=ready]")
        overlay = page.locator("pre[role=alert]")
        for size, mistake in [
            (5, r"fragile.py:5: in the browser, ZeroDivisionError"),
            (6, r"chapter.md:5: in the browser, ZeroDivisionError"),
            (8, r"fragile.py:10: in the browser, KeyError: 8"),
        ]:
            page.evaluate("(size) => unroll.set('size', size)", size)
            expect(overlay).to_have_text(re.compile(rf"^site.one.{mistake}[^\n]*$"))
        page.evaluate("unroll.set('size', 2)")
        expect(overlay).to_have_count(0)
        assert "/.unroll/" not in (served.site.parent / "dist/index.html").read_text("utf-8")

        window.add_init_script("delete window.WebAssembly")  # These tabs need no Python.
        tabs = [window.new_page() for _ in range(7)]
        for tab in tabs:
            tab.goto(served.address)
        served.save("one/chapter.md", "In every tab")
        for tab in [page, *tabs]:
            expect(tab.locator("main")).to_contain_text("In every tab")

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.reader import Reader
from unroll.commands.check.browser import launch
from unroll.toolchain.pyodide_host import MIRROR

# Only a failing test waits this long. A busy machine must not fail a good one.
expect.set_options(timeout=30_000)
# No test goes to Pyodide's own host. This folder holds none of its files.
os.environ[MIRROR] = str(Path(__file__).parent)


@pytest.fixture(scope="session")
def browser():
    """The shell is Chromium without the window that is otherwise set up for each page."""
    with sync_playwright() as playwright:
        yield launch(playwright, "chromium-headless-shell")


@pytest.fixture
def new_reader(browser):
    """Makes readers who have not opened the page yet."""
    readers = []
    yield lambda **options: readers.append(Reader(browser, **options)) or readers[-1]
    for reader in readers:
        reader.page.close()


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that neither process is left to finish alone."""
    items.sort(
        key=lambda item: (item.path.name != "test_install.py", item.path.parent.name != "story")
    )

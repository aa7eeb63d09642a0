"""A small site that uses every part of the page, in a browser with real Pyodide."""

from pathlib import Path

import pytest

from tools.pages import files_of, on_pages
from tools.reader import Reader
from unroll.build import build
from unroll.server import served

SITE = Path(__file__).parent / "site"


@pytest.fixture(scope="session")
def lab_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    build(SITE, folder)
    return folder


@pytest.fixture(scope="session")
def lab(lab_folder):
    with served(lab_folder) as address:
        yield address


@pytest.fixture
def pages(lab_folder):
    with on_pages(files_of(lab_folder)) as pages:
        yield pages


@pytest.fixture(scope="module")
def reader(browser, lab):
    reader = Reader(browser).open(lab)
    yield reader
    reader.page.close()

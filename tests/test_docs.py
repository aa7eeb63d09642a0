"""The docs' code runs, and their links lead somewhere."""

import math
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tools.manual.examples import examples_in
from unroll import marks
from unroll.cli import main
from unroll.publish.assembly import assemble
from unroll.source.site import read_site

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text(encoding="utf-8"))


def first_block(page, language):
    return next(token.content for token in tokens_of(page) if token.info.startswith(language))


def page_of(site):
    return assemble(read_site(site)).hosted_page()


def test_the_tutorial_builds_and_passes_its_check(tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    edits = re.findall(r"(this as|this to)\s`(\S+)`:\n\n```[\w ]+\n(.*?)```", tutorial, re.DOTALL)
    assert len(edits) == len([t for t in tokens_of("docs/tutorial.md") if t.info not in ("", "sh")])
    for how, name, text in edits:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        with (tmp_path / name).open("a" if how == "this to" else "w", encoding="utf-8") as file:
            file.write(text)
    shutil.rmtree(tmp_path / re.search(r"Delete the folder `(\S+)`", tutorial)[1])

    assert f">{20**2 * math.sin(math.radians(60)) / 9.81:.1f}<" in page_of(tmp_path / "content")
    # Playwright cannot start twice in one process, and other tests hold it.
    command = [sys.executable, "-m", "unroll", "check"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_first_example_builds(tmp_path, page):
    python, markdown = first_block(page, "python"), ":: figure wave_plot"
    if page == "README.md":
        python = f"import numpy as np\nfrom unroll import Mark, Slider, figure, marks\n{python}"
        markdown = first_block(page, "markdown")
    for name, text in {"site.toml": 'title = "A"', "a.py": python, "a.md": markdown}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert re.search(r"A sine wave with <span[^>]*>2</span> peaks", page_of(tmp_path))


def test_the_notebook_becomes_a_story(tmp_path):
    page = (ROOT / "docs/notebook.md").read_text(encoding="utf-8")
    for name, text in re.findall(
        r"this (?:as|to)\s`content/(\S+)`:\n\n```\w+\n(.*?)```", page, re.S
    ):
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}")
    rows = ["date,town,rain,observer", "2024-01-01,Bergen,250,Åse", "2024-02-01,Bergen,190,Åse"]
    rows += ["2024-01-01,Oslo,50,Per", "2024-02-01,Oslo,,Per"]
    (tmp_path / "gauges.csv").write_text("\r\n".join(rows), encoding="utf-8-sig")
    words = re.sub("<[^>]*>", "", page_of(tmp_path))
    assert "Bergen is the wettest, with 220 mm" in words and "2 months had" in words


def test_every_mark_has_an_example_and_a_picture():
    """`test_manual.py` runs them."""
    examples = examples_in((ROOT / "docs/marks.md").read_text(encoding="utf-8"))[1:]
    assert all(len(each.figures) == 1 for each in examples)
    shown = {name for each in examples for name in re.findall(r"marks\.(\w+)", each.python)}
    assert shown == set(marks.__all__) - {"Side"}  # A type, with nothing to draw.
    pictures = {ROOT / "docs" / each.picture for each in examples}
    assert pictures == set((ROOT / "docs/images/marks").iterdir())
    assert sum(path.stat().st_size for path in pictures) < 400_000


def anchors_in(page):
    """As GitHub makes them from headings."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, address):
    target = page.parent / unquote(address.path) if address.path else page
    return target.exists() and (not address.fragment or address.fragment in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    inline = [child for token in tokens_of(page) for child in token.children or []]
    links = filter(None, (token.attrs.get("href") or token.attrs.get("src") for token in inline))
    relative = [address for address in map(urlsplit, links) if not address.scheme]
    assert [each.geturl() for each in relative if not leads_somewhere(page, each)] == []

"""Links between pages, titles, and the files that a course is written as."""

import random
import re
from urllib.parse import unquote, urljoin
from xml.etree import ElementTree

import pytest

from tools.pages import files_of
from unroll.commands.build import build
from unroll.commands.check.links import check_links
from unroll.commands.check.report import Report
from unroll.errors import BuildError
from unroll.publish.output import RECORD

ROOT = "https://a.example/b/c/"
ORBITS = {"orbits/page.md": None, "orbits/1/a.md": "# A\n## Why", "orbits/2/b.md": "# B\n## Why"}


def main_of(assembly):
    return assembly.hosted_page().partition("<main>")[2].partition("</main>")[0]


def followed(assembly):
    """Where a browser would go for each link whose words are 'go'."""
    links = re.findall(r'href="([^"]*)"[^>]*>go<', main_of(assembly))
    return [urljoin(ROOT + assembly.site.page_file, href).removeprefix(ROOT) for href in links]


def faults(assembly):
    check_links(assembly, report := Report())
    return [re.sub(r".*site.(?=\w+.\w+\.md)", "", fault) for fault in report.faults]


def test_links_are_written_as_an_author_would(assemblies):
    meant = {
        "../orbits/": "orbits/",
        "../orbits": "orbits/",
        "orbits/": "orbits/",
        "/orbits/": "orbits/",
        "../orbits/index.html#why": "orbits/#why",
        "../orbits/#why-1": "orbits/#why-1",
        "../orbits/1/a.md": "orbits/",
        "../orbits/2/b.md": "orbits/#chapter.1",
        "../orbits/2/b.md#Why": "orbits/#why-1",
        "../index/page.md": "",
        "../index/": "",
        "../#about-index": "#about-index",
        "../../": "https://a.example/b/",
    }
    prose = "# About index\n" + "\n".join(f"[go]({href})" for href in meant)
    pages = assemblies({**ORBITS, "waves/page.md": prose, "index/page.md": prose})
    assert followed(pages["waves"]) == list(meant.values())
    assert [each.removeprefix("index.html") for each in followed(pages["index"])] == [
        "#chapter.0" if href.endswith("page.md") else to for href, to in meant.items()
    ]
    assert faults(pages["waves"]) == faults(pages["index"]) == []


def test_broken_links_have_their_lines(assemblies):
    prose = "[a](../orbit/)\n\n[b](../orbits/#wy)\n\n[c](../orbits/c.md)\n\n[d](../waves/#no)"
    assert faults(assemblies({**ORBITS, "waves/page.md": prose})["waves"]) == [
        "waves/page.md:1: broken link: the site has no page or file '../orbit/'; "
        "did you mean 'orbits'?",
        "waves/page.md:3: broken link: the page 'orbits' has no '#wy'; did you mean 'why'?",
        "waves/page.md:5: broken link: the site has no page or file '../orbits/c.md'",
        "waves/page.md:7: broken link: no '#no'",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_link_finds_its_heading_without_the_other_pages_python(assemblies, seed):
    chance, files, links, marks = random.Random(seed), {"orbits/page.md": None}, [], []
    for file in ("a", "b"):
        blocks = []
        for words in chance.sample(["Why", "Top", "Été", "Moon", "A b", "Moon 1"], 5):
            marks.append(f"{file}{len(marks)}")
            opening = chance.choice(
                ["", "::: deep-dive More", "::: if 1", f"::: step s{marks[-1]} f"]
            )
            blocks.append(f"{opening}\n## {words}\n\n{marks[-1]}\n{':::' if opening else ''}\n")
            links.append(
                f"[go](../orbits/{file}.md#{words.lower().replace(' ', '-')})" * (words != "Top")
            )
        files[f"orbits/{file}.md"] = "\n".join(blocks)
    files["orbits/f.py"] = "from unroll import *\n@figure(alt='a')\ndef f(): return marks.text('')"
    pages = assemblies({**files, "waves/page.md": " ".join(links)})
    below = dict(re.findall(r'<h\d id="([^"]*)">.*\s*<p>(\w+)', main_of(pages["orbits"])))
    reached = [below[unquote(to.partition("#")[2])] for to in followed(pages["waves"])]
    assert reached == [mark for mark, link in zip(marks, links, strict=True) if link]


@pytest.mark.parametrize("heading", ["# Test", "#  TEST", "---\nlabel: One\n---\n# *Test*"])
def test_a_first_chapter_that_repeats_the_title_shows_it_once(render, heading):
    main = render(f"{heading}\n\n[Up](#test)\n\n## More")
    assert re.findall(r'<(h\d)(?: id="(.*?)")?', main) == [("h1", "test"), ("h3", "more")]
    assert main.count(">One<") == ("label" in heading)


def test_a_course_without_an_index_starts_with_its_contents(assemblies):
    pages = assemblies(pages=["waves", "orbits"])
    assert re.findall(r'<h1>(.*?)<| href="(.*?)"', main_of(pages["index"])) == [
        ("Physics", ""),
        ("", "waves/"),
        ("", "orbits/"),
    ]


def test_a_build_replaces_its_own_pages_and_nothing_else(write_course, tmp_path):
    out, picture = tmp_path / "out", {"waves/a.svg": "<svg/>", "waves/page.md": "![A](a.svg)"}
    build(write_course(picture, settings=f"url = '{ROOT}'"), out)
    listed = ElementTree.parse(out / "sitemap.xml").iterfind("{*}url/{*}loc")
    assert [each.text for each in listed] == [ROOT, f"{ROOT}waves/", f"{ROOT}orbits/"]
    addresses = re.findall(r'"([./]*assets/[^"]+)"', (out / "waves/index.html").read_text())
    assert len(addresses) > 3
    assert all((out / "waves" / address).is_file() for address in addresses)

    (out / "waves/mine.txt").write_text("Mine")
    (out / RECORD).write_text("")
    build(write_course(pages=["index", "tides"]), out)
    left = {name for name in files_of(out) if not name.startswith((".", "assets"))}
    assert left == {"index.html", "offline.html", "tides/index.html", "waves/mine.txt"}

    before = files_of(out)
    (out / "orbits").symlink_to(tmp_path)
    with pytest.raises(BuildError, match="orbits:1: the site needs a plain folder here"):
        build(write_course(), out)
    assert files_of(out) == before
    assert not (tmp_path / "index.html").exists()


def test_a_link_may_lead_to_the_offline_file_or_an_embed(assemblies):
    links = "[a](../offline.html) [b](embed-rule.html) [c](embeds.html)\n\n[d](offline.html)"
    files = {
        "waves/page.md": f"{links}\n\n:: figure rule",
        "waves/site.toml": 'embeds = ["rule"]',
        "waves/figures.py": "from unroll import figure, marks\n"
        "@figure(alt='A')\ndef rule(): return marks.text('A')",
    }
    assert faults(assemblies(files)["waves"]) == [
        "waves/page.md:3: broken link: the site has no page or file 'offline.html'"
    ]


def test_a_section_begins_and_ends_in_both_lists_of_pages(assemblies):
    files = {f"{name}/site.toml": "section = 'Autumn'" for name in ("a", "b")}
    page = assemblies(files, ("index", "a", "b", "c", "d"))["index"].hosted_page()
    items = re.findall(r'>(Autumn)<|<li( data-after-section)?><a data-page="(\w)"', page)
    found = [section or "|" * bool(after) + name for section, after, name in items]
    assert found == ["Autumn", "a", "b", "|c", "d"] * 2

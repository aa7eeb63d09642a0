"""The docs and the examples build as one site, under the story, and their code runs there."""

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tools.manual import site
from tools.manual.__main__ import publish
from tools.manual.examples import markdown_of, python_of
from tools.manual.links import relinked
from tools.reader import DESKTOP, PHONE
from unroll.commands.server import served

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """A line of prose stands in for the story."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "story").mkdir()
    (folder / "story/site.toml").write_text('title = "A story"')
    (folder / "story/page.md").write_text("Once.")
    assert publish(folder / "story", folder / "sources", folder / "host/unroll") == 0
    return folder / "host/unroll"


@pytest.fixture(scope="module")
def address(dist):
    with served(dist.parent) as host:
        yield urljoin(host, "unroll/")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links = {"", "top"}, []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]


def violations(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate("axe.run().then((r) => r.violations.map((v) => [v.id, v.nodes[0].html]))")


def test_every_doc_and_example_is_a_page(dist):
    wanted = {path.stem for path in (ROOT / "docs").glob("*.md")} - {"README"}
    wanted |= {"overview", "changelog", "notice", "files", "starter", "lifespans", "pendulum"}
    assert wanted <= {path.parent.name for path in dist.glob("manual/*/index.html")}


def test_every_link_leads_somewhere(dist):
    pages = {path: Page(path) for path in dist.rglob("index.html")}
    links = [(path, urlsplit(link)) for path, page in pages.items() for link in page.links]
    broken = []
    for path, link in (each for each in links if not each[1].scheme):
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        target = target / "index.html" if target.is_dir() else target
        if not target.is_file() or (link.fragment and link.fragment not in pages[target].ids):
            broken.append((path.parent.name, link.geturl()))
    assert broken == []
    assert "../" in pages[dist / "manual/index.html"].links


def test_only_the_hosted_story_links_to_the_manual(dist):
    assert "manual/" in Page(dist / "index.html").links
    assert "manual/" not in Page(dist / "offline.html").links


def test_the_marks_are_live(new_reader, address):
    reader = new_reader(**DESKTOP).open(f"{address}manual/marks/")
    page = reader.page
    pictures = list((ROOT / "docs/images/marks").iterdir())
    assert page.locator(".row:has(pre) figure .drawn > *").count() == len(pictures)

    bubbles = page.locator(".row", has_text="bubbles =")
    bubbles.locator("figure [tabindex='0']").focus()
    page.keyboard.press("End")
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile("[124689] million|,000,000"))

    tails = page.get_by_role("button", name="Tails")
    tails.click()
    expect(tails).to_have_attribute("aria-pressed", "true")

    page.locator(".outline").get_by_role("link", name="Pictures").click()
    expect(page.locator(".outline a[aria-current]")).to_have_text("Pictures")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator("pre", has_text="marks.legend(").get_by_role("button").click()
    expect(page.locator(".notice")).to_contain_text("copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert f"```python live\n{copied}```" in (ROOT / "docs/marks.md").read_text(encoding="utf-8")
    assert reader.errors == []


def test_the_front_page_leads_to_the_story_and_back(new_reader, address):
    page = new_reader(**DESKTOP).open(f"{address}manual/").page
    assert violations(page) == []
    page.get_by_role("link", name="Read the digit story").click()
    expect(page).to_have_title("A story")
    page.get_by_role("link", name="manual").click()
    expect(page).to_have_url(f"{address}manual/")


def test_the_inputs_work_on_a_phone(new_reader, address):
    reader = new_reader(**PHONE).open(f"{address}manual/inputs/")
    page = reader.page
    page.get_by_role("button", name="Europa").click()
    expect(page.locator('[data-value="repr(moon)"]')).to_have_text("'Europa'")
    scrolls = "all => all.filter((box) => box.scrollWidth > box.clientWidth).length"
    assert page.locator("html, .table").evaluate_all(scrolls) == 0
    assert violations(page) == []
    assert reader.errors == []


def test_a_doc_that_the_index_lacks_is_published_and_named(tmp_path, monkeypatch, capsys):
    docs = tmp_path / "docs"
    docs.mkdir()
    (docs / "README.md").write_text("# Front\n\n## A\n\n- [Old](old.md): It is listed.\n")
    for name in ("old", "new"):
        (docs / f"{name}.md").write_text(f"# {name}")
    for name, path in {"ROOT": tmp_path, "DOCS": docs, "FRONT": docs / "README.md"}.items():
        monkeypatch.setattr(site, name, path)
    monkeypatch.setattr(site, "SHORT_EXAMPLES", [])
    settings = (site.write_manual(tmp_path / "site") / "site.toml").read_text()
    assert 'pages = ["index", "old", "new", "files"]' in settings
    assert "does not list docs/new.md" in capsys.readouterr().out


def test_links_change_only_outside_code(tmp_path):
    (tmp_path / "b.md").touch()
    code = "`[b](b.md)` ``[`b`](b.md)``\n\n```\n[b](b.md)\n```\n[c](#c) [d](@d) [e](https://e.org)"
    changed = relinked(f"[`b`](b.md#x) {code}", tmp_path / "a.md", lambda to, at: to.stem + at)
    assert changed == f"[`b`](bx) {code}"
    with pytest.raises(SystemExit, match=r"a\.md:2: broken link: there is no 'c\.md'"):
        relinked("\n[c](c.md)", tmp_path / "a.md", lambda *_: "")


def test_only_a_live_block_runs():
    plain = "```python\nmarks.text(1)\n```\n\n![One](one.png)\n"
    assert (markdown_of(plain), python_of(plain)) == (plain, "")
    live, names = plain.replace("python", "python live"), {"__name__": "examples"}
    exec(python_of(live), names)
    name = re.search(r":: figure (\w+)", markdown_of(live))[1]
    assert names[name].alt == "One" and "one.png" not in markdown_of(live)

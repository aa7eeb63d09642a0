"""What a reader of the story downloads, from a host that gzips as GitHub Pages does."""

import re

from tools.pages import files_of, on_pages

NOTE_READY = """new MutationObserver(() => {
    if (document.documentElement.dataset.engine === "ready") window.readyAt ??= Date.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] })"""
MANIFEST = "JSON.parse(document.getElementById('unroll.runtime').textContent)"


def test_little_comes_before_ready_and_nothing_needless_after(browser, story_folder):
    with on_pages(files_of(story_folder)) as pages, browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(NOTE_READY)
        page.goto(pages.address)
        clock = page.wait_for_function("() => window.readyAt", timeout=120_000).json_value()
        sent = zip(pages.requested, pages.sent, strict=False)
        # On a busy machine, the five seconds for which images wait may pass first.
        early = {name: size for name, (at, size) in sent if at < clock / 1000}
        early = {name: size for name, size in early.items() if "/figure." not in name}
        assert [name for name in early if re.search("part-|late-chapters", name)] == []
        assert sum(early.values()) < 3_600_000

        manifest = page.evaluate(MANIFEST)
        unasked = ("offline", "working", "licences", "preview", *manifest["notPrefetched"])
        asked = [name for name in pages.files if not name.rpartition("/")[2].startswith(unasked)]
        assert sum(len(pages.body_of(name)) for name in asked) < 7_200_000


def test_without_a_script_every_large_image_is_there(browser, story_folder):
    with (
        on_pages(files_of(story_folder)) as pages,
        browser.new_context(java_script_enabled=False) as context,
    ):
        page = context.new_page()
        page.goto(pages.address)
        images = page.locator('img[src^="assets/figure."]')
        widths = images.evaluate_all("(images) => images.map((image) => image.naturalWidth)")
    assert len(widths) > 10 and all(widths)


def test_the_offline_file_is_at_most_13_mb(story_folder):
    assert (story_folder / "offline.html").stat().st_size <= 12_800_000

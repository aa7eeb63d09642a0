"""At any width, a chart's words keep clear of one another and leave room for its data."""

import calendar
import re

import numpy as np
import pytest

from unroll import marks
from unroll.commands.server import served
from unroll.live.marks.drawing.crowding import WIDTHS
from unroll.publish.assets import Assets
from unroll.publish.bundles import bundles
from unroll.publish.fonts import link_fonts
from unroll.publish.output import write_site

MONTHS = calendar.month_name[1:]
LONG = ["The Democratic Republic of the Congo and all of its many neighbours", "Peru", "Chad"]
RANDOM = np.random.default_rng(3)
DAYS = np.arange("2020-01", "2021-03", dtype="datetime64[D]")
CHARTS = {
    "months": marks.columns(RANDOM.normal(size=12) * 100, labels=MONTHS),
    "many columns": marks.columns(range(60), format="d"),
    "months in a plot": marks.plot(marks.bar(MONTHS, range(12))),
    "long bars": marks.bars([3, 2, 1], labels=LONG),
    "long bars in a plot": marks.plot(marks.bar([3e9, 2e9, 1e9], LONG)),
    "many names": marks.plot(marks.dots(range(40), [f"Town {n}" for n in range(40)])),
    "close lines": marks.plot(*(marks.line(DAYS, n > 5, label=f"Line {n}") for n in range(9))),
    "large numbers": marks.plot(x=marks.Axis(1e6, 1e6 + 6), y=marks.Axis(0, 6e9), aspect=5),
    "texts": marks.plot(marks.dots(*RANDOM.random((2, 60)), text=[f"Wum {n}" for n in range(60)])),
}
FAULTS = """(figure) => {
    const all = figure.getBoundingClientRect();
    const walker = document.createTreeWalker(figure, NodeFilter.SHOW_TEXT);
    const [lines, faults] = [[], []];
    while (walker.nextNode()) {
        const [node, range] = [walker.currentNode, document.createRange()];
        if (node.parentElement.closest(".m-hits")) continue;
        range.selectNode(node);
        for (const box of range.getClientRects()) lines.push({ node, box });
    }
    for (const [at, { node, box }] of lines.entries()) {
        if (box.left < all.left - 6 || box.right > all.right + 6) faults.push(`out: ${node.data}`);
        for (const other of lines.slice(at + 1).filter((each) => each.node !== node)) {
            const wide = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
            const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
            if (wide > 3 && down > 3) faults.push(`${node.data} / ${other.node.data}`);
        }
    }
    const data = figure.querySelector(".m-picture, .m-bars .m-track, .m-columns");
    if (data.offsetWidth < 0.4 * all.width) faults.push("no room for the data");
    if (lines.length < 3) faults.push("too few words");
    return faults.map((fault) => `${figure.id}: ${fault}`);
}"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    assets, folder = Assets(), tmp_path_factory.mktemp("charts")
    styles = link_fonts(bundles().styles, "a", "", assets)
    figures = (
        f'<figure id="{n}"><div class="drawn">{c.html}</div></figure>' for n, c in CHARTS.items()
    )
    html = f'<!doctype html><meta charset="utf-8"><style>{styles}</style>{"".join(figures)}'
    write_site({**assets.files, "index.html": html.encode()}, folder)
    with served(folder) as address, browser.new_page() as page:
        page.goto(address)
        page.evaluate("document.fonts.ready")
        yield page


@pytest.mark.parametrize("width", [280, 340, 425, 500, 620, 700, 900, 1400])
def test_words_never_overprint(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.locator("figure").evaluate_all(f"(all) => all.flatMap({FAULTS})") == []


def test_every_month_is_named_on_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 800})
    for chart in ("months", "months in a plot"):
        names = page.locator(f'[id="{chart}"] :is(.m-name, .m-names span):visible')
        assert names.all_inner_texts() == MONTHS


def test_the_styles_know_every_width():
    assert set(map(int, re.findall(r'data-from="?(\d+)', bundles().styles))) == set(WIDTHS)


@pytest.mark.parametrize("low", range(-7, 0))
def test_ticks_thin_out_around_zero(low):
    axis = marks.Axis(low, low + 8, ticks=range(low, low + 9))
    html = marks.plot(x=axis, y=axis, aspect=5).html
    assert "data-from" in html
    assert html.count("<span>0</span>") == 2

"""A page in Ukrainian, whose own words are all made up, so that any English stands out."""

import io
import json
import re
import shutil
from pathlib import Path
from urllib.parse import urljoin

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from tools.reader import Reader
from unroll.commands.build import build
from unroll.commands.server import served
from unroll.source.language.words import standard_words

SPACE = "\u00a0"
# What is read, seen or heard, less Python's code and its names.
ALL_WORDS = """() => {
    const page = document.body.cloneNode(true);
    const code = "script, style, math, textarea, pre, code, .editor-lines, .working-line small";
    for (const each of page.querySelectorAll(code)) each.remove();
    const said = /^aria-(label|description|valuetext)$|title|alt|placeholder|-hint|empty|says/;
    const attributes = [...page.querySelectorAll("*")].flatMap((each) => [...each.attributes]);
    const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    const found = attributes.filter(({ name }) => said.test(name)).map(({ value }) => value);
    while (texts.nextNode()) found.push(texts.currentNode.data.replace(/<[^>]*>/g, ""));
    for (const each of document.querySelectorAll("body *")) {
        for (const side of ["::before", "::after"]) {
            found.push(...(getComputedStyle(each, side).content.match(/^"[^"]*"/) ?? []));
        }
    }
    return found.join(" ");
}"""


def made_up(english):
    return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", english)


@pytest.fixture(scope="module")
def reader(browser, tmp_path_factory):
    site, out = tmp_path_factory.mktemp("language") / "site", tmp_path_factory.mktemp("built")
    shutil.copytree(Path(__file__).parent / "language", site)
    words = (f"{json.dumps(each)} = {json.dumps(made_up(each))}" for each in standard_words())
    (site / "site.toml").write_text(
        "\n".join(['title = "\\u0426"', "working = true", "[words]", *words])
    )
    build(site, out)
    with served(out) as address:
        reader = Reader(browser, locale="en-US").open(address)
        yield reader
        assert reader.errors == []
        reader.page.close()


def test_what_is_typed_and_all_that_follows_from_it_are_in_the_language(reader):
    page, figure = reader.page, reader.figure("first")
    field = figure.get_by_label("Ціна (₴)")
    expect(field).to_have_value(f"30{SPACE}500,5")
    field.fill("1234567,5")
    field.press("Enter")
    reader.set("share", -0.125)
    assert reader.get("price") == 1234567.5
    assert field.input_value() == f"1{SPACE}234{SPACE}567,5"
    slider = figure.locator('[data-widget="slider"]')
    expect(slider.locator(".readout")).to_have_text("-12,5%")
    expect(slider.locator(".widget-label")).to_have_text("Частка «чиста»")
    expect(slider.locator("input")).to_have_attribute("aria-valuetext", "-0,125")
    assert figure.locator(".choice button").all_inner_texts() == ["0,5", "1,5"]
    assert "1,2\u00a0млн" in figure.locator(".m-y-tick").all_text_contents()
    expect(figure.locator(".chart-numbers tbody tr").first.locator("th, td")).to_have_text(
        ["березень", "1 бер. 2024 р.", "1 234 568"]
    )

    page.evaluate("scrollTo(0, 0)")
    shown = page.locator("main .flow [data-value]")
    expect(shown.nth(0)).to_have_text("1 080 246,56")
    expect(shown.nth(1)).to_have_text("1 березня 2024 р.")
    expect(shown.nth(2)).to_have_text("1 080 246,6")


def test_the_fonts_have_the_narrow_space_and_the_data_has_its_licence(reader):
    def fetched(address):
        return reader.page.request.get(urljoin(reader.page.url, address)).body()

    fonts = reader.page.locator("link[as=font][href*=-latin-]:not([href*=math])").all()
    assert len(fonts) >= 2
    for font in fonts:
        assert 0x202F in TTFont(io.BytesIO(fetched(font.get_attribute("href")))).getBestCmap()
    licences = reader.page.locator("footer a[href*=licences]").get_attribute("href")
    assert b"UNICODE LICENSE" in fetched(licences)


def test_no_widget_says_anything_in_english(reader):
    page = reader.page
    reader.figure("first").get_by_role("combobox").fill("я")
    reader.go_to("second").get_by_role("button", name="так").click()
    page.locator("summary").click()
    table = {"name": "а", "mimeType": "text/csv", "buffer": "інше\n1\n".encode()}
    page.locator("[type=file]").set_input_files(table)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".upload .own-message")).to_contain_text("число")
    page.locator("main .flow [data-working]").first.click()
    expect(page.locator(".working")).to_contain_text("; ")
    names = set(
        re.findall(
            r"\w+",
            (Path(__file__).parent / "language/figures.py")
            .read_text("utf-8")
            .partition('"""\n')[2],
        )
    )
    assert set(re.findall("[A-Za-z]{2,}", page.evaluate(ALL_WORDS))) - names == {"figures", "py"}

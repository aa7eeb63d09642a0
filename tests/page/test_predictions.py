"""A reader's prediction is judged for their own inputs, and only their own numbers stand out."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.reader import PHONE, Reader
from unroll.commands.build import build
from unroll.commands.server import served


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("predicting")
    build(Path(__file__).parent / "predicting", folder)
    with served(folder) as address:
        yield address


@pytest.fixture(scope="module")
def shared_reader(browser, address):
    reader = Reader(browser, reduced_motion="reduce", **PHONE).open(address)
    yield reader
    assert reader.errors == []
    reader.page.close()


@pytest.fixture
def reader(shared_reader):
    for name, default in {"factor": 3, "hunch": None, "fate": None, "mood": None}.items():
        shared_reader.set(name, default)
    return shared_reader


def reach(reader, name):
    block = reader.page.locator(f".predict[data-name={name}]")
    block.evaluate("(block) => block.closest('.beat').scrollIntoView()")
    reader.settle()
    return block


def expect_judged(block, verdict, right, wrong):
    expect(block.locator(".verdict")).to_have_text(verdict)
    expect(block.get_by_role("button", name="right answer")).to_have_text(right)
    expect(block.locator("button[data-wrong]")).to_have_text(wrong)


def test_only_the_readers_own_numbers_are_highlighted(reader):
    highlighted = reader.page.locator(".flow [data-value]").evaluate_all(
        """(all) => all
            .filter((each) => getComputedStyle(each).backgroundColor !== "rgba(0, 0, 0, 0)")
            .map((each) => each.dataset.value)"""
    )
    assert highlighted == ["power", "started", "seconds"]


def test_a_choice_is_judged_announced_and_follows_the_inputs(reader):
    block = reach(reader, "hunch")
    expect(block.locator(".response")).to_be_hidden()
    expect_judged(block, "", [], [])
    block.get_by_role("button", name="8").press("Enter")
    expect_judged(block, "Not quite.", ["7"], ["8"])
    expect(block.locator(".response")).to_be_visible()
    expect(reader.page.locator(".announcer")).to_contain_text("Not quite. It is 2,187")
    reader.set("factor", 2)
    expect_judged(block, "Right.", ["8"], [])
    expect(block.locator(".response")).to_contain_text("It is 128")


def test_several_options_may_be_right_and_a_reset_asks_afresh(reader):
    block = reach(reader, "fate")
    block.get_by_role("button", name="below").click()
    right = ["It always ends in an odd digit", "It stays below one hundred thousand"]
    expect_judged(block, "Right.", right, [])
    reader.set("factor", 8)
    expect(block.locator(".response")).to_be_hidden()
    expect_judged(block, "", [], [])


def test_a_response_that_names_the_choice_is_announced_once_it_is_current(reader):
    reach(reader, "mood").get_by_role("button", name="No").click()
    expect(reader.page.locator(".announcer")).to_contain_text("You were not")


@pytest.mark.parametrize("name", ["hunch", "fate"])
def test_it_fits_under_a_phones_stage_and_choosing_moves_nothing(reader, name):
    block = reach(reader, name)
    parts = block.locator("button, .outcome")
    before = [part.bounding_box() for part in parts.all()]
    block.locator("button").nth(1).click()
    reader.settle()
    assert [part.bounding_box() for part in parts.all()] == before
    stage = reader.page.locator("[data-shown]").bounding_box()
    assert stage["y"] + stage["height"] <= block.bounding_box()["y"]
    assert before[-1]["y"] + before[-1]["height"] <= PHONE["viewport"]["height"]


def test_without_python_it_judges_the_default_inputs_and_no_others(without_python, address):
    page = without_python(address).page
    block = page.locator(".predict[data-name=hunch]")
    block.get_by_role("button", name="7").click()
    expect_judged(block, "Right.", ["7"], [])
    expect(page.locator(".announcer")).to_contain_text("Right. It is 2,187")
    page.get_by_role("slider", name="Factor").press("ArrowRight")
    expect_judged(block, "", [], [])


def test_paper_and_a_page_without_scripts_show_it_whole(reader, new_reader, address):
    plain = new_reader(java_script_enabled=False).page
    plain.goto(address)
    reader.page.emulate_media(media="print")
    for page in (plain, reader.page):
        block = page.locator(".predict[data-name=hunch]")
        for part in (".question", "button >> nth=9", ".response"):
            expect(block.locator(part)).to_be_visible()
        expect(block.locator(".invitation")).to_be_hidden()
    reader.page.emulate_media(media="screen")

"""What must hold at every step."""

import random

import pytest

from tests.story.attention_reference import Transformer
from tests.story.live_numbers import numbers_in
from tests.story.reference import ROOT
from tools.reader import DESKTOP, PHONE
from tools.screenshots import DRAWINGS

# From the layers' sizes: 784, × 128, + 128 × 10, + 281,640, + 67,072 × 60 + 1,280.
TOTALS = {"sum": 784, "layer": 100_352, "logits": 101_632, "lenet": 383_272, "lstm": 4_408_872}
TOTALS["reading"] = TOTALS["lstm"] + Transformer(DRAWINGS["7"]).multiply_adds
DEBT = "182,937,600,000"

SCREENS = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "short phone": {"viewport": {"width": 390, "height": 720}},
    "narrowest": {"viewport": {"width": 320, "height": 568}},
    "phone on its side": {"viewport": {"width": 844, "height": 390}},
    "200% zoom": {"viewport": {"width": 720, "height": 450}},
    "tablet": {"viewport": {"width": 768, "height": 1024}},
    "widest": {"viewport": {"width": 2560, "height": 1440}},
}


def test_the_ledger_depends_on_the_step_alone(reader):
    steps = reader.steps()
    ledger = reader.page.locator(".ledger > ul")
    for step in [*steps, *steps[::-1], *random.Random(0).sample(steps, 12)]:
        reader.go_to(step)
        passed = steps[: steps.index(step) + 1]
        total = max((TOTALS[name] for name in passed if name in TOTALS), default=0)
        verdicts = ("7",) * (1 + len({"lenet", "lstm", "reading"} & set(passed[:-1])))
        debt = (DEBT,) * ("bill" in passed)
        shown = numbers_in(ledger)
        assert shown.numbers == [*verdicts, f"{total:,}", *debt], step
        assert shown["multiply-adds {}"] == f"{total:,}"
        assert not debt or shown["debt {}"] == DEBT
        assert reader.get("ledger_total") == total


@pytest.mark.parametrize(("step", "earlier"), [("lenet", 1), ("lstm", 2), ("reading", 3)])
def test_the_ledger_gives_a_verdict_with_the_beat_that_tells_it(reader, step, earlier):
    guess = '[data-value$="_guess"]'
    beats = reader.page.locator(f"#{step} [data-beat]").filter(has=reader.page.locator(guess))
    telling, stops = beats.first.get_attribute("data-beat"), reader.stops()
    for stop, count in ((stops[stops.index(telling) - 1], earlier), (telling, earlier + 1)):
        reader.go_to(stop)
        assert reader.page.locator(f".ledger > ul {guess}:visible").count() == count, stop


BROKEN = r"""(cells) => cells
    .filter((cell) => !cell.closest("[hidden]"))
    .filter((cell) => cell.matches("[data-failed], .drawn:empty")
        || /\b(nan|inf|NaN)\b/.test(cell.innerHTML.replace(/src="[^"]*"/g, "")))
    .map((cell) => cell.outerHTML.slice(0, 200))"""


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_no_drawing_breaks_any_step(reader, drawing):
    """The page works out every step, on screen or not, before nothing is pending."""
    page = reader.page
    page.evaluate("scrollTo(0, 0)")
    reader.set("drawing", DRAWINGS[drawing])
    page.wait_for_function("!document.querySelector('[data-pending]')", polling=50)
    faults = page.locator("[data-value], .drawn").evaluate_all(BROKEN)
    assert (faults, reader.errors) == ([], [])


@pytest.mark.parametrize("screen", SCREENS)
def test_every_figure_fits_and_is_legible(reader, screen):
    reader.page.set_viewport_size(SCREENS[screen]["viewport"])
    reader.set("drawing", DRAWINGS["4"])
    faults = {step: reader.layout_faults(reader.figure(step)) for step in reader.steps()}
    overflow = reader.page.locator(".ledger").evaluate("(bar) => bar.scrollWidth - bar.clientWidth")
    reader.page.set_viewport_size(DESKTOP["viewport"])
    assert ({step: found for step, found in faults.items() if found}, overflow) == ({}, 0)


AXE = """async (context) => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run(context, { runOnly: tags, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation(reader, theme):
    page = reader.page
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    page.emulate_media(color_scheme=theme)
    # A window too short for a stage shows every figure at once.
    page.set_viewport_size({"width": 390 if theme == "light" else 1100, "height": 500})
    page.evaluate("for (const dive of document.querySelectorAll('details')) dive.open = true")
    page.evaluate("scrollTo(0, 0)")
    reader.settle()
    page.wait_for_function("!document.querySelector('[data-pending]')", polling=50)
    violations = page.evaluate(AXE, "html")
    for button in (".menu", ".drawer > button"):
        page.locator(button).click()
        violations += page.evaluate(AXE, ":popover-open")
        page.keyboard.press("Escape")
    assert violations == []


REPEATED_KEYS = """(figures) => figures.flatMap((figure) => {
    const keyed = figure.querySelectorAll("[data-key]:not([data-is-leaving], [data-is-leaving] *)");
    const keys = [...keyed].map((each) => each.dataset.key);
    const repeated = keys.filter((key, index) => keys.indexOf(key) < index);
    return repeated.map((key) => `${figure.dataset.figure}: ${key}`);
})"""


def test_no_figure_repeats_a_key(reader):
    """What a repeated key names would not travel to the next figure."""
    assert reader.page.locator("[data-figure]").evaluate_all(REPEATED_KEYS) == []


def test_every_figure_describes_a_live_result(reader):
    still = reader.page.locator("main figure:not(:has(figcaption [data-cell]))")
    assert still.evaluate_all("all => all.map((figure) => figure.dataset.figure)") == []

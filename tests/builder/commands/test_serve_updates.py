"""After any edit to prose, an open page is as a fresh one would be, and its Python has run on."""

import os
import random

import pytest
from playwright.sync_api import expect

from tests.builder.commands.serving import eventually

PYTHON = """
from unroll import Clock

RATE = 2.5
time = Clock(1000, label="Time")

@figure(alt="Where we are")
def trail(step, area):
    return marks.text(f"{'>'.join(step.passed)} beat {step.beat} area {area}")
"""
SOURCES = "".join(f'[{key}]\ntitle = "On {key}"\n\n' for key in ("ants", "bees"))
WORDS = ["lamp", "*quite* so", "**bold** & <plain", '"said"', "[away](https://example.org)", "café"]
LIVE = [
    "{{ area }}",
    "{{ area * RATE:.1f }}",
    "{{ len(step.passed) }}",
    "{{ if size > 5 }}large{{ else }}small{{ end }}",
    "$A = {{ area }}$",
]
CITATIONS = ["[@ants]", "[@bees]"]
# Without what depends on how the page came to its state: messages, and styles set in passing.
READ = """() => {
    const page = document.body.cloneNode(true);
    for (const each of page.querySelectorAll("script, .notices, .announcer")) each.remove();
    return [document.title, ...page.innerHTML.replace(/ style="[^"]*"/g, "").split("<")];
}"""
COUNT_WORKERS = """
window.workers = 0;
window.Worker = class extends Worker { constructor(...all) { super(...all); workers += 1; } };
"""


class Prose:
    """Steps, each a list of beats, each a list of phrases. The step `here` always stays."""

    def __init__(self, seed):
        self.random, self.made = random.Random(seed), 0
        self.title = "Title"
        self.steps = {
            "first": [["One", "{{ area }}"], ["Two"]],
            "here": [["Stay", "[@bees]", "{{ area / 2 }}"], ["Look"]],
            "last": [["End"]],
        }

    def phrases(self):
        return self.random.choice([beat for beats in self.steps.values() for beat in beats])

    def reword(self):
        phrases = self.phrases()
        phrases.insert(self.random.randint(1, len(phrases)), self.random.choice(WORDS))

    def retitle(self):
        self.title += " more"

    def add_live(self):
        self.phrases().append(self.random.choice(LIVE))

    def cite(self):
        self.phrases().append(self.random.choice(CITATIONS))

    def remove_live(self):
        self.remove(LIVE)

    def remove_citation(self):
        self.remove(CITATIONS)

    def remove(self, among):
        beats = (beat for beats in self.steps.values() for beat in beats)
        if found := [(beat, phrase) for beat in beats for phrase in beat if phrase in among]:
            list.remove(*self.random.choice(found))

    def add_step(self):
        self.made += 1
        steps = list(self.steps.items())
        steps.insert(self.random.randint(0, len(steps)), (f"new{self.made}", [["New"]]))
        self.steps = dict(steps)

    def remove_step(self):
        del self.steps[self.random.choice([name for name in self.steps if name != "here"])]

    def add_beat(self):
        self.random.choice(list(self.steps.values())).append(["Then"])

    def remove_beat(self):
        max(self.steps.values(), key=len).pop()

    def __str__(self):
        steps = (
            f"::: step {name} trail\n" + "\n\n:: beat\n".join(map(" ".join, beats)) + "\n:::"
            for name, beats in self.steps.items()
        )
        opening = [f"# {self.title}", ":: figure square", ":: input time", "{{ RATE }} {{ time }}"]
        return "\n\n".join([*opening, *steps, *["The *end*."] * 20])


def state_of(reader):
    reader.page.wait_for_selector("[data-engine=ready]")
    reader.page.wait_for_function("() => !document.querySelector('[data-pending]')")
    reader.settle()
    return reader.page.evaluate(READ)


def version_of(reader):
    return reader.page.locator("script[data-version]").get_attribute("data-version")


@pytest.mark.parametrize("seed", os.environ.get("UNROLL_SEEDS", "19").split())
def test_an_updated_page_equals_a_fresh_one(write_site, serve, new_reader, seed):
    prose = Prose(seed)
    files = {"sources.toml": SOURCES, "site.toml": 'title = "Test"\nlanguage = "de"\n'}
    served = serve(write_site(str(prose), PYTHON, files), "rebuilder._RELOAD_SECONDS = 999")
    reader, fresh = new_reader(reduced_motion="reduce"), new_reader(reduced_motion="reduce")
    reader.page.add_init_script(COUNT_WORKERS)
    reader.open(served.address).set("size", 7)
    reader.go_to("here")
    fresh.open(served.address).set("size", 7)

    saves = [
        [prose.reword, prose.reword, prose.reword],
        [prose.retitle, prose.reword],
        [prose.add_live, prose.add_live, prose.cite],
        [prose.add_step, prose.add_beat],
        [prose.remove_live, prose.remove_step],
        [prose.remove_beat, prose.remove_citation],
    ]
    prose.random.shuffle(saves)
    for edits in saves:
        before, main = version_of(reader), reader.page.query_selector("main")
        for edit in edits:
            edit()
        served.save("one/chapter.md", str(prose))
        eventually(lambda before=before: version_of(reader) != before or served.mistake())
        assert served.mistake() == ""
        fresh.page.reload()
        fresh.wait_for_engine()
        fresh.go_to("here")
        assert state_of(reader) == state_of(fresh)
        assert reader.get("area") == 49
        expect(reader.page.locator("[data-active]")).to_have_id("here")
        stayed = main.evaluate("(main) => main.isConnected")
        assert stayed == (prose.reword in edits)

    # The scripts of earlier editions have fallen silent, and those of this one work.
    reader.page.locator("[data-action=play]").click()
    expect(reader.page.locator(".clock .readout")).not_to_contain_text("0,0")
    served.save("one/chapter.md", f"{prose}\n\nAt last {{{{ area + 1 }}}}")
    reader.page.wait_for_function("() => document.body?.textContent.includes('At last 50')")
    reader.set("size", 2)
    reader.go_to("here")
    expect(reader.page.locator("[data-shown]")).to_contain_text("area 4")
    assert (reader.page.evaluate("workers"), reader.errors) == (1, [])

    code = (served.site / "one/figures.py").read_text().replace("size * size", "size * 100")
    served.save("one/figures.py", code)
    expect(reader.page.locator("[data-shown]")).to_contain_text("area 200")


def test_editions_that_were_written_over_fall_silent(write_site, serve, new_reader):
    prose = "::: step square\n{{ area }}\n:::\n\n" + "Words.\n\n" * 200
    served = serve(write_site(prose), "rebuilder._RELOAD_SECONDS = 999")
    reader = new_reader(reduced_motion="reduce").open(served.address)
    for count in range(1, 4):
        reader.page.evaluate(f"scrollTo(0, {1000 * count})")
        reader.settle()
        served.save("one/chapter.md", f"{prose}Edit {{{{ area * 0 + {count} }}}}")
        expect(reader.page.locator("main")).to_contain_text(f"Edit {count}")
        reader.wait_for_engine()
        reader.page.set_viewport_size({"width": 1440 + count, "height": 900})
        reader.settle()
        assert reader.page.evaluate("scrollY") == pytest.approx(1000 * count, abs=3)

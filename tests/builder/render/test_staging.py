"""What the build makes of beats, staged blocks and pointing phrases, and what it refuses."""

import json
import re
from base64 import b64encode
from html import unescape

import pytest

from unroll.errors import BuildError
from unroll.publish.assembly import assemble
from unroll.publish.offline import offline_file
from unroll.source.site import read_site

PYTHON = """
from unroll import Example

@figure(alt="Parts")
def parts(size):
    names = ["Rain", "São Paulo", "Washington, D.C.", "<a> & 'b' (50%)"]
    names += {5: ["Fifth"], 9: ["Largest"], 4: ["Untried"]}.get(size, [])
    return marks.row(*(marks.part(name, marks.text(name)) for name in names))

@figure(alt="Fragile")
def fragile(size):
    return marks.part("Share", marks.text(1 / (size - 3)))

@figure(alt="Following")
def following(step):
    return marks.text(f"pair {step.beat // 2}")

five = Example(size=5)
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>'
FILES = {"one/a.svg": PICTURE, "one/@2x.txt": "A file"}
STAGE = "::: stage a\n{}\n:::\n::: step a\n{}\n:::"
IMAGE, CODE = "![A](a.svg)", "```\none\ntwo\n```"


def step(*lines, figure="parts"):
    return "\n".join([f"::: step {figure}", *lines, ":::\n"])


def cues(page):
    tags = re.findall(r'<\w+ [^>]*?data-(?:step|beat)="([^"]*)"([^>]*)', page)
    found = ((stop, re.search('data-cue="([^"]*)"', rest)) for stop, rest in tags)
    return {stop: json.loads(unescape(cue[1])) if cue else {} for stop, cue in found}


def test_a_part_is_hidden_until_it_is_shown_across_steps(render):
    first = step("Lead", ":: beat stress Rain", "A", ":: beat hide Rain", "B")
    second = step(':: beat show São Paulo, "Washington, D.C."; show Rain', "C", figure="b parts")
    later = ["São Paulo", "Washington, D.C."]
    assert cues(render(first + second, PYTHON)) == {
        "parts": {"hidden": later},
        "parts/1": {"hidden": later, "stressed": ["Rain"]},
        "parts/2": {"hidden": ["Rain", *later]},
        "b": {"hidden": ["Rain", *later]},
        "b/1": {},
    }


def test_a_figure_that_beats_only_reveal_is_printed_once_and_whole(render):
    page = render(step("A", ":: beat show Rain", "B", ":: beat stress Rain", "C"), PYTHON)
    assert page.count("<figure") == 1 and "data-is-cued" not in page


def test_a_still_for_each_beat_that_draws_something_different(render):
    beats = [":: beat\nAt {{ step.beat }}."] * 4
    page = render(step("Lead", *beats, figure="following"), PYTHON)
    stills = re.findall(r"<figure data-still.*?pair (\d)", page, re.DOTALL)
    assert stills == ["0", "1", "2"]
    assert re.findall(r">(\d)</span>\.", page) == ["1", "2", "3", "4"]


def test_beats_alone_need_no_python(write_site):
    markdown = step("A", ":: beat", "B", ":: beat", "C", figure="following")
    assembly = assemble(read_site(write_site(markdown, PYTHON)), quickly=True)
    assert not assembly.ships_python
    assert [[at for at, _ in each] for each in assembly.by_step.changes.values()] == [[0, 3]]


def test_a_figure_waits_at_its_first_beat_while_an_earlier_step_has_beats(write_site):
    beats = ("A", ":: beat", "B", ":: beat", "C")
    markdown = step(*beats) + "Between.\n" + step(*beats, figure="following")
    assembly = assemble(read_site(write_site(markdown, PYTHON)), quickly=True)
    assert [[at for at, _ in each] for each in assembly.by_step.changes.values()] == [[3, 6]]


def test_names_stay_text_and_may_be_drawn_only_for_some_inputs(render):
    markdown = """[a](@Fifth, Largest) [b](@<a> & 'b' (50%)) [c](@"Washington, D.C.") [d](@2x.txt)
:: figure parts
::: if size != 3
[e](@Share)
:: figure fragile
:::"""
    page = render(markdown, PYTHON, FILES)
    names = [unescape(each).split("\n") for each in re.findall('data-refers="([^"]*)"', page)]
    assert names == [["Fifth", "Largest"], ["<a> & 'b' (50%)"], ["Washington, D.C."], ["Share"]]
    assert 'download="@2x.txt"' in page


def test_the_offline_file_holds_a_picture_once(write_site):
    markdown = STAGE.format(IMAGE, "A\n:: beat zoom 0 0 50 50\nB\n:: beat zoom 9 9 20 20\nC")
    site = read_site(write_site(markdown + "\nAgain\n:: figure a", files=FILES))
    page = offline_file(assemble(site, quickly=True))
    assert page.count(b'class="frame"') == 5
    assert page.count(b64encode(PICTURE.encode())) == 1


@pytest.mark.parametrize(
    ("markdown", "line", "cause"),
    [
        (step("A", ":: beat show Rian", "B"), 3, "no part 'Rian' in 'parts'; did you mean 'Rain'"),
        (step(":: beat stress Untried", "B"), 2, "add an Example"),
        (step("A", "and [b](@sao paulo)"), 3, "did you mean 'São Paulo'"),
        (step(":: beat strss Rain", "B"), 2, "did you mean 'stress'"),
        (step(":: beat show", "B"), 2, "needs the name"),
        (step(':: beat show "Rain', "B"), 2, "not closed"),
        (step("A", ":: beat"), 3, "before its paragraph"),
        (step(":: beat stress Rain", "A", ":: beat show Rain", "B"), 2, "hidden here"),
        (step("::: if size", ":: beat", "A", ":::"), 3, "inside the 'if' block on line 2"),
        (step("- A", "  :: beat", "  B"), 3, "inside a list"),
        (step(":: beat zoom Rain", "A"), 2, "only a staged picture can zoom"),
        (step("A", figure="parts; prose rihgt"), 1, "did you mean 'right'"),
        ("A\n:: beat\nB", 2, "only in a step"),
        ("A\n\n[b](@Rain)", 3, "no figure here"),
        (STAGE.format("Words", "A"), 1, "begins with one picture"),
        (STAGE.format(CODE, ":: beat stress 2-3\nA"), 8, "no line 3 in 'a', which has 2"),
        (STAGE.format(CODE, "[A](@loop)"), 8, "numbers of lines"),
        (STAGE.format("> one\n> two", "[A](@3)"), 6, "no line 3"),
        (STAGE.format(r"$$a \\ b$$", "[A](@3)"), 5, "no row 3 in 'a', which has 2"),
        (STAGE.format(IMAGE, ":: beat zoom 50 0 40 10\nA"), 5, "from 0 to 100"),
        (STAGE.format(IMAGE + "\n:: part top 0 0 9 9", ":: beat zoom tpo\nA"), 6, "mean 'top'"),
        (STAGE.format(IMAGE + "\n:: part top 0 0", "A"), 3, "LEFT TOP RIGHT BOTTOM"),
        (f"A\n::: stage a\n{IMAGE}\n:::", 2, "nothing shows this"),
        (f"::: stage parts\n{IMAGE}\n:::", 1, "there is a figure 'parts'"),
    ],
)
def test_mistakes_are_given_their_lines(render, markdown, line, cause):
    with pytest.raises(BuildError, match=re.escape(cause)) as caught:
        render(markdown, PYTHON, FILES)
    assert (caught.value.place.path.name, caught.value.place.line) == ("chapter.md", line)


def test_a_scroll_names_a_step(render):
    files = {"one/more.py": 'from unroll import Scroll\nsweep = Scroll("sqare")'}
    with pytest.raises(
        BuildError, match=r"more\.py:2: unknown step 'sqare'; did you mean 'square'"
    ):
        render(step("A", figure="square"), files=files)

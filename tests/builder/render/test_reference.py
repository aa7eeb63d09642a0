"""Markdown for looking things up: tables of sentences, headings in the contents, and the layout."""

import re

import pytest

from unroll.publish.assembly import assemble
from unroll.source.site import read_site

SENTENCE = "It is long enough that it could not share a line of a phone."


def table(*rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


@pytest.mark.parametrize(
    ("rows", "kind"),
    [
        ([list("abcdefghijkl"), ["1,000,000"] * 12], "table"),
        ([["term", "meaning"], ["short", SENTENCE]], "table"),
        ([["term", "meaning"], ["a rather longer term", SENTENCE]], "table wordy"),
        ([["a", "b", "c"], ["some words", SENTENCE, "more words"]], "table wordy labelled"),
        ([["for", "against"], [SENTENCE, SENTENCE]], "table wordy labelled"),
        ([[SENTENCE]], "table"),
    ],
)
def test_only_a_table_of_sentences_stacks(render, rows, kind):
    assert re.findall(r'<div class="([^"]*)"><table', render(table(*rows))) == [kind]


def test_a_stacked_cell_is_labelled_with_its_heading_as_text(render):
    page = render(table(["a", '`"><b>`', "*c*"], ["some words", SENTENCE, "more words"]))
    assert re.findall(r'data-label="([^"]*)"', page) == ["&quot;&gt;&lt;b&gt;", "c"]


def test_a_heading_may_be_blank_in_part_or_whole(render):
    assert "<thead>" in render(table(["a", ""], ["b", "c"]))
    assert '<thead hidden="">' in render(table(["", ""], ["b", "c"]))


REFERENCE = "---\nlayout: reference\n---\n# Tools\n\n## Saw\n\n### Teeth\n\n## Saw\n\n> ## Quoted\n"


@pytest.fixture
def page_of(write_site):
    return lambda text: assemble(read_site(write_site(text)), quickly=True).hosted_page()


def listed(page, kind):
    nav = re.search(rf'<nav[^>]* class="[^"]*{kind}".*?</nav>', page, re.DOTALL)
    return nav and re.findall(r'<a href="#([^"]*)"[^>]*>([^<]*)', nav[0])[1:]


def test_a_reference_has_its_own_title_and_lists_its_headings(page_of):
    page = page_of(REFERENCE + "\n::: step square\n## In a step\n:::\n")
    assert re.findall(r"<h1[^>]*>(\w+)", page) == ["Tools"]
    assert listed(page, "contents") == listed(page, "outline") == [("saw", "Saw"), ("saw-1", "Saw")]
    assert re.search(r'<h3 id="teeth">Teeth<a href="#teeth"', page)


def test_a_chapter_lists_its_headings_only_if_it_has_no_steps(page_of):
    prose = "# Tools\n\n## `Saw`\n\n::: if size > 5\n## Hidden\n:::\n"
    assert listed(page_of(prose), "contents") == [("saw", "Saw")]
    page = page_of(prose + "::: step square\n## A step\n:::\n")
    assert (listed(page, "contents"), listed(page, "outline")) == ([("square", "A step")], None)

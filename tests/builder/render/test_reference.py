"""Markdown for looking things up: tables of sentences, headings in the contents, and the layout."""

import re

import pytest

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
        ([[SENTENCE]], "table"),
    ],
)
def test_only_a_table_of_sentences_stacks(render, rows, kind):
    assert re.findall(r'<div class="([^"]*)"><table', render(table(*rows))) == [kind]


def test_a_stacked_cell_is_labelled_with_its_heading_as_text(render):
    page = render(table(["a", '`"><b>`', "*c*"], ["some words", SENTENCE, "more words"]))
    assert re.findall(r'data-label="([^"]*)"', page) == ["&quot;&gt;&lt;b&gt;", "c"]
